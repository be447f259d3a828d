"""Each player's evenings are stored here."""

from math import ceil
from sqlite3 import Connection
from typing import NamedTuple

from casino_web.training.evenings import Evening
from casino_web.web.store.history import rounds, totals
from casino_web.web.store.history.rounds import StoredRound

_COLUMNS = ", ".join(Evening._fields)
_SAMPLES = 120


class Story(NamedTuple):
    start: int
    #: None if it has no finished round.
    evening: Evening | None
    others: list[Evening]
    #: Some rounds' numbers, each with the bankroll after it.
    curve: list[tuple[int, int]]
    best: StoredRound | None

    @property
    def closing(self) -> int:
        return self.curve[-1][1]

    @property
    def start_before(self) -> int | None:
        """This names the evening before, if there was one."""
        return max((each.start for each in self.others if each.start < self.start), default=None)


def every(db: Connection, player: str) -> dict[int, Evening]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM evenings WHERE player = ?", (player,))
    return {evening.start: evening for evening in map(Evening._make, rows)}


def story(db: Connection, player: str, start: int) -> Story:
    found = every(db, player)
    evening, others = found.pop(start, None), list(found.values())
    if not evening:
        return Story(start, None, others, [], None)
    before = evening.first_round - 1
    numbers = range(before + evening.rounds, before, -ceil(evening.rounds / _SAMPLES))
    samples = totals.samples(db, player, list(numbers))
    curve = [(before, evening.opening), *((each.number, each.bankroll) for each in samples)]
    number = evening.round_that_stands_out
    best = rounds.after(db, player, "", number - 1, 1) if number else []
    return Story(start, evening, others, curve, next(iter(best), None))


def save(db: Connection, player: str, evening: Evening) -> None:
    marks = ", ".join("?" * len(evening))
    query = f"REPLACE INTO evenings (player, {_COLUMNS}) VALUES (?, {marks})"
    db.execute(query, (player, *evening))
