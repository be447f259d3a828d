"""This module says whether there are enough unseen cards to finish a hand."""

from functools import cache

from casino_web.engine.blackjack.rules import DEALER_STANDS_ON, BlackjackRules, Position
from casino_web.engine.blackjack.score import BLACKJACK, POINTS, add_card, score_of
from casino_web.engine.moves import Move

# A hand draws on 20 at most, and takes a ten at most.
_MOST_POINTS_IN_A_HAND = BLACKJACK - 1 + 10


def surely_enough(unseen: tuple[float, ...], hands: int) -> bool:
    """Return whether so many hands and the dealer could not use up these cards in any order."""
    points = sum(count * points for count, points in zip(unseen, POINTS, strict=True))
    return points >= hands * _MOST_POINTS_IN_A_HAND + DEALER_STANDS_ON


def can_run_out(
    rules: BlackjackRules, start: Position, up: int | None, unseen: tuple[float, ...]
) -> bool:
    """Return whether some order of the cards, and some play of one hand, needs a card too many."""
    if surely_enough(unseen, hands=1):
        return False
    hole_cards = 1 if up else 0

    @cache
    def runs_out(position: Position, left: tuple[int, ...]) -> bool:
        score = position.score
        dealer_takes_all = score_of((up, *left) if up else left)
        if rules.settled_alone(score) is None and rules.dealer_draws(dealer_takes_all):
            return True
        if score.cards > 1 and Move.HIT not in rules.moves(position):
            return len(left) < hole_cards
        return len(left) <= hole_cards or any(
            runs_out(position._replace(score=add_card(score, card)), left[:at] + left[at + 1 :])
            for at, card in enumerate(left)
        )

    cards = (card for card, count in zip(POINTS, unseen, strict=True) for _ in range(int(count)))
    return runs_out(start, tuple(cards))
