"""Two moves for one hand, and the true count at which the better of them changes."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.moves import Move
from casino_web.odds.counting.shoes import COUNTS, ShoeAtCount, shoes_by_count
from casino_web.odds.solver.hand import hand_odds, insurance_value

Points = tuple[int, ...]


class Contest(NamedTuple):
    """The chart's move, and the rival that the count might favour."""

    rules: BlackjackRules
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
        return shoes_by_count(self.rules, (*self.hand, self.up))

    def holding(self, hand: Points) -> "Contest":
        return self._replace(hands=((hand, 1),))

    def gain(self, true_count: int) -> float:
        """What the rival returns over the chart's move, per bet."""
        gains = (weight * self._gain_with(hand, true_count) for hand, weight in self.hands)
        return sum(gains) / sum(weight for _, weight in self.hands)

    def first_count(self, move: Move) -> int:
        """The count from which this move is the better, if it gains as the count rises."""
        sign = 1 if move is self.rival else -1
        lowest, highest = (sign * self.gain(count) for count in (COUNTS[0], COUNTS[-1]))
        if lowest > 0 or highest <= 0:
            return COUNTS.start if lowest > 0 else COUNTS.stop
        # The gain is nearly a straight line, so the answer is at or beside where that crosses.
        count = COUNTS.start + ceil(lowest / (lowest - highest) * (len(COUNTS) - 1))
        while sign * self.gain(count) <= 0:
            count += 1
        while sign * self.gain(count - 1) > 0:
            count -= 1
        return count

    def _gain_with(self, hand: Points, true_count: int) -> float:
        split = Move.SPLIT in (self.charted, self.rival)
        values = _values(self.rules, hand, self.up, true_count, split)
        return values[self.rival] - values[self.charted]


@lru_cache(maxsize=4096)
def _values(
    rules: BlackjackRules, hand: Points, up: int, true_count: int, split: bool
) -> dict[Move, float]:
    """With no hand, those of insurance."""
    shoes = shoes_by_count(rules, (*hand, up))
    shoe = shoes[min(shoes, key=lambda shown: abs(shown - true_count))].unseen
    if not hand:
        return {Move.INSURE: insurance_value(rules, up, shoe), Move.DECLINE: 0}
    return hand_odds(rules, hand, up, shoe, split=split).values
