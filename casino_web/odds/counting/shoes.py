"""This module finds the average shoe behind each count, once a hand and its up card are out.

Nothing is simulated: every set of cards that can be left is counted, at every depth of the shoe.

    tag       What a card adds to the running count. Cards with one tag are alike here.
    sizes     How many cards of the shoe have each tag.
    ways      `ways[n, s]` is the number of sets of n cards whose tags sum to s, less an offset.
    depth     How many cards are gone when a round is dealt.
    richness  A shoe's unrounded Hi-Lo true count, which is one measure for every system.
"""

from collections.abc import Iterable
from math import comb, floor
from operator import mul
from typing import NamedTuple

import numpy as np

from casino_web.engine.blackjack.rules import BlackjackRules, is_blackjack
from casino_web.engine.blackjack.score import Points
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision
from casino_web.odds.counting.systems import HI_LO, CountSystem
from casino_web.odds.solver.card_sets import Floats, fresh_shoe, without
from casino_web.odds.solver.hand import Odds, hand_odds, insurance_value

#: The plainest way to bet: a unit for each point of richness, from one unit up to this many.
TOP_BET = 8
#: At most three cards of the hand and the up card are out.
_MOST_OUT = 4


class ShoeAtCount(NamedTuple):
    #: How often the hand meets this count.
    chance: float
    #: The unseen cards of each points, averaged over those times.
    unseen: tuple[float, ...]

    @property
    def richness(self) -> float:
        return -52 * float(sum(map(mul, HI_LO.tags, self.unseen))) / sum(self.unseen)

    @property
    def plain_bet(self) -> int:
        return min(max(floor(self.richness), 1), TOP_BET)


class Shoes:
    """These are the average shoes of one table and system, with rounds at all depths alike."""

    def __init__(self, rules: BlackjackRules, system: CountSystem) -> None:
        self.rules, self.system = rules, system
        self.counts = system.likely_counts(rules.decks)
        self._by_hand: dict[Points, dict[int, ShoeAtCount]] = {}
        self._by_sizes: dict[tuple[int, ...], Floats] = {}
        self._tags = sorted(set(system.tags))
        #: For each tag, which points have it.
        self._groups = np.equal.outer(self._tags, system.tags)
        sizes = self._sizes(fresh_shoe(rules))
        # Most cards are in the shoe whichever hand is out, so their ways are counted just once.
        self._counted = [max(size - _MOST_OUT - 1, 0) for size in sizes]
        totals = list(map(mul, self._tags, sizes))
        farthest = max(sum(t for t in totals if t > 0), -sum(t for t in totals if t < 0))
        self._ways = np.zeros((rules.size + 1, 2 * farthest + 1))
        self._ways[0, farthest] = 1
        for cards, tag in enumerate(np.repeat(self._tags, self._counted).tolist(), 1):
            _add_card(self._ways[: cards + 1], tag)
        #: The running count when the cards left have each sum of tags.
        self._running = system.pack_total - np.arange(-farthest, farthest + 1)
        #: How many cards can be gone when a round is dealt.
        self._depths = [
            n for n in range(rules.size) if not (n and rules.ends_the_deck(rules.size - n))
        ]

    def by_count(self, out: Points) -> dict[int, ShoeAtCount]:
        """Return the average shoe at each count, when the cards in `out` are on the table.

        Of the cards with one tag, any is as likely to be gone as another.
        """
        if out not in self._by_hand:
            shoe = without(fresh_shoe(self.rules), *out)
            sizes = self._sizes(shoe)
            if sizes not in self._by_sizes:
                self._by_sizes[sizes] = self._sums(sizes)
            chances, left = self._by_sizes[sizes][0], self._by_sizes[sizes][1:]
            shown = np.flatnonzero(chances)  # one deck cannot show every count
            shares = self._groups * shoe / np.maximum(sizes, 1)[:, None]
            unseen = left.T[shown] @ shares / chances[shown, None]
            self._by_hand[out] = {
                self.counts[at]: ShoeAtCount(float(chances[at]), tuple(cards))
                for at, cards in zip(shown.tolist(), unseen.tolist(), strict=True)
            }
        return self._by_hand[out]

    def _sizes(self, shoe: Floats) -> tuple[int, ...]:
        return tuple(map(int, self._groups @ shoe))

    def _sums(self, sizes: tuple[int, ...]) -> Floats:
        """Return each count's chance; then, for each tag, that chance times its cards left."""
        counts, cards = self.counts, sum(sizes)
        left = cards - np.array(self._depths)
        shown = np.stack([self.system.acted_on(self._running, each) for each in left.tolist()])
        depth, total = np.nonzero((shown >= counts.start) & (shown < counts.stop))
        width = len(self._running)
        cell, column = left[depth] * width + total, shown[depth, total] - counts.start

        all_but_one = np.maximum(np.subtract(sizes, self._counted) - 1, 0)
        ways = _with_cards(self._ways, np.repeat(self._tags, all_but_one).tolist())
        present = [tag for tag, size in zip(self._tags, sizes, strict=True) if size]
        # The ways for one given card of a tag to be among those left, times how many have it.
        # `take` reads `ways` as one long row, so this is one card fewer, and the sum less its tag.
        holding = np.stack(
            [
                size * _with_cards(ways, set(present) - {tag}).take(cell - width - tag, mode="clip")
                for tag, size in zip(self._tags, sizes, strict=True)
            ]
        )
        holding /= np.array([float(comb(cards, each)) for each in left.tolist()])[depth] * len(left)
        amounts = holding.sum(0) / left[depth], *holding
        return np.stack([np.bincount(column, amount, len(counts)) for amount in amounts])


def nearest(shoes: dict[int, ShoeAtCount], count: int) -> ShoeAtCount:
    """Return the shoe at this count, or at the nearest count that can come up."""
    return shoes.get(count) or shoes[min(shoes, key=lambda shown: abs(shown - count))]


def odds_at_count(decision: Decision, shoes: dict[int, ShoeAtCount], count: int) -> Odds:
    rules, up, legal = decision.rules, decision.up_points, decision.legal_moves
    assert is_blackjack(rules) and up
    unseen = nearest(shoes, count).unseen
    if Move.INSURE in legal:
        return Odds(insurance_values(rules, up, unseen))
    return hand_odds(rules, decision.points, up, unseen, split=Move.SPLIT in legal).of(legal)


def insurance_values(
    rules: BlackjackRules, up: int, unseen: tuple[float, ...]
) -> dict[Move, float]:
    """Return the values of taking and declining the insurance bet alone, whatever the hand."""
    return {Move.DECLINE: 0, Move.INSURE: insurance_value(rules, up, unseen)}


def _with_cards(ways: Floats, tags: Iterable[int]) -> Floats:
    ways = ways.copy()
    for tag in tags:
        _add_card(ways, tag)
    return ways


def _add_card(ways: Floats, tag: int) -> None:
    """Update `ways` in place for one more card, which each set either has or lacks."""
    # The table is wide and tall enough that nothing but zeros leaves a row.
    flat, step = ways.ravel(), ways.shape[1] + tag
    flat[step:] += flat[:-step]
