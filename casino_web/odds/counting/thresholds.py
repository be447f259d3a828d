"""A count play is derived by finding where the better of two moves changes, and for which hands.

At each likely count, both moves are valued on the average shoe that shows it (`shoes.py`). Each
hand weighs as often as the chart brings it at that count (`hands.py`), and hands after a split are
left out. So are two cards that do better to surrender: at Strip, standing on 16 v 10 is derived
from hands of three cards. Plays are ranked by what they gain for the plain bets of `shoes.py`.

Where the two moves are close, the threshold turns on how the count is rounded, how deep the shoe
is dealt and which hands are counted. That is why a few differ from the books' by one point.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from heapq import nlargest
from math import ceil, inf
from statistics import fmean

from casino_web.engine.blackjack.rules import HIT_OR_STAND
from casino_web.engine.blackjack.score import Points
from casino_web.engine.cards import ACE, RANKS
from casino_web.engine.moves import Move
from casino_web.odds.counting.hands import longer_hands, two_card_hands
from casino_web.odds.counting.plays import CountPlay
from casino_web.odds.counting.shoes import Shoes, insurance_values, nearest
from casino_web.odds.progress import tracked
from casino_web.odds.solver.hand import hand_values
from casino_web.odds.solver.later import pays_by_the_cards
from casino_web.odds.strategy.chart import Cell, Chart
from casino_web.odds.strategy.situations import INSURANCE, Kind, Situation

#: At Strip, this many plays include all 22 that counters' books teach.
MOST_TAUGHT = 36
#: A play is true of a hand if it loses no more than this, per bet, at any likely count.
TOLERATED_LOSS = 0.01
# Moves further apart than this, per bet, do not change places at any likely count.
_CLOSE_CALL = 0.2


class CloseCall:
    """A close call sets the chart's move against a rival move, in one situation."""

    def __init__(
        self, shoes: Shoes, situation: Situation, charted: Move, rival: Move, way_out: float = -inf
    ) -> None:
        self.shoes, self.situation, self.up = shoes, situation, situation.up or ACE
        self.charted, self.rival = charted, rival
        #: What two cards return by surrendering, if that is a third move.
        self.way_out = way_out
        self.values: Callable[[Points, int], dict[Move, float]] = cache(self._values)

    def _values(self, hand: Points, count: int) -> dict[Move, float]:
        rules, moves = self.shoes.rules, (self.charted, self.rival)
        unseen = nearest(self.shoes.by_count((*hand, self.up)), count).unseen
        if Move.INSURE in moves:
            return insurance_values(rules, self.up, unseen)
        values = hand_values(rules, hand, self.up, unseen, split=Move.SPLIT in moves)
        return {move: values[move] for move in moves}

    def is_faced(self, hand: Points, count: int) -> bool:
        """Return whether a hand comes to this choice. It does not if surrender is better."""
        return len(hand) > 2 or max(self.values(hand, count).values()) >= self.way_out


class Comparison:
    """A comparison averages a choice over some hands, by the chance that a round brings each."""

    def __init__(self, choice: CloseCall, hands: Mapping[Points, float]) -> None:
        self.choice, self.hands = choice, hands
        self.by_count = choice.shoes.by_count((*next(iter(hands)), choice.up))

    def facing(self, count: int) -> list[Points]:
        """Return the hands that face the choice. If none does, return all, as after a split."""
        return [hand for hand in self.hands if self.choice.is_faced(hand, count)] or [*self.hands]

    def gain(self, count: int) -> float:
        """Return how much more the rival move wins than the chart's, per bet."""
        choice, gains, weights = self.choice, [], []
        for hand in self.facing(count):
            values, shoes = choice.values(hand, count), choice.shoes.by_count((*hand, choice.up))
            gains.append(values[choice.rival] - values[choice.charted])
            weights.append(self.hands[hand] * nearest(shoes, count).chance)
        return fmean(gains, weights)

    def lead(self, move: Move, count: int) -> float:
        """Return how much more one of the two moves wins than the other."""
        return self.gain(count) if move is self.choice.rival else -self.gain(count)

    def play(self) -> CountPlay | None:
        """Return the play at the count where the better move changes, or None if it never does."""
        choice, counts = self.choice, self.choice.shoes.counts
        at_lowest, at_highest = self.gain(counts[0]), self.gain(counts[-1])
        if (at_lowest > 0) == (at_highest > 0):
            return None
        moves = choice.rival, choice.charted
        high, low = moves if at_highest > 0 else reversed(moves)
        # The gain is nearly a straight line, so the threshold is at or beside where that crosses.
        count = counts[0] + ceil(at_lowest / (at_lowest - at_highest) * (len(counts) - 1))
        while self.lead(high, count) <= 0:
            count += 1
        while self.lead(high, count - 1) > 0:
            count -= 1
        frequency = sum(self.hands[hand] for hand in self.facing(count))
        return CountPlay(
            choice.shoes.system, choice.situation, high, low, count, frequency=frequency
        )

    def bears_out(self, play: CountPlay) -> bool:
        """Return whether the play is true of these hands at every likely count.

        The high move does worst in the poorest shoe that it is made in, and the low move in the
        richest. At one deck those are not always beside the threshold: the count is rounded, so
        +8 can be poorer than +7.
        """
        poorest_first = sorted(self.by_count, key=lambda count: self.by_count[count].richness)
        hardest = [count for count in poorest_first if count >= play.threshold][:1]
        hardest += [count for count in poorest_first if count < play.threshold][-1:]
        return all(self.lead(play.move_at(count), count) >= -TOLERATED_LOSS for count in hardest)

    def worth(self, play: CountPlay) -> float:
        """Estimate what knowing a play gains in a round. It only ranks plays, so a line will do."""
        shoes, worth = self.by_count, 0.0
        low, high = min(shoes), max(shoes)
        slope = (self.gain(high) - self.gain(low)) / (shoes[high].richness - shoes[low].richness)
        at_threshold = nearest(shoes, play.threshold).richness
        for count, shoe in shoes.items():
            if play.move_at(count) is self.choice.rival:
                gain = abs(self.gain(play.threshold) + slope * (shoe.richness - at_threshold))
                worth += shoe.chance * shoe.plain_bet * gain
        return play.frequency * worth


def derive_plays(chart: Chart, shoes: Shoes) -> tuple[CountPlay, ...]:
    """Return the plays that are taught, the most valuable first."""
    # Each cell is tried with its most typical hand, and only the best are tried with the others.
    cells = [cell for row in chart.plain_rows().values() for cell in row]
    trials = [
        (typical.worth(play), cell, choice)
        for cell in tracked("Finding the count plays", cells)
        for choice in _close_calls(shoes, cell)
        if (play := (typical := Comparison(choice, {cell.hands[0]: cell.frequency})).play())
    ]
    worths = insurance_play(shoes)
    best = nlargest(MOST_TAUGHT, trials, key=lambda trial: trial[0])
    for _, cell, choice in tracked("Trying them on other hands", best):
        worths |= _plays_in(chart, cell, choice)
    return tuple(nlargest(MOST_TAUGHT, worths, key=worths.__getitem__))


def insurance_play(shoes: Shoes) -> dict[CountPlay, float]:
    """Return the insurance play and its worth, if the table has it and the count makes it pay."""
    choice = CloseCall(shoes, INSURANCE, Move.DECLINE, Move.INSURE)
    comparison = Comparison(choice, {(): 1 / len(RANKS)})
    play = shoes.rules.offers_insurance(ACE) and comparison.play()
    return {play: comparison.worth(play)} if play else {}


def _close_calls(shoes: Shoes, cell: Cell) -> Iterator[CloseCall]:
    """Yield a choice between the best move short of surrender and each move that is near it."""
    usual, *others = sorted(cell.values, key=lambda move: move is Move.SURRENDER)
    for other in others:
        charted, rival = (other, usual) if other is cell.move else (usual, other)
        # A pair that is not split is played as its total.
        matters = cell.situation.row.kind is not Kind.PAIR or Move.SPLIT in (charted, rival)
        is_close = cell.values[charted] - cell.values[rival] < _CLOSE_CALL
        if cell.situation.up and matters and is_close:
            way_out = -inf if other is Move.SURRENDER else cell.values.get(Move.SURRENDER, -inf)
            yield CloseCall(shoes, cell.situation, charted, rival, way_out)


def _plays_in(chart: Chart, cell: Cell, choice: CloseCall) -> dict[CountPlay, float]:
    """Return a play for a total's hands together, then one for the hands left out, and so on."""
    two_cards = two_card_hands(chart, cell)
    left = [Comparison(choice, {hand: chance}) for hand, chance in two_cards.items()]
    # Where a further card can win by itself, one threshold cannot serve hands of every length.
    is_hit_or_stand = {choice.charted, choice.rival} == set(HIT_OR_STAND)
    can_be_longer = is_hit_or_stand and not pays_by_the_cards(choice.shoes.rules)
    if can_be_longer and (longer := longer_hands(chart, cell.situation)):
        left.append(Comparison(choice, longer))
    worths = {}
    while left:
        play, agreeing = _one_play_for(left)
        left = [each for each in left if each not in agreeing]
        if not play:
            continue
        together = _pooled(agreeing)
        hands = tuple(hand for hand in two_cards if hand in together.hands)
        play = replace(
            play,
            hand=_example(together, play),
            hands=hands,
            any_two_cards=len(hands) == len(two_cards) and cell.situation.row.kind is not Kind.PAIR,
            longer=len(hands) < len(together.hands),
            is_exception=cell.hands[0] not in hands,
        )
        worths[play] = together.worth(play)
    return worths


def _one_play_for(candidates: list[Comparison]) -> tuple[CountPlay | None, list[Comparison]]:
    """Return a play and the hands that it is true of; or None and a hand that has no play.

    The threshold of them all is found first. Those that do not bear it out are left out, and it is
    found again for the rest, until that changes nothing.
    """
    group, tried = candidates, []
    while group not in tried:
        tried.append(group)
        play = _pooled(group).play()
        agreeing = [each for each in candidates if play and each.bears_out(play)]
        group = agreeing or group[:1]
    return play if agreeing else None, group


def _pooled(group: list[Comparison]) -> Comparison:
    hands = {hand: chance for each in group for hand, chance in each.hands.items()}
    return Comparison(group[0].choice, hands)


def _example(together: Comparison, play: CountPlay) -> Points:
    """Return the first hand that faces the choice and loses least beside the play's threshold."""

    def loss(hand: Points, count: int) -> float:
        values = together.choice.values(hand, count)
        return max(values.values()) - values[play.move_at(count)]

    beside = play.threshold - 1, play.threshold
    return min(together.facing(play.threshold), key=lambda h: sum(map(partial(loss, h), beside)))
