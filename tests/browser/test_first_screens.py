"""What a page is for is on its first screen, and the usual errands take a few taps."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.helpers import DOWNTOWN, SPANISH, STRIP

pytestmark = pytest.mark.long

LAPTOP = {"width": 1280, "height": 720}
#: Each address, and what must be seen there without scrolling.
FIRST = {
    "/": ".door, .quit button, #today .button",
    "/learn": "#today",
    "/practice": "#lesson-first .button, #coming button",
    "/war": ".tile",
    "/blackjack": ".tile",
    "/strategy": "[data-prints], .chart:first-child tr:nth-child(-n + 6)",
    f"/strategy?table={SPANISH}": "[data-prints], .chart:first-child tr:nth-child(-n + 6)",
    "/strategy/mine": ".score-bar, .chart:first-child tr:nth-child(2)",
    "/odds?hand=10+6&up=K": ".keypad, #answer p:first-of-type",
    "/plan": ".question .primary",
    "/plan?bet=15": "#answer",
    "/compare": ".question .primary",
    f"/compare?bankroll=400&hours=3&a=vegas-6-5&a_bet=15&b={STRIP}&b_bet=25": "#verdict, #advice",
    "/learn/rules": "[data-prints], .wallet ul",
    "/learn/rules?after=course": ".primary",
    "/train/strategy": ".scene, .moves",
    "/train/running-count": "[name=start]",
    "/train/checkout": ".primary",
    "/history/erase": "main button",
}


@pytest.fixture(params=["script", "no script"])
def phone(open_tab, request):
    return open_tab(viewport=PHONE, java_script_enabled=request.param == "script")


def assert_in_sight(tab, selector):
    parts = tab.page.locator(selector).all()
    assert parts, selector
    for each in parts:
        expect(each).to_be_in_viewport(ratio=0.99)


def tap_without_scrolling(tab, role, name):
    target = tab.page.get_by_role(role, name=name, exact=True).first
    expect(target).to_be_in_viewport(ratio=0.99)
    tab.until_new_page(target.click)


@pytest.mark.parametrize("window", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_each_page_has_its_purpose_on_the_first_screen(open_tab, window):
    tab = open_tab(viewport=window)
    for address, selector in FIRST.items():
        tab.page.goto(address)
        assert_in_sight(tab, selector)
    tab.sit("war/even", "2 K")
    tab.page.fill("#bet", "1000")
    tab.press("Deal")
    tab.follow("See the cashier")
    assert_in_sight(tab, ".primary")


def test_the_owner_plays_both_games_and_quits_without_scrolling(phone):
    for game, table, name, cards in [
        ("War", "Simple War", "war/simple", "K 2"),
        ("Blackjack", "Vegas Strip Blackjack", STRIP, "A K 9 7"),
    ]:
        phone.sit(name, cards)
        phone.page.goto(f"/{game.lower()}")
        for step in [("link", table), ("button", "Deal"), ("link", "Play")]:
            tap_without_scrolling(phone, *step)
    assert_in_sight(phone, ".door, .quit button")
    for name in ("Cash out", "Cash out", "Start again"):
        tap_without_scrolling(phone, "button", name)


def test_a_returning_player_is_dealt_a_hand_in_two_taps(phone):
    phone.sit(DOWNTOWN, "A K 9 7")
    phone.press("Deal")
    phone.page.goto("/")
    tap_without_scrolling(phone, "link", "Blackjack")
    turn = phone.page.get_attribute("#screen", "data-turn")
    tap_without_scrolling(phone, "button", "Deal")
    assert phone.text("h1") == "Downtown Single Deck"
    assert int(phone.page.get_attribute("#screen", "data-turn")) == int(turn) + 1


def test_the_traveller_chooses_a_table_and_has_its_card_in_six_taps(open_tab):
    tab = open_tab(viewport=PHONE)
    tab.page.goto("/")
    tab.follow("Tools")
    tab.follow("Compare")
    for label, text in {"Bankroll": "400", "Hours": "3"}.items():
        tab.rest()
        tab.page.get_by_label(label).click()
        tab.page.keyboard.type(text)
    tab.press("Work it out")
    assert tab.text("#verdict").startswith("For $400 and 3 hours, $25 at Vegas 3:2 costs")
    tab.until_new_page(tab.page.get_by_role("link", name="Take its wallet card").last.click)
    assert tab.text(".wallet h2").startswith("Vegas 3:2")


def test_a_hand_is_tapped_into_the_calculator(phone):
    phone.page.goto("/odds")
    phone.press("Add 8", "Add 8", "Dealer shows 6")
    assert_in_sight(phone, "#answer p:first-of-type")
    assert "Best move: Split" in phone.text("#answer")
    phone.page.reload()
    assert "Read as 8,8 v 6" in phone.text("#understood")


def test_every_quick_tap_counts_even_while_the_last_is_on_its_way(tab):
    held = []
    tab.page.goto("/odds?up=10")
    tab.page.route("**/odds?*", lambda route: held.append(route), times=1)
    for _ in range(3):
        tab.page.click("#add-4")
    expect(tab.page.locator("#understood")).to_contain_text("Read as 4,4,4 v 10")
    with tab.page.expect_response(lambda response: response.status == 200):
        held[0].continue_()
    expect(tab.page.locator("#hand")).to_have_value("4 4 4")


def test_a_table_is_shown_as_soon_as_it_is_tapped_but_keys_pass_through_the_list(tab):
    tab.page.goto("/train/strategy")
    chooser = tab.page.get_by_label("Table", exact=True)
    tab.until_new_page(lambda: chooser.select_option(DOWNTOWN))
    assert tab.page.url.endswith(f"table={DOWNTOWN}&focus=all")
    chooser.focus()
    tab.page.keyboard.press("s")  # for Spanish 21, and not for Stand
    for _ in ("to the hands", "to Show"):
        tab.page.keyboard.press("Tab")
    tab.key("Enter")
    assert (tab.text("#place"), SPANISH in tab.page.url) == ("Question 1 of 20", True)


def test_the_rules_are_changed_in_the_planner(phone):
    phone.page.goto("/plan")
    phone.page.get_by_label("Bankroll").fill("300")
    phone.unfold("Rules:")
    phone.page.get_by_label("Decks").select_option("8")
    phone.press("Change the rules")
    assert "With $300" in phone.text("#answer")
    assert "at Atlantic City" in phone.text("#answer")
