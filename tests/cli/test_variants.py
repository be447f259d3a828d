"""The commands at Spanish 21 and Free Bet, and with a Charlie."""

import re
import shlex

import pytest

from tests.helpers import FREE_BET, SPANISH, STRIP, figures, first_is_quick

FIGURES = figures("floor-games")


def command(name, case, *arguments):
    return f"{name} {case['table']} {shlex.join([*case['options'], *arguments])} --json"


@pytest.mark.parametrize("case", FIGURES["rounds"], ids=lambda case: case["rule"])
def test_worked_rounds(casino, case):
    money = "--bet", str(case["bet"]), "--bankroll", str(case["bankroll"])
    inputs = "--cards", case["cards"], "--moves", ",".join(case["moves"]), *money
    found = casino(command("replay", case, *inputs)).json
    assert found | case["expect"] == found


def test_every_move_of_every_listed_hand(casino):
    for case in FIGURES["hands"]:
        found = casino(command("odds", case, "--hand", case["hand"], "--up", case["up"])).json
        assert found["values"] == pytest.approx(case["values"], abs=1e-9), case


@pytest.mark.parametrize("case", FIGURES["edges"], ids=lambda case: case["table"])
def test_edges(casino, case):
    found = casino(command("edge", case)).json["expected_return"]
    assert found == pytest.approx(case["expected_return"], abs=case["within"])


def test_suits_are_read_where_they_matter_and_what_is_assumed_is_said(casino):
    def hitting(hand):
        return casino(f"odds {SPANISH} --hand '{hand}' --up 9 --json").json["values"]["hit"]

    assert hitting("6 7") == hitting("6H 7C") < hitting("6,7 suited") == hitting("6D 7D")
    assert hitting("6D 7D") < hitting("6S 7S") == hitting("6♠ 7♠") == hitting("7s 6s")
    assert "assumed to differ" in casino(f"odds {SPANISH} --hand 6,7 --up 9").out
    assert "assumed" not in casino(f"odds {STRIP} --hand 6,7 --up 9").out


def test_an_up_card_with_no_suit_may_be_of_any(casino):
    def hitting(up):
        return casino(f"odds {SPANISH} --hand '6H 7H' --up {up} --json").json["values"]["hit"]

    assert hitting("8") == pytest.approx((hitting("8H") + 3 * hitting("8C")) / 4, abs=1e-12)


def test_a_ten_is_read_as_a_face_card_where_only_its_points_matter(casino):
    assert "Read as K,6 v K" in casino(f"odds {SPANISH} --hand '10 6' --up 10").out


def test_a_doubled_hand_and_a_free_one_can_be_asked_about(casino):
    doubled = casino(f"odds {SPANISH} --hand 'doubled 6 5 4' --up 9 --json").json
    assert (doubled["values"]["surrender"], doubled["best"]) == (-1, "surrender")
    free, own = (
        casino(f"odds {FREE_BET} --hand '{how} K 7' --up 8 --json").json for how in ("free", "")
    )
    assert (free["best"], own["best"]) == ("hit", "stand")
    assert min(free["values"]["hit"], free["values"]["stand"]) > 0


@pytest.mark.parametrize(
    ("line", "says"),
    [
        (f"odds {SPANISH} --hand '10H 6' --up 9", "no 10s. Write K"),
        (f"odds {SPANISH} --hand '6S 7' --up 9", "give each of its cards one"),
        (f"odds {SPANISH} --hand '6S 7H suited' --up 9", "not suited"),
        (f"odds {SPANISH} --hand 'doubled 6 5' --up 9", "three cards or more"),
        (f"odds {STRIP} --hand 'doubled 6 5 4' --up 9", "no move left"),
        (f"odds {STRIP} --hand '5 in 4 cards' --up 9", "No hand of 4 cards"),
        (f"odds {STRIP} --hand '20 in 99 cards' --up 9", "name them"),
        (f"odds {STRIP} --hand 'free 8 9' --up 9", "not free"),
        (f"odds {FREE_BET} --hand 'free K Q' --up 9", "not free"),
        (f"replay {SPANISH} --bet 10 --cards 'T 9 9 8'", "no 10s"),
        (f"replay {SPANISH} --bet 10 --cards '6S 7S 9 8 8' --moves hit", "goes by its suits"),
        (f"replay {SPANISH} --bet 10 --cards '6 7 9 8' --side pairs=5", "no side bets"),
        (f"plays {SPANISH}", "these decks have 12"),
        (f"simulate {FREE_BET} --rounds 10 --count ko", "every dealer bust pays"),
        ("edge blackjack/custom --charlie 4", "5, 6 or 7 cards"),
        (f"edge {STRIP} --charlie 5", "are fixed"),
    ],
)
def test_refusals_name_their_cause(casino, line, says):
    assert says in casino(line).refusal


@pytest.mark.parametrize("table", first_is_quick(SPANISH, FREE_BET, "blackjack/custom --charlie 5"))
def test_a_chart_with_further_rows_is_read_back_whole(casino, tmp_path, table):
    (card := tmp_path / "card.csv").write_text(casino(f"chart {table} --csv").out)
    score = casino(f"score {table} {card} --json").json
    assert (score["cost"], score["missing"], score["notes"]) == (0, [], [])


@pytest.mark.parametrize(
    ("table", "hand", "says"),
    [
        (SPANISH, "14 in four cards v 4", "hit .*best"),
        (SPANISH, "hard 14 in 4+ cards v 4", "hit .*best"),
        (SPANISH, "6,8 of spades v 6", "Read as 6♠,8♠"),
        (SPANISH, "6H 7H 8H v 6", "Bonus: Suited 6-7-8 pays 2:1"),
        (FREE_BET, "free hand 17 v 8", "hit .*best"),
    ],
)
def test_a_hand_can_be_typed_in_the_charts_own_words(casino, table, hand, says):
    assert re.search(says, casino(f"odds {table} --hand '{hand}'").out)
