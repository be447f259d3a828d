"""A chart is basic strategy, derived: the best move on average for each total and up card."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from casino_web.engine.blackjack.rules import BlackjackRules, Position, is_blackjack
from casino_web.engine.blackjack.score import Points
from casino_web.engine.moves import Move
from casino_web.engine.rules import Rules
from casino_web.engine.view.decision import Decision
from casino_web.odds.solver.bonuses import bonuses_of
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.hand import Odds
from casino_web.odds.solver.later import later_hands
from casino_web.odds.solver.openings import Opening, UpCard, return_against
from casino_web.odds.strategy.policy import Advice, Policy
from casino_web.odds.strategy.situations import (
    INSURANCE,
    Row,
    Situation,
    row_at,
    rows_at,
    situation_of,
    widening,
)

#: The moves that a hand loses once it has drawn a card, so that a cell needs another beside them.
FIRST_MOVES_ONLY = (Move.DOUBLE, Move.SURRENDER)
#: An exception must gain this, per bet. Less turns on the very cards, and is not worth learning.
_WORTH_AN_EXCEPTION = 0.001
_MOST_HANDS = 10


class Code(NamedTuple):
    """A code, such as `Dh`, is a cell's move and what to do when that is not allowed."""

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
    #: Hands that it covers, most typical first. In a plain row they are all those of two cards.
    hands: tuple[Points, ...]
    #: The chance that a round brings this decision; in a plain row, that it opens with it.
    frequency: float
    #: Each move's value, averaged over the cell's hands, best first.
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
    cells: dict[Row, Cell]
    #: This up card's part of the table's return, with best play.
    expected: float


class _Exception(NamedTuple):
    situation: Situation

    @property
    def sentence(self) -> str:
        return f"The chart makes an exception for {self.situation}."


@dataclass(frozen=True)
class Chart(Policy):
    rules: Rules
    #: The column for an up card. Each is worked out when it is first needed.
    column: Callable[[int | None], Column]

    name = "the chart"
    says = "the chart says"

    def advise(self, decision: Decision) -> Advice:
        legal, situation = decision.legal_moves, self.situation_of(decision)
        if situation == INSURANCE:
            return Advice(Move.DECLINE)
        move = next((move for move in self.ranking(situation) if move in legal), legal[0])
        return Advice(move, _Exception(situation) if situation.row.is_exception else None)

    def situation_of(self, decision: Decision) -> Situation:
        """Return the cell that a decision goes by."""
        if not is_blackjack(self.rules) or Move.INSURE in decision.legal_moves:
            return situation_of(decision)
        return self.situation_at(decision.up_points, decision.position)

    def situation_at(self, up: int | None, position: Position) -> Situation:
        rows, cells = rows_at(position), self.column(up).cells
        return Situation(next((row for row in rows if row in cells), rows[-1]), up)

    def cell(self, situation: Situation) -> Cell | None:
        return self.column(situation.up).cells.get(situation.row)

    def code(self, situation: Situation) -> Code:
        cell = self.cell(situation)
        return cell.code if cell else Code(Move.STAND)

    def ranking(self, situation: Situation) -> tuple[Move, ...]:
        """Return a cell's moves, best first. A total that has no cell is 21, and stands."""
        cell = self.cell(situation)
        return tuple(cell.values) if cell else (Move.STAND,)

    def ranking_against(self, up: int | None, position: Position) -> tuple[Move, ...]:
        return self.ranking(self.situation_at(up, position))

    def rows(self) -> dict[Row, list[Cell]]:
        """Return the printed rows, in order. An exception has only cells that change the move."""
        rows = defaultdict[Row, list[Cell]](list)
        for up in up_cards(self.rules):
            for row, cell in self.column(up).cells.items():
                rows[row] += [cell] if cell.printed else []
        return {row: rows[row] for row in sorted(rows, key=Row.order) if rows[row]}

    def cells(self) -> list[Cell]:
        return [cell for row in self.rows().values() for cell in row]

    def exceptions_to(self, situation: Situation) -> list[Row]:
        """Return the rows that take some of a plain cell's hands."""
        rows = self.column(situation.up).cells
        return [row for row in rows if row.is_exception and row.plain == situation.row]

    def plain_rows(self) -> dict[Row, list[Cell]]:
        """Return the printed rows, without the exceptions or the rows for a free hand."""
        return {row: cells for row, cells in self.rows().items() if row == row.plain}

    def codes(self) -> dict[Situation, Code]:
        return {cell.situation: self.code(cell.situation) for cell in self.cells()}


def derive_column(rules: BlackjackRules, up: int | None) -> Column:
    against = UpCard(rules, up)
    dealt = list(against.openings())
    printed, pairs_unsplit = defaultdict(list), {}
    for opening in (each for each in (*dealt, *later_hands(against)) if len(each.values) > 1):
        position = opening.position._replace(pair=Move.SPLIT in opening.values)
        printed[_row_to_try(rules, opening.hand, position)].append(opening)
        if position.pair and not position.suit:
            values = opening.values.copy()
            del values[Move.SPLIT]
            pairs_unsplit[row_at(position._replace(pair=False))] = [opening._replace(values=values)]

    groups, cells = pairs_unsplit | printed, dict[Row, Cell]()
    for row in sorted(groups, key=Row.order):
        cell = _cell(Situation(row, up), groups[row], printed=row in printed)
        wider = next((cells[each] for each in widening(row) if each in cells), None)
        if not (wider and row.is_exception) or _overrules(cell, wider):
            cells[row] = cell
        elif row.dealt:  # a plain row has all the two-card hands that go by it
            groups[wider.situation.row] += groups[row]
            cells[wider.situation.row] = _cell(wider.situation, groups[wider.situation.row], True)
    return Column(cells, sum(opening.chance * opening.expected for opening in dealt))


def _row_to_try(rules: BlackjackRules, hand: Points, position: Position) -> Row:
    """Return a hand's row. A long hand, or one near a bonus, is tried apart from its total."""
    is_apart = len(hand) > 2 or bonuses_of(rules).suits_for(hand)
    return rows_at(position)[0] if is_apart else row_at(position)


def _overrules(cell: Cell, wider: Cell) -> bool:
    otherwise = next(move for move in wider.values if move in cell.values)
    return cell.values[cell.move] - cell.values[otherwise] > _WORTH_AN_EXCEPTION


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
    hands = tuple(dict.fromkeys(opening.hand for opening in typical))[:_MOST_HANDS]
    return Cell(situation, hands, frequency, ranked, printed)


def return_by_chart(chart: Chart, rules: BlackjackRules) -> float:
    ranking = chart.ranking_against
    return sum(return_against(rules, up, partial(ranking, up)) for up in up_cards(rules))
