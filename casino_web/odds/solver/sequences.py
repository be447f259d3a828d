"""The chance of drawing a given set of cards in one given order, for many sets and shoes.

It is a product of falling factorials: one for each points, over one for the number of cards.
Nearly all of the solver's time is spent here.
"""

import numpy as np

from casino_web.odds.solver.card_sets import Floats, Ints

Grouping = int | tuple["Grouping", "Grouping"]

_LENGTH = 10
# Columns 0 to 9 are ace to ten. Sets share most of their partial products, and this way of
# pairing the factors leaves few distinct ones until the last multiplication.
_GROUPING: Grouping = (((0, _LENGTH), 1), ((2, 3), ((4, 5), ((6, 7), (8, 9)))))


def _with_total(counts: Floats) -> Floats:
    return np.column_stack([counts, counts.sum(1)])


def _fill_factors(factors: Floats, shoes: Floats) -> None:
    """For each number drawn, each column and each shoe, its factor in the product."""
    factors[0] = 1
    factors[1, :_LENGTH], factors[1, _LENGTH] = shoes.T, shoes.sum(1)
    np.subtract(factors[1], np.arange(1, len(factors) - 1)[:, None, None], out=factors[2:])
    factors[factors < 0] = 0
    factors[1:, _LENGTH] = 1 / np.maximum(factors[1:, _LENGTH], 1)
    for drawn in range(2, len(factors)):
        factors[drawn] *= factors[drawn - 1]


def chances_of(counts: Floats, shoes: Floats) -> Floats:
    """One row for each set, one column for each shoe."""
    columns = _with_total(counts).astype(np.intp)
    factors = np.empty((columns.max(initial=1) + 1, _LENGTH + 1, len(shoes)))
    _fill_factors(factors, shoes)
    chances: Floats = factors[columns.T, np.arange(columns.shape[1])[:, None]].prod(0)
    return chances


class Sequences:
    """`chances_of`, prepared for sets that will be asked about for thousands of shoes."""

    def __init__(self, counts: Floats) -> None:
        self._columns = _with_total(counts).astype(np.intp)
        self._most = int(self._columns.max(initial=1))
        # One table holds the factors and then each step's products of two earlier rows.
        self._height = self._factor_rows = (self._most + 1) * (_LENGTH + 1)
        self._steps: list[tuple[int, Ints, Ints]] = []
        #: `chances` has its own order of rows; these are the rows of the given sets.
        self.rows = self._plan(_GROUPING) - self._steps[-1][0]

    def _plan(self, grouping: Grouping) -> Ints:
        if isinstance(grouping, int):
            return self._columns[:, grouping] * (_LENGTH + 1) + grouping
        left, right = map(self._plan, grouping)
        start = self._height
        distinct, rows = np.unique(left * start + right, return_inverse=True)
        self._steps.append((start, distinct // start, distinct % start))
        self._height += len(distinct)
        return start + rows

    def chances(self, shoes: Floats) -> Floats:
        # A single allocation: many large temporaries cost more in page faults than in sums.
        table = np.empty((self._height + len(self.rows), len(shoes)))
        _fill_factors(table[: self._factor_rows].reshape(self._most + 1, -1, len(shoes)), shoes)
        for start, left, right in self._steps:
            known, products, spare = table[:start], table[start:][: len(left)], table[-len(left) :]
            known.take(left, 0, products, "clip")
            products *= known.take(right, 0, spare, "clip")
        return products
