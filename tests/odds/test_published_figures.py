import numpy as np
import pytest

from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.tables import PRESETS, STRIP_RULES, TABLES
from casino_web.engine.words import edge_in_words
from casino_web.odds.analysis import analysis_of
from casino_web.odds.bots import expected_return
from casino_web.odds.solver.hand import hand_odds, split_pair
from casino_web.odds.strategy.situations import Row
from casino_web.odds.values import exact_odds
from tests.helpers import figures, typed

EDGES = figures("edges")
HANDS = figures("hands")["hands"]


def exactly(value):
    return pytest.approx(value, abs=1e-9, rel=0)


@pytest.mark.parametrize("table", ["strip", "downtown"])
@pytest.mark.parametrize("up", "A23456789T")
def test_every_move_of_every_listed_hand(table, up):
    rules = TABLES[f"blackjack/{table}"].rules
    cases = [case for case in HANDS if (case["table"], case["up"]) == (table, up)]
    assert len(cases) >= 54
    for case in cases:
        *hand, up_points = (card.points for card in parse_cards(case["hand"] + up))
        values = hand_odds(rules, tuple(hand), up_points, tuple(case["unseen"])).values
        for move in {"stand", "hit", "double"} & case.keys():
            assert values[move] == exactly(case[move]), case
        if "split" in case:
            assert values["split"] == exactly(max(case["split"])), case


def test_never_and_always_resplitting_match_one_by_one():
    for case in (case for case in HANDS[-30:] if "split" in case and case["up"] not in "AT"):
        card, _, up = (card.points for card in parse_cards(case["hand"] + case["up"]))
        rules, shoe = TABLES[f"blackjack/{case['table']}"].rules, np.array(case["unseen"], float)
        assert list(split_pair(rules, card, up, shoe)) == exactly(case["split"])


@pytest.mark.parametrize("case", EDGES["casino_rules"])
def test_casino_house_edges(case):
    rules = CasinoRules(**case["rules"])
    assert expected_return(rules) == exactly(case["best"])
    if "chart" in case:
        assert analysis_of(rules).chart_return() == exactly(case["chart"])


@pytest.mark.parametrize(("table", "expected"), EDGES["other_tables"].items())
def test_other_house_edges(table, expected):
    assert expected_return(TABLES[table].rules) == exactly(expected)


@pytest.mark.parametrize("case", EDGES["classic_hands"])
def test_classic_hands(case):
    decision = typed(TABLES[case["table"]].rules, case["hand"], case.get("up", ""))
    values = exact_odds(decision).values
    assert values == exactly({"stand": case["stand"], "hit": case["hit"]})


@pytest.mark.parametrize("case", figures("real-tables")["edges"])
def test_edges_under_the_rules_of_real_tables(case):
    assert expected_return(CasinoRules(**case["rules"])) == exactly(case["expected_return"])


@pytest.mark.parametrize("case", figures("real-tables")["hands"])
def test_hands_under_the_rules_of_real_tables(case):
    unseen = ",".join(map(str, case["unseen"]))
    decision = typed(
        CasinoRules(**case["rules"]), " ".join(case["hand"]), case["up"], unseen=unseen
    )
    assert exact_odds(decision).values == exactly(case["values"])


def test_with_no_hole_card_the_chart_risks_no_second_bet_against_a_ten():
    against_ten = analysis_of(PRESETS["British"]).column(10).cells
    assert [against_ten[Row(*row)].move for row in (("hard", 11), ("pair", 8))] == ["hit", "hit"]


def test_an_edge_is_put_in_plain_words():
    assert edge_in_words(-0.003303) == "costs about 33¢ per $100 bet"
    assert edge_in_words(-0.058824) == "costs about $5.88 per $100 bet"
    assert edge_in_words(0.003609) == "earns about 36¢ per $100 bet"
    assert edge_in_words(0) == "costs nothing in the long run"


# The usual chart for four to eight decks, dealer standing on soft 17, with doubling after a split
# and late surrender. Columns are 2 to 10, then ace.
STANDARD_CHART = {
    "hard 5/hard 6/hard 7/hard 8": "H H H H H H H H H H",
    "hard 9": "H Dh Dh Dh Dh H H H H H",
    "hard 10/5,5": "Dh Dh Dh Dh Dh Dh Dh Dh H H",
    "hard 11": "Dh Dh Dh Dh Dh Dh Dh Dh Dh H",
    "hard 12": "H H S S S H H H H H",
    "hard 13/hard 14": "S S S S S H H H H H",
    "hard 15": "S S S S S H H H Rh H",
    "hard 16": "S S S S S H H Rh Rh Rh",
    "hard 17/hard 18/hard 19/soft 19/soft 20/10,10": "S S S S S S S S S S",
    "soft 13/soft 14": "H H H Dh Dh H H H H H",
    "soft 15/soft 16": "H H Dh Dh Dh H H H H H",
    "soft 17": "H Dh Dh Dh Dh H H H H H",
    "soft 18": "S Ds Ds Ds Ds S S H H H",
    "2,2/3,3/7,7": "P P P P P P H H H H",
    "4,4": "H H H P P H H H H H",
    "6,6": "P P P P P H H H H H",
    "8,8/A,A": "P P P P P P P P P P",
    "9,9": "P P P P P S P P S S",
}


def test_the_derived_strip_chart_is_the_standard_one():
    derived = {
        str(row): " ".join(str(c.code) for c in cells)
        for row, cells in analysis_of(STRIP_RULES).chart.rows().items()
    }
    assert derived == {
        row: line for rows, line in STANDARD_CHART.items() for row in rows.split("/")
    }
