"""The drills whose answer is a move."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from casino_web.odds.chart import INSURANCE
from casino_web.odds.counting.plays import count_plays
from casino_web.odds.short_rules import short_rules
from casino_web.training.drills.habits import ask_habit, habits_from
from casino_web.training.drills.moves import PlayQuestion, StrategyQuestion, ask_play, ask_strategy
from casino_web.training.drills.schedule import Skill, choose_situation, unlocked
from casino_web.training.drills.short_rule import ask_rule
from casino_web.training.drills.situations import strategy_situations
from casino_web.training.topics import plays_topic, strategy_topic, table_of, with_system
from casino_web.web.learn.drill import Drill
from casino_web.web.pages import go_to, option
from casino_web.web.state.player import current_player
from casino_web.web.store import progress, totals
from casino_web.web.store.database import db
from casino_web.web.tools.choices import (
    BLACKJACK,
    COUNTABLE,
    WITH_MOVES,
    chosen_blackjack,
    chosen_system,
    chosen_table,
)
from casino_web.web.workshop import work_out

FOCUS = {
    "all": "All hands",
    "hard": "Hard",
    "soft": "Soft",
    "pair": "Pairs",
    "weak": "My weak spots",
}

STRATEGY = Drill("strategy", StrategyQuestion, "learn/drills/strategy.html")
HABIT = replace(STRATEGY, template="learn/drills/habit.html")
RULE = replace(STRATEGY, template="learn/drills/rule.html")
PLAYS = Drill("count-plays", PlayQuestion, "learn/drills/plays.html")

blueprint = Blueprint("move_drills", __name__, url_prefix="/train")
_rng = Random()


@blueprint.route("/strategy", methods=["GET", "POST"])
def strategy() -> ResponseReturnValue:
    (table, rules), focus = chosen_table(WITH_MOVES), option("focus", FOCUS, "all")
    situations, skills = work_out(strategy_situations, rules), _skills(strategy_topic(table, rules))
    # Insurance has one answer, so it is asked only of a player who has missed it, or asks for it.
    wanted = INSURANCE in skills or request.args.get("spot") == INSURANCE
    every = {name: its.frequency for name, its in situations.items() if wanted or name != INSURANCE}
    in_focus = {
        name: situation.frequency
        for name, situation in situations.items()
        if situation.row and situation.row.kind == focus
    }
    weak = sum(skill.weak for name, skill in skills.items() if name in situations)

    def ask() -> StrategyQuestion:
        situation = _next(STRATEGY.name, in_focus or every, skills, focus == "weak")
        return ask_strategy(table, rules, situation, _rng)

    nothing_in_focus = not weak if focus == "weak" else focus != "all" and not in_focus
    return STRATEGY.run(
        ask,
        {"table": table, "focus": focus, "spot": _still_to_master(every, skills)},
        tables=WITH_MOVES,
        focuses=FOCUS,
        weak=weak,
        nothing_in_focus=nothing_in_focus,
    )


@blueprint.route("/habit", methods=["GET", "POST"])
def habit() -> ResponseReturnValue:
    habits = habits_from(totals.mistakes(db(), current_player().id))
    chosen = next((each for each in habits if each.key == request.args.get("habit")), None)
    if not chosen:
        flash("That habit is not in your statistics, so here is the whole strategy drill.")
        return go_to("move_drills.strategy")
    table, rules = table_of(chosen.topic)
    work_out(strategy_situations, rules)
    if not (question := ask_habit(chosen, _rng)):
        flash("That move was wrong only for the cards that were left, so it has no drill.")
        return go_to("stats.index")
    return HABIT.run(
        lambda: question, {"habit": chosen.key}, habit=chosen, table=table, rules=rules
    )


@blueprint.route("/rule", methods=["GET", "POST"])
def rule() -> ResponseReturnValue:
    table, rules = chosen_blackjack(BLACKJACK)
    learnt = work_out(short_rules, rules)
    number = option("rule", range(1, len(learnt) + 1), 1)
    return RULE.run(
        lambda: ask_rule(table, rules, number, _rng),
        {"table": table, "rule": number},
        known=[each.rule for each in learnt[:number]],
        is_last=number == len(learnt),
    )


@blueprint.route("/count-plays", methods=["GET", "POST"])
def plays() -> ResponseReturnValue:
    (table, rules), system = chosen_blackjack(COUNTABLE), chosen_system()
    by_name = {play.name: play for play in work_out(count_plays, rules, system)}
    if not by_name:
        flash("Under these rules the count changes no move, so here are the plays for Strip.")
        return go_to("move_drills.plays", count=system.key)
    skills = _skills(plays_topic(table, rules, system))
    tally = with_system(PLAYS.name, system)
    names = [*unlocked(list(by_name), skills), request.args.get("spot", "")]
    among = {name: by_name[name].frequency for name in names if name in by_name}
    return PLAYS.run(
        lambda: ask_play(table, by_name[_next(tally, among, skills)], _rng),
        {"table": table, "count": system.key, "spot": _still_to_master(among, skills)},
        tally,
        tables=COUNTABLE,
        learning=len(among),
        in_all=len(by_name),
    )


def _skills(topic: str) -> dict[str, Skill]:
    return progress.skills(db(), current_player().id, topic)


def _still_to_master(among: Mapping[str, float], skills: dict[str, Skill]) -> str | None:
    """A drill stays on the situation that its address names until that is mastered."""
    named = request.args.get("spot", "")
    return named if named in among and skills.get(named, Skill()).mastery != "mastered" else None


def _next(
    drill: str, among: Mapping[str, float], skills: dict[str, Skill], weak_only: bool = False
) -> str:
    """The one that the address names, or else the schedule's choice."""
    if (named := request.args.get("spot", "")) in among:
        return named
    asked = progress.tally(db(), current_player().id, drill).asked
    return choose_situation(among, skills, asked, _rng, weak_only=weak_only)
