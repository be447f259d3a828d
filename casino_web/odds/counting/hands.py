"""This module finds the hands that make a total against an up card, and the chance of each."""

from collections import Counter, defaultdict
from functools import lru_cache

from casino_web.engine.blackjack.rules import is_blackjack, position_of
from casino_web.engine.blackjack.score import POINTS, Points, score_of
from casino_web.engine.moves import Move
from casino_web.engine.rules import Rules
from casino_web.engine.view.decision import decision_for
from casino_web.odds.solver.card_sets import fresh_shoe, next_card, without
from casino_web.odds.strategy.chart import Cell, Chart
from casino_web.odds.strategy.situations import Kind, Row, Situation, row_of


def two_card_hands(chart: Chart, cell: Cell) -> dict[Points, float]:
    """Return a cell's hands, most typical first, and its total's pair if that is played alike."""
    row, up = cell.situation
    hands, pair = _dealt(chart, cell), chart.cell(Situation(Row(Kind.PAIR, row.number // 2), up))
    if pair and row_of(score_of(pair.hands[0])) == row and pair.move is cell.move:
        hands |= _dealt(chart, pair)
    return hands


def longer_hands(chart: Chart, situation: Situation) -> dict[Points, float]:
    """Return the three-card hands that hitting by the chart leads to, commonest first.

    They stand for those of four cards or more too, whose chance is shared out among them.
    """
    reached = _reached_by_hitting(chart, situation.up, situation.row.number)
    its = Counter({h: p for h, p in reached.items() if row_of(score_of(h)) == situation.row})
    three_cards = {hand: chance for hand, chance in its.most_common() if len(hand) == 3}
    known = sum(three_cards.values())
    return {hand: chance * its.total() / known for hand, chance in three_cards.items()}


def _dealt(chart: Chart, cell: Cell) -> dict[Points, float]:
    rules, up = chart.rules, cell.situation.up
    ways = {
        (first, second): _next_card(rules, up)[first]
        * _next_card(rules, up, first)[second]
        * len({first, second})
        for first, second in cell.hands
    }
    return {hand: cell.frequency * each / sum(ways.values()) for hand, each in ways.items()}


def _reached_by_hitting(chart: Chart, up: int | None, highest: int) -> dict[Points, float]:
    """Return the chance of each hand of three cards or more, up to the `highest` hard total."""
    rules, reached = chart.rules, dict[Points, float]()
    assert is_blackjack(rules)
    printed = (cell for cell in chart.column(up).cells.values() if cell.printed)
    hands = {hand: chance for cell in printed for hand, chance in _dealt(chart, cell).items()}

    def hits(hand: Points) -> bool:
        moves = rules.moves(position_of(hand, 1, up))
        return bool(moves) and chart.move(decision_for(rules, hand, up, moves)) is Move.HIT

    while hands:
        one_more = defaultdict[Points, float](float)
        for hand in filter(hits, hands):
            for points, drawn in _next_card(rules, up, *hand).items():
                if sum(hand) + points <= highest:
                    one_more[tuple(sorted((*hand, points), reverse=True))] += hands[hand] * drawn
        reached |= (hands := one_more)
    return reached


@lru_cache(maxsize=4096)  # the plays against one up card meet the same hands
def _next_card(rules: Rules, *gone: int | None) -> dict[int, float]:
    """Return the chance of each card that a fresh shoe can deal, once these are gone."""
    chances = next_card(without(fresh_shoe(rules), *gone)).tolist()
    return {points: chance for points, chance in zip(POINTS, chances, strict=True) if chance}
