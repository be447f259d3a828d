"""The chances of a whole number, such as a bankroll in steps, and how they move round by round."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_web.odds.solver.card_sets import Floats

_NEGLIGIBLE = 1e-15
#: Rounds taken in one step by the part of a spread that cannot reach an edge in so many.
_LEAP = 32
FAR = 10**12


@dataclass(frozen=True, eq=False)
class Spread:
    low: int = 0
    #: Of `low`, `low + 1` and so on.
    chances: Floats = field(default_factory=lambda: np.empty(0))

    @classmethod
    def of(cls, chances: Mapping[int, float]) -> "Spread":
        low = min(chances)
        return cls(low, np.array([chances.get(n, 0) for n in range(low, max(chances) + 1)], float))

    def __bool__(self) -> bool:
        return bool(len(self.chances))

    @property
    def end(self) -> int:
        return self.low + len(self.chances)

    @property
    def values(self) -> NDArray[np.int64]:
        return np.arange(self.low, self.end, dtype=np.int64)

    @property
    def total(self) -> float:
        return float(self.chances.sum())

    def __add__(self, other: "Spread") -> "Spread":
        if not (self and other):
            return self or other
        low = min(self.low, other.low)
        chances = np.zeros(max(self.end, other.end) - low)
        for part in (self, other):
            chances[part.low - low : part.end - low] += part.chances
        return Spread(low, chances)

    def split(self, at: int) -> tuple["Spread", "Spread"]:
        """What is below a number, and the rest."""
        cut = min(max(at - self.low, 0), len(self.chances))
        return Spread(self.low, self.chances[:cut]), Spread(self.low + cut, self.chances[cut:])

    def plus(self, other: "Spread") -> "Spread":
        """Of the sum of two independent numbers."""
        if not self:
            return self
        chances = np.convolve(self.chances, other.chances)
        return Spread(self.low + other.low, np.asarray(chances, float))

    def trimmed(self) -> "Spread":
        if not len(kept := np.flatnonzero(self.chances > _NEGLIGIBLE)):
            return Spread()
        return Spread(self.low + int(kept[0]), self.chances[kept[0] : kept[-1] + 1])

    def quantile(self, share: float) -> int:
        """The lowest number that is not exceeded with this chance."""
        at = int(np.searchsorted(self.chances.cumsum(), share - 1e-12))
        return self.low + min(at, len(self.chances) - 1)


class Stage(NamedTuple):
    """How a walk stands after some steps."""

    spread: Spread
    #: On average. A step stakes one bet, and a walk that has ended stakes no more.
    staked: float


def walk(
    step: Spread, stops: list[int], floor: int, ceiling: int = FAR, *, rests_on_floor: bool = False
) -> Iterator[Stage]:
    """From 0, the spread after each of some rising numbers of steps.

    A walk ends where it lands below the floor, or on or above the ceiling; unless it
    `rests_on_floor`, and goes on from there.
    """
    moving, below, above, taken = Spread.of({0: 1}), Spread(), Spread(), 0
    staked = 0.0
    leap_of = cache(lambda steps: reduce(Spread.plus, [step] * steps).trimmed())
    for stop in stops:
        while steps := min(stop - taken, _LEAP):
            leap = leap_of(steps)
            near_floor, rest = moving.split(floor - min(leap.low, step.low))
            clear, near_ceiling = rest.split(ceiling - max(leap.end, step.end))
            moving, staked = clear.plus(leap), staked + steps * clear.total
            for near in (near_floor, near_ceiling) if clear else (near_floor + near_ceiling,):
                for _ in range(steps if near else 0):
                    staked += near.total
                    under, near = near.plus(step).split(floor)
                    near, over = near.trimmed().split(ceiling)
                    if rests_on_floor:
                        near += Spread.of({floor: under.total})
                    else:
                        below, above = below + under, above + over
                moving += near
            moving, taken = moving.trimmed(), taken + steps
        yield Stage(below + moving + above, staked)
