"""A game as tables of numbers, which take one card a step. It is built by walking its states.

Most states wait for a card. The others are passed through within the same step: one that waits for
the count, one that waits for the hole card to be turned, and the end of the round.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from casino_web.odds.simulation.results import TENTHS

#: What a round has won so far is one integer, with a byte for each way the dealer can end.
COLUMNS = 7
ZERO = 128
NOTHING_WON = sum(ZERO << 8 * column for column in range(COLUMNS))


class Waits(IntEnum):
    CARD = 0
    COUNT = 1
    HOLE_CARD = 2
    NOTHING = 3


@dataclass(frozen=True)
class End:
    #: The byte that holds the result.
    column: int = 0


def packed(pays: Sequence[int | Fraction]) -> int:
    """What to add for something that wins so much against each dealer result."""
    return sum(int(each * TENTHS) << 8 * column for column, each in enumerate(pays))


class Walk(Protocol):
    """A game's states, which may be any hashable values, and how one leads to the next."""

    start: Hashable
    #: How many cards of each kind a pack has, and the counts that can change a move.
    pack: tuple[int, ...]
    counts: range
    has_hole_card: bool

    def waits_for(self, state: Any) -> Waits: ...

    def after(self, state: Any, given: int) -> tuple[Hashable, int]:
        """Given a kind of card or a count: the next state, and what is won on the way, packed."""


@dataclass(frozen=True)
class Automaton:
    """A state's number is where its row begins, and rows are sorted by what they wait for."""

    pack: tuple[int, ...]
    counts: range
    #: For each state and each thing that it can be given.
    after: NDArray[np.intp]
    won: NDArray[np.int64]
    #: The first number of each kind of state.
    first: dict[Waits, int]
    start: int
    #: Where a shoe rests once its cut card is out.
    idle: int
    has_hole_card: bool


def compile_walk(walk: Walk) -> Automaton:
    given = {
        Waits.CARD: range(len(walk.pack)),
        Waits.COUNT: walk.counts,
        Waits.HOLE_CARD: range(len(walk.pack)),
        Waits.NOTHING: range(0),
    }
    rows: dict[Hashable, list[tuple[Hashable, int]]] = {None: [(None, 0)] * len(walk.pack)}
    waits: dict[Hashable, Waits] = {None: Waits.CARD}
    to_walk = [walk.start]
    while to_walk:
        if (state := to_walk.pop()) not in rows:
            waits[state] = kind = Waits.NOTHING if isinstance(state, End) else walk.waits_for(state)
            rows[state] = [walk.after(state, each) for each in given[kind]]
            to_walk += (following for following, _ in rows[state])

    numbers, first, size = {}, {}, 0
    for kind in (Waits.CARD, Waits.COUNT, Waits.HOLE_CARD):
        first[kind] = size
        for state in (state for state in rows if waits[state] is kind):
            numbers[state], size = size, size + len(rows[state])
    steps = [step for state in numbers for step in rows[state]]
    first[Waits.NOTHING] = size
    numbers |= {End(column): size + column for column in range(COLUMNS)}
    after = np.array([numbers[following] for following, _ in steps], np.intp)
    won = np.array([amount for _, amount in steps], np.int64)
    start, idle = numbers[walk.start], numbers[None]
    return Automaton(walk.pack, walk.counts, after, won, first, start, idle, walk.has_hole_card)
