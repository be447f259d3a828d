"""Who needs what in the last round, from the chips and the bets that everyone can see."""

from enum import Enum, auto
from typing import NamedTuple

from casino_web.engine.blackjack.score import BLACKJACK, score_of
from casino_web.engine.match.match import SMALLEST_BET, Match, nearest_bet
from casino_web.engine.moves import Move


class Outlook(NamedTuple):
    """A seat's chips at the end, if what it still has at stake loses, ties or wins."""

    low: int
    even: int
    high: int


class Result(Enum):
    ANY = auto()
    TIE = auto()
    WIN = auto()
    DOUBLED_WIN = auto()


class Need(NamedTuple):
    """What is enough to finish first alone, as the stakes stand."""

    own: Result
    must_lose: list[int]
    must_not_win: list[int]


class Target(NamedTuple):
    """For a seat that has not bet: what it must win to pass the seat that would end highest."""

    seat: int
    #: Both in tens. One who is ahead of that already has nothing to win, and may have some to lose.
    to_win: int
    to_spare: int
    #: Whether it has to allow for that seat's winning, and whether one bet can do it.
    if_they_win: bool
    within_a_bet: bool


def outlook(match: Match, seat: int) -> Outlook:
    chips, bet = match.chips[seat], match.bets.get(seat, 0)
    if not (spot := match.spots.get(seat)):
        return Outlook(chips - bet, chips, chips + bet)
    even, open_hands = chips + spot.net, [hand for hand in spot.hands if not hand.outcome]
    # The dealer peeks, so she can at most tie with 21.
    at_risk = sum(hand.stake for hand in open_hands if score_of(hand.points).total != BLACKJACK)
    return Outlook(even - at_risk, even, even + sum(hand.stake for hand in open_hands))


def need(match: Match, seat: int) -> Need | None:
    """The least that will do for a seat that has bet. None if its stake cannot take it there."""
    own, others = outlook(match, seat), _others(match, seat)
    for result, chips in ((Result.ANY, own.low), (Result.TIE, own.even)):
        if all(other.high < chips for other in others.values()):
            return Need(result, [], [])
    endings = {Result.WIN if own.even < own.high else Result.ANY: own.high}
    if _may_yet_double(match, seat):
        endings[Result.DOUBLED_WIN] = own.high + match.bets[seat]
    for result, chips in endings.items():
        if all(other.low < chips for other in others.values()):
            level = [each for each, other in others.items() if other.even >= chips]
            near = [each for each, other in others.items() if other.even < chips <= other.high]
            return Need(result, level, near)
    return None


def can_share_first(match: Match, seat: int) -> bool:
    own = outlook(match, seat).high + match.bets[seat] * _may_yet_double(match, seat)
    return all(other.low <= own for other in _others(match, seat).values())


def target(match: Match, seat: int) -> Target:
    chips, others = match.chips[seat], _others(match, seat)
    ahead = max(others, key=lambda each: others[each].high)
    gap = others[ahead].high - chips
    to_win = max(gap // SMALLEST_BET + 1, 0) * SMALLEST_BET
    to_spare = max((-gap - 1) // SMALLEST_BET, 0) * SMALLEST_BET
    within_a_bet = to_win <= nearest_bet(to_win, chips)
    return Target(ahead, to_win, to_spare, ahead in match.bets, within_a_bet)


def _others(match: Match, seat: int) -> dict[int, Outlook]:
    return {other: outlook(match, other) for other in range(len(match.chips)) if other != seat}


def _may_yet_double(match: Match, seat: int) -> bool:
    if match.chips[seat] < 2 * match.bets[seat]:
        return False
    if not match.round:
        return True
    if match.turn == seat and Move.INSURE not in match.round.offered:
        return Move.DOUBLE in match.round.legal_moves
    spot = match.spots[seat]
    to_come = match.round.is_to_play(spot) and not spot.hands[0].outcome
    return to_come and spot.purse.left >= spot.bet
