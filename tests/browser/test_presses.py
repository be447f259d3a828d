"""One press, one move; chips; and the sheets of a phone's table."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PHONE, SIDEWAYS
from tests.helpers import QUICK, STRIP

pytestmark = pytest.mark.long


class Clock:
    """The time that the scripts see, on every page of a tab."""

    def __init__(self, tab):
        self.tab, self.now = tab, 2_000_000_000

    def on(self, milliseconds):
        self.now += milliseconds / 1000
        self.tab.page.clock.set_fixed_time(self.now)


def turn(tab):
    tab.page.reload()
    return int(tab.page.get_attribute("#screen", "data-turn"))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("how", ["h", "tap", "Enter", " ", "click", "h then s"])
def test_keys_within_250_ms_are_one_press_and_so_are_taps_within_450(open_tab, how):
    tab = open_tab(has_touch=True)
    page, clock = tab.page, Clock(tab)
    tab.sit(QUICK, "2 3 9 7 4 2 3")
    tab.press("Deal")
    hit = centre(tab.button("Hit"))
    press = {
        "click": lambda: page.mouse.click(*hit),
        "tap": lambda: page.touchscreen.tap(*hit),
    }.get(how, lambda: page.keyboard.press(how.partition(" then")[0]))
    clock.on(0)
    tab.until_new_page(press)
    clock.on(240)
    page.keyboard.press("s") if "then" in how else press()
    if how in ("tap", "click"):
        clock.on(170)
        press()
    clock.on(50 if how in ("tap", "click") else 20)  # counted from the press that worked
    with page.expect_request("**/quick"):
        press()
    expect(page.locator("#sentence")).to_have_text("You have 11. Your move.")
    assert turn(tab) == 4


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_every_steady_tap_on_deal_does_something(open_tab, motion):
    tab = open_tab(viewport=PHONE, reduced_motion=motion)
    tab.page.goto("/war/even")
    clock, deal = Clock(tab), centre(tab.button("Deal"))
    tab.page.mouse.move(*deal)
    tab.page.evaluate("window.setTimeout = () => {}")  # so that no show ends by itself
    for count in range(1, 7):
        clock.on(460 if motion == "reduce" else 350)  # a tap that skips a show has played nothing
        tab.page.evaluate("document.querySelector('#screen').dataset.old = ''")
        tab.page.mouse.down(click_count=count), tab.page.mouse.up(click_count=count)
        tab.page.wait_for_selector("#screen:not([data-old])")
    assert turn(tab) == (6 if motion == "reduce" else 3)


def test_the_second_tap_does_not_land_on_whatever_the_next_page_puts_there(tab):
    page, clock = tab.page, Clock(tab)
    page.goto("/train/strategy")
    tab.press("Hit")
    for start in (lambda: tab.follow("Continue"), lambda: tab.follow("Mastery map")):
        clock.on(1000)
        start()
        address = page.url
        clock.on(150)
        page.get_by_role("link", name="Records").click()
        assert page.url == address


def test_a_held_key_plays_once(tab):
    tab.page.goto("/war/even")
    tab.button("Deal").focus()
    for key in ("Enter", "d"):
        tab.until_new_page(lambda key=key: tab.page.keyboard.down(key))
        for _ in range(5):
            tab.rest()
            tab.page.keyboard.down(key)
        tab.page.keyboard.up(key)
    assert turn(tab) == 2


def test_without_a_script_a_new_page_ignores_the_second_click_or_enter(open_tab):
    tab = open_tab(java_script_enabled=False)
    tab.sit(QUICK, "2 3 9 7 4 5")
    tab.press("Deal")
    hit, clock = centre(tab.button("Hit")), tab.context.new_cdp_session(tab.page)
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
    tab.page.reload()
    tab.page.mouse.click(*hit)
    tab.page.keyboard.press("Enter")
    clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
    tab.page.keyboard.press("Tab")
    tab.key("Enter")
    assert tab.text("#sentence") == "You have 9. Your move."


def test_chips_work_as_chips(either_tab):
    tab = either_tab
    tab.sit("war/even", "K 2")
    tab.press("Deal")
    for chip, bet in [
        *[("Add $25", "25"), ("Add $25", "50"), ("Add $1", "51"), ("Undo", "50"), ("Clear", "")],
        *[("Undo", "50"), ("Undo", "25"), ("Undo", "10"), ("Add $5", "5"), ("Add $25", "30")],
    ]:
        tab.rest()
        tab.button(chip).click()
        expect(tab.page.locator("#bet")).to_have_value(bet)
    assert tab.page.locator(".next-bet i:visible").count() == 2
    tab.press("Deal", "Deal")
    assert "$30" in tab.text(".amount")
    tab.page.fill("#bet", "40")
    tab.button("Add $5").click()
    expect(tab.page.locator("#bet")).to_have_value("45")


@pytest.mark.parametrize("viewport", [PHONE, SIDEWAYS, DESKTOP])
def test_deal_is_not_where_a_move_was_nor_beside_reset(open_tab, viewport):
    tab = open_tab(viewport=viewport)
    tab.sit(STRIP, "T 6 A 9")
    tab.press("Deal", "No insurance")
    stand = tab.button("Stand").bounding_box()
    tab.press("Stand")
    deal, reset = tab.button("Deal").bounding_box(), tab.button("Reset").bounding_box()
    assert reset["y"] + reset["height"] <= stand["y"] <= deal["y"] - stand["height"]


@pytest.mark.parametrize(("viewport", "script"), [(PHONE, True), (SIDEWAYS, True), (PHONE, False)])
def test_a_phone_opens_everything_from_the_table(open_tab, viewport, script):
    tab = open_tab(viewport=viewport, java_script_enabled=script)
    page = tab.page
    tab.sit("blackjack/custom", "T 6 7 T")
    tab.choose("counting", "Show")
    tab.press("Deal", "Stand")
    for selector in (".rooms a", ".rail a", "#count-shown", "#coach-line"):
        for each in page.locator(selector).all():
            expect(each).to_be_in_viewport(ratio=1)
    for sheet, words in [
        ("coach", "−$4.09"),
        ("counting", "True count"),
        ("about", "Change the rules"),
    ]:
        expect(page.locator(f"#{sheet}")).to_be_hidden()
        tab.open_sheet(sheet)
        expect(page.get_by_text(words)).to_be_in_viewport()
        tab.close_sheet()
    if script:
        tab.open_sheet("settings")
        tab.press("Relaxed")
        page.keyboard.press("Escape")
        expect(page.get_by_role("link", name="Settings")).to_be_focused()
