"""Hands that the simulator need not tell apart share one stand-in, which keeps the states few."""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

from casino_web.engine.blackjack.rules import BlackjackRules, Position
from casino_web.engine.blackjack.score import (
    BLACKJACK,
    NATURAL,
    POINTS,
    DealerResult,
    Points,
    Score,
    score_of,
)
from casino_web.engine.cards import ACE
from casino_web.odds.solver.assumptions import ORDINARY_HAND
from casino_web.odds.solver.bonuses import bonuses_of
from casino_web.odds.solver.card_sets import sets_holding
from casino_web.odds.solver.later import MOST_CARDS, pays_by_the_cards

#: Every total that a hand can come to, and whether it is soft.
_TOTALS = [*product(range(3, 32), [False]), *product(range(12, BLACKJACK + 1), [True])]


class Face(NamedTuple):
    points: int
    suit: str = ""


def faces_in_a_pack(rules: BlackjackRules) -> dict[Face, int]:
    """Return how many cards of a pack have each face, in rising order."""
    with_suits = {card for card in POINTS if bonuses_of(rules).suits_for((card,))}
    faces = (
        Face(card.points, card.suit if card.points in with_suits else "") for card in rules.pack
    )
    return dict(sorted(Counter(faces).items()))


class StandIns:
    def __init__(
        self, rules: BlackjackRules, results: tuple[DealerResult, ...], most_hands: int
    ) -> None:
        self._bonuses, self._met = bonuses_of(rules), dict[tuple[object, ...], Points]()
        self._to_the_rules = _cards_that_matter(rules, results, most_hands)
        self._to_a_chart = MOST_CARDS if pays_by_the_cards(rules) else 0
        self.of = cache(self._find)

    def _find(self, hand: Points, to_come: int, doubled: bool) -> Points:
        """Return the first hand met that rules and charts treat alike, after `to_come` cards."""
        score, most_cards, in_reach = score_of(hand), self._to_the_rules, b""
        if not (doubled or score.bust):
            if self._bonuses.suits_for(hand):
                return hand
            most_cards = max(most_cards, self._to_a_chart)
            in_reach = self._bonuses.mixed[sets_holding(hand)].tobytes()
        score = score._replace(cards=min(len(hand), most_cards - to_come))
        return self._met.setdefault((score, to_come, in_reach), hand)


def _cards_that_matter(
    rules: BlackjackRules, results: tuple[DealerResult, ...], most_hands: int
) -> int:
    """Return the length from which the rules treat a total alike: 3, or 5 with a five-card rule."""
    spots = [(1, ACE), *product(range(2, most_hands + 1), POINTS)]

    def answers(score: Score) -> list[object]:
        positions = (
            Position(score, False, *spot, against_ace)
            for spot, against_ace in product(spots, (False, True))
        )
        return [
            *map(rules.moves, (*positions, Position(score, doubled=True))),
            *(rules.showdown(score, result) for result in results),
            *(rules.settled_at_deal(score, dealer) for dealer in (NATURAL, ORDINARY_HAND)),
            rules.settled_alone(score),
        ]

    def answers_with(cards: int) -> list[object]:
        return [answers(Score(total, soft, cards)) for total, soft in _TOTALS]

    longest = BLACKJACK + 1
    at_longest = answers_with(longest)
    differing = (n for n in range(longest - 1, 2, -1) if answers_with(n) != at_longest)
    return next(differing, 2) + 1
