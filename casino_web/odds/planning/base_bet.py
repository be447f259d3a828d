"""A `BaseBet` works out what one round does to the chance of every bankroll.

Money is counted in units, the largest amount that makes a base bet and each of its results whole.
"""

from math import gcd
from typing import NamedTuple, Self

import numpy as np

from casino_web.odds.planning.betting_systems import NetSign
from casino_web.odds.planning.round_odds import RoundOdds
from casino_web.odds.planning.spread import Spread
from casino_web.odds.simulation.results import TENTHS
from casino_web.odds.solver.card_sets import Floats


class BaseBet(NamedTuple):
    units: int
    #: The units that it can win, rising.
    results: list[int]
    #: Each result has a row: its chance with no bet to spare, with one, and so on.
    chances: Floats

    @classmethod
    def of(cls, odds: RoundOdds) -> Self:
        results = sorted({won for chances in odds.by_spare for won in chances})
        tenths = gcd(TENTHS, *results)
        chances = np.array([[each.get(won, 0) for each in odds.by_spare] for won in results], float)
        return cls(TENTHS // tenths, [won // tenths for won in results], chances)

    @property
    def money_enough(self) -> int:
        """Return the least bankroll that can pay for any round of one base bet."""
        return self.units * len(self.chances.T)

    @property
    def with_money_enough(self) -> Spread:
        return Spread.of(dict(zip(self.results, self.chances[:, -1], strict=True)))

    def only(self, result: NetSign) -> Self:
        kept = np.flatnonzero(np.sign(self.results) == result)
        return self._replace(results=[self.results[at] for at in kept], chances=self.chances[kept])

    def staked_from(self, money: Spread, bets: int = 1) -> Spread:
        """Return what these bankrolls become in a round with so many base bets at stake."""
        if not (money and self.results):
            return Spread()
        size, least, stake = len(money.chances), self.results[0], bets * self.units
        # The bankrolls that have no bet to spare come first, then those that have one, and so on.
        ends = range(2 * stake - money.low, bets * self.money_enough - money.low + 1, stake)
        lengths = np.diff([0, *(min(max(end, 0), size) for end in ends), size])
        after = np.zeros(size + bets * (self.results[-1] - least))
        for won, chances in zip(self.results, self.chances, strict=True):
            at = bets * (won - least)
            after[at : at + size] += chances.repeat(lengths) * money.chances
        return Spread(money.low + bets * least, after).split(0)[1]

    def all_in_from(self, money: Spread) -> Spread:
        """Return what bankrolls become when each stakes all its whole base bets."""
        if not money or not len(possible := np.flatnonzero(self.chances[:, 0])):
            return Spread()
        after = money.values + np.outer(np.take(self.results, possible), money.values // self.units)
        chances = np.bincount(
            after.ravel(), np.outer(self.chances[possible, 0], money.chances).ravel()
        )
        return Spread(0, np.asarray(chances, float))
