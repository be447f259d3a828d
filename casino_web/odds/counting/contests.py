"""Two moves for one hand, and the count at which the better of them changes."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.moves import Move
from casino_web.odds.counting.shoes import ShoeAtCount, shoes_by_count
from casino_web.odds.counting.systems import CountSystem
from casino_web.odds.solver.hand import hand_odds, insurance_value

Points = tuple[int, ...]


class Contest(NamedTuple):
    """The chart's move, and the rival that the count might favour."""

    rules: BlackjackRules
    system: CountSystem
    #: Each with its weight. Several are judged together, on average.
    hands: tuple[tuple[Points, float], ...]
    up: int
    charted: Move
    rival: Move

    @property
    def hand(self) -> Points:
        return self.hands[0][0]

    @property
    def shoes(self) -> dict[int, ShoeAtCount]:
        return shoes_by_count(self.rules, self.system, (*self.hand, self.up))

    @property
    def counts(self) -> range:
        return self.system.likely_counts(self.rules.decks)

    def holding(self, hand: Points) -> "Contest":
        return self._replace(hands=((hand, 1),))

    def gain(self, count: int) -> float:
        """What the rival returns over the chart's move, per bet."""
        gains = (weight * self._gain_with(hand, count) for hand, weight in self.hands)
        return sum(gains) / sum(weight for _, weight in self.hands)

    def first_count(self, move: Move) -> int:
        """The count from which this move is the better, if it gains as the count rises."""
        sign, counts = 1 if move is self.rival else -1, self.counts
        lowest, highest = (sign * self.gain(count) for count in (counts[0], counts[-1]))
        if lowest > 0 or highest <= 0:
            return counts.start if lowest > 0 else counts.stop
        # The gain is nearly a straight line, so the answer is at or beside where that crosses.
        count = counts.start + ceil(lowest / (lowest - highest) * (len(counts) - 1))
        while sign * self.gain(count) <= 0:
            count += 1
        while sign * self.gain(count - 1) > 0:
            count -= 1
        return count

    def _gain_with(self, hand: Points, count: int) -> float:
        split = Move.SPLIT in (self.charted, self.rival)
        values = _values(self.rules, self.system, hand, self.up, count, split)
        return values[self.rival] - values[self.charted]


@lru_cache(maxsize=4096)
def _values(
    rules: BlackjackRules, system: CountSystem, hand: Points, up: int, count: int, split: bool
) -> dict[Move, float]:
    """With no hand, those of insurance."""
    shoes = shoes_by_count(rules, system, (*hand, up))
    shoe = shoes[min(shoes, key=lambda shown: abs(shown - count))].unseen
    if not hand:
        return {Move.INSURE: insurance_value(rules, up, shoe), Move.DECLINE: 0}
    return hand_odds(rules, hand, up, shoe, split=split).values
