"""A run's results say how often each result came at each count. Any ramp is then arithmetic."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from casino_web.engine.errors import Refused
from casino_web.odds.counting.ramp import Ramp

#: Results are in tenths of a bet, in which every payout is whole.
TENTHS = 10

#: The number of rounds for each count at the deal and each result.
Results = Counter[tuple[int, int]]


def cannot_simulate(assumption: str) -> Refused:
    return Refused(f"These rules cannot be simulated: that assumes that {assumption}.")


def in_tenths(bets: int | Fraction) -> int:
    if bets * TENTHS % 1:
        raise cannot_simulate("every payout is a whole number of tenths of a bet")
    return int(bets * TENTHS)


class Estimate(NamedTuple):
    value: float
    #: One standard error.
    error: float


class RoundStats(NamedTuple):
    """These are the mean and the deviation of one round's result, in base bets."""

    rounds: int
    mean: float
    deviation: float

    @property
    def error(self) -> float:
        """Return the mean's standard error, taking the rounds to be independent."""
        return self.deviation / sqrt(self.rounds)


@dataclass(frozen=True)
class AtCount:
    count: int
    frequency: float
    #: The figures of the rounds at this count, for one unit bet.
    summary: RoundStats


def outcomes(results: Results, ramp: Ramp | None = None) -> Counter[int]:
    """Count the rounds by what they won, in tenths of a base bet."""
    found: Counter[int] = Counter()
    for (count, result), rounds in results.items():
        found[result * (ramp.bets_at(count) if ramp else 1)] += rounds
    return found


def summary_of(won: Counter[int]) -> RoundStats:
    """Sum up some rounds in whole numbers, so that the order of batches cannot change a digit."""
    rounds = won.total()
    net, squares = (sum(times * each**power for each, times in won.items()) for power in (1, 2))
    spread = (squares * rounds - net**2) / rounds / max(rounds - 1, 1)
    return RoundStats(rounds, net / rounds / TENTHS, sqrt(spread) / TENTHS)


def by_count(results: Results) -> Iterator[AtCount]:
    groups: dict[int, Counter[int]] = {count: Counter() for count, _ in sorted(results)}
    for (count, result), rounds in results.items():
        groups[count][result] = rounds
    for count, won in groups.items():
        yield AtCount(count, won.total() / results.total(), summary_of(won))


def common_counts(results: Results) -> list[AtCount]:
    """Return the counts that come once in 200 rounds or more, which are enough to show."""
    return [each for each in by_count(results) if each.frequency >= 1 / 200]
