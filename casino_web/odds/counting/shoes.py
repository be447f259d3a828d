"""The shoes that really show each true count at a table, once a hand and its up card are out."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from casino_web.engine.rules import Rules
from casino_web.odds.counting.systems import HI_LO, Count
from casino_web.odds.solver.card_sets import Floats, fresh_shoe, without

COUNTS = range(-6, 11)
# Rounds are dealt at every depth alike. A long shoe is tried at about this many, evenly spread.
_DEPTHS = 60
_TAGS = np.array(HI_LO.tags)
#: For the high, the neutral and the low cards, which points are among them.
_GROUPS = np.array([-1, 0, 1])[:, None] == _TAGS


class ShoeAtCount(NamedTuple):
    #: How often the hand meets this count.
    chance: float
    #: The unseen cards of each points, averaged over those times.
    unseen: tuple[float, ...]


@lru_cache(maxsize=256)
def shoes_by_count(rules: Rules, out: tuple[int, ...]) -> dict[int, ShoeAtCount]:
    """With the points in `out` on the table. Within its group, any card is as likely to be gone."""
    shoe = without(fresh_shoe(rules), *out)
    sizes = _GROUPS @ shoe
    shares = _GROUPS * shoe / sizes[:, None]
    chances, groups = _groups_by_count(rules, tuple(int(size) for size in sizes))
    return {
        count: ShoeAtCount(chance, tuple((left @ shares / chance).tolist()))
        for count, chance, left in zip(COUNTS, chances.tolist(), groups, strict=True)
        if chance  # one deck cannot show every count
    }


@lru_cache(maxsize=128)
def _groups_by_count(rules: Rules, sizes: tuple[int, ...]) -> tuple[Floats, Floats]:
    """Each count's chance, and that times the average high, neutral and low cards left."""
    high, low = (each.ravel() for each in np.indices((sizes[0] + 1, sizes[2] + 1)))
    ways = [np.array([float(comb(size, left)) for left in range(size + 1)]) for size in sizes]
    depths = [0, *(n for n in range(1, rules.size) if not rules.ends_the_deck(rules.size - n))]
    depths = depths[:: max(len(depths) // _DEPTHS, 1)]
    sums = np.zeros((4, len(COUNTS)))
    for unseen in (sum(sizes) - gone for gone in depths):
        neutral = unseen - high - low
        # What has been seen counts the opposite of what has not.
        column = 2 * (high - low) // Count.of(0, unseen).half_decks_left - COUNTS.start
        real = (neutral >= 0) & (neutral <= sizes[1]) & (column >= 0) & (column < len(COUNTS))
        left = high[real], neutral[real], low[real]
        chance = ways[0][left[0]] * ways[1][left[1]] * ways[2][left[2]]
        chance /= float(comb(sum(sizes), unseen))
        for row, amount in enumerate((1, *left)):
            sums[row] += np.bincount(column[real], chance * amount, len(COUNTS))
    return sums[0] / len(depths), sums[1:].T / len(depths)
