"""The solver assumes some things of the rules, and can check only some of them.

It tries the rules on these points, and refuses any that fail:

- Only a pair is split.
- A bust ends the player's hand, and all such busts are paid alike.
- Nothing of the dealer's but a blackjack ends a round at the deal.
- But for splitting, an unsplit hand's moves follow from its score and whether she shows an ace.
- A doubled hand can only stand or be surrendered, and the house's stake is never surrendered.
- Suits matter only to a bonus for three cards. `bonuses.py` checks this one.

It takes these for granted, so rules that break one are mispriced:

- The order of a hand's cards decides nothing, and nor does the difference between ten-point cards.
- The dealer draws by her own score alone. A showdown sees only her total and any blackjack.
- A double is one more bet for one card, a split is one more bet, and a surrender loses half.
- Every split of a given pair is free, or none is.
- A hand that has been split is paid as any other, but is never settled at the deal.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement

from casino_web.engine.blackjack.rules import BlackjackRules, Position
from casino_web.engine.blackjack.score import (
    BLACKJACK,
    NATURAL,
    POINTS,
    DealerResult,
    Score,
    score_of,
)
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import Outcome

#: Each stands for all of its kind: any plain bust, and any two cards that are not a blackjack.
ANY_DEALER_BUST = DealerResult(BLACKJACK + 10)
PLAYER_BUST = Score(BLACKJACK + 1, cards=3)
ORDINARY_HAND = score_of([2, 3])

_BUST_TOTALS = range(BLACKJACK + 1, BLACKJACK + 11)
_BUSTS = [Score(total, cards=cards) for total in _BUST_TOTALS for cards in range(3, 9)]
_TWO_CARDS = {score_of(points) for points in combinations_with_replacement(POINTS, 2)}
_THREE_CARDS = {score_of(points) for points in combinations_with_replacement(POINTS, 3)}
_STAKING = Move.DOUBLE, Move.SPLIT
_ORDINARY = _TWO_CARDS - {NATURAL}
_DEALER_RESULTS = [
    *map(DealerResult, range(17, BLACKJACK + 1)),
    ANY_DEALER_BUST,
    DealerResult.of(NATURAL),
]


class CannotPrice(Refused):
    """The rules break one of the solver's assumptions."""


@lru_cache(maxsize=64)
def check_assumptions(rules: BlackjackRules) -> None:
    def moves(position: Position) -> set[Move]:
        return set(rules.moves(position)) - {Move.SPLIT}

    if any(Move.SPLIT in rules.moves(Position(score)) for score in _TWO_CARDS | _THREE_CARDS):
        raise assumed("only a pair is split")
    for score in _TWO_CARDS | _THREE_CARDS if Move.DOUBLE in rules.all_moves() else ():
        after_a_double = moves(Position(score, doubled=True))
        if score.cards > 2 and after_a_double - {Move.STAND, Move.SURRENDER}:
            raise assumed("a doubled hand can only stand or be surrendered")
        has_free_stakes = any(rules.is_free(move, Position(score)) for move in _STAKING)
        if has_free_stakes and Move.SURRENDER in after_a_double | moves(Position(score, hands=2)):
            raise assumed("the house's stake is never surrendered")
    if any(rules.moves(Position(bust)) for bust in _BUSTS) or not all(
        _pay_alike(rules.outcome(bust, dealer) for bust in _BUSTS)
        for dealer in (*_DEALER_RESULTS, *map(DealerResult, totals_apart(rules)))
    ):
        raise assumed("every bust ends the hand, and all are paid alike")
    if not all(
        _pay_alike(rules.settled_at_deal(player, dealer) for dealer in _ORDINARY)
        for player in _TWO_CARDS
    ):
        raise assumed("only a blackjack of the dealer's ends a round at the deal")
    if any(
        moves(Position(score, against_ace=ace)) != moves(Position(score, pair, 1, first, ace))
        for ace in (False, True)
        for score in _TWO_CARDS | _THREE_CARDS
        for pair in (False, True)
        for first in POINTS
    ):
        raise assumed(
            "an unsplit hand's moves, but for splitting, follow from its score and the up card"
        )


@lru_cache(maxsize=64)
def totals_apart(rules: BlackjackRules) -> tuple[int, ...]:
    """Return the dealer's totals over 21 that are not paid as a plain bust is."""
    return tuple(
        total
        for total in _BUST_TOTALS
        if not all(
            _pay_alike(
                rules.outcome(player, each) for each in (DealerResult(total), ANY_DEALER_BUST)
            )
            for player in (*_TWO_CARDS, PLAYER_BUST)
        )
    )


def result_of(rules: BlackjackRules, dealer: Score) -> DealerResult:
    is_plain_bust = dealer.bust and dealer.total not in totals_apart(rules)
    return ANY_DEALER_BUST if is_plain_bust else DealerResult.of(dealer)


def assumed(assumption: str) -> CannotPrice:
    return CannotPrice(f"These rules cannot be priced: the solver assumes that {assumption}.")


def _pay_alike(outcomes: Iterable[Outcome | None]) -> bool:
    return len({outcome and outcome.pays for outcome in outcomes}) == 1
