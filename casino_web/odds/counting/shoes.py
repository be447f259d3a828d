"""The shoes that really show each count at a table, once a hand and its up card are out."""

from collections import Counter
from functools import lru_cache
from math import comb, floor
from typing import NamedTuple

import numpy as np

from casino_web.engine.cards import PACK
from casino_web.engine.rules import Rules
from casino_web.odds.counting.systems import HI_LO, CountSystem
from casino_web.odds.solver.card_sets import Floats, fresh_shoe, without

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


@lru_cache(maxsize=512)
def shoes_by_count(
    rules: Rules, system: CountSystem, out: tuple[int, ...]
) -> dict[int, ShoeAtCount]:
    """With the points in `out` on the table. Of those with one tag, any is as likely to be gone."""
    shoe, tags = without(fresh_shoe(rules), *out), sorted(set(system.tags))
    groups = np.array(tags)[:, None] == system.tags
    sizes = groups @ shoe
    shares = groups * shoe / np.maximum(sizes, 1)[:, None]
    counts = system.likely_counts(rules.decks)
    sums = _sums_by_count(rules, system, tuple(zip(tags, map(int, sizes), strict=True)))
    return {
        count: ShoeAtCount(float(chance), tuple((left @ shares / chance).tolist()))
        for count, chance, left in zip(counts, sums[0], sums[1:].T, strict=True)
        if chance  # one deck cannot show every count
    }


@lru_cache(maxsize=128)
def _sums_by_count(
    rules: Rules, system: CountSystem, groups: tuple[tuple[int, int], ...]
) -> Floats:
    """Each count's chance; then, for each tag, that chance times the cards of it that are left.

    Rounds are dealt at every depth alike.
    """
    cards, counts = sum(size for _, size in groups), system.likely_counts(rules.decks)
    ways = _ways_of_most(rules.decks, system)
    reach, most = ways.shape[1] // 2, _most_of_each(rules.decks, system)
    ways = _with_cards(ways, [tag for tag, size in groups for _ in range(size - 1 - most[tag])])
    # The ways for one given card of a group to be among those left, times how many it has.
    present = [tag for tag, size in groups if size]
    holding = np.stack(
        [
            size * _one_more(_with_cards(ways, [each for each in present if each != tag]), tag)
            for tag, size in groups
        ]
    )

    gone = [0, *(n for n in range(1, rules.size) if not rules.ends_the_deck(rules.size - n))]
    running = system.pack_total - np.arange(-reach, reach + 1)
    sums = np.zeros((len(groups) + 1, len(counts)))
    for left in (cards - each for each in gone):
        column = system.acted_on(running, left) - counts.start
        likely = (column >= 0) & (column < len(counts))
        amounts = holding[:, left, likely] / float(comb(cards, left)) / len(gone)
        for row, amount in enumerate((amounts.sum(0) / left, *amounts)):
            sums[row] += np.bincount(column[likely], amount, len(counts))
    return sums


def _most_of_each(decks: int, system: CountSystem) -> dict[int, int]:
    """Of each tag, the cards that are in the shoe whichever hand is out, less one."""
    in_a_pack = Counter(map(system.tag, PACK))
    return {tag: max(decks * size - _MOST_OUT - 1, 0) for tag, size in in_a_pack.items()}


@lru_cache(maxsize=4)
def _ways_of_most(decks: int, system: CountSystem) -> Floats:
    """Nearly all of the work, which is the same for every hand."""
    reach = decks * max(sum(max(sign * system.tag(card), 0) for card in PACK) for sign in (1, -1))
    ways = np.zeros((decks * len(PACK) + 1, 2 * reach + 1))
    ways[0, reach] = 1
    return _with_cards(ways, list(Counter(_most_of_each(decks, system)).elements()))


def _with_cards(ways: Floats, tags: list[int]) -> Floats:
    """`ways` counts the sets of each size and each sum of tags. Each further card is in or out."""
    ways = ways.copy()
    for tag in tags:
        ways += _one_more(ways, tag)
    return ways


def _one_more(ways: Floats, tag: int) -> Floats:
    # The table is wide and tall enough that nothing but zeros comes round.
    return np.roll(ways, ways.shape[1] + tag)
