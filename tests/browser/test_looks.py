"""Every page and state, on a phone and on a desktop."""

import re
from itertools import product
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PHONE
from tests.browser.tour import LEGS, tables
from tests.browser.tour_players import add_player
from tests.helpers import FREE_BET, SPANISH, STRIP

pytestmark = pytest.mark.long

OTHER_WINDOWS = [(320, 568), (375, 553), (640, 360), (844, 390), (768, 1024), (1366, 650)]

#: Text is checked for overprints in these too: a larger phone, and three that are held sideways.
OVERLAP_WINDOWS = [(390, 844), (640, 360), (750, 342), (844, 390)]
OVERLAPS = Path(__file__).with_name("overlaps.js").read_text("utf-8")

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
    const { left, right, top, bottom, width } = element.getBoundingClientRect();
    return width && (left < box.left || right > box.right || top < box.top || bottom > box.bottom);
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const controls = document.querySelector(".controls").getBoundingClientRect();
  const underTheControls = (element) => {
    const { right, bottom } = element.getBoundingClientRect();
    return bottom > controls.top && right > controls.left;
  };
  return [
    ...all(".play .card, .play .label, .stakes, .ledger > *").filter((each) => outside(each, felt)),
    ...all(".play .spot").flatMap((spot) => [...spot.querySelectorAll(".ledger > *, .tag, .result")]
      .filter((each) => outside(each, spot.getBoundingClientRect()))),
    ...all(".tabletop .hand, .ledger, #reset, #standings").filter(underTheControls),
    ...all(".play button, .bubble, .rooms a, #bankroll").filter((each) => outside(each, screen)),
  ].map((each) => each.outerHTML);
}"""

# Text at a table as it is drawn, in scaled pictures too; and a card's rank, which is a fifth of it.
TOO_SMALL = """() => [...document.querySelectorAll(".at-table *, .scene *")].filter((each) => {
  if (!each.checkVisibility({ visibilityProperty: true }) || each.closest(".logo")) return false;
  const ownText = [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const isRank = each.matches(".hand use");
  const size = parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1);
  return (ownText || isRank) && size < 11.99;
}).map((each) => each.outerHTML)"""

# Each card's corner is the topmost thing at its place.
HIDDEN_RANKS = """() => [...document.querySelectorAll(".play .hand .card")].filter((card) => {
  const corner = new DOMPoint(25, 18).matrixTransform(card.firstChild.getScreenCTM());
  const over = document.elementFromPoint(corner.x, corner.y).closest(".card");
  return over && over !== card;
}).map((each) => each.ariaLabel)"""


# Each kind of element that is in sight, by its markup and its colours.
KINDS = """() => [...new Set([...document.body.querySelectorAll("*")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .map((each) => {
    const { color, backgroundColor, overflow } = getComputedStyle(each);
    const tags = [each.parentElement, each].map((e) => [e.tagName, e.id, e.getAttribute("class")]);
    return [tags, each.getAttributeNames(), color, backgroundColor, overflow].join();
  }))]"""


def assert_fits(page, *where):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), where
    if page.locator(".play").count():
        assert page.evaluate(OUT_OF_SIGHT) == [], where
        assert page.evaluate(HIDDEN_RANKS) == [], where
    assert page.evaluate(TOO_SMALL) == [], where
    assert page.evaluate(OVERLAPS) == [], where


@pytest.mark.parametrize("leg", LEGS)
def test_every_state_fits_and_has_no_overprint_and_no_axe_finding(open_tab, leg):
    """Axe is slow, so it looks at a desktop only where that shows something new to it."""
    tab, audited = open_tab(viewport=PHONE), set()
    page = tab.page
    for stop in leg(tab):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for window in (PHONE, DESKTOP):
            page.set_viewport_size(window)
            assert_fits(page, stop, window)
            kinds = set(page.evaluate(KINDS))
            if window is PHONE or kinds - audited:
                assert page.evaluate(AXE_FINDINGS) == [], (stop, window)
                audited |= kinds
        for width, height in OVERLAP_WINDOWS:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(OVERLAPS) == [], (stop, width, height)
        page.set_viewport_size(PHONE)


def test_an_overprint_is_noticed(tab):
    tab.page.goto("/")
    tab.page.locator("h1").evaluate("heading => heading.style.marginBottom = '-2rem'")
    assert [pair.partition(" | ")[0] for pair in tab.page.evaluate(OVERLAPS)] == [
        "What shall we play?"
    ]


SMALLEST_POINTS = """() => Math.min(...[...document.querySelectorAll("main *")]
  .filter((each) => each.checkVisibility())
  .map((each) => parseFloat(getComputedStyle(each).fontSize) * 72 / 96))"""


@pytest.mark.parametrize("table", [STRIP, SPANISH, FREE_BET])
def test_the_chart_prints_on_one_page_at_eight_points_or_more(tab, table):
    tab.page.goto(f"/strategy?table={table}")
    tab.page.emulate_media(media="print")
    assert tab.page.locator("#answer .chart").count() >= 3
    assert tab.page.evaluate(SMALLEST_POINTS) >= 8
    for paper in ("A4", "Letter"):
        pdf = tab.page.pdf(format=paper, margin=dict.fromkeys(["top", "bottom"], "1in"))
        assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1


OVERPRINTS = """() => {
  const parts = document.querySelectorAll(
    ".rail h1, .corner, .hand, .bubble, .portrait, .news b, .ledge > *, .controls button");
  scrollTo(0, document.body.scrollHeight); // where the controls no longer lie over the felt
  const shown = [...parts].filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const boxes = shown.map((each) => [each, each.getBoundingClientRect()]);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const clashes = boxes.flatMap(([one, box], at) =>
    boxes.slice(0, at).filter(([, other]) => meet(box, other)).map(([other]) => [one, other]));
  const cutOff = boxes.filter(([, box]) => box.right > innerWidth).map(([each]) => [each]);
  return [...clashes, ...cutOff].map((pair) => pair.map((each) => each.outerHTML.slice(0, 50)));
}"""


def test_the_table_fits_other_windows_and_large_text_overprints_nothing(open_tab):
    tab = open_tab(viewport=PHONE)
    settings = tab.context.new_cdp_session(tab.page)

    def set_text_size(pixels):
        settings.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
        expect(tab.page.locator("body")).to_have_css("font-size", f"{pixels}px")

    for stop in tables(tab):
        for width, height in [*OTHER_WINDOWS, PHONE.values()]:
            tab.page.set_viewport_size({"width": width, "height": height})
            assert tab.page.evaluate(OUT_OF_SIGHT) == [], (stop, width, height)
        for pixels in (24, 32):
            set_text_size(pixels)
            assert tab.page.evaluate(OVERPRINTS) == [], (stop, pixels)
            tab.page.evaluate("scrollTo(0, 0)")
            for button in tab.page.locator("#deal:visible, .moves button:visible").all():
                expect(button).to_be_in_viewport(ratio=1)
        set_text_size(16)


def test_the_longest_name_and_a_large_bankroll_leave_the_avatar_in_its_corner(tab):
    add_player(tab, "W" * 20)
    tab.rig(lambda account: setattr(account, "bankroll", 100_250))
    for path, (width, height) in product(("/", "/war/even"), [*OTHER_WINDOWS, (705, 900)]):
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.goto(path)
        avatar = tab.page.locator(".avatar").bounding_box()
        assert (avatar["y"] < 15, avatar["x"] > width - 70) == (True, True), (path, width)


def test_two_split_hands_stand_apart(open_tab):
    tab = open_tab(viewport={"width": 390, "height": 844})
    tab.sit(STRIP, "8H 8S 6D TC 2D 9C 3S 7H 5C")
    tab.press("Deal", "Split", "Hit", "Stand", "Hit", "Stand")
    last, first = (tab.page.locator(".spot .card").nth(at).bounding_box() for at in (2, 3))
    assert first["x"] - last["x"] - last["width"] >= 16
