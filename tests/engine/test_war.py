"""The two classic War tables. In `play`, your card comes first, and the bet is $10."""

import pytest

from tests.helpers import play

either_table = pytest.mark.parametrize("table", ["war/simple", "war/even"])


@either_table
def test_the_higher_card_wins_the_bet(table):
    assert play(table, "K Q").bankroll == 101_000
    assert play(table, "Q K").bankroll == 99_000


@either_table
def test_an_ace_is_the_lowest_card(table):
    assert play(table, "A 2").net == -1000


def test_a_tie_goes_to_the_dealer_at_simple_war_whatever_the_suits():
    assert play("war/simple", "8S 8H").net == play("war/simple", "8H 8S").net == -1000


def test_a_tie_returns_the_bet_at_even_war():
    assert play("war/even", "8S 8H").net == 0
