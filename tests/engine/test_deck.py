import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_web.engine import Deck, Refused
from casino_web.engine.cards import PACK, in_order
from casino_web.engine.shuffle.fair import _below, fair_shuffle


def test_a_new_deck_is_all_52_cards_shuffled():
    deck = Deck()
    assert (len(deck), deck.discards) == (52, ())
    assert in_order(deck) == list(PACK)
    assert list(deck) != list(Deck())


def test_a_shoe_is_several_packs():
    assert Counter(Deck(6)) == dict.fromkeys(PACK, 6)


@pytest.mark.parametrize("packs", [0, 9, 1.5])
def test_a_shoe_holds_one_to_eight_packs(packs):
    with pytest.raises(Refused, match="1 to 8 packs"):
        Deck(packs)


def test_shuffling_leaves_the_discards_alone():
    deck = Deck()
    card = deck.draw_next_card()
    deck.discard(card)
    deck.shuffle()
    assert (len(deck), deck.discards) == (51, (card,))


def test_an_empty_deck_recycles_the_discards_but_not_the_table():
    deck = Deck()
    drawn = [deck.draw_next_card() for _ in range(52)]
    for card in drawn[:40]:
        deck.discard(card)
    assert in_order(deck.draw_next_card() for _ in range(40)) == in_order(drawn[:40])
    with pytest.raises(Refused, match="no cards left"):
        deck.draw_next_card()


@given(st.integers(1, 8), st.integers(0, 500), st.integers())
def test_serializing_round_trips(packs, draws, seed):
    deck = Deck(packs, shuffler=random.Random(seed).shuffle)
    for _ in range(draws):
        deck.discard(deck.draw_next_card())
    copy = Deck.from_bytes(deck.to_bytes())
    assert (list(copy), copy.discards) == (list(deck), deck.discards)


@pytest.mark.parametrize("data", [b"", b"\x01\x02", b"\x60\xff", b"\xff\xff"])
def test_other_bytes_are_not_a_deck(data):
    with pytest.raises(Refused, match="not a serialized deck"):
        Deck.from_bytes(data)


def chi_squared(counts, cells):
    expected = counts.total() / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def shuffled(cards, number):
    cards = list(cards)
    fair_shuffle(cards, number.to_bytes(32, "big"), "phrase")
    return cards


def test_every_order_of_four_cards_is_equally_likely():
    orders = Counter(tuple(shuffled(PACK[:4], number)) for number in range(24_000))
    assert chi_squared(orders, 24) < 49.7  # the 0.1% point for 23 degrees of freedom


def test_every_card_is_equally_likely_in_every_place():
    places = Counter(pair for n in range(2_000) for pair in enumerate(shuffled(PACK, n)))
    # Scaled by 51/52 this has 51² degrees of freedom; 2,830 is the 0.1% point.
    assert chi_squared(places, 52 * 52) * 51 / 52 < 2_830


def test_words_that_would_bias_the_shuffle_are_passed_over():
    assert _below(3, iter([2**32 - 1, 5])) == 2
