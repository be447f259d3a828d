"""Deriving the count plays: where the better of two moves changes, and for which hands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from heapq import nlargest
from math import ceil, comb, prod

import numpy as np

from casino_web.engine.blackjack.rules import HIT_OR_STAND, BlackjackRules
from casino_web.engine.blackjack.score import Points, score_of
from casino_web.engine.cards import ACE, RANKS
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import decision_for
from casino_web.odds.counting.plays import CountPlay
from casino_web.odds.counting.shoes import Shoes, odds_at_count
from casino_web.odds.strategy.chart import Cell, Chart
from casino_web.odds.strategy.situations import (
    INSURANCE,
    Kind,
    Row,
    Situation,
    row_of,
    three_card_hands,
)

#: At Strip, so many take in all 22 of the plays that counters' books teach.
MOST_TAUGHT = 36
#: Per bet. A play is true of a hand if following it loses no more than this at any likely count.
TOLERATED_LOSS = 0.01
# Moves further apart than this, per bet, do not change places at any likely count.
_CLOSE_CALL = 0.2
#: So many of a total's commonest three-card hands stand for all its longer ones.
_POOLED = 6


class Comparison:
    """The chart's move against a rival, for one hand or on average over several."""

    def __init__(
        self, shoes: Shoes, hands: Sequence[Points], up: int, charted: Move, rival: Move
    ) -> None:
        self.shoes, self.hands, self.up, self.charted, self.rival = shoes, hands, up, charted, rival
        self.by_count = shoes.by_count((*hands[0], up))
        self.gain = cache(self._gain)

    def of(self, *hands: Points) -> "Comparison":
        return Comparison(self.shoes, hands, self.up, self.charted, self.rival)

    def _gain(self, count: int) -> float:
        """What the rival returns over the chart's move, per bet."""
        rules, gains = self.shoes.rules, []
        for hand in self.hands:
            decision = decision_for(rules, hand, self.up, (self.charted, self.rival))
            values = odds_at_count(decision, self.shoes.by_count((*hand, self.up)), count).values
            gains.append(values[self.rival] - values[self.charted])
        return float(np.average(gains, weights=[_ways(rules, hand) for hand in self.hands]))

    def lead(self, move: Move, count: int) -> float:
        """What one of the two moves returns over the other."""
        return self.gain(count) if move is self.rival else -self.gain(count)

    def play(self, situation: Situation, frequency: float) -> CountPlay | None:
        """None if one move is the better at every likely count."""
        counts = self.shoes.counts
        at_lowest, at_highest = self.gain(counts[0]), self.gain(counts[-1])
        if (at_lowest > 0) == (at_highest > 0):
            return None
        high, low = (self.rival, self.charted) if at_highest > 0 else (self.charted, self.rival)
        # The gain is nearly a straight line, so the threshold is at or beside where that crosses.
        count = counts[0] + ceil(at_lowest / (at_lowest - at_highest) * (len(counts) - 1))
        while self.lead(high, count) <= 0:
            count += 1
        while self.lead(high, count - 1) > 0:
            count -= 1
        system = self.shoes.system
        return CountPlay(system, situation, high, low, count, self.hands[0], frequency=frequency)

    def bears_out(self, play: CountPlay) -> bool:
        """Whether the play is true of these hands at every likely count.

        The high move does worst in the poorest shoe that it is made in, and the low move in the
        richest. At one deck those are not always beside the threshold: the count is rounded, so
        +8 can be poorer than +7.
        """
        poorest_first = sorted(self.by_count, key=lambda count: self.by_count[count].richness)
        hardest = [count for count in poorest_first if count >= play.threshold][:1]
        hardest += [count for count in poorest_first if count < play.threshold][-1:]
        return all(self.lead(play.move_at(count), count) >= -TOLERATED_LOSS for count in hardest)

    def worth(self, play: CountPlay) -> float:
        """Roughly what knowing a play gains in a round. It only ranks, so a line will do."""
        shoes, worth = self.by_count, 0.0
        low, high = min(shoes), max(shoes)
        slope = (self.gain(high) - self.gain(low)) / (shoes[high].richness - shoes[low].richness)
        at_threshold = shoes[min(shoes, key=lambda shown: abs(shown - play.threshold))].richness
        for count, shoe in shoes.items():
            if play.move_at(count) is self.rival:
                gain = abs(self.gain(play.threshold) + slope * (shoe.richness - at_threshold))
                worth += shoe.chance * shoe.plain_bet * gain
        return play.frequency * worth


def derive_plays(chart: Chart, shoes: Shoes) -> tuple[CountPlay, ...]:
    """The plays that are taught, the most valuable first."""
    # Each cell is tried with its most typical hand, and only the best are tried with the others.
    trials = [
        (comparison.worth(play), cell, comparison)
        for cell in chart.cells()
        for comparison in _close_calls(shoes, cell)
        if (play := comparison.play(cell.situation, cell.frequency))
    ]
    worths = insurance_play(shoes)
    for _, cell, comparison in nlargest(MOST_TAUGHT, trials, key=lambda trial: trial[0]):
        worths |= _plays_in(chart, cell, comparison)
    return tuple(nlargest(MOST_TAUGHT, worths, key=worths.__getitem__))


def insurance_play(shoes: Shoes) -> dict[CountPlay, float]:
    """The play and its worth, if the table has insurance and the count can make it pay."""
    comparison = Comparison(shoes, [()], ACE, Move.DECLINE, Move.INSURE)
    play = shoes.rules.offers_insurance(ACE) and comparison.play(INSURANCE, 1 / len(RANKS))
    return {play: comparison.worth(play)} if play else {}


def _close_calls(shoes: Shoes, cell: Cell) -> Iterator[Comparison]:
    """The move of a hand that stays in, against each other move that is near it."""
    usual, *others = sorted(cell.values, key=lambda move: move is Move.SURRENDER)
    for other in others:
        charted, rival = (other, usual) if other is cell.move else (usual, other)
        # A pair that is not split is played as its total.
        matters = cell.situation.row.kind is not Kind.PAIR or Move.SPLIT in (charted, rival)
        is_close = cell.values[charted] - cell.values[rival] < _CLOSE_CALL
        if cell.situation.up and matters and is_close:
            yield Comparison(shoes, cell.hands[:1], cell.situation.up, charted, rival)


def _plays_in(chart: Chart, cell: Cell, typical: Comparison) -> dict[CountPlay, float]:
    """The typical hand's play, and then one for the hands left out of that, and so on."""
    rules, row = typical.shoes.rules, cell.situation.row
    two_cards = [*cell.hands, *_pairs_played_alike(chart, cell)]
    left = [typical, *map(typical.of, two_cards[1:])]
    longer = nlargest(_POOLED, three_card_hands(row), key=partial(_ways, rules))
    if longer and {typical.charted, typical.rival} == set(HIT_OR_STAND):
        left.append(typical.of(*longer))
    worths = {}
    while left:
        first = left.pop(0)
        if not (play := first.play(cell.situation, cell.frequency)) or not first.bears_out(play):
            continue
        agreeing = [first, *(each for each in left if each.bears_out(play))]
        left = [each for each in left if each not in agreeing]
        hands = tuple(each.hands[0] for each in agreeing if len(each.hands[0]) == 2)
        share = sum(_ways(rules, h) for h in hands) / sum(_ways(rules, h) for h in two_cards)
        has_longer = len(hands) < len(agreeing)
        examples = hands or [hand for hand in longer if first.of(hand).bears_out(play)]
        if examples:
            play = replace(
                play,
                hand=examples[0],
                hands=hands,
                any_two_cards=share == 1 and row.kind is not Kind.PAIR,
                longer=has_longer,
                is_exception=first is not typical,
                # A total comes about as often in more cards as in two.
                frequency=cell.frequency * (1 if has_longer else share),
            )
            worths[play] = first.worth(play)
    return worths


def _pairs_played_alike(chart: Chart, cell: Cell) -> list[Points]:
    """The pair that makes a cell's total, if the chart gives it the same move."""
    row, up = cell.situation
    pair = chart.cell(Situation(Row(Kind.PAIR, row.number // 2), up))
    makes_the_total = pair and row_of(score_of(pair.hands[0])) == row
    return [pair.hands[0]] if pair and makes_the_total and pair.move is cell.move else []


def _ways(rules: BlackjackRules, hand: Points) -> int:
    """In how many ways a fresh shoe can give this hand."""
    shoe = rules.full_shoe.by_points
    return prod(comb(shoe[points - 1], copies) for points, copies in Counter(hand).items())
