"""A situation is a hand as a strategy chart sees it, such as "hard 16 v 10", kept as a value."""

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from casino_web.engine.blackjack.rules import DEALER_STANDS_ON, Position, is_blackjack, position_of
from casino_web.engine.blackjack.score import BLACKJACK, POINTS, Points, Score, score_of
from casino_web.engine.cards import ACE, SUITS
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision
from casino_web.odds.solver.later import MOST_CARDS
from casino_web.odds.solver.openings import SUITED

#: Up to this total, a hand that has been doubled wins only if the dealer busts.
LOWEST_DOUBLED = DEALER_STANDS_ON - 1
_FIRST_LONGER = 3


class Kind(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"
    #: A hand that has been doubled, and may still be rescued.
    DOUBLED = "doubled"
    INSURANCE = "insurance"
    #: The choice after equal cards at Casino War.
    TIE = "a tie"


class Row(NamedTuple):
    """A row is plain, or is an exception for some of the hands of a `wider` one."""

    kind: Kind
    #: The total; for a pair, the points of one card. The lowest doubled total has all below it.
    number: int = 0
    #: Whether the hand began with the house's stake.
    free: bool = False
    #: If set, the row is for hands of this many cards or more.
    cards: int = 0
    #: If set, the row is for these two cards as dealt, `SUITED` or of this suit.
    dealt: Points = ()
    suit: str = ""

    @property
    def plain(self) -> "Row":
        return Row(self.kind, self.number)

    @property
    def is_exception(self) -> bool:
        return bool(self.cards or self.dealt)

    @property
    def wider(self) -> "Row | None":
        """Return the row that this row's hands go by, if a chart has no cell for them here."""
        if self.suit not in ("", SUITED):
            return self._replace(suit=SUITED)
        if self.suit and self.kind is not Kind.PAIR:
            return self._replace(suit="")
        if self.cards > _FIRST_LONGER:
            return self._replace(cards=self.cards - 1)
        if self.is_exception:
            return Row(self.kind, self.number, self.free)
        return self.plain if self.free else None

    def order(self) -> tuple[object, ...]:
        """Return the row's place down a printed chart, where aces are the last pair."""
        number = 11 if self.number == ACE else self.number
        section = self.free, bool(self.dealt), bool(self.cards), list(Kind).index(self.kind)
        return *section, number, self.cards, self.dealt, bool(self.suit), self.suit != SUITED

    def __str__(self) -> str:
        name = f"{self.kind} {self.number}" if self.number else self.kind.value
        if self.dealt or self.kind is Kind.PAIR:
            name = cards_name(self.dealt or (self.number, self.number))
        if self.suit:
            name += " suited" if self.suit == SUITED else f" of {self.suit.lower()}"
        if self.cards:
            name += f" in {self.cards}+ cards"
        if self == Row(Kind.DOUBLED, LOWEST_DOUBLED):
            name += " or less"
        return f"free {name}" if self.free else name


class Situation(NamedTuple):
    row: Row
    #: The points of the dealer's up card, if it matters and she has one.
    up: int | None = None

    def __str__(self) -> str:
        return f"{self.row} v {points_name(self.up)}" if self.up else str(self.row)


INSURANCE, TIE = Situation(Row(Kind.INSURANCE)), Situation(Row(Kind.TIE))


def situation_of(decision: Decision) -> Situation:
    """Return a decision's plain situation. `Chart.situation_of` knows the exceptions too."""
    if not is_blackjack(decision.rules):
        return TIE
    if Move.INSURE in decision.legal_moves:
        return INSURANCE
    return Situation(row_at(decision.position), decision.up_points)


def row_of(score: Score) -> Row:
    return Row(Kind.SOFT if score.soft else Kind.HARD, score.total)


def row_at(position: Position) -> Row:
    if position.doubled:
        return Row(Kind.DOUBLED, max(position.score.total, LOWEST_DOUBLED))
    row = Row(Kind.PAIR, position.first_card) if position.pair else row_of(position.score)
    return row._replace(free=position.free)


@lru_cache(maxsize=8192)
def rows_at(position: Position) -> tuple[Row, ...]:
    """Return every row that a hand could go by, the narrowest first."""
    row, score, first = row_at(position), position.score, position.first_card
    if score.cards >= _FIRST_LONGER and not position.doubled:
        row = row._replace(cards=score.cards)
    elif (
        position.hands == 1 and first and score.cards == 2 and (position.suit or not position.pair)
    ):
        row = row._replace(dealt=tuple(sorted((first, score.hard - first))), suit=position.suit)
    return widening(row)


def widening(row: Row) -> tuple[Row, ...]:
    """Return a row, and each wider one in turn."""
    return (row, *widening(wider)) if (wider := row.wider) else (row,)


def three_card_hands(row: Row) -> list[Points]:
    return [hand for hand, its_row in _THREE_CARD_ROWS.items() if its_row == row]


_THREE_CARD_ROWS = {
    hand: row_of(score_of(hand)) for hand in combinations_with_replacement(reversed(POINTS), 3)
}


def _every_row() -> Iterator[Row]:
    totals = [Row(Kind.HARD, total) for total in range(4, BLACKJACK + 1)]
    totals += [Row(Kind.SOFT, total) for total in range(12, BLACKJACK + 1)]
    for row in (*totals, *(Row(Kind.PAIR, card) for card in POINTS)):
        yield from (row, row._replace(free=True))
    yield from (Row(Kind.DOUBLED, total) for total in range(LOWEST_DOUBLED, BLACKJACK))
    for row, cards in product(totals, range(_FIRST_LONGER, MOST_CARDS + 1)):
        yield row._replace(cards=cards)
    for hand, suit in product(combinations_with_replacement(POINTS, 2), ("", SUITED, *SUITS)):
        yield rows_at(position_of(hand)._replace(suit=suit))[0]


def points_name(points: int) -> str:
    return "A" if points == ACE else str(points)


def pair_name(points: int) -> str:
    return "aces" if points == ACE else f"{points}s"


def cards_name(hand: Points) -> str:
    return ",".join(map(points_name, sorted(hand, key=lambda points: points != ACE)))


#: Every row that a blackjack chart can have, in the order of a printed one.
ROWS_BY_NAME = {str(row): row for row in sorted(_every_row(), key=Row.order)}
