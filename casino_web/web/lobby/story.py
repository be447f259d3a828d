"""The story of an evening, told when it ends. Its bests reward play, never the size of a bet."""

from sqlite3 import Connection
from typing import NamedTuple

from casino_web.training.evenings import Evening
from casino_web.web.parts.plots import Plot, evenly, plot
from casino_web.web.store import evenings, rounds, totals
from casino_web.web.store.rounds import StoredRound

_SAMPLES = 120


class Story(NamedTuple):
    evening: Evening
    curve: Plot
    best_hand: StoredRound | None
    earlier: list[Evening]


def story_of(db: Connection, player: str, start: int) -> Story | None:
    """None if no round was played."""
    earlier = evenings.every(db, player)
    if not (evening := earlier.pop(start, None)):
        return None
    before = evening.first_round - 1
    numbers = [before + step for step in evenly(evening.rounds, _SAMPLES)]
    samples = totals.samples(db, player, numbers)
    points = [(before, evening.opening), *((each.number, each.bankroll) for each in samples)]
    best = rounds.after(db, player, "", evening.best_round - 1, 1) if evening.best_round else []
    return Story(evening, plot(points), best[0] if best else None, list(earlier.values()))
