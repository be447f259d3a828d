"""Basic strategy, derived: for each total and up card, the move that is best on average."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from casino_web.engine.blackjack.round import Position, position_of
from casino_web.engine.blackjack.rules import HIT_OR_STAND, BlackjackRules, is_blackjack
from casino_web.engine.blackjack.score import POINTS
from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move
from casino_web.engine.play.round import Round
from casino_web.engine.view.decision import hand_to_play
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.openings import Opening, best_openings

KINDS = ("hard", "soft", "pair")
#: The two decisions that have no place on the chart.
INSURANCE, TIE = "insurance", "a tie"


def points_name(points: int) -> str:
    return "A" if points == ACE else str(points)


def pair_name(points: int) -> str:
    return "aces" if points == ACE else f"{points}s"


def listed(words: list[str], last_by: str = "and") -> str:
    return f" {last_by} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def cards_name(hand: tuple[int, ...]) -> str:
    """`10,6` or `A,7`."""
    return ",".join(map(points_name, sorted(hand, key=lambda points: points != ACE)))


class Row(NamedTuple):
    kind: str
    #: The total; for a pair, the points of one card.
    number: int

    def order(self) -> tuple[int, int]:
        return KINDS.index(self.kind), 11 if self.number == ACE else self.number

    def __str__(self) -> str:
        if self.kind == "pair":
            return f"{points_name(self.number)},{points_name(self.number)}"
        return f"{self.kind} {self.number}"


def row_of(position: Position, may_split: bool) -> Row:
    if may_split:
        return Row("pair", position.first_card)
    return Row("soft" if position.score.soft else "hard", position.score.total)


@cache
def three_card_hands(row: Row) -> tuple[tuple[int, ...], ...]:
    hands = combinations_with_replacement(reversed(POINTS), 3)
    return tuple(hand for hand in hands if row_of(position_of(hand), False) == row)


class Situation(NamedTuple):
    """A place on the chart."""

    row: Row
    up: int | None

    def __str__(self) -> str:
        return f"{self.row} v {points_name(self.up)}" if self.up else str(self.row)


@dataclass(frozen=True)
class Cell:
    situation: Situation
    #: The two-card hands that it covers, most typical first.
    hands: tuple[tuple[int, int], ...]
    #: The chance that a round opens with this decision.
    frequency: float
    #: Averaged over its hands, best first.
    values: dict[Move, float]
    #: False for a total that only a pair makes with two cards: the pair's own row shows that.
    printed: bool

    @property
    def move(self) -> Move:
        return next(iter(self.values))

    @property
    def fallback(self) -> Move | None:
        """What to do when a double or a surrender is no longer allowed."""
        if self.move not in (Move.DOUBLE, Move.SURRENDER):
            return None
        return next(move for move in self.values if move in (*HIT_OR_STAND, Move.SPLIT))

    @property
    def code(self) -> str:
        return self.move.letter + (self.fallback.letter.lower() if self.fallback else "")

    @property
    def in_words(self) -> str:
        return self.move.label + (f", or else {self.fallback}" if self.fallback else "")


@lru_cache(maxsize=128)
def column(rules: BlackjackRules, up: int | None) -> dict[Row, Cell]:
    ordinary, pairs = defaultdict(list), {}
    for opening in best_openings(rules, up):
        if len(opening.values) > 1:
            position, may_split = position_of(opening.hand), Move.SPLIT in opening.values
            ordinary[row_of(position, may_split)].append(opening)
            if may_split:
                unsplit = opening.values.copy()
                del unsplit[Move.SPLIT]
                pairs[row_of(position, False)] = [opening._replace(values=unsplit)]
    return {
        row: _cell(Situation(row, up), group, row in ordinary)
        for row, group in (pairs | ordinary).items()
    }


def _cell(situation: Situation, group: list[Opening], printed: bool) -> Cell:
    frequency = sum(opening.chance * opening.goes_on for opening in group)
    values = {
        move: sum(each.chance * each.goes_on * each.values[move] for each in group) / frequency
        for move in group[0].values
    }
    ranked = dict(sorted(values.items(), key=lambda item: -item[1]))
    best = next(iter(ranked))
    typical = sorted(group, key=lambda o: (o.values[best] < max(o.values.values()), -o.chance))
    return Cell(situation, tuple(opening.hand for opening in typical), frequency, ranked, printed)


def chart(rules: BlackjackRules) -> dict[Row, list[Cell]]:
    """The printed rows, in order, with a cell for each up card."""
    columns = [column(rules, up) for up in up_cards(rules)]
    rows = [row for row, cell in columns[0].items() if cell.printed]
    return {row: [cells[row] for cells in columns] for row in sorted(rows, key=Row.order)}


def ranking(rules: BlackjackRules, up: int | None, row: Row) -> tuple[Move, ...]:
    """The chart's moves, best first. Off the chart, which is a 21, it stands."""
    cell = column(rules, up).get(row)
    return tuple(cell.values) if cell else (Move.STAND,)


def others_choose(round_: Round) -> Move:
    """How the other players at a table play."""
    assert is_blackjack(round_.rules)
    up = round_.dealer.cards[0].points
    return charted_move(
        round_.rules, up, position_of(hand_to_play(round_).points), round_.legal_moves
    )


def charted_move(
    rules: BlackjackRules, up: int | None, position: Position, legal: tuple[Move, ...]
) -> Move:
    if Move.DECLINE in legal:
        return Move.DECLINE
    row = row_of(position, Move.SPLIT in legal)
    return next(move for move in ranking(rules, up, row) if move in legal)
