"""The answer in each of these drills is a move."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import TypeVar

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from casino_web.engine.tables import Table
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.situations import INSURANCE
from casino_web.training.codecs import habit_key, with_system, write_subject
from casino_web.training.drills.asking import ask_habit, ask_play, ask_rule, ask_strategy
from casino_web.training.drills.examples import situations_at
from casino_web.training.drills.habits import habits_from
from casino_web.training.drills.moves import PlayQuestion, StrategyQuestion
from casino_web.training.drills.schedule import Skill, choose_next, unlocked
from casino_web.training.question import Subject
from casino_web.web.heavy import heavy, whole_chart
from casino_web.web.learn.drill import Drill
from casino_web.web.pages import go_to, option
from casino_web.web.parts import choices
from casino_web.web.parts.table_in_mind import chosen_table
from casino_web.web.state.coach import advice_at
from casino_web.web.state.player import current_player
from casino_web.web.store.database import db
from casino_web.web.store.history import totals
from casino_web.web.store.learning import progress

S = TypeVar("S", bound=Subject)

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
    table, focus = chosen_table(choices.WITH_MOVES), option("focus", FOCUS, "all")
    every, known = situations_at(whole_chart(table.rules)), _short_rules_known(table)
    skills, named = progress.skills(db(), current_player().id, table, every), _named(every)
    # Insurance has one answer, so it is asked only of a player who has missed it, or asks for it.
    if INSURANCE not in skills and named != INSURANCE:
        every.pop(INSURANCE, None)
    in_focus = {
        situation: often for situation, often in every.items() if situation.row.kind == focus
    }
    weak = sum(skill.weak for skill in skills.values())

    def ask() -> StrategyQuestion:
        situation = named or _next(STRATEGY.name, in_focus or every, skills, focus == "weak")
        return ask_strategy(table, situation, known, _rng)

    return STRATEGY.run(
        ask,
        choices.address_of(table) | {"focus": focus, "spot": _until_mastered(named, skills)},
        table=table,
        focuses=FOCUS | {"weak": f"{FOCUS['weak']} ({weak})"} if weak else FOCUS,
        nothing_in_focus=not weak if focus == "weak" else focus != "all" and not in_focus,
    )


@blueprint.route("/habit", methods=["GET", "POST"])
def habit() -> ResponseReturnValue:
    habits, key = habits_from(totals.mistakes(db(), current_player().id)), request.args.get("habit")
    if not (chosen := next((each for each in habits if habit_key(each) == key), None)):
        flash("That habit is not in your statistics, so here is the whole strategy drill.")
        return go_to("move_drills.strategy")
    if not (question := ask_habit(chosen, _short_rules_known(chosen.table), _rng)):
        flash("That move was wrong only for the cards that were left, so it has no drill.")
        return go_to("stats.index")
    return HABIT.run(lambda: question, {"habit": key}, habit=chosen)


@blueprint.route("/rule", methods=["GET", "POST"])
def rule() -> ResponseReturnValue:
    table = chosen_table(choices.AT_BLACKJACK)
    known = heavy().wait_for(analysis_of(table.rules).short_rules)
    number = option("rule", range(1, len(known) + 1), 1)
    return RULE.run(
        lambda: ask_rule(table, number, _rng),
        choices.address_of(table) | {"rule": number},
        rule=known[number - 1],
        table=table,
        is_last=number == len(known),
    )


@blueprint.route("/count-plays", methods=["GET", "POST"])
def plays() -> ResponseReturnValue:
    table, system = chosen_table(choices.COUNTABLE), choices.adopt_system()
    if not (taught := heavy().wait_for(analysis_of(table.rules).count_plays, system)):
        flash("Under these rules the count changes no move, so here are the plays for Vegas Strip.")
        return go_to("move_drills.plays", count=system.key)
    skills, named = progress.skills(db(), current_player().id, table, taught), _named(taught)
    among = {play: play.frequency for play in unlocked(taught, skills)}
    tally = with_system(PLAYS.name, system)
    return PLAYS.run(
        lambda: ask_play(table, named or _next(tally, among, skills), _rng),
        choices.address_of(table) | {"count": system.key, "spot": _until_mastered(named, skills)},
        tally,
        table=table,
        learning=len(among),
        in_all=len(taught),
    )


def _short_rules_known(table: Table) -> int:
    """Return how many short rules a drill goes by: all if the player does, and otherwise none."""
    goes_by_them = advice_at(table.rules) == "short"
    return len(heavy().wait_for(analysis_of(table.rules).short_rules)) if goes_by_them else 0


def _named(among: Iterable[S]) -> S | None:
    """Return the situation or count play that the address names, as its `spot`."""
    return next((each for each in among if write_subject(each) == request.args.get("spot")), None)


def _until_mastered(named: S | None, skills: dict[S, Skill]) -> str | None:
    """Return the `spot` for the next question's address: the same, until it is mastered."""
    mastered = named in skills and skills[named].mastery == "mastered"
    return write_subject(named) if named and not mastered else None


def _next(drill: str, among: dict[S, float], skills: dict[S, Skill], weak_only: bool = False) -> S:
    asked = progress.tally(db(), current_player().id, drill).asked
    return choose_next(among, skills, asked, _rng, weak_only=weak_only)
