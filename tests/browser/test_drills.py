"""Every drill is completed in a real browser, with and without JavaScript."""

import pytest

from tests.web.test_training import hi_lo

pytestmark = pytest.mark.long


def answer(tab, count):
    tab.page.fill("#answer", str(count))
    tab.key("Enter")
    return tab.text("#feedback h2")


@pytest.mark.parametrize(
    ("drill", "move"),
    [("strategy?spot=8,8 v 6", "Split"), ("count-plays?spot=insurance", "Insurance")],
)
def test_move_drills(either_tab, drill, move):
    either_tab.page.goto(f"/train/{drill}")
    either_tab.press(move)
    assert "of 1" in either_tab.text("#tally")
    either_tab.follow("Continue")
    assert either_tab.page.locator("[name=answer]").count() >= 2


@pytest.mark.parametrize("drill", ["running-count?length=10", "countdown?group=2"])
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


def test_the_short_rules_print_as_one_card_of_wallet_size(tab):
    tab.page.goto("/learn/rules")
    tab.page.emulate_media(media="print")
    box = tab.page.locator(".wallet").bounding_box()
    assert [round(box[side] / 96 * 25.4) for side in ("width", "height")] == [54, 86]
    assert tab.text("main") == tab.text(".wallet")
