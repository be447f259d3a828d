"""Every page and state, on a phone and on a desktop."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PHONE
from tests.browser.tour import LEGS, tables

pytestmark = pytest.mark.long

OTHER_WINDOWS = [(320, 568), (375, 553), (640, 360), (844, 390), (768, 1024), (1366, 650)]

# Every default rule, and the one that WCAG 2.2 added.
AXE_FINDINGS = """async () => {
  const options = { rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] };
  const { violations } = await axe.run(options);
  return violations.flatMap(({ help, nodes }) => nodes.map(({ html }) => `${help}: ${html}`));
}"""

OUT_OF_SIGHT = """() => {
  const felt = document.querySelector(".play .felt").getBoundingClientRect();
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const outside = (element, box) => {
    const { left, right, top, width, height } = element.getBoundingClientRect();
    // At a crowded table only the top of a small card is drawn.
    const cropped = getComputedStyle(element).clipPath.match(/^inset\\(0px 0px (\\d+)%/)?.[1] ?? 0;
    const bottom = top + height * (1 - cropped / 100);
    return width && (left < box.left || right > box.right || top < box.top || bottom > box.bottom);
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  return [
    ...all(".play .card, .play .label, .stakes").filter((each) => outside(each, felt)),
    ...all(".play button, .bubble, .rooms a, #bankroll").filter((each) => outside(each, screen)),
  ].map((each) => each.outerHTML);
}"""


@pytest.mark.parametrize("leg", LEGS)
def test_every_state_fits_and_has_no_axe_finding(open_tab, leg):
    tab = open_tab(viewport=PHONE)
    page = tab.page
    for stop in leg(tab):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for window in (DESKTOP, PHONE):
            page.set_viewport_size(window)
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), stop
            if page.locator(".play").count():
                assert page.evaluate(OUT_OF_SIGHT) == [], (stop, window)
            assert page.evaluate(AXE_FINDINGS) == [], (stop, window)


def test_the_table_fits_other_windows(open_tab):
    tab = open_tab(viewport=PHONE)
    for stop in tables(tab):
        for width, height in [*OTHER_WINDOWS, PHONE.values()]:
            tab.page.set_viewport_size({"width": width, "height": height})
            assert tab.page.evaluate(OUT_OF_SIGHT) == [], (stop, width, height)


def test_the_chart_prints_on_one_page(tab):
    tab.page.goto("/strategy")
    for paper in ("A4", "Letter"):
        pdf = tab.page.pdf(format=paper, margin=dict.fromkeys(["top", "bottom"], "1in"))
        assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1


def test_both_doors_are_on_a_phones_first_screen(open_tab):
    tab = open_tab(viewport=PHONE)
    tab.sit("blackjack/downtown", "T 9 T 8")
    for press in ([], ["Deal"]):
        tab.page.goto("/blackjack/downtown")
        tab.press(*press)
        tab.page.goto("/")
        for door in tab.page.locator(".door").all():
            expect(door).to_be_in_viewport(ratio=1)


OVERPRINTS = """() => {
  const parts = document.querySelectorAll(
    ".rail h1, .corner, .hand, .bubble, .portrait, .news b, .ledge > *, .controls button");
  const boxes = [...parts].map((each) => [each, each.getBoundingClientRect()]);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const clashes = boxes.flatMap(([one, box], at) =>
    boxes.slice(0, at).filter(([, other]) => meet(box, other)).map(([other]) => [one, other]));
  const cutOff = boxes.filter(([, box]) => box.right > innerWidth).map(([each]) => [each]);
  return [...clashes, ...cutOff].map((pair) => pair.map((each) => each.outerHTML.slice(0, 50)));
}"""


def test_large_text_makes_the_table_grow_and_overprints_nothing(open_tab):
    tab = open_tab(viewport=PHONE)
    settings = tab.context.new_cdp_session(tab.page)
    for stop in tables(tab):
        for pixels in (24, 32):
            settings.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
            expect(tab.page.locator("body")).to_have_css("font-size", f"{pixels}px")
            assert tab.page.evaluate(OVERPRINTS) == [], (stop, pixels)
