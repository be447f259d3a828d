"""Where the count changes the right move, and from which true count. All of it is derived."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from statistics import linear_regression
from typing import NamedTuple

from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move
from casino_web.odds.advice import INSURANCE
from casino_web.odds.chart import chart, points_name
from casino_web.odds.counting.shoes import COUNTS, ShoeAtCount, shoes_by_count
from casino_web.odds.counting.systems import signed
from casino_web.odds.solver.hand import hand_odds, insurance_value

PLAYS = 15
# Moves further apart than this, per bet, do not change places at any likely count.
_CLOSE_CALL = 0.2
# A counter bets a unit for each point of true count, from one unit up to this many.
_TOP_BET = 8


class Contest(NamedTuple):
    """The chart's move for a hand, and the rival that the count might favour."""

    rules: BlackjackRules
    situation: str
    hand: tuple[int, int]
    up: int
    frequency: float
    charted: Move
    rival: Move

    @property
    def shoes(self) -> dict[int, ShoeAtCount]:
        return shoes_by_count(self.rules, (*self.hand, self.up))

    def gain(self, true_count: int) -> float:
        """What the rival returns over the chart's move, per bet."""
        shoes = self.shoes
        shoe = shoes[min(shoes, key=lambda shown: abs(shown - true_count))].unseen
        if self.rival is Move.INSURE:
            return insurance_value(self.rules, self.up, shoe)
        split = Move.SPLIT in (self.charted, self.rival)
        values = hand_odds(self.rules, self.hand, self.up, shoe, split=split).values
        return values[self.rival] - values[self.charted]


@dataclass(frozen=True)
class CountPlay:
    contest: Contest
    #: The right move at the threshold or above it, and the right move below.
    high: Move
    low: Move
    threshold: int

    def move_at(self, true_count: int) -> Move:
        return self.high if true_count >= self.threshold else self.low

    @property
    def name(self) -> str:
        situation = self.contest.situation
        return situation if situation == INSURANCE else f"{situation}: {self.high} or {self.low}"

    @property
    def cards(self) -> str:
        """The hand that the threshold is for. At one deck another of its total can differ."""
        hand, up = ",".join(map(points_name, self.contest.hand)), points_name(self.contest.up)
        return "Insurance" if self.contest.situation == INSURANCE else f"{hand} v {up}"

    @property
    def rule(self) -> str:
        threshold, low = signed(self.threshold), self.low.label.lower()
        return f"{self.high.label} at {threshold} or higher; below that, {low}."


@lru_cache(maxsize=32)
def count_plays(rules: BlackjackRules) -> tuple[CountPlay, ...]:
    """Insurance, and then the most valuable plays, best first."""
    return tuple(islice(filter(None, map(_play, _contests(rules))), PLAYS))


def play_named(rules: BlackjackRules, name: str) -> CountPlay | None:
    """Among all the plays, since a stored question may be about one that is no longer drilled."""
    about = (each for each in _contests(rules) if each.situation == name.partition(":")[0])
    return next((play for play in map(_play, about) if play and play.name == name), None)


@lru_cache(maxsize=32)
def _contests(rules: BlackjackRules) -> list[Contest]:
    insurance = Contest(rules, INSURANCE, (10, 9), ACE, 1 / 13, Move.DECLINE, Move.INSURE)
    return [insurance] * rules.offers_insurance(ACE) + sorted(
        _close_calls(rules), key=_worth, reverse=True
    )


def _close_calls(rules: BlackjackRules) -> Iterator[Contest]:
    for cells in chart(rules).values():
        for cell in cells:
            assert cell.situation.up is not None
            # Surrender is weighed apart, because a hand that has drawn a card no longer has it.
            usual, second, *_ = (move for move in cell.values if move is not Move.SURRENDER)
            rivals: list[tuple[Move, Move]] = [(usual, second)]
            if Move.SURRENDER in cell.values:
                rivals.append((cell.move, Move.SURRENDER if cell.move is usual else usual))
            for charted, rival in rivals:
                if cell.values[charted] - cell.values[rival] < _CLOSE_CALL:
                    place = str(cell.situation), cell.hands[0], cell.situation.up
                    yield Contest(rules, *place, cell.frequency, charted, rival)


def _worth(contest: Contest) -> float:
    """Roughly what knowing the play gains in a round. It only ranks, so a straight line will do."""
    slope, at_zero = linear_regression([-2, 4], [contest.gain(-2), contest.gain(4)])
    return contest.frequency * sum(
        shoe.chance * min(max(count, 1), _TOP_BET) * max(slope * count + at_zero, 0)
        for count, shoe in contest.shoes.items()
    )


@lru_cache(maxsize=512)
def _play(contest: Contest) -> CountPlay | None:
    at_top = contest.gain(COUNTS[-1]) > 0
    if at_top == (contest.gain(COUNTS[0]) > 0):
        return None
    first = bisect_left(COUNTS, True, key=lambda count: (contest.gain(count) > 0) == at_top)
    moves = contest.rival, contest.charted
    high, low = moves if at_top else reversed(moves)
    return CountPlay(contest, high, low, COUNTS[first])
