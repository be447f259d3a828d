"""A day's ten and a card of one's own, on a phone."""

import pytest

from casino_web.training.daily import ten_for
from tests.browser.chromium import PHONE
from tests.browser.tour_yourself import DAY, upload

pytestmark = pytest.mark.long


def test_the_ten_are_dealt_on_the_felt_by_keys_alone_and_their_line_is_copied(open_tab):
    permissions = ["clipboard-read", "clipboard-write"]
    tab = open_tab(viewport=PHONE, reduced_motion="no-preference", permissions=permissions)
    tab.page.goto(f"/daily?date={DAY}")
    for number, question in enumerate(ten_for(DAY), 1):
        if number == 3:  # two deals are enough to watch
            tab.page.emulate_media(reduced_motion="reduce")
        tab.until_still()
        assert tab.page.get_by_role("img", name=str(question.up)).is_visible()
        tab.key("h")
        assert tab.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        tab.key("c")
    tab.rest()
    tab.button("Copy my score").click()
    tab.button("Copied").wait_for()
    line = tab.page.evaluate("navigator.clipboard.readText()")
    assert line.startswith(f"Antonella's ten, {DAY}: {line.count('🟩')}/10 ")
    assert line.count("🟩") + line.count("⬜") == 10


def test_copy_works_without_the_clipboard_api_which_plain_http_lacks(open_tab):
    tab = open_tab(permissions=["clipboard-read"])
    tab.page.add_init_script(
        "window.kept = navigator.clipboard; delete Navigator.prototype.clipboard"
    )
    tab.page.goto("/saved-game")
    tab.button("Copy the address").click()
    tab.button("Copied").wait_for()
    assert tab.page.evaluate("kept.readText()") == tab.text("#address")


def test_quick_taps_all_count_and_outlast_a_reload_and_back(open_tab):
    tab = open_tab(viewport=PHONE, has_touch=True)
    tab.page.goto("/strategy/mine")
    for hand in ("hard 12 v 2", "hard 11 v 6", "hard 11 v 6"):
        tab.page.tap(f'[data-hand="{hand}"]')
    before = tab.page.locator(".changed").all_inner_texts(), tab.text("#changed")
    assert before == (["S", "S"], "2")
    tab.page.reload()
    tab.page.tap('[data-hand="8,8 v A"]')
    tab.press("Score my card")
    assert "in 3 cells" in tab.text("#answer")
    tab.page.go_back()
    assert tab.page.locator(".changed").all_inner_texts() == ["S", "S", "H"]


def test_without_a_script_a_tap_comes_back_to_its_cell_and_a_file_is_scored(open_tab):
    tab = open_tab(viewport=PHONE, java_script_enabled=False)
    tab.page.goto("/strategy/mine")
    tab.press("P on 8,8 v A")
    assert 50 < tab.button("H on 8,8 v A, changed").bounding_box()["y"] < PHONE["height"] - 100
    upload(tab, "My card\n;2;3\n13-16;h;h")
    assert "in 8 cells" in tab.text("#answer")
