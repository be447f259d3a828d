"""A move is valued by what the money that is left can pay for afterwards."""

import random
from dataclasses import replace
from math import inf

import numpy as np
import pytest

from casino_web.engine import Game, Move, table_rules
from casino_web.engine.match.match import Match
from casino_web.engine.play.layout import Layout
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.engine.unseen import Unseen
from casino_web.engine.view.decision import decisions_of
from casino_web.odds import move_values
from casino_web.odds.analysis import analysis_of
from casino_web.odds.solver.hand import Setting, split_pair
from casino_web.odds.strategy.exact import ExactCards
from casino_web.odds.strategy.judge import judge
from casino_web.odds.strategy.reasons import reason_for
from casino_web.odds.values import odds_of
from tests.helpers import FREE_BET, SPANISH, STRIP, random_rules, seeded_account, stack, typed
from tests.matches import on_top, take
from tests.odds.test_brute_force import as_if_unsplit, cards_of, open_deals, value

FOURS_WITH_NOTHING_TO_SPARE = {"split": -0.006, "hit": 0.084}


def of_fours(values):
    return {move: round(values[move], 3) for move in FOURS_WITH_NOTHING_TO_SPARE}


def dealt(table, cards, bet, bankroll=1000, spots=1):
    account = seeded_account(bankroll=100 * bankroll, layouts={table: Layout(spots)})
    stack(account, table, cards)
    account.deal(table, 100 * bet)
    return decisions_of(account.record)[0]


def test_at_the_table_a_hit_is_no_mistake_when_a_split_would_take_the_last_bet():
    decision = dealt(STRIP, "4 4 5 T", bet=500)
    assert of_fours(odds_of(decision).values) == FOURS_WITH_NOTHING_TO_SPARE
    chart = analysis_of(STRIP_RULES).chart
    assert not any(judge(decision, Move.HIT, by).mistake for by in (chart, ExactCards(chart)))
    assert judge(dealt(STRIP, "4 4 5 T", bet=50), Move.HIT, chart).mistake


def test_an_account_in_a_match_has_only_its_own_chips_to_spare():
    def best_after(*bets):
        return odds_of(take(Match(2, 10, on_top("4 4 9 7 5 T")), *bets).decision()).best

    assert (best_after(500, 10), best_after(10, 500)) == (Move.HIT, Move.SPLIT)


def test_a_bot_is_told_the_same():
    game = Game(table_rules(STRIP), bankroll=100_000)
    game._shoe._shuffler = on_top("4 4 5 T")
    assert of_fours(move_values(game.deal(50_000))) == FOURS_WITH_NOTHING_TO_SPARE


def test_a_hit_at_spanish_21_does_not_count_on_a_double_that_cannot_be_paid_for():
    rich, all_in = (odds_of(dealt(SPANISH, "2 3 6 K", bet)).values for bet in (10, 1000))
    assert (all_in["hit"] < rich["hit"] - 0.01, all_in["stand"]) == (True, rich["stand"])


def test_free_doubles_and_splits_count_with_no_money_at_all():
    rich, all_in = (odds_of(dealt(FREE_BET, "8 8 T 9", bet)).values for bet in (10, 1000))
    assert all_in["split"] == pytest.approx(rich["split"], abs=1e-12)


@pytest.mark.parametrize(("spots", "bankroll"), [(1, 200), (3, 450)])
def test_insurance_counts_the_double_that_it_would_leave_no_money_for(spots, bankroll):
    def price(bankroll):
        cards = "6 5 " + "9 8 " * (spots - 1) + "A 9"
        account = seeded_account(
            bankroll=100 * bankroll, custom_rules=replace(STRIP_RULES, decks=1)
        )
        account.layouts["blackjack/custom"] = Layout(spots)
        stack(account, "blackjack/custom", cards)
        account.deal("blackjack/custom", 10_000)
        values = odds_of(decisions_of(account.record)[0]).values
        return values["decline"] - values["insure"]

    assert price(bankroll) > price(10_000) + 0.01


def test_insurance_that_is_a_good_bet_but_takes_the_last_double_is_explained():
    decision = typed(replace(STRIP_RULES, decks=1), "6 5", "A", removed="2 2 2 2")
    decision = decision._replace(legal_moves=(Move.INSURE, Move.DECLINE), spare=1)
    odds = odds_of(decision)
    assert (odds.best, odds.dealer_blackjack > 1 / 3) == (Move.DECLINE, True)
    assert "too little to double" in reason_for(odds.best, decision, odds)


def test_spots_that_share_one_spare_bet_are_not_each_doubled_with_it():
    cards, rules = "6 5 7 4 A 9", replace(STRIP_RULES, decks=1)
    decision = dealt(STRIP, cards, 100, spots=2)
    unseen = rules.full_shoe.without([*decision.hand, *decision.later[0], decision.up])
    decision = decision._replace(rules=rules, unseen=unseen)
    one, two, any_number = (
        odds_of(decision._replace(spare=spare)).values["decline"] for spare in (1, 2, inf)
    )
    assert one < two == any_number


@pytest.mark.parametrize(
    ("changes", "card", "up", "unseen", "spare"),
    [
        ({}, "8", "6", "8 8 3 3 9 9 T T T T T T T", 1),
        ({"hits_soft_17": True}, "7", "6", "7 A 4 4 9 T T T T T T", 1),
        ({"double_after_split": False}, "8", "6", "8 8 8 3 9 9 9 T T T T T T T", 2),
        ({"resplit_aces": True}, "A", "T", "A A A 9 9 8 T T T T T", 2),
    ],
)
def test_a_split_is_worth_what_the_engine_pays_with_that_money(changes, card, up, unseen, spare):
    rules = replace(STRIP_RULES, **changes)
    worlds = open_deals(rules, f"{card} {card} {up}", unseen, spare=spare)
    expected = [
        value(rules, worlds, Move.SPLIT, as_if_unsplit(rules, card, up, unseen, resplit), spare)
        for resplit in (False, True)
    ]
    shoe = np.array(Unseen.of(cards_of(unseen)).by_points, float)
    points, up_points = (each.points for each in cards_of(f"{card} {up}"))
    goes_on = 1 - shoe[0] / shoe.sum() * (up == "T")
    solved = np.array(split_pair(rules, points, up_points, shoe, Setting(spare=spare))) / goes_on
    assert solved == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("seed", range(6))
def test_each_further_bet_adds_to_a_split_until_it_has_all_that_it_can_use(seed):
    rng = random.Random(seed)
    rules = [TABLES[SPANISH].rules, TABLES[FREE_BET].rules, random_rules(rng)][min(seed, 2)]
    pair, up = rng.choice("234679"), rng.choice("456")
    decision = typed(replace(rules, max_hands=4), f"{pair},{pair}", up)
    values = [odds_of(decision._replace(spare=spare)).values["split"] for spare in range(1, 8)]
    assert min(np.diff(values)) > -1e-12
    assert values[0] < values[-1] == pytest.approx(odds_of(decision).values["split"], abs=1e-12)
