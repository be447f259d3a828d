"""A day's ten and a card of one's own, on a phone."""

from urllib.parse import urlsplit

import pytest

from casino_web.odds.values import odds_of
from casino_web.training.daily import ten_for
from tests.browser.chromium import ON_THE_WIFI, PHONE, serving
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


@pytest.fixture
def phone(open_tab, app):
    """It reaches the casino by plain HTTP and a name, and has no permission for the clipboard."""
    app.config["TRUSTED_HOSTS"] = [ON_THE_WIFI]
    with serving(app) as address:
        yield open_tab(address.replace("127.0.0.1", ON_THE_WIFI), viewport=PHONE, has_touch=True)


def copied_by(tab, name):
    """Tap a Copy button, and paste into another tab."""
    assert tab.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    tab.rest()
    tab.button(name).tap()
    tab.button("Copied").wait_for()
    notes = tab.context.new_page()
    notes.set_content("<textarea></textarea>")
    notes.press("textarea", "ControlOrMeta+v")
    return notes.input_value("textarea")


def test_the_private_address_is_copied_over_plain_http_and_opens_the_game(phone, open_tab):
    phone.page.goto("/saved-game")
    old = phone.text("#address")
    assert copied_by(phone, "Copy the address") == old
    phone.press("New address")
    new = copied_by(phone, "Copy the address")
    assert new == phone.text("#address") != old
    assert urlsplit(new).hostname == ON_THE_WIFI
    assert open_tab().page.goto(new).ok


def test_the_days_score_is_copied_over_plain_http(phone):
    phone.page.goto(f"/daily?date={DAY}")
    for number, question in enumerate(ten_for(DAY)):
        best, *_, worst = odds_of(question.decision).ranked
        phone.press((worst if number == 2 else best).label, "Next")
    line = f"Antonella's ten, {DAY}: 9/10 🟩🟩⬜{'🟩' * 7}"
    assert copied_by(phone, "Copy my score") == line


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
