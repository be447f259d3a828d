"""Every page and state, on a phone and on a desktop."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.chromium import DESKTOP, PHONE
from tests.browser.tour import LEGS, tables
from tests.helpers import QUICK

# Every default rule, and the one that WCAG 2.2 added.
WCAG_22 = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}

OUT_OF_SIGHT = """() => {
  const felt = document.querySelector(".play .felt").getBoundingClientRect();
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const outside = (element, box) => {
    const { left, right, top, bottom, width } = element.getBoundingClientRect();
    return width && (left < box.left || right > box.right || top < box.top || bottom > box.bottom);
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  return [
    ...all(".play .card, .play .label, .say").filter((each) => outside(each, felt)),
    ...all(".play button, #bankroll").filter((each) => outside(each, screen)),
  ].map((each) => each.outerHTML);
}"""


@pytest.mark.parametrize(
    "viewport", [PHONE, pytest.param(DESKTOP, marks=pytest.mark.long)], ids=["phone", "desktop"]
)
@pytest.mark.parametrize("leg", LEGS)
def test_every_state_fits_and_has_no_axe_finding(open_tab, leg, viewport):
    tab = open_tab(viewport=viewport)
    page = tab.page
    for stop in leg(tab):
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), stop
        if page.locator(".play").count():
            assert page.evaluate(OUT_OF_SIGHT) == [], stop
        results = Axe().run(page, options=WCAG_22)
        assert not results.violations_count, f"{stop}: {results.generate_report()}"


@pytest.mark.long
@pytest.mark.parametrize(("width", "height"), [(640, 360), (768, 1024), (1366, 650)])
def test_the_table_fits_other_windows(open_tab, width, height):
    tab = open_tab(viewport={"width": width, "height": height})
    for stop in tables(tab):
        assert tab.page.evaluate(OUT_OF_SIGHT) == [], stop


def test_the_chart_prints_on_one_page(tab):
    tab.page.goto("/strategy")
    for paper in ("A4", "Letter"):
        pdf = tab.page.pdf(format=paper, margin=dict.fromkeys(["top", "bottom"], "1in"))
        assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1


AT_TIME = """(ms) => {
  for (const animation of document.getAnimations()) {
    animation.pause();
    animation.currentTime = ms;
  }
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => getComputedStyle(each).opacity > 0).length;
  return [shown(".card"), shown(".say"), shown("#bankroll"), shown(".was")];
}"""


def test_cards_come_one_by_one_and_the_result_after_the_last(open_tab):
    tab = open_tab(reduced_motion="no-preference")
    tab.sit(QUICK, "A K 9 7")
    # Held still from the first frame, so that no part of the test is a race against the clock.
    tab.context.new_cdp_session(tab.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    tab.press("Deal")
    frames = [tab.page.evaluate(AT_TIME, ms) for ms in (100, 340, 580, 820, 1100)]
    assert frames == [[1, 0, 0, 1], [2, 0, 0, 1], [3, 0, 0, 1], [4, 0, 0, 1], [4, 1, 1, 0]]


def test_a_card_in_flight_does_not_widen_the_page_or_move_the_hole_card(open_tab):
    tab = open_tab(reduced_motion="no-preference", viewport=PHONE)
    tab.sit(QUICK, "T 9 2 3 4 2 Q")
    tab.press("Deal")
    tab.context.new_cdp_session(tab.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    tab.press("Stand")
    tab.page.evaluate(AT_TIME, 730)
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    back = "getComputedStyle(document.querySelector('.turned').parentElement, '::before').left"
    assert tab.page.evaluate(back) == "0px"


def test_reduced_motion_turns_the_dealing_off(tab):
    tab.sit(QUICK, "A K 9 7")
    tab.press("Deal")
    assert tab.page.evaluate("document.getAnimations().length") == 0
