"""The statistics and the evening's story come from running totals and samples of the history."""

from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from flask import Blueprint

from casino_web.odds.analysis import analysis_of
from casino_web.training.betting import verdict_on_bets
from casino_web.training.codecs import write_table
from casino_web.training.drills.habits import Habit, habits_from
from casino_web.training.luck import Reckoning
from casino_web.web.heavy import heavy
from casino_web.web.pages import page, position
from casino_web.web.parts.choices import AT_BLACKJACK
from casino_web.web.parts.plots import evenly, plot
from casino_web.web.parts.standing import report_at
from casino_web.web.parts.table_in_mind import in_mind
from casino_web.web.state.player import current_player
from casino_web.web.store.database import db
from casino_web.web.store.history import evenings, rounds, totals
from casino_web.web.store.history.totals import Sample, Stakes, Totals
from casino_web.web.store.learning import betting

SAMPLES = 200
STRETCHES = 10
HABITS = 5

blueprint = Blueprint("stats", __name__)


class Stretch(NamedTuple):
    first: int
    last: int
    choices: int
    accuracy: float


@blueprint.get("/stats")
def index() -> str:
    table = in_mind(AT_BLACKJACK)
    return _summary(practised=table, report=report_at(table))


def _summary(**heading: object) -> str:
    """Show the front page of the records: this evening, and then all of them together."""
    player, account = current_player().id, current_player().account
    tables = totals.by_table(db(), player)
    opening = rounds.after(db(), player, "", 0, 1)
    story = evenings.story(db(), player, account.start)
    if not tables or not opening:
        return page("records/stats.html", story=story, tables=[], **heading)
    played = sum(table.rounds for table in tables)
    start = Sample(0, opening[0].start, opening[0].record.bankroll, 0, 0)
    samples = [start, *totals.samples(db(), player, evenly(played, SAMPLES))]
    habits = habits_from(totals.mistakes(db(), player))[:HABITS]
    checks = betting.checks(db(), player)
    every_evening = {each.start: each for each in (*story.others, story.evening) if each}
    new_starts = max(samples[-1].start - start.start, 0)
    stretches = _stretches(samples)
    accuracy = [(stretch.last, 100 * stretch.accuracy) for stretch in stretches]
    return page(
        "records/stats.html",
        **heading,
        story=story,
        tables=tables,
        opening=every_evening[samples[-1].start].opening if new_starts else start.bankroll,
        now=samples[-1],
        new_starts=new_starts,
        started_since=account.start > samples[-1].start,
        peak=max((each.peak for each in every_evening.values()), default=0),
        milestones=[samples[index - 1] for index in sorted({1, *evenly(len(samples), STRETCHES)})],
        bankroll_plot=plot([(sample.number, sample.bankroll) for sample in samples]),
        stretches=stretches,
        accuracy_plot=plot(accuracy, [100, 75, 50, 25, 0]) if len(accuracy) > 1 else None,
        reckoning=_reckon(tables, totals.stakes(db(), player)),
        side_bets=totals.side_bets(db(), player),
        bets=[(table, its, verdict_on_bets(its)) for table, its in checks.items()],
        habits=[(habit, _where(habit)) for habit in habits],
    )


@blueprint.get("/evening")
def evening() -> str:
    player = current_player()
    start = position("start", player.account.start)
    if start >= player.account.start:
        return _summary()
    return page("records/evening.html", story=evenings.story(db(), player.id, start))


def _reckon(tables: list[Totals], stakes: list[Stakes]) -> Reckoning:
    edges = [analysis_of(each.rules).expected_return for each in stakes]
    returns = heavy().wait_for_each("Working out each table's edge", edges)
    return Reckoning(
        rounds=sum(table.coached for table in tables),
        bet=sum(each.bet for each in stakes),
        edge=round(sum(each.bet * its for each, its in zip(stakes, returns, strict=True))),
        mistakes=-sum(table.cost for table in tables),
        net=sum(table.coached_net for table in tables),
        swing=sqrt(sum(each.squares for each in stakes)),
    )


def _where(habit: Habit) -> str:
    title, now = habit.table.title, current_player().account.table(habit.table.name)
    is_as_now = write_table(now) == write_table(habit.table)
    return title if is_as_now else f"{title}, under an earlier placard"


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
