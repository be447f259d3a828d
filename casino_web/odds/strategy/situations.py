"""Which hand this is, as a strategy chart sees it: "hard 16 v 10" as a value."""

from enum import StrEnum
from itertools import combinations_with_replacement
from typing import NamedTuple

from casino_web.engine.blackjack.round import Position
from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.blackjack.score import POINTS, Points, Score, score_of
from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision


class Kind(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"
    INSURANCE = "insurance"
    #: The choice after equal cards at Casino War.
    TIE = "a tie"


class Row(NamedTuple):
    kind: Kind
    #: The total; for a pair, the points of one card.
    number: int = 0

    def order(self) -> tuple[int, int]:
        """Its place down a printed chart, where aces are the last pair."""
        return list(Kind).index(self.kind), 11 if self.number == ACE else self.number

    def __str__(self) -> str:
        if self.kind is Kind.PAIR:
            return cards_name((self.number, self.number))
        return f"{self.kind} {self.number}" if self.number else self.kind.value


class Situation(NamedTuple):
    row: Row
    #: The points of the dealer's up card, if it matters and she has one.
    up: int | None = None

    def __str__(self) -> str:
        return f"{self.row} v {points_name(self.up)}" if self.up else str(self.row)


INSURANCE, TIE = Situation(Row(Kind.INSURANCE)), Situation(Row(Kind.TIE))


def situation_of(decision: Decision) -> Situation:
    if not is_blackjack(decision.rules):
        return TIE
    if Move.INSURE in decision.legal_moves:
        return INSURANCE
    hand = decision.points
    row = Row(Kind.PAIR, hand[0]) if Move.SPLIT in decision.legal_moves else row_of(score_of(hand))
    return Situation(row, decision.up_points)


def row_of(score: Score) -> Row:
    """The row of a hand that is played by its total."""
    return Row(Kind.SOFT if score.soft else Kind.HARD, score.total)


def row_at(position: Position) -> Row:
    return Row(Kind.PAIR, position.first_card) if position.pair else row_of(position.score)


def three_card_hands(row: Row) -> list[Points]:
    return [hand for hand, its_row in _THREE_CARD_ROWS.items() if its_row == row]


_THREE_CARD_ROWS = {
    hand: row_of(score_of(hand)) for hand in combinations_with_replacement(reversed(POINTS), 3)
}


def points_name(points: int) -> str:
    return "A" if points == ACE else str(points)


def pair_name(points: int) -> str:
    return "aces" if points == ACE else f"{points}s"


def cards_name(hand: Points) -> str:
    """`10,6` or `A,7`."""
    return ",".join(map(points_name, sorted(hand, key=lambda points: points != ACE)))
