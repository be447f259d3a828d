"""Hands as people type them, and as the casino prints them."""

import pytest

from casino_web.engine.cards import PACK
from casino_web.engine.errors import BadField
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.calculator import read_question
from casino_web.odds.strategy.situations import situation_of
from casino_web.training.drills.examples import situations_at
from tests.helpers import DOWNTOWN, typed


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
        ("You have soft 18.", "9", "A 7 v 9"),
        ("Hard 8 V 5", "", "6 2 v 5"),
        ("20", "6", "10 10 v 6"),
        ("21", "6", "10 9 2 v 6"),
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
        (("16 v 10", "9"), "up", "another"),
        (("16", "A 5"), "up", "just one up card"),
        (("16", "x"), "up", "not a card"),
        (("16", "9", "9 9 9 9"), "removed", "5 9s"),
    ],
)
def test_an_error_names_its_cause_and_marks_its_field(visitor, texts, field, says):
    with pytest.raises(BadField, match=says):
        typed(TABLES[DOWNTOWN].rules, *texts)
    fields = dict(zip(("hand", "up", "removed"), texts, strict=False))
    page = visitor.get("/odds", table=DOWNTOWN, **fields)
    assert [each["id"] for each in page.soup.select("[aria-invalid]")] == [field]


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
