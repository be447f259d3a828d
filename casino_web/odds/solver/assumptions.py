"""What the solver takes for granted. Rules that break any of it are refused, not mispriced."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement

from casino_web.engine.blackjack.round import Position
from casino_web.engine.blackjack.rules import BlackjackRules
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

#: Each stands for all of its kind: any bust, and any two cards that are not a blackjack.
DEALER_BUST = DealerResult(BLACKJACK + 1)
PLAYER_BUST = Score(BLACKJACK + 1, cards=3)
ORDINARY_HAND = score_of([2, 3])

_BUST_TOTALS = range(BLACKJACK + 1, BLACKJACK + 11)
_BUSTS = [Score(total, cards=cards) for total in _BUST_TOTALS for cards in range(3, 9)]
_TWO_CARDS = {score_of(points) for points in combinations_with_replacement(POINTS, 2)}
_THREE_CARDS = {score_of(points) for points in combinations_with_replacement(POINTS, 3)}
_ORDINARY = _TWO_CARDS - {NATURAL}
_DEALER_RESULTS = [*map(DealerResult, range(17, BLACKJACK + 2)), DealerResult.of(NATURAL)]


class CannotPrice(Refused):
    """The rules break one of the solver's assumptions."""


@lru_cache(maxsize=64)
def check_assumptions(rules: BlackjackRules) -> None:
    def moves(position: Position) -> set[Move]:
        return set(rules.moves(position)) - {Move.SPLIT}

    if rules.round_type is not BlackjackRules.round_type:
        raise _assumed("a round goes as `BlackjackRound` deals it")
    if any(Move.SPLIT in rules.moves(Position(score)) for score in _TWO_CARDS | _THREE_CARDS):
        raise _assumed("only a pair is split")
    if not all(
        _pay_alike(rules.outcome(player, DealerResult(total)) for total in _BUST_TOTALS)
        for player in (*_TWO_CARDS, PLAYER_BUST)
    ):
        raise _assumed("one dealer bust is as good as another")
    if any(rules.moves(Position(bust)) for bust in _BUSTS) or not all(
        _pay_alike(rules.outcome(bust, dealer) for bust in _BUSTS) for dealer in _DEALER_RESULTS
    ):
        raise _assumed("every bust ends the hand, and all are paid alike")
    if not all(
        _pay_alike(rules.settled_at_deal(player, dealer) for dealer in _ORDINARY)
        for player in _TWO_CARDS
    ):
        raise _assumed("only a blackjack of the dealer's ends a round at the deal")
    if any(
        moves(Position(score, against_ace=ace)) != moves(Position(score, pair, 1, first, ace))
        for ace in (False, True)
        for score in _TWO_CARDS | _THREE_CARDS
        for pair in (False, True)
        for first in POINTS
    ):
        raise _assumed(
            "an unsplit hand's moves, but for splitting, follow from its score and the up card"
        )


def _assumed(assumption: str) -> CannotPrice:
    return CannotPrice(f"These rules cannot be priced: the solver assumes that {assumption}.")


def _pay_alike(outcomes: Iterable[Outcome | None]) -> bool:
    return len({outcome and outcome.pays for outcome in outcomes}) == 1
