"""The drills whose answer is a move, and the charts that go with them."""

from collections.abc import Mapping
from random import Random

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from casino_web.odds.chart import Cell, chart
from casino_web.odds.counting.plays import count_plays
from casino_web.training.moves import (
    PlayQuestion,
    StrategyQuestion,
    ask_play,
    ask_strategy,
    plays_topic,
    strategy_situations,
    strategy_topic,
)
from casino_web.training.schedule import Skill, choose_situation
from casino_web.web.learn.drill import Drill
from casino_web.web.pages import option, page
from casino_web.web.state.player import current_player
from casino_web.web.store import progress
from casino_web.web.store.database import db
from casino_web.web.tools.choices import (
    BLACKJACK,
    COUNTABLE,
    WITH_MOVES,
    chosen_blackjack,
    chosen_table,
)
from casino_web.web.tools.grids import Mark, grids
from casino_web.web.workshop import work_out

FOCUS = {
    "all": "All hands",
    "hard": "Hard",
    "soft": "Soft",
    "pair": "Pairs",
    "weak": "My weak spots",
}
LEVELS = {
    "new": ("", "Not asked yet"),
    "missed": ("✗", "Missed last time"),
    "learning": ("•", "Learning"),
    "mastered": ("✓", "Mastered"),
}
STRATEGY = Drill("strategy", StrategyQuestion, "learn/drill_strategy.html")
PLAYS = Drill("count-plays", PlayQuestion, "learn/drill_plays.html")

blueprint = Blueprint("move_drills", __name__, url_prefix="/train")
_rng = Random()


@blueprint.route("/strategy", methods=["GET", "POST"])
def strategy() -> ResponseReturnValue:
    (table, rules), focus = chosen_table(WITH_MOVES), option("focus", FOCUS, "all")
    situations, skills = work_out(strategy_situations, rules), _skills(strategy_topic(table, rules))
    in_focus = {
        name: situation.frequency
        for name, situation in situations.items()
        if situation.kind == focus
    }
    weak = sum(skill.weak for name, skill in skills.items() if name in situations)

    def ask() -> StrategyQuestion:
        among = in_focus or {name: situation.frequency for name, situation in situations.items()}
        return ask_strategy(
            table, rules, _next(STRATEGY.name, among, skills, focus == "weak"), _rng
        )

    nothing_in_focus = not weak if focus == "weak" else focus != "all" and not in_focus
    return STRATEGY.run(
        ask,
        {"table": table, "focus": focus},
        tables=WITH_MOVES,
        focuses=FOCUS,
        weak=weak,
        nothing_in_focus=nothing_in_focus,
    )


@blueprint.get("/mastery")
def mastery() -> str:
    table, rules = chosen_blackjack(BLACKJACK)
    skills = _skills(strategy_topic(table, rules))

    def mark(cell: Cell) -> Mark:
        name, letter = str(cell.situation), cell.move.letter
        level = skills[name].mastery if name in skills else "new"
        drill = url_for("move_drills.strategy", table=table, spot=name)
        sign, _ = LEVELS[level]
        return Mark(letter + sign, level, f"{letter}: {cell.move} on {name}, {level}", drill)

    return page(
        "learn/mastery.html",
        table=table,
        tables=BLACKJACK,
        grids=grids(work_out(chart, rules), mark),
        key=[Mark(f"H{sign}", level, words) for level, (sign, words) in LEVELS.items()],
    )


@blueprint.route("/count-plays", methods=["GET", "POST"])
def plays() -> ResponseReturnValue:
    table, rules = chosen_blackjack(COUNTABLE)
    by_name = {play.name: play for play in work_out(count_plays, rules)}

    def ask() -> PlayQuestion:
        among = {name: play.contest.frequency for name, play in by_name.items()}
        return ask_play(
            table, by_name[_next(PLAYS.name, among, _skills(plays_topic(table, rules)))], _rng
        )

    return PLAYS.run(ask, {"table": table}, tables=COUNTABLE)


@blueprint.get("/count-plays/chart")
def plays_chart() -> str:
    table, rules = chosen_blackjack(COUNTABLE)
    return page(
        "learn/plays_chart.html",
        table=table,
        tables=COUNTABLE,
        plays=work_out(count_plays, rules),
        skills=_skills(plays_topic(table, rules)),
    )


def _skills(topic: str) -> dict[str, Skill]:
    return progress.skills(db(), current_player().id, topic)


def _next(
    drill: str, among: Mapping[str, float], skills: dict[str, Skill], weak_only: bool = False
) -> str:
    """The one that the address names, as links from habits do; or else the schedule's choice."""
    if (named := request.args.get("spot", "")) in among:
        return named
    asked = progress.tally(db(), current_player().id, drill).asked
    return choose_situation(among, skills, asked, _rng, weak_only=weak_only)
