"""The commands, under the rules, spots and side bets of real tables."""

import shlex

import pytest

from tests.helpers import figures

FIGURES = figures("real-tables")


@pytest.mark.parametrize("case", FIGURES["rounds"], ids=lambda case: case["rule"])
def test_worked_rounds(casino, case):
    inputs = ["--cards", case["cards"], "--moves", ",".join(case["moves"]), *case["options"]]
    money = f"--bet {case['bet']} --bankroll {case['bankroll']}"
    run = casino(f"replay {case['table']} {shlex.join(inputs)} {money} --json")
    if case["expect"] == "refused":
        assert "takes $30, and you have $29" in run.refusal
    else:
        assert run.json | case["expect"] == run.json


@pytest.mark.parametrize("case", FIGURES["side_bets"])
def test_side_bet_edges(casino, case):
    for name, expected in case["returns"].items():
        table = "war/casino" if name == "tie" else "blackjack/strip"
        found = casino(f"edge {table} --side {name} --gone '{case['gone']}' --json").json
        assert found["expected_return"] == pytest.approx(expected, abs=1e-9)


REPLAY = "replay blackjack/strip --bet 10 --cards '9H 9D 5 T'"


@pytest.mark.parametrize(
    ("line", "says"),
    [
        (f"{REPLAY} --side 21+3=5", "21+3 reads the suit of card 3"),
        (f"{REPLAY} --side pairs=101", "from $1 to $100"),
        (f"{REPLAY} --side pairs=2.50", "whole dollars"),
        (f"{REPLAY} --side pairs", "Give the side bet its stake"),
        (f"{REPLAY} --side pairs=1 --side pairs=2", "given twice"),
        (f"{REPLAY} --side tie=5", "Tie bet is not offered at this table"),
        (f"{REPLAY} --side lucky=5", "There is no side bet 'lucky'"),
        (f"{REPLAY} --side pairs=5 --bankroll 14", "$10 with $5 in side bets takes $15"),
        (f"{REPLAY} --spots 4", "1 to 3 spots, not 4"),
        (f"{REPLAY} --spots 3 --others 3", "room for 0 to 2 other players"),
        ("replay blackjack/quick --bet 1 --cards 2345 --spots 2", "has one spot"),
        ("edge blackjack/custom --penetration 90", "25% to 85% deep"),
        ("edge blackjack/custom --penetration deep", "not a whole percentage"),
        ("edge blackjack/strip --no-peek", "are fixed"),
        ("edge blackjack/quick --side pairs", "which has no side bets"),
        ("edge blackjack/strip --gone AS", "Name one with --side"),
        ("edge blackjack/strip --side pairs --gone A", "reads suits"),
        ("edge blackjack/downtown --side pairs --gone 'AS AS'", "too many for 1 deck"),
    ],
)
def test_bad_input_names_its_cause(casino, line, says):
    assert says in casino(line).refusal


def test_only_the_suits_that_are_read_are_needed(casino):
    assert casino(f"{REPLAY} --side pairs=5 --json").json["cards_used"] == 4
    assert (
        casino("replay war/casino --bet 10 --cards 'K 2' --side tie=5 --json").json["net_cents"]
        == 500
    )


def test_other_players_play_first_and_by_the_chart(casino):
    out = casino("replay blackjack/strip --bet 10 --others 1 --cards '6 5 T 9 6 T 9'").out
    assert "Deal: other 6 5 9 (20); you 10 9 (19); dealer 6 ?" in out
