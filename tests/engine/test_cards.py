import subprocess
import sys

import pytest

from casino_web.engine import Card, Refused
from casino_web.engine.blackjack.score import score_of
from casino_web.engine.cards import PACK
from casino_web.engine.parsing.hands import parse_cards


def test_a_card_has_a_value_a_suit_and_a_colour():
    card = Card(12, "Hearts")
    assert (card.value, card.suit, card.color) == (12, "Hearts", "red")
    assert [Card(1, suit).color for suit in ("Diamonds", "Spades", "Clubs")] == [
        "red",
        "black",
        "black",
    ]


def test_a_card_prints_as_it_is_spoken():
    assert [str(Card(13, "Hearts")), str(Card(7, "Clubs"))] == ["King of Hearts", "7 of Clubs"]


@pytest.mark.parametrize("value", [0, 14, -1, 1.0, True, "7", None])
def test_any_other_value_is_an_error(value):
    with pytest.raises(ValueError, match="value"):
        Card(value, "Hearts")


@pytest.mark.parametrize("suit", ["hearts", "Stars", "", None, 1])
def test_any_other_suit_is_an_error(suit):
    with pytest.raises(ValueError, match="suit"):
        Card(1, suit)


@pytest.mark.parametrize("text", ["10 6", "t,6", "T6", "106", " 10h, 6D ", "10-6", "１０♠+６♥️"])
def test_cards_are_read_as_people_type_them(text):
    assert [card.value for card in parse_cards(text)] == [10, 6]


def test_every_card_reads_back_from_its_short_form():
    assert parse_cards(" ".join(card.short for card in PACK)) == list(PACK)


@pytest.mark.parametrize("text", ["1", "11", "0", "X", "KX", "H", "A.5"])
def test_an_unknown_card_is_named(text):
    with pytest.raises(Refused, match=f"'{text}' is not a card"):
        parse_cards(f"K {text}")


@pytest.mark.parametrize(
    ("points", "reads"),
    [([1, 1, 9], "21"), ([1, 1, 10], "12"), ([1, 5], "soft 16"), ([1, 5, 8], "14")],
)
def test_one_ace_counts_eleven_while_that_does_not_bust(points, reads):
    assert str(score_of(points)) == reads


def test_the_engine_loads_nothing_outside_the_standard_library():
    script = """
import pkgutil, sys
before = set(sys.modules)
import casino_web.engine as engine
for module in pkgutil.iter_modules(engine.__path__):
    __import__(f"casino_web.engine.{module.name}")
print({name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert loaded.strip() == "{'casino_web'}"
