"""Where the count changes the right move, and from which count. All of it is derived."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from heapq import nlargest
from math import comb, prod

from casino_web.engine.blackjack.rules import HIT_OR_STAND, BlackjackRules
from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move
from casino_web.odds.chart import (
    INSURANCE,
    Situation,
    cards_name,
    chart,
    column,
    points_name,
    three_card_hands,
)
from casino_web.odds.counting.contests import Contest, Points
from casino_web.odds.counting.systems import CountSystem, signed

#: Per bet. A hand that would lose more by following its total's play gets a line of its own.
TOLERATED_LOSS = 0.01
# Moves further apart than this, per bet, do not change places at any likely count.
_CLOSE_CALL = 0.2
#: The commonest three-card hands of a total, which stand for all the longer ones.
_POOLED = 6


@dataclass(frozen=True)
class CountPlay:
    contest: Contest
    #: What it is for: a cell of the chart, or the part of one that needs a line of its own.
    situation: str
    #: The chance that a round brings it up.
    frequency: float
    #: The right move at the threshold or above it, and the right move below.
    high: Move
    low: Move
    threshold: int

    def move_at(self, count: int) -> Move:
        return self.high if count >= self.threshold else self.low

    @property
    def name(self) -> str:
        situation = self.situation
        return situation if situation == INSURANCE else f"{situation}: {self.high} or {self.low}"

    @property
    def cards(self) -> str:
        """The hand that the threshold is worked out for."""
        hand, up = cards_name(self.contest.hand), points_name(self.contest.up)
        return f"{hand} v {up}" if hand else "Insurance"

    @property
    def covers(self) -> str:
        """The hands that follow it, unless they have a line of their own."""
        hands = self.situation.partition(" v ")[0]
        if len(self.contest.hand) > 2:
            return f"any {hands.removeprefix('longer ')} of three cards or more"
        return f"any {hands}" if hands.startswith(("hard", "soft")) else ""

    @property
    def rule(self) -> str:
        threshold, low = signed(self.threshold), self.low.label.lower()
        return f"{self.high.label} at {threshold} or higher; below that, {low}."


@lru_cache(maxsize=32)
def count_plays(rules: BlackjackRules, system: CountSystem) -> tuple[CountPlay, ...]:
    """Every play, best first. The lines for particular hands come after that of their total."""
    worths = {play: _worth(play) for play in insurance_play(rules, system)}
    for cell in (cell for cells in chart(rules).values() for cell in cells):
        for play in plays_in(rules, system, cell.situation):
            worths[play] = _worth(play)
            others = (*cell.hands[1:], *three_card_hands(cell.situation.row)[:1])
            for line in (line_for(play, cell.situation, hand) for hand in others):
                worths.setdefault(line, min(_worth(line, instead_of=play), worths[play]))
    return tuple(sorted(worths, key=lambda play: -worths[play]))


def play_named(rules: BlackjackRules, system: CountSystem, name: str) -> CountPlay | None:
    return next((play for play in count_plays(rules, system) if play.name == name), None)


def insurance_play(rules: BlackjackRules, system: CountSystem) -> tuple[CountPlay, ...]:
    """None if the table has no insurance. It is the same for any hand."""
    contest = Contest(rules, system, (((), 1),), ACE, Move.DECLINE, Move.INSURE)
    return tuple(_play(contest, INSURANCE, 1 / 13)) if rules.offers_insurance(ACE) else ()


@lru_cache(maxsize=2048)
def plays_in(
    rules: BlackjackRules, system: CountSystem, situation: Situation
) -> tuple[CountPlay, ...]:
    """For a cell's most typical hand. Surrender comes first, since it is decided first."""
    cell, up = column(rules, situation.up).get(situation.row), situation.up
    if not (cell and cell.printed and up):
        return ()

    def against(charted: Move, *rivals: Move) -> Iterator[CountPlay]:
        for rival in rivals:
            if cell.values[charted] - cell.values[rival] < _CLOSE_CALL:
                contest = Contest(rules, system, ((cell.hands[0], 1),), up, charted, rival)
                yield from _play(contest, str(situation), cell.frequency)

    usual, *others = (move for move in cell.values if move is not Move.SURRENDER)
    surrender: list[CountPlay] = []
    if Move.SURRENDER in cell.values:
        surrender += against(cell.move, Move.SURRENDER if cell.move is usual else usual)
    # Of the moves that overtake the usual one, only the first does so on each side of zero.
    found = sorted(against(usual, *others), key=lambda play: play.threshold)
    rising = [play for play in found if play.low is usual][:1]
    falling = [play for play in found if play.high is usual][-1:]
    return (*surrender, *rising, *falling)


def line_for(play: CountPlay, situation: Situation, hand: Points) -> CountPlay:
    """The line that a hand follows: its total's, or its own. All longer hands share theirs."""
    if len(hand) > 2:
        playable = {play.high, play.low} == set(HIT_OR_STAND) and three_card_hands(situation.row)
        return _longer_line(play, situation) if playable else play
    hand = tuple(sorted(hand, reverse=True))
    others = column(play.contest.rules, situation.up)[situation.row].hands
    if hand not in others[1:]:
        return play
    name = f"{cards_name(hand)} v {points_name(play.contest.up)}"
    ways = {each: _ways(play.contest.rules, each) for each in others}
    return _own_line(play, play.contest.holding(hand), name, ways[hand] / sum(ways.values()))


@lru_cache(maxsize=512)
def _longer_line(play: CountPlay, situation: Situation) -> CountPlay:
    rules = play.contest.rules
    weighted = ((hand, _ways(rules, hand)) for hand in three_card_hands(situation.row))
    pool = play.contest._replace(hands=tuple(nlargest(_POOLED, weighted, key=lambda each: each[1])))
    # Such a total comes about as often with more cards as with two.
    if (line := _own_line(play, pool, f"longer {situation}", share=1)) is play:
        return play
    named = min((pool.holding(hand) for hand, _ in pool.hands), key=lambda one: _loss(line, one))
    return replace(line, contest=named)


def _own_line(play: CountPlay, contest: Contest, name: str, share: float) -> CountPlay:
    if _loss(play, contest) <= TOLERATED_LOSS:
        return play
    if (threshold := contest.first_count(play.high)) == play.threshold:
        return play
    return CountPlay(contest, name, share * play.frequency, play.high, play.low, threshold)


def _loss(play: CountPlay, contest: Contest) -> float:
    """The most that these hands lose by following a play, which is beside its threshold."""
    # At one deck, neighbouring counts come at different depths, so the gain zigzags.
    reach = 2 if contest.rules.decks == 1 else 1
    counts = range(play.threshold - reach, play.threshold + reach)
    return max(0, *(-_lead(play.move_at(count), contest, count) for count in counts))


def _lead(move: Move, contest: Contest, count: int) -> float:
    return contest.gain(count) * (1 if move is contest.rival else -1)


def _play(contest: Contest, situation: str, frequency: float) -> Iterator[CountPlay]:
    at_top = contest.gain(contest.counts[-1]) > 0
    if at_top != (contest.gain(contest.counts[0]) > 0):
        moves = contest.rival, contest.charted
        high, low = moves if at_top else reversed(moves)
        yield CountPlay(contest, situation, frequency, high, low, contest.first_count(high))


def _worth(play: CountPlay, instead_of: CountPlay | None = None) -> float:
    """Roughly what knowing a play gains in a round. It only ranks, so a straight line will do."""
    contest, shoes, worth = play.contest, play.contest.shoes, 0.0
    low, high = min(shoes), max(shoes)
    rise = contest.gain(contest.counts[-1]) - contest.gain(contest.counts[0])
    slope = rise / (shoes[high].richness - shoes[low].richness or 1)
    at_threshold = shoes[min(shoes, key=lambda shown: abs(shown - play.threshold))].richness
    for count, shoe in shoes.items():
        otherwise = instead_of.move_at(count) if instead_of else contest.charted
        if play.move_at(count) is not otherwise:
            gain = abs(contest.gain(play.threshold) + slope * (shoe.richness - at_threshold))
            worth += shoe.chance * shoe.plain_bet * gain
    return play.frequency * worth


def _ways(rules: BlackjackRules, hand: Points) -> int:
    shoe = rules.full_shoe.by_points
    return prod(comb(shoe[points - 1], copies) for points, copies in Counter(hand).items())
