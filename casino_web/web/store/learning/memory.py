"""The memory has each skill's latest trials. It is fed by the log of answers, and sums it up."""

import json
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from sqlite3 import Connection
from typing import TypeVar

from casino_web.engine.tables import Table
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.prices import ChartPlay
from casino_web.training.codecs import read_play, read_situation, skill_key, write_table
from casino_web.training.drills.examples import own_play, plays_at
from casino_web.training.memory import Mark, Skill, Trial
from casino_web.training.question import Subject

S = TypeVar("S", bound=Subject)

_SELECT = "SELECT spot, trials FROM memory WHERE (player, topic) = (?, ?)"


def of_the_chart(db: Connection, player: str, table: Table) -> dict[ChartPlay, Skill]:
    """Return how the player stands with each of a table's plays that they have met anywhere."""
    rows = _by_table(db, player, table) | _at_any_table(db, player)
    plays = plays_at(analysis_of(table.rules).chart)
    return {play: _read(trials) for play, trials in rows.items() if play in plays}


def of_every_chart(db: Connection, player: str) -> Iterable[Skill]:
    return (_read(trials) for trials in _at_any_table(db, player).values())


def skills(db: Connection, player: str, table: Table, subjects: Iterable[S]) -> dict[S, Skill]:
    """Return how the player stands with each of these subjects that they have met."""
    found = {subject: skill(db, player, table, subject) for subject in subjects}
    return {subject: its for subject, its in found.items() if its.trials}


def skill(db: Connection, player: str, table: Table, subject: Subject) -> Skill:
    row = db.execute(f"{_SELECT} AND spot = ?", (player, *skill_key(table, subject))).fetchone()
    if not row and isinstance(subject, ChartPlay):
        return _read(_by_table(db, player, table, str(subject.situation)).get(subject, "[]"))
    return _read(row[1] if row else "[]")


def add(
    db: Connection,
    player: str,
    table: Table,
    subject: Subject,
    at: float,
    mark: Mark,
    move: str,
    told: bool,
) -> None:
    query = "SELECT coalesce(max(latest), 0) + 1 FROM memory WHERE player = ?"
    (number,) = db.execute(query, (player,)).fetchone()
    trial = Trial(number, date.fromtimestamp(at).toordinal(), round(at), mark, move, told)
    trials = json.dumps(
        skill(db, player, table, subject).after(trial).trials, separators=(",", ":")
    )
    row = player, *skill_key(table, subject), number, trials
    db.execute("REPLACE INTO memory VALUES (?, ?, ?, ?, ?)", row)


def _at_any_table(db: Connection, player: str) -> dict[ChartPlay, str]:
    return {read_play(spot): trials for spot, trials in db.execute(_SELECT, (player, ""))}


def _by_table(db: Connection, player: str, table: Table, spot: str = "%") -> dict[ChartPlay, str]:
    """Return what was migrated. It names a table and a cell, since SQL cannot tell the move."""
    chart = analysis_of(table.rules).chart
    rows = db.execute(f"{_SELECT} AND spot LIKE ?", (player, write_table(table), spot))
    cells = {read_situation(spot): trials for spot, trials in rows}
    return {play: trials for at, trials in cells.items() if (play := own_play(chart, at))}


@lru_cache(maxsize=4096)  # since nearly all of a player's rows are as the last request left them
def _read(trials: str) -> Skill:
    read = (Trial(*fields) for fields in json.loads(trials))
    return Skill(tuple(trial._replace(mark=Mark(trial.mark)) for trial in read))
