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

from casino_web.odds.simulation.results import TENTHS, cannot_simulate, in_tenths

#: A packed amount has this many columns of so many bits. Each holds its tenths plus `ZERO`.
COLUMNS, BITS = 7, 9
ZERO = 1 << BITS - 1
NOTHING_WON = sum(ZERO << BITS * column for column in range(COLUMNS))

#: The next state, and what is won on the way there, packed.
Step = tuple[Hashable, int]


class Waits(IntEnum):
    CARD = 0
    COUNT = 1
    HOLE_CARD = 2
    NOTHING = 3


@dataclass(frozen=True)
class End:
    #: The column that holds the round's result.
    column: int = 0


def packed(pays: Sequence[int | Fraction], parts: int = 1) -> int:
    """What to add for one of a round's `parts`, if it wins so much against each dealer result."""
    tenths = list(map(in_tenths, pays))
    if parts * max(map(abs, tenths)) >= ZERO:
        raise cannot_simulate(f"a round wins or loses {ZERO // TENTHS} bets at most")
    return sum(each << BITS * column for column, each in enumerate(tenths))


class Walk(Protocol):
    """A game's states, which may be any hashable values, and how one leads to the next."""

    start: Hashable
    #: How many cards of each kind a pack has, and the counts that can change a move.
    pack: tuple[int, ...]
    counts: range
    has_hole_card: bool

    def waits_for(self, state: Any) -> Waits: ...

    def after(self, state: Any, given: int) -> Step:
        """The step from a state that is given the card or the count that it waits for."""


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
    """Visit every state that a round can reach, and number them. None is the idle state."""
    given = {
        Waits.CARD: range(len(walk.pack)),
        Waits.COUNT: walk.counts,
        Waits.HOLE_CARD: range(len(walk.pack)),
        Waits.NOTHING: range(0),
    }
    rows: dict[Hashable, list[Step]] = {None: [(None, 0)] * len(walk.pack)}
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
