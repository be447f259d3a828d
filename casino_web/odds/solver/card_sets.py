"""One table lists every set of cards that a hand can draw without busting.

Order does not matter to a hand, so there are only some three thousand. They are sorted by hard
total: whatever a hand holds already, the sets still open to it are a prefix of the table.
The player and the dealer both draw from it.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_web.engine.blackjack.score import BLACKJACK, POINTS, Points, Score, score_from
from casino_web.engine.rules import Rules

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

#: The counts of a set that is one card, for each points.
ONE_CARD = np.eye(len(POINTS), dtype=np.intp)

_POINTS = np.array(POINTS)
# A product with this column adds up rows of ten, several times as fast as `sum` does.
_ALL = np.ones((len(POINTS), 1))
# Ten digits in this base need 50 bits, and the platform's own integer may have only 32.
_DIGITS = 32 ** np.arange(len(POINTS) + 1, dtype=np.int64)


class CardSets(NamedTuple):
    #: For each set, how many cards of each points it holds. Set 0 is empty.
    counts: Ints
    #: For each set and each further card, the set that results; `len(counts)` if that busts.
    after: Ints
    #: The sets of each hard total, rising.
    levels: tuple[slice, ...]
    #: Sets that score alike are of one kind: (hard total, has an ace, cards).
    kind: Ints
    kinds: tuple[tuple[int, bool, int], ...]

    def scores(self, start: Score) -> list[Score]:
        """Return what a hand scores after drawing each kind of set."""
        return [
            score_from(start.hard + hard, start.soft or ace, start.cards + cards)
            for hard, ace, cards in self.kinds
        ]

    def draw_one(self, ways: Floats) -> Floats:
        """Turn the ways to hold each set into the ways to hold each after one more card."""
        held = np.flatnonzero(ways)
        targets, weights = self.after[held].ravel(), np.repeat(ways[held], len(POINTS))
        return np.bincount(targets, weights, len(ways) + 1)[:-1].astype(float, copy=False)

    def orderings(self, ways: Floats, hits: Flags) -> Floats:
        """Return the ways to come to each set from the given ones, drawing where `hits` is set."""
        total = ways.copy()
        while (ways := self.draw_one(ways * hits)).any():
            total += ways
        return total

    def going_over(self, ways: Floats, hard_total: int) -> tuple[Ints, Floats]:
        """Return the counts and ways of the sets that one more card takes to a total over 21."""
        last_card = hard_total - self.counts @ _POINTS
        before = np.flatnonzero(ways * (last_card <= POINTS[-1]))
        counts = self.counts[before] + ONE_CARD[last_card[before] - 1]
        _, first, same = np.unique(keys_of(counts), return_index=True, return_inverse=True)
        return counts[first], np.bincount(same, ways[before]).astype(float)

    def only(self, index: int | Ints) -> Floats:
        """Return one way to hold each of these sets, and no way to hold any other."""
        ways = np.zeros(len(self.counts))
        ways[index] = 1
        return ways


@lru_cache(maxsize=BLACKJACK + 1)
def sets_from(hard_total: int) -> CardSets:
    """Return the sets that a hand with this hard total can still draw."""
    if not hard_total:
        return _all_sets()
    whole = sets_from(0)
    levels = whole.levels[: BLACKJACK - hard_total + 1]
    size = levels[-1].stop
    kind = whole.kind[:size]
    after = np.minimum(whole.after[:size], size)
    return CardSets(whole.counts[:size], after, levels, kind, whole.kinds[: kind.max() + 1])


def sets_holding(hand: Points) -> Ints:
    """Return, for each set that a hand can draw, the set of all its cards then."""
    whole, sets = sets_from(0), np.arange(len(sets_from(sum(hand)).counts))
    for card in hand:
        sets = whole.after[sets, card - 1]
    return sets


def points_in(counts: Ints) -> Points:
    """Return the cards of a set, in rising order."""
    return tuple(_POINTS.repeat(counts).tolist())


def _all_sets() -> CardSets:
    counts = np.zeros((1, len(POINTS)), np.intp)
    for points, one in zip(POINTS, ONE_CARD, strict=True):
        counts = np.vstack([counts + copies * one for copies in range(BLACKJACK // points + 1)])
        counts = counts[counts @ _POINTS <= BLACKJACK]
    # With the hard total as the highest digit, sets sort by it, and adding a card still adds.
    key_of_card = keys_of(np.column_stack([ONE_CARD, _POINTS]))
    counts = counts[np.argsort(counts @ key_of_card)]
    keys, hard = counts @ key_of_card, counts @ _POINTS
    after = np.searchsorted(keys, keys[:, None] + key_of_card)
    bounds = np.searchsorted(hard, range(BLACKJACK + 2)).tolist()
    has_ace, cards = counts[:, 0] > 0, counts.sum(1)
    distinct, kind = np.unique(np.column_stack([hard, has_ace, cards]), return_inverse=True, axis=0)
    kinds = tuple((total, bool(ace), length) for total, ace, length in distinct.tolist())
    levels = tuple(slice(*bound) for bound in pairwise(bounds))
    return CardSets(counts, after, levels, kind.ravel(), kinds)


def keys_of(rows: Ints) -> NDArray[np.int64]:
    """Return each row of small counts as one number, whose digits they are."""
    return rows @ _DIGITS[: rows.shape[1]]


def next_card(shoes: Floats) -> Floats:
    """Return the chance of drawing a card of each points, for each shoe."""
    left = np.maximum(shoes, 0)
    chances: Floats = left / np.maximum(left @ _ALL, 1)
    return chances


def fresh_shoe(rules: Rules) -> Floats:
    return np.array(rules.full_shoe.by_points, float)


def without(shoe: Floats, *points: int | None) -> Floats:
    left = shoe.copy()
    for card in filter(None, points):
        left[card - 1] -= 1
    return left
