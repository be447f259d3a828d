"""This module finds the chance of drawing a set of cards in one order, once other cards are gone.

It is a product of falling factorials: one for each points, over one for the number of cards.
Cut in two, that product is cheap, since thousands of sets have only a few hundred different halves.
Most of the solver's time is spent here.

    factor  One falling factorial. Drawing two of the 4 fives that are left gives 4 × 3.
    gone    The sets that have left the shoe first. `drawn` are the sets whose chances are wanted.
    low     The half of a set that is its aces, its twos and its length. `high` is its other cards.
"""

from typing import NamedTuple

import numpy as np

from casino_web.odds.solver.card_sets import Floats, Ints, keys_of

# There is a factor for each points, from the ace's at 0, and then one for the number of cards.
_LENGTH = 10
_LOW, _HIGH = [0, 1, _LENGTH], [*range(2, _LENGTH)]
# Sets at a time, so that the work stays in the processor's cache.
_BLOCK = 256


class Half(NamedTuple):
    #: A row for each of its factors, and a column for each different half.
    counts: Ints
    #: For each set, which column is its half.
    of_set: Ints


class Halves(NamedTuple):
    counts: Ints
    low: Half
    high: Half
    longest: int


def halves_of(counts: Ints) -> Halves:
    lengths = counts @ np.ones(_LENGTH, np.intp)
    rows = np.vstack([counts.T, lengths])
    high_cards = lengths - rows[0] - rows[1]

    def half(factors: list[int]) -> Half:
        # With the number of high cards as the highest digit, the halves are sorted by it.
        keys = keys_of(np.vstack([rows[factors], high_cards]).T)
        _, first, of_set = np.unique(keys, return_index=True, return_inverse=True)
        return Half(rows[:, first][factors], of_set)

    return Halves(counts, half(_LOW), half(_HIGH), int(lengths.max(initial=0)))


def chances_of(drawn: Ints, shoe: Floats, gone: Ints) -> Floats:
    """Return the chances, with a row for each set gone and a column for each set then drawn."""
    drawn, gone = (np.vstack([counts.T, counts.sum(1)]) for counts in (drawn, gone))
    return _products(_factors(shoe, gone.max(), drawn.max(initial=0)), gone, drawn)


class Sequences:
    """This prepares weighted sums of `chances_of` some sets, to be asked for many sets gone."""

    def __init__(self, drawn: Ints, weights: Floats) -> None:
        """Arrange `weights`, which has a row for each set and a column for each sum, by halves."""
        self._drawn = _, low, high, _ = halves_of(drawn)
        self._sums = weights.shape[1]
        by_halves = np.zeros((self._sums, high.counts.shape[1], low.counts.shape[1]))
        by_halves[:, high.of_set, low.of_set] = weights.T
        # Two halves go together only if they agree on the number of high cards. The rest is zeros.
        self._blocks = []
        high_cards = drawn[:, _HIGH].sum(1)
        for number in set(high_cards.tolist()):
            highs, lows = (_span(half.of_set[high_cards == number]) for half in (high, low))
            self._blocks.append((highs, lows, by_halves[:, highs, lows].copy()))

    def sums(self, shoe: Floats, gone: Halves, mixes: Floats, mix: Ints) -> Floats:
        """Return, for each set gone, the sums weighed by its row of `mixes` and added up."""
        drawn = self._drawn
        factors = _factors(shoe, gone.longest, drawn.longest)
        of_lows = _products(factors[_LOW], gone.low.counts, drawn.low.counts)
        of_highs = _products(factors[_HIGH], gone.high.counts, drawn.high.counts)
        # Summing over the high halves that are drawn leaves a term for each low half that is.
        terms = np.empty((self._sums, len(of_highs), of_lows.shape[1]))
        for highs, lows, weights in self._blocks:
            np.matmul(of_highs[:, highs], weights, out=terms[:, :, lows])
        mixed = (mixes @ terms.reshape(self._sums, -1)).reshape(-1, of_lows.shape[1])
        high, low = mix * len(of_highs) + gone.high.of_set, gone.low.of_set
        sums = np.empty(len(low))
        for start in range(0, len(sums), _BLOCK):
            block = slice(start, start + _BLOCK)
            np.vecdot(mixed.take(high[block], 0), of_lows.take(low[block], 0), out=sums[block])
        return sums


def _span(indices: Ints) -> slice:
    return slice(int(indices.min()), int(indices.max()) + 1)


def _factors(shoe: Floats, most_gone: int, most_drawn: int) -> Floats:
    """Return each factor, for each number of cards gone and each number then drawn."""
    taken = np.arange(most_gone + 1.0)[:, None] + np.arange(-1, most_drawn)
    left = np.maximum(np.append(shoe, shoe.sum())[:, None, None] - taken, 0)
    left[_LENGTH] = 1 / np.maximum(left[_LENGTH], 1)
    left[:, :, 0] = 1
    factors: Floats = left.cumprod(2)
    return factors


def _products(factors: Floats, gone: Ints, drawn: Ints) -> Floats:
    products = np.ones((gone.shape[1], drawn.shape[1]))
    for factor, its_gone, its_drawn in zip(factors, gone, drawn, strict=True):
        products *= factor.take(its_drawn, 1).take(its_gone, 0)
    return products
