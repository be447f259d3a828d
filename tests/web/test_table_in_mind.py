"""One control chooses the table of every tool and drill, and the choice is remembered."""

import pytest

from casino_web.engine.tables import CUSTOM, STRIP_RULES
from tests.helpers import DOWNTOWN, EUROPEAN, STRIP, only_long
from tests.visitor import Visitor

PAGES = [
    *("/strategy", "/strategy/mine", "/strategy/score", "/odds", "/plan", "/learn/rules"),
    *("/train/strategy", "/train/mastery", "/train/rule"),
    *only_long(
        "/plan/counting", "/train/count-plays", "/train/count-plays/chart", "/train/checkout"
    ),
]


def table_on(page):
    return page.text_of("[aria-label=Table] [selected]")


def choose(visitor, **changes):
    visitor.get("/odds")
    return visitor.choose(**changes)


@pytest.mark.parametrize("path", PAGES)
def test_every_tool_and_drill_has_the_control_and_opens_on_the_table_chosen(visitor, path):
    choose(visitor, table=DOWNTOWN)
    assert visitor.client.get(path).location == f"{path}?table={DOWNTOWN}"
    page = visitor.get(path)
    assert (table_on(page), len(page.soup.select(".table-control"))) == ("Downtown Single Deck", 1)


def test_the_choice_follows_its_player_and_no_other(app, visitor):
    visitor.add_player("Ann")
    choose(visitor, table="british")
    (phone := Visitor(app)).take_up(visitor.private_address())
    assert table_on(phone.get("/odds")) == "British"
    visitor.add_player("Bob")
    assert table_on(visitor.get("/odds")) == "Vegas Strip Blackjack"


def test_an_address_means_the_same_to_anyone_and_changes_no_choice(visitor):
    choose(visitor, table="british")
    assert table_on(visitor.get("/odds", hand="8 8", up="A")) == "Vegas Strip Blackjack"
    assert table_on(visitor.get("/odds", table=EUROPEAN)) == "European Blackjack"
    assert table_on(visitor.get("/odds")) == "British"


def test_rules_are_changed_in_the_control_and_leave_the_players_own_table_alone(app, visitor):
    visitor.deal(STRIP, "T 9 T 8")
    page = choose(visitor, decks="2", surrender="False", hand="T 6", up="T")
    assert "2-deck 3:2, with 101 cards unseen" in page.text
    assert "Surrender" not in page.text_of("#answer .values")
    address = visitor.client.get("/odds").location
    assert "Rules: 3:2, 2 decks" in Visitor(app).get(address).text
    assert (visitor.account().custom_rules, visitor.account().open_table) == (STRIP_RULES, STRIP)
    assert "Rules: 6:5, 2 decks" in choose(visitor, blackjack_pays="6:5").text


def test_a_table_chosen_anew_has_its_own_rules(visitor):
    choose(visitor, decks="2")
    assert "Rules: 6:5, 8 decks" in choose(visitor, table="vegas-6-5").text


def test_rules_that_match_a_preset_take_its_name(visitor):
    assert table_on(choose(visitor, hits_soft_17="True", surrender="False")) == "Vegas 3:2"


def test_your_rules_are_offered_once_they_are_set_and_follow_the_placard(visitor):
    assert "Your Rules" not in visitor.get("/odds").text
    for decks in ("2", "4"):
        visitor.get(f"/{CUSTOM}/rules")
        visitor.press("Use these rules", decks=decks, penetration="55")
        page = choose(visitor, table=CUSTOM) if decks == "2" else visitor.get("/odds")
        assert (table_on(page), f"3:2, {decks} decks" in page.text) == ("Your Rules", True)
        assert table_on(visitor.choose()) == "Your Rules"


def test_a_drill_keeps_changed_rules_from_one_question_to_the_next(visitor):
    visitor.get("/train/strategy")
    visitor.choose(decks="1", surrender="False", spot="hard 16 v 10")
    assert "Right" in visitor.press("Hit").text_of("#feedback")
    assert "at 1-deck 3:2?" in visitor.get(visitor.page.links("#next")[0]).text
    assert "1 deck," in visitor.page.text


def test_a_page_that_does_not_offer_the_table_opens_on_strip(visitor):
    visitor.get("/plan")
    page = visitor.choose(table="war/even")
    assert page.soup.find("a", string="Tools")["href"] == f"/strategy?table={STRIP}"
    assert (table_on(visitor.get("/strategy")), table_on(visitor.get("/plan"))) == (
        "Vegas Strip Blackjack",
        "Even War",
    )


def test_a_rule_that_is_no_choice_is_named_and_nothing_is_remembered(visitor):
    page = choose(visitor, decks="9")
    assert (page.status, "“Decks” needs" in page.text) == (400, True)
    assert table_on(visitor.get("/odds")) == "Vegas Strip Blackjack"
