"""Every drill is completed in a real browser, and each kind with and without JavaScript."""

import pytest
from playwright.sync_api import expect

from casino_web.training.checkout import Checkout
from tests.browser.chromium import PHONE
from tests.helpers import DOWNTOWN, EUROPEAN, STRIP, stack
from tests.web.test_training import hi_lo

pytestmark = pytest.mark.long


def answer(tab, count):
    tab.page.fill("#answer", str(count))
    tab.key("Enter")
    return tab.text("#feedback h2")


@pytest.mark.parametrize(
    ("either_tab", "drill", "move"),
    [
        ("script", "strategy?spot=8,8 v 6", "Split"),
        ("no script", "count-plays?spot=insurance", "Insurance"),
    ],
    indirect=["either_tab"],
)
def test_move_drills(either_tab, drill, move):
    either_tab.page.goto(f"/train/{drill}")
    either_tab.press(move)
    assert "of 1" in either_tab.text("#tally")
    either_tab.follow("Continue")
    assert either_tab.page.locator("[name=answer]").count() >= 2


@pytest.mark.parametrize(
    ("either_tab", "drill"),
    [("script", "countdown?group=2"), ("no script", "running-count?length=10")],
    indirect=["either_tab"],
)
def test_counting_at_ones_own_pace(either_tab, drill):
    page, seen = either_tab.page, []
    page.goto(f"/train/{drill}")
    either_tab.press("Start")
    while page.locator("#next-card").count():
        seen += page.eval_on_selector_all(".card", "cards => cards.map((card) => card.ariaLabel)")
        either_tab.until_new_page(lambda: page.press("#next-card", "Enter"))
    assert "Right" in answer(either_tab, hi_lo(seen))


def test_paced_cards_come_by_themselves(tab):
    tab.page.goto("/train/running-count?length=10&group=2&pace=500")
    tab.press("Start")
    tab.page.wait_for_selector("#answer")
    assert "Wrong" in answer(tab, 99)


def test_true_count(either_tab):
    either_tab.page.goto("/train/true-count")
    assert "Wrong" in answer(either_tab, 99)
    assert "rounded down" in either_tab.text("#feedback")


def test_a_lesson_is_acted_out_and_leaves_the_bankroll_alone(open_tab):
    tab = open_tab(reduced_motion="no-preference")
    tab.page.goto("/learn/doubling")
    tab.press("Double")
    assert tab.page.locator("[data-showing]").count() == 1
    tab.until_still()
    assert (tab.text("#bankroll"), tab.text(".result")) == ("$1,000", "Win +$20")
    tab.key("c")
    tab.until_still()
    assert "Double it against 2 to 9" in tab.text("#sentence")


def test_a_tap_on_the_felt_is_a_hit_where_the_lesson_says_so(either_tab):
    page = either_tab.page
    page.goto("/learn/at-a-real-table?step=3")
    box = page.locator(".play .felt").bounding_box()
    either_tab.until_new_page(lambda: page.mouse.click(box["x"] + 60, box["y"] + box["height"] / 2))
    expect(page.get_by_label("Your hand").get_by_role("img")).to_have_count(3)


def test_the_course_ends_on_a_phones_first_screen(open_tab):
    tab = open_tab(viewport=PHONE)
    tab.page.goto("/learn/at-a-real-table?step=9")
    tab.press("Continue")
    expect(tab.page.locator("#ending")).to_be_in_viewport(ratio=1)
    expect(tab.button("Take a seat at Vegas Strip Blackjack")).to_be_in_viewport(ratio=1)


# How much of each card the next one leaves bare, as a share of its height.
BARE = """() => [...document.querySelectorAll(".hand")].flatMap((hand) => {
  const boxes = [...hand.querySelectorAll(".card")].map((card) => card.getBoundingClientRect());
  return boxes.slice(1).flatMap((next, at) =>
    next.top === boxes[at].top ? [(next.left - boxes[at].left) / next.height] : []);
})"""
#: A rank reaches this far across a card that is drawn 140 high.
RANK_WIDTH = 27 / 140


def test_a_long_hand_shows_every_rank_in_a_checkout(open_tab, monkeypatch):
    def start_stacked(checkout, start=Checkout._start_a_shoe):
        start(checkout)
        stack(checkout.account, STRIP, "2 3 T 9 T 9 T 9 T 9 T 7 2 2 3 4 T")

    monkeypatch.setattr(Checkout, "_start_a_shoe", start_stacked)
    tab = open_tab(viewport=PHONE)
    tab.page.goto("/train/checkout")
    tab.press("Start a new shoe", "$10")
    assert tab.page.get_by_label("Player 1's hand").get_by_role("img").count() >= 6
    assert min(tab.page.evaluate(BARE)) >= RANK_WIDTH


@pytest.mark.parametrize("table", [STRIP, DOWNTOWN, EUROPEAN])
def test_the_short_rules_print_as_one_card_of_wallet_size(tab, table):
    tab.page.goto(f"/learn/rules?table={table}")
    tab.page.emulate_media(media="print")
    box = tab.page.locator(".wallet").bounding_box()
    assert [round(box[side] / 96 * 25.4) for side in ("width", "height")] == [54, 86]
    assert tab.text("main") == tab.text(".wallet")


def test_every_quick_tap_turns_a_card_even_while_the_last_is_on_its_way(tab):
    held = []
    tab.page.goto("/train/countdown?start=1")
    tab.page.route("**/countdown?*", lambda route: held.append(route), times=1)
    for _ in range(5):
        tab.page.click("#next-card")
    held[0].continue_()
    expect(tab.page.locator("main")).to_contain_text("6 of ")
