"""The answer in each of these drills is a move."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from random import Random
from typing import TypeVar

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from casino_web.engine.tables import Table
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.plays import CountPlay
from casino_web.odds.strategy.situations import INSURANCE, Situation
from casino_web.training.codecs import habit_key, with_system, write_subject
from casino_web.training.drills.asking import ask_habit, ask_play, ask_strategy
from casino_web.training.drills.choosing import choose_next, unlocked
from casino_web.training.drills.examples import how_often, own_play, situations_at
from casino_web.training.drills.habits import habits_from
from casino_web.training.drills.moves import PlayQuestion, StrategyQuestion
from casino_web.training.memory import Skill
from casino_web.web.heavy import heavy, whole_chart
from casino_web.web.learn.drill import Drill
from casino_web.web.pages import go_to, option
from casino_web.web.parts import choices
from casino_web.web.parts.standing import blocks_of
from casino_web.web.parts.table_in_mind import chosen_table
from casino_web.web.state.coach import advice_at
from casino_web.web.state.player import current_player
from casino_web.web.store.database import db
from casino_web.web.store.history import totals
from casino_web.web.store.learning import memory

S = TypeVar("S", Situation, CountPlay)

FOCUS = {
    "all": "All hands",
    "hard": "Hard",
    "soft": "Soft",
    "pair": "Pairs",
    "weak": "My weak spots",
}

STRATEGY = Drill("strategy", StrategyQuestion, "learn/drills/strategy.html")
HABIT = replace(STRATEGY, template="learn/drills/habit.html")
RULE = replace(STRATEGY, template="learn/drills/rule.html", tells=True)
PLAYS = Drill("count-plays", PlayQuestion, "learn/drills/plays.html")

blueprint = Blueprint("move_drills", __name__, url_prefix="/train")
_rng = Random()


@blueprint.route("/strategy", methods=["GET", "POST"])
def strategy() -> ResponseReturnValue:
    table, focus = chosen_table(choices.WITH_MOVES), option("focus", FOCUS, "all")
    chart, known = whole_chart(table.rules), _short_rules_known(table)
    skills, today = memory.of_the_chart(db(), current_player().id, table), date.today()
    weak = {play.situation: skill for play, skill in skills.items() if skill.weak}
    # Insurance has one answer, so it is asked only of a player who has missed it, or asks for it.
    left_out = {INSURANCE} - weak.keys()
    every = {play: its for play, its in how_often(chart).items() if play.situation not in left_out}
    in_focus = {play: often for play, often in every.items() if play.situation.row.kind == focus}
    named = _named(situations_at(chart))
    missed = (play for play in skills if play.situation == named and skills[play].just_missed)
    wanted = next(missed, own_play(chart, named)) if named else None

    def ask() -> StrategyQuestion:
        play = wanted or choose_next(in_focus or every, skills, today, _rng, focus == "weak")
        return ask_strategy(table, play, known, _rng)

    spot = str(named) if wanted and _is_wanting(skills.get(wanted)) else None
    return STRATEGY.run(
        ask,
        choices.address_of(table) | {"focus": focus, "spot": spot},
        table=table,
        focuses=FOCUS | {"weak": f"{FOCUS['weak']} ({len(weak)})"} if weak else FOCUS,
        nothing_in_focus=not weak if focus == "weak" else focus != "all" and not in_focus,
        any_due=any(skill.weak and skill.is_due(today) for skill in skills.values()),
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
    known = [block for block in blocks_of(table) if block.number]
    number = option("rule", range(1, len(known) + 1), 1)
    return RULE.run(
        lambda: ask_strategy(table, known[number - 1].any_play(_rng), number, _rng),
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
    skills, named = memory.skills(db(), current_player().id, table, taught), _named(taught)
    spot = named if named and _is_wanting(skills.get(named)) else None
    among = {play: play.frequency for play in unlocked(taught, skills)}
    return PLAYS.run(
        lambda: ask_play(table, named or choose_next(among, skills, date.today(), _rng), _rng),
        choices.address_of(table) | {"count": system.key, "spot": spot and write_subject(spot)},
        with_system(PLAYS.name, system),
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
    spot = request.args.get("spot")
    return next((each for each in among if write_subject(each) == spot), None) if spot else None


def _is_wanting(skill: Skill | None) -> bool:
    """Tell whether a hand that the address names is still to be asked: until it is right today."""
    return not skill or skill.just_missed or skill.trials[-1].day != date.today().toordinal()
