"""Every situation that can be drilled, and the hands that can stand for it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from casino_web.engine.blackjack.round import position_of
from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.blackjack.score import BLACKJACK, Points
from casino_web.engine.cards import ACE, PACK, RANKS, Card
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision, decision_for
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.split import most_hands
from casino_web.odds.strategy.chart import Chart
from casino_web.odds.strategy.situations import (
    INSURANCE,
    TIE,
    Kind,
    Row,
    Situation,
    situation_of,
    three_card_hands,
)

# How often to ask a situation that no round opens with, such as hard 21.
_RARE = 1e-4
_INSURED_HANDS = ((10, 10), (10, 9), (10, 6), (9, 2), (7, 6), (10, ACE))


class Example(NamedTuple):
    decision: Decision
    #: Why a move is missing that the cards alone would allow.
    note: str = ""


class Examples(NamedTuple):
    """A situation as the chart prints it, in more cards, and with fewer moves."""

    usual: Sequence[Example]
    longer: Sequence[Example] = ()
    restricted: Sequence[Example] = ()


def situations_at(chart: Chart) -> dict[Situation, float]:
    """Each situation of a table, and how often it comes up."""
    if not is_blackjack(rules := chart.rules):
        return {TIE: 1}
    totals = [Row(*each) for each in product((Kind.HARD, Kind.SOFT), range(4, BLACKJACK + 1))]
    found = {}
    for up in up_cards(rules):
        cells = chart.column(up).cells
        for row in dict.fromkeys([*cells, *totals]):
            if row in cells and cells[row].printed:
                found[Situation(row, up)] = cells[row].frequency
            elif examples_of(chart, Situation(row, up)).usual:
                found[Situation(row, up)] = _RARE
    return found | ({INSURANCE: 1 / len(RANKS)} if rules.offers_insurance(ACE) else {})


def examples_of(chart: Chart, situation: Situation) -> Examples:
    rules, (row, up) = chart.rules, situation
    if not is_blackjack(rules):
        return Examples([Example(decision_for(rules, [8], 8, rules.all_moves()))])
    if situation == INSURANCE:
        moves = Move.INSURE, Move.DECLINE
        return Examples([Example(decision_for(rules, hand, ACE, moves)) for hand in _INSURED_HANDS])

    def examples(
        hands: Iterable[Points], in_all: int = 1, note: str = "", unpaid: Sequence[Move] = ()
    ) -> Iterator[Example]:
        for hand in hands:
            allowed = rules.moves(position_of(hand, in_all, up))
            decision = decision_for(rules, hand, up, tuple(m for m in allowed if m not in unpaid))
            if len(decision.legal_moves) > 1 and situation_of(decision) == situation:
                yield Example(decision, note)

    two_cards = cell.hands if (cell := chart.cell(situation)) else ()
    usual, longer = list(examples(two_cards)), list(examples(three_card_hands(row)))
    most, restricted = most_hands(rules, 2, 1), list[Example]()
    if row.kind is Kind.PAIR:
        restricted += examples(two_cards, 2, "This hand comes from a split.")
    elif most > 1 and not usual:  # only a pair makes this total
        restricted += examples(
            two_cards, most, f"You have {most} hands, so you cannot split again."
        )
        unpaid = Move.DOUBLE, Move.SPLIT
        restricted += examples(two_cards, 1, "You cannot pay for a split or a double.", unpaid)
    return Examples(usual or restricted[:1] or longer, longer, restricted)


def any_cards(hand: Points, up: int | None, rng: Random) -> tuple[tuple[Card, ...], Card | None]:
    """A hand and an up card with these points, out of one pack and in any order."""
    pack = rng.sample(PACK, len(PACK))

    def take(points: int) -> Card:
        card = next(card for card in pack if card.points == points)
        pack.remove(card)
        return card

    return tuple(map(take, rng.sample(hand, len(hand)))), take(up) if up else None
