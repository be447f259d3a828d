"""The shoes that really show each count at a table, once a hand and its up card are out."""

from collections import Counter
from functools import cache
from math import comb, floor
from typing import NamedTuple

import numpy as np

from casino_web.engine.blackjack.rules import BlackjackRules, is_blackjack
from casino_web.engine.blackjack.score import Points
from casino_web.engine.cards import PACK
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision
from casino_web.odds.counting.systems import HI_LO, CountSystem
from casino_web.odds.solver.card_sets import Floats, fresh_shoe, without
from casino_web.odds.solver.hand import Odds, hand_odds, insurance_value

#: The plainest way to bet: a unit for each point of richness, from one unit up to this many.
TOP_BET = 8
#: Three cards and the up card.
_MOST_OUT = 4


class ShoeAtCount(NamedTuple):
    #: How often the hand meets this count.
    chance: float
    #: The unseen cards of each points, averaged over those times.
    unseen: tuple[float, ...]

    @property
    def richness(self) -> float:
        """Its Hi-Lo true count, unrounded: one measure for the counts of every system."""
        return -52 * float(np.dot(HI_LO.tags, self.unseen)) / sum(self.unseen)

    @property
    def plain_bet(self) -> int:
        return min(max(floor(self.richness), 1), TOP_BET)


class Shoes:
    """The average shoes of one table and one count. Rounds are dealt at every depth alike."""

    def __init__(self, rules: BlackjackRules, system: CountSystem) -> None:
        self.rules, self.system = rules, system
        self.counts = system.likely_counts(rules.decks)
        self.by_count, self._sums = cache(self._by_count), cache(self._sums_by_count)
        # Most cards are in the shoe whichever hand is out, so their ways are counted just once.
        in_shoe = Counter(system.tag(card) for card in PACK * rules.decks)
        self._counted = {tag: max(size - _MOST_OUT - 1, 0) for tag, size in in_shoe.items()}
        highest = sum(tag for tag in in_shoe.elements() if tag > 0)
        lowest = sum(tag for tag in in_shoe.elements() if tag < 0)
        self._farthest = max(highest, -lowest)
        no_cards = np.zeros((rules.size + 1, 2 * self._farthest + 1))
        no_cards[0, self._farthest] = 1
        self._ways = _with_cards(no_cards, list(Counter(self._counted).elements()))

    def _by_count(self, out: Points) -> dict[int, ShoeAtCount]:
        """With the cards in `out` on the table. Of those with one tag, any is as likely gone."""
        shoe, tags = without(fresh_shoe(self.rules), *out), sorted(set(self.system.tags))
        groups = np.array(tags)[:, None] == self.system.tags
        sizes = groups @ shoe
        shares = groups * shoe / np.maximum(sizes, 1)[:, None]
        sums = self._sums(tuple(zip(tags, map(int, sizes), strict=True)))
        return {
            count: ShoeAtCount(float(chance), tuple((left @ shares / chance).tolist()))
            for count, chance, left in zip(self.counts, sums[0], sums[1:].T, strict=True)
            if chance  # one deck cannot show every count
        }

    def _sums_by_count(self, groups: tuple[tuple[int, int], ...]) -> Floats:
        """Each count's chance; then, for each tag, that chance times the cards of it left.

        `groups` are the tags, each with how many cards of the shoe have it.
        """
        rules, counts, cards = self.rules, self.counts, sum(size for _, size in groups)
        all_but_one = [tag for tag, size in groups for _ in range(size - 1 - self._counted[tag])]
        ways = _with_cards(self._ways, all_but_one)
        # The ways for one given card of a group to be among those left, times how many it has.
        present = [tag for tag, size in groups if size]
        holding = np.stack(
            [
                size * _one_more(_with_cards(ways, [each for each in present if each != tag]), tag)
                for tag, size in groups
            ]
        )
        gone = [0, *(n for n in range(1, rules.size) if not rules.ends_the_deck(rules.size - n))]
        running = self.system.pack_total - np.arange(-self._farthest, self._farthest + 1)
        sums = np.zeros((len(groups) + 1, len(counts)))
        for left in (cards - each for each in gone):
            column = self.system.acted_on(running, left) - counts.start
            likely = (column >= 0) & (column < len(counts))
            amounts = holding[:, left, likely] / float(comb(cards, left)) / len(gone)
            for row, amount in enumerate((amounts.sum(0) / left, *amounts)):
                sums[row] += np.bincount(column[likely], amount, len(counts))
        return sums


def nearest(shoes: dict[int, ShoeAtCount], count: int) -> ShoeAtCount:
    """The shoe at this count, or at the nearest that can show."""
    return shoes[min(shoes, key=lambda shown: abs(shown - count))]


def odds_at_count(decision: Decision, shoes: dict[int, ShoeAtCount], count: int) -> Odds:
    """A decision's odds in the average shoe of this count."""
    rules, up, legal = decision.rules, decision.up_points, decision.legal_moves
    assert is_blackjack(rules) and up
    unseen = nearest(shoes, count).unseen
    if Move.INSURE in legal:
        return Odds({Move.DECLINE: 0, Move.INSURE: insurance_value(rules, up, unseen)})
    return hand_odds(rules, decision.points, up, unseen, split=Move.SPLIT in legal).of(legal)


def _with_cards(ways: Floats, tags: list[int]) -> Floats:
    """`ways` counts the sets of each size and each sum of tags. Each further card is in or out."""
    ways = ways.copy()
    for tag in tags:
        ways += _one_more(ways, tag)
    return ways


def _one_more(ways: Floats, tag: int) -> Floats:
    # The table is wide and tall enough that nothing but zeros comes round.
    return np.roll(ways, ways.shape[1] + tag)
