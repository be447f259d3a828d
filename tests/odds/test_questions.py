"""Hands as people type them, and as the casino prints them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_web.engine.cards import PACK
from casino_web.engine.errors import BadField
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.calculator import read_question
from casino_web.odds.strategy.situations import situation_of
from casino_web.training.drills.examples import situations_at
from tests.helpers import DOWNTOWN, typed

_PIECES = [
    *("a", "A", "s", "S", "'s", "x", "v", " ", " ", ",", "-", "0", "1", "3", "10", "٣", "ſ", "♠"),
    *("five", "six", "twenty", "pair", "pairs of ", " and ", "one ", "soft ", " of hearts"),
]


@pytest.mark.parametrize(
    ("hand", "up", "means"),
    [
        ("ace 7", "nine", "A 7 v 9"),
        ("a 7", "a king", "A 7 v K"),
        ("king five", "an Ace", "K 5 v A"),
        ("10 and 6", "11", "10 6 v A"),
        ("a ten and a six", "A", "10 6 v A"),
        ("K and A", "the 6", "K A v 6"),
        ("♠K ♥️5", "♦10", "K 5 v 10"),
        ("pair of 8s", "six", "8 8 v 6"),
        ("a pair of sixes", "6", "6 6 v 6"),
        ("two aces", "6", "A A v 6"),
        ("two three", "6", "2 3 v 6"),
        ("8s 8h", "6 ?", "8 8 v 6"),
        ("88", "6", "8 8 v 6"),
        ("eights against an ace", "", "8 8 v A"),
        ("8,8 vs. 6", "6", "8 8 v 6"),
        ("you 10 2 (12); dealer 10 ?", "", "10 2 v 10"),
        ("16", "T", "10 6 v 10"),
        ("16v10", "", "10 6 v 10"),
        *(
            (f"{three} v 10", "", "10 4 2 v 10")
            for three in ("3 card 16", "a three-card hard 16", "16 with 3 cards", "16 (3 cards)")
        ),
        ("16 against a face card", "", "10 6 v K"),
        ("a picture card and a 6", "ten-value card", "K 6 v K"),
        ("two face cards", "6", "K K v 6"),
        ("You have soft 18.", "9", "A 7 v 9"),
        ("Hard 8 V 5", "", "6 2 v 5"),
        ("20", "6", "10 10 v 6"),
        ("21", "6", "10 9 2 v 6"),
        *((fives, "6", "5 5 5 v 6") for fives in ("three fives", "3 5s", "3 5’s", "3x5s")),
        *((pair, "6", "8 8 v 6") for pair in ("two 8s", "2 8s", "pair of eights", "8s", "TWO 8S")),
        ("4 aces", "6", "A A A A v 6"),
        ("two aces and a five", "6", "A A 5 v 6"),
        ("one ace, 2 3s", "6", "A 3 3 v 6"),
        ("two pairs of 2s", "6", "2 2 2 2 v 6"),
        ("10 6s", "6", "10 6 v 6"),
        ("3, 5s", "6", "3 5 v 6"),
        ("Ks 5s", "8s", "K 5 v 8"),
        ("a 10 and a 6", "6", "10 6 v 6"),
        ("a ten, a six", "6", "10 6 v 6"),
        ("a seven", "6", "A 7 v 6"),
        *((soft, "9", "A 7 v 9") for soft in ("soft eighteen", "Soft-18", "S18", "18 soft")),
        ("sixteen against the dealer's 10", "", "10 6 v 10"),
        ("eleven v seven", "", "9 2 v 7"),
        ("8s v A", "", "8 8 v A"),
        *((close, "", "A 7 v A") for close in ("A7vA", "a7vsa", "Ah7dvAs")),
        ("KQv6", "", "K Q v 6"),
    ],
)
def test_a_hand_is_read_as_it_is_meant(hand, up, means):
    decision = typed(STRIP_RULES, hand, up)
    assert f"{' '.join(card.rank for card in decision.hand)} v {decision.up.rank}" == means


@pytest.mark.parametrize("write", [str, lambda card: card.short, lambda card: card.marked])
def test_every_way_in_which_the_casino_prints_a_card_reads_back(write):
    assert parse_cards(", ".join(map(write, PACK))) == list(PACK)


def test_every_situation_that_the_coach_names_can_be_asked_about():
    only_a_pair_makes = ("hard 4 ", "hard 20 ", "soft 12 ")
    for situation in situations_at(analysis_of(STRIP_RULES).chart):
        if situation.up == 6 and not str(situation).startswith(only_a_pair_makes):
            assert situation_of(typed(STRIP_RULES, str(situation))) == situation


@pytest.mark.parametrize(
    ("removed", "says"),
    [
        ("three fives", "3 fives"),
        ("4 aces, 3 5s and a king", "4 aces, 3 fives and 1 king"),
        ("10 6s", "10 sixes"),
        ("twenty-four tens", "24 tens"),
        ("5 5s 2 6s", "5 fives and 2 sixes"),
        ("a five", "1 five"),
    ],
)
def test_the_page_says_which_cards_it_understood_in_words_that_read_back(visitor, removed, says):
    page = visitor.get("/odds", hand="two 8s v K", removed=removed)
    assert page.text_of("#understood") == f"Read as 8,8 v K. Gone: {says}."
    assert visitor.get("/odds", hand="two 8s v K", removed=says).text == page.text


def test_cards_in_the_order_dealt_keep_their_spades():
    assert [card.short for card in parse_cards("3H, 3 5s")[2:]] == ["5S"]
    assert [card.rank for card in parse_cards("3 5s two 8s")] == ["3", "5", "8", "8"]


@given(st.lists(st.sampled_from(_PIECES), max_size=8).map("".join), st.booleans())
def test_any_text_is_a_hand_or_is_refused(text, is_gone):
    with suppress(BadField):
        assert len(typed(STRIP_RULES, *(("T 6", "T", text) if is_gone else (text, "T"))).hand) > 1


def test_a_total_says_which_cards_were_assumed(visitor):
    assert read_question(STRIP_RULES, "T 6", "T").assumed == ""
    assert "assumed to be A,7" in visitor.get("/odds", hand="soft 18 v 9").text


@pytest.mark.parametrize(
    ("texts", "field", "says"),
    [
        (("soft 9", "6"), "hand", "No hand is a soft 9"),
        (("hard 25", "6"), "hand", "bust, with 25"),
        (("T banana", "6"), "hand", "'banana' is not a card"),
        (("KH 5", "KH"), "hand", "2 of the King of Hearts are too many for 1 deck"),
        (("16", ""), "up", "is missing"),
        (("16", "A 5"), "up", "just one up card"),
        (("16", "x"), "up", "not a card"),
        (("16", "9", "9 9 9 9"), "removed", "5 9s"),
        (("3 8s", "6"), "hand", "read as 8,8,8, is bust"),
        pytest.param(("A2" * 750, "6"), "hand", "^That is 1,500 cards, and any hand", id="long"),
        (("3 5S", "6"), "hand", "could be a count, or the 3 and then a spade"),
        (("A 2 4s", "6"), "hand", "could be a count"),
        (("3x5", "6"), "hand", "could be 3 5s or 5 3s"),
        (("16", "9", "2 3 4 5s"), "removed", "could be a count"),
        (("16", "9", "fives"), "removed", "how many"),
        (("16", "9", "999999999 fives"), "removed", "largest shoe"),
    ],
)
def test_an_error_names_its_cause_and_marks_its_field(visitor, texts, field, says):
    with pytest.raises(BadField, match=says):
        typed(TABLES[DOWNTOWN].rules, *texts)
    fields = dict(zip(("hand", "up", "removed"), texts, strict=False))
    page = visitor.get("/odds", table=DOWNTOWN, **fields)
    assert [each["id"] for each in page.soup.select("[aria-invalid]")] == [field]


def test_two_up_cards_that_differ_are_refused_where_neither_can_be_left_from_before():
    with pytest.raises(BadField, match="another"):
        typed(STRIP_RULES, "16 v 10", "9")


@pytest.mark.parametrize(
    ("hand", "up"), [("8 8", "8"), ("2 3 4 5 2", "2"), ("7 7S", "7"), ("16", "T")]
)
def test_one_deck_never_shows_the_same_card_twice(hand, up):
    decision = typed(TABLES[DOWNTOWN].rules, hand, up)
    assert len({*decision.hand, decision.up}) == len(decision.hand) + 1


def test_a_friends_rules_are_not_called_your_rules(visitor):
    question = {"table": "blackjack/custom", "hand": "16 v 10"}
    assert "Your Rules" not in visitor.get("/odds", decks="2", **question).text
    assert "Your Rules, with 309" in visitor.get("/odds", **question).text
