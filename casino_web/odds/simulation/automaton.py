"""An automaton is a game as tables of numbers, which take one card a step.

Most states wait for a card. The others are passed through within the same step: one that waits for
the count, for a bet, for a split card's suit or for the hole card to be turned, and a round's end.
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
    """This is what a state waits for. In a step a state only moves up the list, to `CARD`."""

    CARD = 0
    NOTHING = 1
    HOLE_CARD = 2
    #: The suit that was last set aside; and the setting aside of one, whose index is in `won`.
    SUIT = 3
    SETTING_ASIDE = 4
    #: Whether the player has a bet to spare.
    MONEY = 5
    COUNT = 6


@dataclass(frozen=True)
class End:
    #: The column that holds the round's result.
    column: int = 0


def packed(pays: Sequence[int | Fraction], parts: int = 1) -> int:
    """Pack what one of a round's `parts` wins against each dealer result into one integer."""
    tenths = list(map(in_tenths, pays))
    if parts * max(map(abs, tenths)) >= ZERO:
        raise cannot_simulate(f"a round wins or loses {ZERO // TENTHS} bets at most")
    return sum(each << BITS * column for column, each in enumerate(tenths))


class Walk(Protocol):
    """A walk has a game's states, which are any hashable values, and the steps between them."""

    start: Hashable
    #: How many cards of each kind a pack has, and the counts that can change a move.
    pack: tuple[int, ...]
    counts: range
    has_hole_card: bool

    def waits_for(self, state: Any) -> Waits: ...

    def steps(self, state: Any) -> list[Step]:
        """Return the step from a state for each card, count or suit that it can be given."""


@dataclass(frozen=True)
class Automaton:
    """A state's number is where its row begins, and rows are sorted by what they wait for."""

    pack: tuple[int, ...]
    counts: range
    #: The next state and the packed win, for each state and each thing that it can be given.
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
    rows: dict[Hashable, list[Step]] = {End(column): [(None, 0)] for column in range(COLUMNS)}
    states: dict[Waits, list[Hashable]] = {kind: [] for kind in Waits}
    states[Waits.NOTHING] += rows
    states[Waits.CARD].append(None)
    rows[None] = [(None, 0)] * len(walk.pack)
    to_walk = [walk.start]
    while to_walk:
        if (state := to_walk.pop()) not in rows:
            states[walk.waits_for(state)].append(state)
            rows[state] = walk.steps(state)
            to_walk += [following for following, _ in rows[state]]

    numbers, first, steps = {}, {}, list[Step]()
    for kind in Waits:
        first[kind] = len(steps)
        for state in states[kind]:
            numbers[state] = len(steps)
            steps += rows[state]
    after = np.array([numbers[following] for following, _ in steps], np.intp)
    won = np.array([amount for _, amount in steps], np.int64)
    start, idle = numbers[walk.start], numbers[None]
    return Automaton(walk.pack, walk.counts, after, won, first, start, idle, walk.has_hole_card)
