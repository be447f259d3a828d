"""Statistics, from running totals and a fixed number of samples of the history."""

from itertools import pairwise
from typing import NamedTuple

from flask import Blueprint, url_for

from casino_web.odds.advice import INSURANCE
from casino_web.web.pages import page
from casino_web.web.records.plots import plot, spread
from casino_web.web.state.player import current_player
from casino_web.web.store import rounds, totals
from casino_web.web.store.database import db
from casino_web.web.store.totals import Habit, Sample, Totals

SAMPLES = 200
STRETCHES = 10
HABITS = 5

blueprint = Blueprint("stats", __name__)


class Stretch(NamedTuple):
    first: int
    last: int
    choices: int
    accuracy: float


class Figure(NamedTuple):
    name: str
    words: str
    cents: int


@blueprint.get("/stats")
def index() -> str:
    player = current_player().id
    tables = totals.by_table(db(), player)
    opening = rounds.after(db(), player, "", 0, 1)
    if not tables or not opening:
        return page("records/stats.html", tables=[])
    played = sum(table.rounds for table in tables)
    start = Sample(0, opening[0].start, opening[0].record.bankroll, 0, 0)
    samples = [start, *totals.samples(db(), player, spread(played, SAMPLES))]
    stretches = _stretches(samples)
    accuracy = [(stretch.last, 100 * stretch.accuracy) for stretch in stretches]
    return page(
        "records/stats.html",
        tables=tables,
        first=start,
        now=samples[-1],
        new_starts=max(samples[-1].start - start.start, 0),
        peak=max(table.peak for table in tables),
        milestones=[samples[index - 1] for index in sorted({1, *spread(len(samples), STRETCHES)})],
        bankroll_plot=plot([(sample.number, sample.bankroll) for sample in samples]),
        stretches=stretches,
        accuracy_plot=plot(accuracy, [100, 75, 50, 25, 0]) if len(accuracy) > 1 else None,
        coached=sum(table.coached for table in tables),
        luck_and_skill=_luck_and_skill(tables),
        habits=[_named(habit) for habit in totals.costliest_habits(db(), player, HABITS)],
    )


def _luck_and_skill(tables: list[Totals]) -> list[Figure]:
    worth, cost = sum(table.worth for table in tables), sum(table.cost for table in tables)
    net = sum(table.coached_net for table in tables)
    return [
        Figure("worth", "What the deal was worth with best play", worth),
        Figure("mistakes", "What mistakes cost", -cost),
        Figure("luck", "Luck after the deal", net - worth + cost),
        Figure("net", "Your result", net),
    ]


def _named(habit: Habit) -> tuple[Habit, str, str]:
    """With its name, and the address of its drill."""
    name, drill = f"{habit.move.label} on {habit.situation}", "move_drills.strategy"
    if habit.situation == INSURANCE:
        name, drill = "Taking insurance", "move_drills.plays"
    return habit, name, url_for(drill, table=habit.table, spot=habit.situation)


def _stretches(samples: list[Sample]) -> list[Stretch]:
    """Cut the coached choices into about equal runs, each long enough to mean something."""
    wanted = max(samples[-1].choices / STRETCHES, 5)
    cuts = [samples[0]]
    for sample in samples:
        if sample.choices - cuts[-1].choices >= wanted:
            cuts.append(sample)
    if samples[-1].choices > cuts[-1].choices:
        cuts[max(len(cuts) - 1, 1) :] = [samples[-1]]
    return [
        Stretch(old.number + 1, new.number, made, 1 - (new.mistakes - old.mistakes) / made)
        for old, new in pairwise(cuts)
        if (made := new.choices - old.choices)
    ]
