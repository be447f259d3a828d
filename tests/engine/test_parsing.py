import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_web.engine import Refused
from casino_web.engine.money import dollars
from casino_web.engine.parsing.numbers import parse_amount, parse_bet, parse_integer
from tests.helpers import figures

BETS = figures("bets")
ACCEPTED = [(case["typed"], case["dollars"]) for case in BETS["accepted"]] + [
    ("$ 25", 25),
    ("25 $", 25),
    ("+25", 25),
    ("25.", 25),
    ("25.0", 25),
    ("25,0", 25),
    ("25 dollars", 25),
    ("US$25", 25),
    ("＄２５．００", 25),
    ("२५", 25),
    ("\u200f۲۵\t", 25),
    ("1\u202f000,00", 1000),
    ("1\xa0000", 1000),
    ("1'000", 1000),
    ("١٬٠٠٠٫٠٠", 1000),
    ("1,000.0", 1000),
]
REFUSED = [(case["typed"], case["says"]) for case in BETS["refused"]] + [
    ("   ", "No bet"),
    ("−5", "minimum"),
    ("-$5", "minimum"),
    ("$-5", "minimum"),
    ("0.00", "minimum"),
    (".5", "whole dollars"),
    ("1,000.50", "whole dollars"),
    ("1.0001", "whole dollars"),
    ("2.500", "ambiguous"),
    ("$10.000", "ambiguous"),
    ("1.000.000", "more than"),
    *((text, "not an amount") for text in ["sNaN", "inf", "0x10", "1_000", "½", "⑤", "$", "."]),
    *((text, "not an amount") for text in ["1 0", "10,00,0", "1,000,00", "--5", "€5", "5\x00"]),
]


@pytest.mark.parametrize(("typed", "amount"), ACCEPTED)
def test_a_bet_is_read_as_it_was_meant(typed, amount):
    assert parse_bet(typed, 100_000) == amount * 100


@pytest.mark.parametrize(("typed", "says"), REFUSED, ids=lambda text: ascii(text[:12]))
def test_a_refused_bet_names_the_cause(typed, says):
    with pytest.raises(Refused) as refusal:
        parse_bet(typed, 100_000)
    assert says in str(refusal.value)


def test_no_bankroll_may_bet_over_ten_thousand():
    assert parse_bet("10,000", 5_000_000) == 1_000_000
    with pytest.raises(Refused, match=r"maximum bet is \$10,000"):
        parse_bet("10001", 5_000_000)


@given(st.text() | st.text("0123456789.,' $-+"))
def test_any_text_is_a_legal_bet_or_is_refused(text):
    try:
        bet = parse_bet(text, 100_000)
    except Refused:
        return
    assert bet in range(100, 100_001, 100)


@pytest.mark.parametrize(("typed", "count"), [("+3", 3), ("3", 3), (" -2 ", -2), ("−2", -2)])
def test_a_count_is_read_as_typed(typed, count):
    assert parse_integer(typed) == count


@pytest.mark.parametrize("typed", ["", "2.5", "two", "+-1", "1 2", "3²"])
def test_anything_else_is_not_a_count(typed):
    with pytest.raises(Refused, match="not a whole number"):
        parse_integer(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "it is empty"),
        ("lots", "no digits"),
        ("2.5", "decimals"),
        ("1-8", "a range"),
        ("70/h", "'/h' after it"),
        ("about 70", "'about' before it"),
        ("1.500", "could be 1.5 or 1500"),
        ("1,00,0", "not grouped in threes"),
    ],
)
def test_a_refused_number_names_its_cause_and_the_callers_example(typed, cause):
    with pytest.raises(Refused, match=rf"{cause}\. Type one such as 70\."):
        parse_integer(typed, such_as="70")


@pytest.mark.parametrize("bankroll", [100, 1_250, 100_000])
def test_the_example_of_a_bet_is_one_that_the_player_can_make(bankroll):
    with pytest.raises(Refused) as refusal:
        parse_bet("lots", bankroll)
    assert parse_bet(re.search(r"such as (.+)\.$", str(refusal.value))[1], bankroll) <= bankroll


@pytest.mark.parametrize("typed", ["0", "00", "0.00", "$0", "0,00 $", "０", "0 dollars"])
def test_an_amount_of_nothing_may_be_written_in_any_way(typed):
    assert parse_amount(typed) == 0


def test_cents_are_shown_only_where_there_are_some():
    assert [dollars(cents) for cents in (100_000, 750, -5)] == ["$1,000", "$7.50", "−$0.05"]
    assert dollars(500, signed=True, padded=True) == "+$5.00"
    assert [dollars(cents, small=True) for cents in (33, 169)] == ["33¢", "$1.69"]
