"""A phone is as likely to have WebKit as Chromium."""

import re

import pytest

from casino_web.engine.play.layout import Layout
from tests.browser.chromium import serving
from tests.browser.other_engines import ENGINES, NEEDS, Window
from tests.helpers import QUICK, ROOT, STRIP, need, stack, wait_for_edges
from tests.matches import match_dealing, war_dealing
from tests.visitor import COOKIE, rig


@pytest.fixture(scope="module", params=[pytest.param(e, marks=pytest.mark.long) for e in ENGINES])
def driver(request):
    need(*NEEDS[request.param])
    wait_for_edges()
    with ENGINES[request.param]() as driver:
        yield driver


@pytest.fixture
def window(driver, app):
    driver.set_window_size(500, 800)
    with serving(app) as address:
        yield Window(driver, address, app)
        driver.delete_all_cookies()


def test_a_split_round_and_then_reset(window):
    window.sit(STRIP, "8H 8S 6D TC 3H TD 9S KC")
    for button in ("#deal", "#move-split"):
        window.press(button)
    window.picture("split")
    for button in ("#move-double", "#move-stand"):
        window.press(button)
    window.picture("split-result")
    assert (window.text("#bankroll"), window.text("#scoreboard b")) == ("$1,030", "1")
    assert window.find(".hands .card").size["height"] > 50

    window.press("#reset")
    assert (window.text("#bankroll"), window.text("#scoreboard b")) == ("$1,030", "0")


def test_a_flip_of_full_war_and_a_round_of_a_match(window):
    with war_dealing("8H 8S 2 3 4 5 6 7 QD JC"), match_dealing("TH TS  TD 8C  TS 7C  9D TC"):
        window.go("/war/full")
        for button in (".war-start .primary", "#flip"):
            window.press(button)
        window.picture("full-war")
        assert window.text("#your-pile") == "31"
        window.go("/match")
        for button in (".scene .primary", "#place", "#move-stand"):
            window.press(button)
        window.picture("match")
        assert window.text("#standings b") == "1,050"


def test_a_double_press_is_one_move(window):
    window.sit(QUICK, "2H 3S 9D 8C 2D 2C")
    window.press("#deal")
    window.press("#move-hit", twice=True)
    window.go(f"/{QUICK}")
    assert window.text(".hands .total") == "7"


def comes_to(window, step, path, shows):
    """Go Back or Forward, and wait until the page at that path shows these texts."""
    leave = f"document.querySelector('#screen').dataset.old = ''; history.{step}()"
    window.driver.execute_script(leave)
    texts = (f"document.querySelector({at!r})?.textContent.trim() === {it!r}" for at, it in shows)
    window.until(f"location.pathname === {path!r} && {' && '.join(texts)}")
    # A kept page may look right, but a press on it would be lost in its reload.
    window.until("!!document.querySelector('.scripted:not(.busy) #screen:not([data-old])')")


def test_back_and_forward_show_the_present_hand_and_balance_and_play_goes_on(window):
    table, total = f"/{STRIP}", ".hands .total"
    window.go("/history")
    window.sit(STRIP, "2H 3S 9D 8C 4D TC")
    for button in ("#deal", "#move-hit"):
        window.press(button)
    comes_to(window, "back", "/history", [("#bankroll", "$990")])
    comes_to(window, "forward", table, [(total, "9")])
    window.press("#move-hit")
    window.press(".logo")
    comes_to(window, "back", table, [(total, "19"), ("#bankroll", "$990")])
    window.press("#move-stand")
    comes_to(window, "forward", "/", [("#bankroll", "$1,010")])
    comes_to(window, "back", table, [(total, "19"), ("#bankroll", "$1,010")])
    assert not window.find("#move-stand").is_enabled()


def test_back_to_a_hand_that_was_since_finished_shows_its_result(window):
    window.sit(STRIP, "TH TS 9D 8C  5H 6S 9D 8C")
    window.press("#deal")
    window.press(".logo")
    window.go(f"/{STRIP}")
    window.press("#move-stand")
    comes_to(window, "back", "/", [("#bankroll", "$1,010")])
    comes_to(window, "back", f"/{STRIP}", [("#bankroll", "$1,010")])
    assert not window.find("#move-stand").is_enabled()
    window.press("#deal")
    assert (window.text(".hands .total"), window.text("#bankroll")) == ("11", "$1,000")


def test_back_and_forward_across_a_swap_to_another_address_show_each_as_it_is_now(window):
    window.go("/war/even")
    rig(
        window.app,
        window.driver.get_cookie(COOKIE)["value"],
        lambda account: (stack(account, QUICK, "T 9 T 8"), account.deal(QUICK, 1000)),
    )
    window.press("#deal")  # which leads, in place, to the round that is open
    window.press("#move-stand")
    comes_to(window, "back", "/war/even", [("h1", "Even War"), ("#bankroll", "$1,010")])
    comes_to(window, "forward", f"/{QUICK}", [("h1", "Quick 21"), ("#bankroll", "$1,010")])
    assert not window.find("#move-stand").is_enabled()


def test_a_drill(window):
    window.go("/train/strategy?spot=8,8 v 6")
    window.press("#answer-split")
    window.picture("drill")
    assert "Right" in window.text("#feedback")
    window.press("#next")
    assert window.text("#tally") == "1 right of 1"


def test_a_full_table_fits_the_window(window):
    window.go("/")
    cookie = window.driver.get_cookie(COOKIE)["value"]
    rig(
        window.app,
        cookie,
        lambda account: account.set_layout(STRIP, Layout(3, 2, (("pairs", 500),))),
    )
    window.sit(STRIP, "8 8 6 5 7H 7D 2 4 Q K 6 T 3 T 9 9")
    window.press("#deal")
    window.picture("full-table")
    assert window.until(
        "document.querySelector('#deal').getBoundingClientRect().bottom <= innerHeight"
    )
    window.driver.set_window_size(1300, 900)
    window.picture("full-table-wide")


# The oldest browsers are set by container queries and `overflow: clip` (Safari 16), the `svh` unit
# (Chrome and Edge 108) and the `:has()` selector (Firefox 121).
#: What came after Safari 16.0, and could easily be reached for.
TOO_NEW = {
    "js": [
        *(r"new FormData\(\w+, ", r"\(\?<[=!]", r"\.(toSorted|toReversed|with)\(", r"\.groupBy\("),
        *(
            "checkVisibility",
            "startViewTransition",
            "showPopover",
            "withResolvers",
            "AbortSignal.any",
        ),
    ],
    "css": [
        *("color-mix", "light-dark", "text-wrap", "@starting-style", "@property", "@scope", "&"),
        *(r"@media[^{]*[<>]", r"\dr?lh\b", ":user-(in)?valid", "[^-]backdrop-filter"),
    ],
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_scripts_and_styles_use_nothing_that_safari_16_lacks(kind):
    for path in (ROOT / "static").rglob(f"*.{kind}"):
        text = path.read_text("utf-8")
        assert not [each for each in TOO_NEW[kind] if re.search(each, text)], path.name
        unguarded = re.sub(r"@supports \(content.*?\n}", "", text, flags=re.DOTALL)
        assert not re.search(r"content: .* / ", unguarded), path.name


@pytest.mark.long
def test_a_browser_that_cannot_tell_which_button_was_pressed_gets_plain_forms(tab):
    tab.page.add_init_script("delete SubmitEvent.prototype.submitter")
    tab.sit(QUICK, "T 9 T 8")
    tab.press("Deal", "Stand", "Reset")
    assert (tab.page.locator(".scripted").count(), tab.text("#bankroll")) == (0, "$1,010")
