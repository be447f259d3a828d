"""What the chart earns is what playing that very chart earns, and no value is shown below it."""

import random
from functools import partial

import pytest

from casino_web.engine import Move
from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.tables import TABLES
from casino_web.engine.view.decision import hand_to_play
from casino_web.odds.analysis import analysis_of
from casino_web.odds.solver.openings import UpCard
from casino_web.odds.strategy.situations import cards_name, points_name
from casino_web.odds.values import exact_odds
from tests.helpers import DOWNTOWN, random_rules, typed
from tests.odds.test_brute_force import open_deals, value

ONE_DECK = CasinoRules(decks=1, double="9-11", max_hands=2)


def test_a_split_is_worth_what_the_chart_earns_where_that_is_more():
    values = exact_odds(typed(ONE_DECK, "2,2", "6")).values
    assert values["split"] == pytest.approx(0.265594, abs=5e-7)


def test_on_a_tiny_deck_a_split_is_worth_no_less_than_the_engine_pays_by_the_chart():
    chart, unseen = analysis_of(ONE_DECK).chart, "7 9 9 9 T T T T T T T"
    worlds = open_deals(ONE_DECK, "2 2 6", unseen)
    paid = value(ONE_DECK, worlds, Move.SPLIT, lambda round_: [chart.move(hand_to_play(round_))])
    shown = exact_odds(typed(ONE_DECK, "2,2", "6", unseen="0,0,0,0,0,0,1,0,3,7")).values["split"]
    assert shown >= paid - 1e-12


def test_a_pair_that_is_not_split_is_played_by_its_own_row():
    rules = TABLES[DOWNTOWN].rules
    dealt = UpCard(rules, 10, partial(analysis_of(rules).chart.ranking_against, 10)).openings()
    played = {each.hand: list(each.values) for each in dealt}
    assert (played[7, 7], played[8, 6]) == ([Move.STAND], [Move.HIT])


@pytest.mark.parametrize("seed", range(4))
def test_no_hand_is_shown_as_worth_less_than_the_chart_earns_with_it(seed):
    rng = random.Random(seed)
    rules, up = random_rules(rng), rng.randint(1, 10)
    by_the_chart = UpCard(rules, up, partial(analysis_of(rules).chart.ranking_against, up))
    for opening in by_the_chart.openings():
        for move, earned in opening.values.items():
            shown = exact_odds(typed(rules, cards_name(opening.hand), points_name(up))).values
            assert shown[move] >= earned - 1e-12, opening
