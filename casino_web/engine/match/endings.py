"""This module lists each way in which a player's round can still end, from the visible cards."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from casino_web.engine.blackjack.round import INSURANCE
from casino_web.engine.blackjack.rules import DEALER_STANDS_ON, position_of
from casino_web.engine.blackjack.score import (
    BLACKJACK,
    NATURAL,
    POINTS,
    DealerResult,
    Points,
    Score,
    add_card,
    score_of,
)
from casino_web.engine.match.match import RULES, Match
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import SURRENDERED
from casino_web.engine.play.spot import Hand, SideBet

#: Amounts that can be won, in bets.
Nets = frozenset[float]
_TOTALS = [DealerResult(total) for total in range(DEALER_STANDS_ON, BLACKJACK + 2)]


class Result(IntEnum):
    """A result is what one player's hands come to. They are listed from the worst to the best."""

    WHOLE_LOSS = 0
    LOSS = 1
    TIE = 2
    WIN = 3
    #: The hands win two bets or more.
    DOUBLE_WIN = 4

    @classmethod
    def of(cls, bets: float) -> "Result":
        return cls((bets > -1) + (bets >= 0) + (bets > 0) + (bets >= 2))


class PossibleEnd(NamedTuple):
    result: Result
    chips: int


def dealers_results(match: Match) -> list[DealerResult]:
    """Return how the dealer can end. Until she has peeked, that includes a blackjack."""
    return [*_TOTALS, DealerResult.of(NATURAL)] if _is_insuring(match) else _TOTALS


def hands_to_play(match: Match, seat: int) -> list[Hand]:
    assert match.round
    round_, spot = match.round, match.spots.get(seat)
    if not spot or not (spot is round_.spot or round_.is_to_play(spot)):
        return []
    hands = spot.hands[round_.active :] if spot is round_.spot else spot.hands
    return [hand for hand in hands if not round_.is_blackjack(hand) and not hand.outcome]


def endings(match: Match, seat: int, dealer: DealerResult, *, staking: bool) -> set[PossibleEnd]:
    """Return how a player's round can end against one dealer result, `staking` more or not."""
    assert match.round and match.turn is not None
    if not (spot := match.spots.get(seat)):
        return {PossibleEnd(Result.TIE, match.chips[seat])}
    to_play = [] if dealer.blackjack else hands_to_play(match, seat)
    played = [hand for hand in spot.hands if hand not in to_play]
    settled = sum(hand.stake * _pays(match, hand, dealer) for hand in played) / spot.bet

    # Each is what is staked on insurance, and the chips that are left beside it.
    insured = {(spot.side_bets.get(INSURANCE, SideBet()).stake, spot.purse.left)}
    is_to_answer = _is_insuring(match) and match.order.index(seat) >= match.order.index(match.turn)
    price = int(spot.bet * RULES.insurance_costs)
    if staking and is_to_answer and spot.purse.left >= price:
        insured.add((price, spot.purse.left - price))

    found = set()
    for premium, left in insured:
        insurance = premium * RULES.insurance_pays(NATURAL if dealer.blackjack else Score())
        spare, to_come = min(left // spot.bet, 2 * RULES.max_hands) * staking, Nets([0])
        if to_play:
            to_come = _nets(to_play[0].points, len(spot.hands), len(to_play) - 1, spare, dealer)
        for bets in (settled + each for each in to_come):
            chips = match.chips[seat] + int(bets * spot.bet) + insurance
            found.add(PossibleEnd(Result.of(bets), chips))
    return found


def _is_insuring(match: Match) -> bool:
    return bool(match.round and Move.INSURE in match.round.offered)


def _pays(match: Match, hand: Hand, dealer: DealerResult) -> float:
    """Return what a hand that has no move to make wins, for each chip on it."""
    assert match.round
    if match.round.is_blackjack(hand):
        return 0 if dealer.blackjack else float(RULES.blackjack().pays)
    return float(hand.outcome.pays) if hand.outcome else _wins(score_of(hand.points), dealer)


@lru_cache(maxsize=8192)
def _nets(hand: Points, hands: int, waiting: int, spare: int, dealer: DealerResult) -> Nets:
    """Return all that a hand and the split hands that wait can win together."""
    if len(hand) == 1:
        drawn = (_nets((*hand, card), hands, waiting, spare, dealer) for card in POINTS)
        return Nets().union(*drawn)

    def with_the_rest(nets: Iterable[float], spare: int) -> set[float]:
        rest = _nets(hand[:1], hands, waiting - 1, spare, dealer) if waiting else {0.0}
        return set(map(sum, product(nets, rest)))

    score, moves = score_of(hand), RULES.moves_paid_for(position_of(hand, hands), spare)
    hitting = _after_hitting(score, dealer) if Move.HIT in moves else ()
    found = with_the_rest({_wins(score, dealer), *hitting}, spare)
    if Move.DOUBLE in moves:
        doubled = {2 * _wins(add_card(score, card), dealer) for card in POINTS}
        found |= with_the_rest(doubled, spare - 1)
    if Move.SPLIT in moves:
        found |= _nets(hand[:1], hands + 1, waiting + 1, spare - 1, dealer)
    if Move.SURRENDER in moves:
        found.add(float(SURRENDERED.pays))
    return Nets(found)


@cache
def _after_hitting(score: Score, dealer: DealerResult) -> Nets:
    drawn = [add_card(score, card) for card in POINTS]
    again = (_after_hitting(each, dealer) for each in drawn if each.total < BLACKJACK)
    return Nets(_wins(each, dealer) for each in drawn).union(*again)


def _wins(score: Score, dealer: DealerResult) -> float:
    return float(RULES.outcome(score, dealer).pays)
