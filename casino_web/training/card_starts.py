"""A player's own card can start from two old systems, from another chart, or from their play."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from casino_web.engine.account.record import Record
from casino_web.engine.blackjack.rules import HIT_OR_STAND, BlackjackRules
from casino_web.engine.blackjack.score import BLACKJACK, score_of
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import hand_to_play
from casino_web.odds.strategy.card import Codes, StrategyCard
from casino_web.odds.strategy.chart import Cell, Chart, Code
from casino_web.odds.strategy.situations import Kind, Situation, row_of, widening

#: How often each move was made, with each set of moves to choose from.
_Made = Counter[tuple[Move, tuple[Move, ...]]]


def like_the_dealer(chart: Chart, rules: BlackjackRules) -> Codes:
    def draws(cell: Cell) -> bool:
        return Move.HIT in cell.values and rules.dealer_draws(score_of(cell.hands[0]))

    return {cell.situation: Code(Move.HIT if draws(cell) else Move.STAND) for cell in chart.cells()}


def never_bust(chart: Chart) -> Codes:
    """Return the chart, but standing wherever it would take a card that could bust."""

    def code(cell: Cell) -> Code:
        can_bust = score_of(cell.hands[0]).hard + 10 > BLACKJACK
        moves = (Move.STAND if can_bust and each is Move.HIT else each for each in cell.code.moves)
        return Code(*moves)

    return {cell.situation: code(cell) for cell in chart.cells()}


def like_another(chart: Chart, other: Chart) -> Codes:
    """Return another table's chart. If that has no pairs, they are played by their totals.

    Rescues are as this chart has them, unless the other has its own.
    """

    def code(cell: Cell) -> Code:
        row, up = cell.situation
        rows = (
            (row,)
            if row.kind is Kind.DOUBLED
            else (*widening(row), row_of(score_of(cell.hands[0])))
        )
        found = (other.cell(Situation(each, up)) for each in rows)
        return next(filter(None, found), cell).code

    return {cell.situation: code(cell) for cell in chart.cells()}


def as_played(chart: Chart, records: Iterable[Record]) -> Codes:
    """Return the code that explains most of the moves made, for each cell that was played."""
    made, card = defaultdict[Situation, _Made](Counter), StrategyCard.of(chart, {})
    for record in records:
        with suppress(Refused):  # a corrected rule may stop an old round from replaying
            for move, round_ in zip(record.moves, record.steps(), strict=False):
                decision = hand_to_play(round_)
                if decision.doubled or set(HIT_OR_STAND) <= set(decision.legal_moves):
                    made[chart.situation_of(decision)][move, decision.legal_moves] += 1
    return {
        situation: max(choices, key=partial(_fit, its, chart.code(situation)))
        for situation, its in made.items()
        if (choices := card.choices(situation))
    }


def _fit(made: _Made, charts: Code, code: Code) -> tuple[int, bool, bool]:
    """Score a code by the moves that it explains. What they leave open goes the chart's way."""
    explained = sum(
        times
        for (move, legal), times in made.items()
        if move is next((each for each in code.moves if each in legal), None)
    )
    return explained, code.move is charts.move, code.moves[-1] is charts.moves[-1]
