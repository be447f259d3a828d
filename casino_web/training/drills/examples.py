"""Each situation that can be drilled has example hands that stand for it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from casino_web.engine.blackjack.rules import is_blackjack, position_of
from casino_web.engine.blackjack.score import BLACKJACK, Points
from casino_web.engine.cards import ACE, RANKS, SUITS, Card
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision, decision_for
from casino_web.odds.solver.bonuses import bonuses_of
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.openings import SUITED
from casino_web.odds.solver.split import most_hands
from casino_web.odds.strategy.chart import Chart
from casino_web.odds.strategy.prices import ChartPlay
from casino_web.odds.strategy.situations import (
    INSURANCE,
    TIE,
    Kind,
    Row,
    Situation,
    three_card_hands,
)

# How often to ask a situation that no round opens with, such as hard 21.
_RARE = 1e-4
_LONGER = 0.1
_INSURED_HANDS = ((10, 10), (10, 9), (10, 6), (9, 2), (7, 6), (10, ACE))


class Example(NamedTuple):
    decision: Decision
    #: Why a move is missing that the cards alone would allow.
    note: str = ""


class Examples(NamedTuple):
    """These show a situation as the chart prints it, in more cards, and with fewer moves."""

    usual: Sequence[Example]
    longer: Sequence[Example] = ()
    restricted: Sequence[Example] = ()


@lru_cache(maxsize=16)
def situations_at(chart: Chart) -> dict[Situation, float]:
    """Return each situation of a table, and how often it comes up."""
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
            at = position_of(hand, in_all, up, row.free, row.kind is Kind.DOUBLED)
            moves = tuple(move for move in rules.moves(at) if move not in unpaid)
            suit = SUITS[0] if row.suit == SUITED else row.suit
            decision = decision_for(rules, hand, up, moves, at._replace(suit=suit))
            if len(moves) > 1 and chart.situation_of(decision) == situation:
                yield Example(decision, note)

    two_cards = cell.hands if (cell := chart.cell(situation)) else ()
    if row.kind is Kind.DOUBLED:
        return Examples(list(examples(two_cards, 1, "You have doubled.")))
    if row.free:
        note = "This hand comes from a split, and its bet is the house's."
        usual = list(examples(two_cards, 2, note))
        note = "This hand is on the house's bet, and you cannot split again."
        return Examples(usual or list(examples(two_cards, most_hands(rules, 2, 1), note)))
    usual, longer = list(examples(two_cards)), list(examples(three_card_hands(row)))
    most, restricted = most_hands(rules, 2, 1), list[Example]()
    if row.kind is Kind.PAIR:
        restricted += examples(two_cards, 2, "This hand comes from a split.")
    elif most > 1 and not usual:  # only a pair makes this total
        restricted += examples(
            two_cards, most, f"You have split to {most} hands, and cannot split again."
        )
        unpaid = Move.DOUBLE, Move.SPLIT
        restricted += examples(two_cards, 1, "You cannot pay for a split or a double.", unpaid)
    return Examples(usual or restricted[:1] or longer, longer, restricted)


@lru_cache(maxsize=16)
def plays_at(chart: Chart) -> dict[ChartPlay, Examples]:
    """Return each play of a chart that can be asked, with the examples that have its move."""
    found = {}
    for situation in situations_at(chart):
        usual, longer, _ = examples_of(chart, situation)
        for play in dict.fromkeys(ChartPlay.of(chart, each.decision) for each in (*usual, *longer)):
            short, long = (
                [each for each in some if chart.move(each.decision) is play.move]
                for some in (usual, longer)
            )
            found[play] = Examples(short or long, long)
    return found


@lru_cache(maxsize=16)
def how_often(chart: Chart) -> dict[ChartPlay, float]:
    """Return roughly how often each play comes up. One of longer hands has a share of its cell."""
    every = situations_at(chart)
    return {
        play: every[play.situation] * (_LONGER if its.usual is its.longer else 1)
        for play, its in plays_at(chart).items()
    }


@lru_cache(maxsize=4096)
def own_play(chart: Chart, situation: Situation) -> ChartPlay | None:
    """Return the play that a chart prints for a situation, if a hand can be asked for that."""
    usual = examples_of(chart, situation).usual
    return ChartPlay.of(chart, usual[0].decision) if usual else None


def any_cards(decision: Decision, rng: Random) -> tuple[tuple[Card, ...], Card | None]:
    """Return another hand and up card with the same points. Suits that matter are kept."""
    rules, hand = decision.rules, list(decision.hand)
    if decision.doubled:
        hand.sort(key=lambda card: card.points)  # so that it was a likely double
    elif not decision.free:  # whose first card is the one that was split
        rng.shuffle(hand)
    shoe = rng.sample(rules.pack, len(rules.pack)) * rules.decks

    def another(like: Card) -> Card:
        card = next(card for card in shoe if card.points == like.points)
        shoe.remove(card)
        return card

    if not (is_blackjack(rules) and bonuses_of(rules).suits_for(decision.points)):
        hand = list(map(another, hand))
    return tuple(hand), another(decision.up) if decision.up else None
