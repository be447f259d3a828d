"""The solver and the charts at the variants, against the real engine and printed charts."""

import random
import re
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement

import numpy as np
import pytest

from casino_web.engine import Game, Move
from casino_web.engine.blackjack.free_bet import FreeBetRules
from casino_web.engine.blackjack.spanish import SpanishRules
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.engine.unseen import Unseen
from casino_web.engine.view.decision import decision_in, hand_to_play
from casino_web.odds import chart_move, move_values
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.plays import Plays
from casino_web.odds.counting.systems import HI_LO
from casino_web.odds.simulation.results import outcomes, summary_of
from casino_web.odds.simulation.run import Simulator
from casino_web.odds.solver.hand import Setting, split_pair
from casino_web.odds.strategy.card import StrategyCard, costs_of
from casino_web.odds.strategy.chart import return_by_chart
from casino_web.odds.strategy.judge import judge
from casino_web.odds.strategy.short_rules import ShortRules
from casino_web.odds.values import exact_odds
from casino_web.training.card_codec import read_codes, write_codes
from tests.helpers import FREE_BET, ROOT, SPANISH, only_long, typed
from tests.odds.test_brute_force import deals, value
from tests.odds.test_own_card import assert_earns_what_the_engine_pays, card_at, random_card

SPANISH_RULES, FREE_BET_RULES = TABLES[SPANISH].rules, TABLES[FREE_BET].rules
CHARLIE = replace(STRIP_RULES, charlie=5)
EACH = pytest.mark.parametrize(
    "rules", [SPANISH_RULES, FREE_BET_RULES, CHARLIE], ids=["spanish", "free-bet", "charlie"]
)


def test_no_python_file_names_a_variant_but_its_own_and_the_list_of_tables():
    naming = {
        path.name
        for path in (ROOT / "casino_web").rglob("*.py")
        if re.search("(?i)spanish|free.?bet", path.read_text("utf-8"))
    }
    assert naming == {"spanish.py", "free_bet.py", "tables.py"}


def still_open(rules, seen, unseen, moves=()):
    """Each deal that is open after the moves, where the first cards and all suits are given."""
    worlds = deals(rules, tuple(parse_cards(seen)), [Counter(parse_cards(unseen))], moves, 1)
    worlds = [world for world in worlds if not world[1].over]
    return [(chance / sum(w[0] for w in worlds), round_, left) for chance, round_, left in worlds]


@pytest.mark.parametrize(
    ("rules", "seen", "unseen"),
    [
        (SPANISH_RULES, "6S 7S KH", "8S 8S 8H AH 3C 9D KD KD KC"),
        (SPANISH_RULES, "7H 7H 9H", "7H 7C 2C 9D 9D KD KD KC KC"),
        (SPANISH_RULES, "2S 3D 9H", "AH 4C 5C 6C 7C 9D KD KD KC"),
        (FREE_BET_RULES, "6S 4D 6H", "AH 2C 6C 6C 9D KD KD KC"),
        (FREE_BET_RULES, "KS 2D KH", "AH 2C 2C 6C 6C 9D KD KD KC"),
        (replace(CHARLIE, peek=False), "2S 3D KH", "AH 2C 2C 4C 9D KD KD KC KC"),
    ],
)
def test_values_equal_every_deal_of_the_real_engine(rules, seen, unseen):
    worlds = still_open(rules, seen, unseen)
    moves = tuple(move for move in worlds[0][1].legal_moves if move is not Move.SPLIT)
    left = Unseen.of(parse_cards(unseen))
    decision = hand_to_play(worlds[0][1])._replace(legal_moves=moves, unseen=left)
    paid = {move: value(rules, worlds, move, lambda open_: open_.legal_moves) for move in moves}
    assert exact_odds(decision).values == pytest.approx(paid, abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "seen", "unseen"),
    [
        (FREE_BET_RULES, "AS AH 6H", "AC AC 6C 9D " + "KD " * 7),
        *only_long(
            (SPANISH_RULES, "7S 7H 7C", "7S 7S 7H 4C 9D 9D " + "KD " * 9),
            (SPANISH_RULES, "8S 8H 9H", "6S 7S 7H 3C 8S 9D " + "KD " * 8),
            (FREE_BET_RULES, "8S 8H 6H", "8C 8C 3C 6C AD " + "KD " * 10),
        ),
    ],
)
def test_a_split_by_the_chart_is_worth_what_the_engine_pays(rules, seen, unseen):
    chart, rules = analysis_of(rules).chart, replace(rules, max_hands=3)
    worlds = still_open(rules, seen, unseen)
    paid = value(rules, worlds, Move.SPLIT, lambda open_: [chart.move(hand_to_play(open_))])
    (first, second, up), left = parse_cards(seen), Unseen.of(parse_cards(unseen))
    shoe = np.array(left.by_points, float)
    setting = Setting(suits=(first.suit, second.suit), unseen=left)
    by = partial(chart.ranking_against, up.points)
    solved = split_pair(rules, first.points, up.points, shoe, setting, by)
    assert solved.always_resplit == pytest.approx(paid, abs=1e-12)


class TinyFreeBet(FreeBetRules):
    full_shoe = Unseen.of(parse_cards("AH 3H 6H 8H 8H 8H " + "KH " * 9))


class TinySpanish(SpanishRules):
    full_shoe = Unseen.of(parse_cards("6S 6H 7S 7H 8S 8H 9H " + "KH " * 8))


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "tiny", "up"),
    [(FREE_BET_RULES, TinyFreeBet(max_hands=3), "6H"), (SPANISH_RULES, TinySpanish(), "9H")],
)
def test_on_a_tiny_shoe_a_card_earns_what_the_engine_pays_it_over_every_deal(rules, tiny, up):
    card, (up,) = random_card(rules, random.Random(3), share=0.3), parse_cards(up)
    pairs = {f"{each},{each} v {up.points}": "H" for each in [*"A2345679", "10"]}
    pairs[f"8,8 v {up.points}"] = "P"
    card = StrategyCard.of(card, card.own | card_at(rules, pairs).own)
    assert_earns_what_the_engine_pays(card, tiny, up)


@pytest.mark.long
@EACH
def test_the_chart_is_within_three_hundredths_of_a_point_of_best_play(rules):
    analysis = analysis_of(rules)
    assert 0 <= analysis.expected_return() - analysis.chart_return() < 0.0003


@pytest.mark.long
@EACH
def test_a_simulation_earns_the_charts_exact_figure(rules):
    fresh, analysis = replace(rules, penetration=0), analysis_of(rules)
    dealt = summary_of(outcomes(Simulator(fresh, analysis.chart, seed="1").play(8_000_000, 1)))
    assert dealt.mean == pytest.approx(analysis.chart_return(), abs=3 * dealt.error)


@pytest.mark.long
@EACH
def test_a_cards_cells_add_up_and_it_comes_back_from_its_address(rules):
    card = random_card(rules, random.Random(1))
    cost = sum(each.cost for each in costs_of(card))
    gap = analysis_of(rules).chart_return() - return_by_chart(card, rules)
    assert cost == pytest.approx(gap, abs=1e-12)
    assert read_codes(write_codes(card.own)) == card.own


@pytest.mark.parametrize(
    ("rules", "up", "moves"),
    [
        # As on the printed charts for a dealer who hits soft 17.
        (SPANISH_RULES, "4", {"K 4": "stand", "2 5 7": "stand", "2 3 4 5": "hit", "6H 8C": "hit"}),
        (SPANISH_RULES, "5", {"6H 8C": "stand", "6H 8H": "hit", "6S 8S": "hit"}),
        (SPANISH_RULES, "6", {"6H 8H": "stand", "6S 8S": "hit"}),
        (SPANISH_RULES, "K", {"6 5": "double", "2 4 5": "hit", "doubled 6 5 4": "surrender"}),
        (SPANISH_RULES, "7", {"doubled 6 5 4": "stand"}),
        (FREE_BET_RULES, "8", {"K 7": "stand", "free K 7": "hit", "5 4": "double", "4 4": "split"}),
        (FREE_BET_RULES, "6", {"A 8": "stand", "free A 8": "double"}),
        (CHARLIE, "K", {"K 7": "stand", "2 3 5 7": "hit", "A 2 3 4": "hit"}),
    ],
)
def test_a_chart_goes_by_the_cards_held_a_bonus_in_reach_and_whose_bet_it_is(rules, up, moves):
    chart = analysis_of(rules).chart
    assert {hand: chart.move(typed(rules, hand, up)) for hand in moves} == moves


def test_the_coach_does_not_excuse_a_stand_with_one_card_to_go_to_a_charlie():
    chart = analysis_of(CHARLIE).chart
    verdict = judge(typed(CHARLIE, "2 3 4 5", "4"), Move.STAND, chart)
    assert (verdict.mistake, str(verdict.situation)) == (True, "hard 14 in 4+ cards v 4")


def test_a_charts_exception_is_not_taken_for_a_count_play():
    """The checkout lists a move under its count plays if the counter gives a rationale for it."""
    analysis, decision = analysis_of(CHARLIE), typed(CHARLIE, "2 3 4 5", "4")
    assert "exception" in analysis.chart.advise(decision).rationale.sentence
    assert analysis.counter(HI_LO, Plays.INSURANCE).advise(decision) == (Move.HIT, None)


@pytest.mark.long
@EACH
def test_the_short_rules_come_near_the_chart_and_each_adds_something(rules):
    analysis = analysis_of(rules)
    returns = [rule.expected for rule in analysis.short_rules()]
    assert returns == sorted(set(returns))
    assert 0 < analysis.chart_return() - returns[-1] < 0.0025
    fresh = replace(rules, penetration=0)
    policy = ShortRules(analysis.chart, analysis.short_rules())
    dealt = summary_of(outcomes(Simulator(fresh, policy, seed="1").play(4_000_000, 1)))
    assert dealt.mean == pytest.approx(returns[-1], abs=3 * dealt.error)


@pytest.mark.long
@EACH
def test_no_hand_of_up_to_four_cards_loses_much_by_the_chart(rules):
    chart = analysis_of(rules).chart
    for cards in (2, 3, 4):
        for hand in combinations_with_replacement("A23456789K", cards):
            points = sum(card.points for card in parse_cards(" ".join(hand)))
            for up in "26KA" if points <= 20 else ():
                decision = typed(rules, " ".join(hand), up)
                assert exact_odds(decision).shortfall(chart.move(decision)) < 0.03, (hand, up)


@EACH
def test_a_game_shows_a_bot_all_that_the_coach_knows(rules):
    game, rng, met = Game(rules, 10**9, seed=2), random.Random(2), set()
    for _ in range(60):
        view = game.deal(1000)
        while not view.over:
            at_the_table = decision_in(game._round, game._unseen, game._left)
            assert move_values(view) == pytest.approx(exact_odds(at_the_table).values, abs=1e-12)
            assert chart_move(view) is analysis_of(rules).chart.move(at_the_table)
            met |= {("doubled", view.doubled), ("free", view.free), ("free", bool(view.free_moves))}
            view = game.play(rng.choice([*view.legal_moves, chart_move(view)]))
    assert (("doubled", True) in met) == (rules is SPANISH_RULES)
    assert (("free", True) in met) == (rules is FREE_BET_RULES)
