"""Basic strategy, derived: for each total and up card, the move that is best on average."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from casino_web.engine.blackjack.round import Position
from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.blackjack.score import Points, score_of
from casino_web.engine.moves import Move
from casino_web.engine.rules import Rules
from casino_web.engine.view.decision import Decision
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.hand import Odds
from casino_web.odds.solver.openings import Opening, openings, return_against
from casino_web.odds.strategy.policy import Advice, Policy
from casino_web.odds.strategy.situations import (
    INSURANCE,
    Kind,
    Row,
    Situation,
    row_at,
    row_of,
    situation_of,
)

#: The moves that a hand loses once it has drawn a card, so that a cell needs another beside them.
FIRST_MOVES_ONLY = (Move.DOUBLE, Move.SURRENDER)


class Code(NamedTuple):
    """What a cell says, such as `Dh`: a move, and what to do when that is not allowed."""

    move: Move
    fallback: Move | None = None

    @property
    def moves(self) -> tuple[Move, ...]:
        return (self.move, self.fallback) if self.fallback else (self.move,)

    @property
    def in_words(self) -> str:
        return self.move.label + (f", or else {self.fallback}" if self.fallback else "")

    def __str__(self) -> str:
        return "".join(move.letter for move in self.moves).capitalize()


@dataclass(frozen=True)
class Cell:
    situation: Situation
    #: The two-card hands that it covers, most typical first.
    hands: tuple[Points, ...]
    #: The chance that a round opens with this decision.
    frequency: float
    #: Averaged over its hands, best first.
    values: dict[Move, float]
    #: False for a total that only a pair makes with two cards: the pair's own row shows that.
    printed: bool = True

    @property
    def move(self) -> Move:
        return next(iter(self.values))

    @property
    def code(self) -> Code:
        if self.move not in FIRST_MOVES_ONLY:
            return Code(self.move)
        return Code(self.move, next(move for move in self.values if move not in FIRST_MOVES_ONLY))


class Column(NamedTuple):
    """All the hands against one up card."""

    cells: dict[Row, Cell]
    #: This up card's part of the table's return, with best play.
    expected: float


@dataclass(frozen=True)
class Chart(Policy):
    rules: Rules
    #: The column for an up card. Each is worked out when it is first needed.
    column: Callable[[int | None], Column]

    name = "the chart"
    says = "the chart says"

    def advise(self, decision: Decision) -> Advice:
        legal, situation = decision.legal_moves, situation_of(decision)
        if situation == INSURANCE:
            return Advice(Move.DECLINE)
        return Advice(next((move for move in self.ranking(situation) if move in legal), legal[0]))

    def cell(self, situation: Situation) -> Cell | None:
        return self.column(situation.up).cells.get(situation.row)

    def code(self, situation: Situation) -> Code:
        cell = self.cell(situation)
        return cell.code if cell else Code(Move.STAND)

    def ranking(self, situation: Situation) -> tuple[Move, ...]:
        """The moves, best first. A total that has no cell is 21, and stands."""
        cell = self.cell(situation)
        return tuple(cell.values) if cell else (Move.STAND,)

    def ranking_against(self, up: int | None, position: Position) -> tuple[Move, ...]:
        """The same, for a hand as the solver knows it."""
        return self.ranking(Situation(row_at(position), up))

    def rows(self) -> dict[Row, list[Cell]]:
        """The printed rows, in order, with a cell for each up card."""
        columns = [self.column(up).cells for up in up_cards(self.rules)]
        printed = [row for row, cell in columns[0].items() if cell.printed]
        return {row: [cells[row] for cells in columns] for row in sorted(printed, key=Row.order)}

    def cells(self) -> list[Cell]:
        return [cell for row in self.rows().values() for cell in row]

    def codes(self) -> dict[Situation, Code]:
        """Of the printed cells, in order."""
        return {cell.situation: self.code(cell.situation) for cell in self.cells()}


def derive_column(rules: BlackjackRules, up: int | None) -> Column:
    dealt = list(openings(rules, up))
    printed, pairs_unsplit = defaultdict(list), {}
    for opening in (each for each in dealt if len(each.values) > 1):
        total = row_of(score_of(opening.hand))
        if Move.SPLIT in opening.values:
            printed[Row(Kind.PAIR, opening.hand[0])].append(opening)
            values = opening.values.copy()
            del values[Move.SPLIT]
            pairs_unsplit[total] = [opening._replace(values=values)]
        else:
            printed[total].append(opening)
    cells = {
        row: _cell(Situation(row, up), group, printed=row in printed)
        for row, group in (pairs_unsplit | printed).items()
    }
    return Column(cells, sum(opening.chance * opening.expected for opening in dealt))


def _cell(situation: Situation, group: list[Opening], printed: bool) -> Cell:
    frequency = sum(opening.chance * opening.goes_on for opening in group)
    values = {
        move: sum(each.chance * each.goes_on * each.values[move] for each in group) / frequency
        for move in group[0].values
    }
    ranked = Odds(values).ranked
    best = next(iter(ranked))
    # A hand is typical if the cell's move is its own best, and then the commoner the more so.
    typical = sorted(group, key=lambda o: (o.values[best] < max(o.values.values()), -o.chance))
    return Cell(situation, tuple(opening.hand for opening in typical), frequency, ranked, printed)


def return_by_chart(chart: Chart, rules: BlackjackRules) -> float:
    ranking = chart.ranking_against
    return sum(return_against(rules, up, partial(ranking, up)) for up in up_cards(rules))
