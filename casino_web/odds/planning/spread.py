"""A spread holds the chances of a whole number, such as a bankroll in small units."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_web.odds.solver.card_sets import Floats

_NEGLIGIBLE = 1e-15
FAR = 10**12


@dataclass(frozen=True, eq=False)
class Spread:
    low: int = 0
    #: The chances of `low`, `low + 1` and so on.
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
        cut = min(max(at - self.low, 0), len(self.chances))
        return Spread(self.low, self.chances[:cut]), Spread(self.low + cut, self.chances[cut:])

    def plus(self, other: "Spread") -> "Spread":
        """Return the spread of the sum of two independent numbers."""
        if not self:
            return self
        chances = np.convolve(self.chances, other.chances)
        return Spread(self.low + other.low, np.asarray(chances, float))

    def trimmed(self) -> "Spread":
        if not len(kept := np.flatnonzero(abs(self.chances) > _NEGLIGIBLE)):
            return Spread()
        return Spread(self.low + int(kept[0]), self.chances[kept[0] : kept[-1] + 1])

    def quantile(self, share: float) -> int:
        """Return the lowest number that is not exceeded with this chance."""
        is_enough = self.chances.cumsum() >= share - 1e-12
        return self.low + int(is_enough.argmax()) if is_enough.any() else self.end - 1

    def below(self, end: int) -> Floats:
        """Return the chances of 0, 1 and so on, up to but not including `end`."""
        return (Spread(0, np.zeros(end)) + self.split(end)[0]).chances


class Stage(NamedTuple):
    money: Spread
    #: The base bets that have been staked, on average.
    staked: float
