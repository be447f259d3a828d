"""Each wrong move has a price: what it takes from a bet if it is made whenever its hand comes.

Hands come as often as the chart brings them, after a hit or a split too. So the prices of a few
wrong moves add up to nearly what a card with all of them costs.
"""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision
from casino_web.odds.progress import tracked
from casino_web.odds.solver.card_sets import fresh_shoe, next_card, without
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.losses import losses_by_move
from casino_web.odds.strategy.chart import Chart
from casino_web.odds.strategy.situations import INSURANCE, Situation


class ChartPlay(NamedTuple):
    """A chart play is a situation with the chart's move. It is the same at any table that has it.

    A cell can have two: hard 11 is doubled on two cards, and hit on three.
    """

    situation: Situation
    move: Move

    @classmethod
    def of(cls, chart: Chart, decision: Decision) -> "ChartPlay":
        return cls(chart.situation_of(decision), chart.move(decision))


Prices = dict[ChartPlay, dict[Move, float]]


def prices_of(chart: Chart, rules: BlackjackRules) -> Prices:
    prices = defaultdict[ChartPlay, dict[Move, float]](dict)
    for up in tracked("Pricing each mistake", up_cards(rules)):
        for position, move, loss in losses_by_move(rules, up, partial(chart.ranking_against, up)):
            situation, legal = chart.situation_at(up, position), rules.moves(position)
            if right := next((each for each in chart.ranking(situation) if each in legal), None):
                its = prices[ChartPlay(situation, right)]
                its[move] = its.get(move, 0) + loss
    if rules.offers_insurance(ACE):
        prices[ChartPlay(INSURANCE, Move.DECLINE)] = {Move.INSURE: _price_of_insurance(rules)}
    return dict(prices)


def _price_of_insurance(rules: BlackjackRules) -> float:
    """Return what half a bet, paid 2 to 1, loses on the rounds in which the dealer shows an ace."""
    shoe = fresh_shoe(rules)
    ace, ten = next_card(shoe)[ACE - 1], next_card(without(shoe, ACE))[-1]
    return float(ace * (1 - 3 * ten) / 2)
