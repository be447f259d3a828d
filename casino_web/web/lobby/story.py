"""The story of an evening, told when it ends. Its bests reward play, never the size of a bet."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import NamedTuple

from casino_web.training.evenings import Evening
from casino_web.web.parts.plots import Plot, evenly, plot
from casino_web.web.store import evenings, rounds, totals
from casino_web.web.store.rounds import StoredRound

_SAMPLES = 120
#: Fewer moves than this say little about accuracy.
_MOVES_FOR_A_RECORD = 20


class Best(NamedTuple):
    title: str
    figure: str
    #: Whether this evening beat all the earlier ones.
    new: bool


class Story(NamedTuple):
    evening: Evening
    curve: Plot
    best_hand: StoredRound | None
    bests: list[Best]


_BESTS: tuple[tuple[str, Callable[[Evening], float], str], ...] = (
    ("Right moves in a row", lambda evening: evening.best_right_run, ","),
    (
        "Most accurate evening",
        lambda evening: evening.accuracy if evening.choices >= _MOVES_FOR_A_RECORD else 0,
        ".1%",
    ),
    ("Wins in a row", lambda evening: evening.best_winning_run, ","),
)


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
    bests = []
    for title, measure, style in _BESTS:
        tonight, so_far = measure(evening), max(map(measure, earlier.values()), default=0)
        if tonight or so_far:
            bests.append(Best(title, format(max(tonight, so_far), style), tonight > so_far))
    return Story(evening, plot(points), best[0] if best else None, bests)
