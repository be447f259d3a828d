"""The order of the reveal, skipping, pace and sound."""

from itertools import groupby

import pytest
from playwright.sync_api import expect

from casino_web.engine.play.layout import Layout
from tests.browser.chromium import PHONE
from tests.helpers import DOWNTOWN, QUICK, STRIP, stack

pytestmark = pytest.mark.long

# What can be seen, noted at every change of the page.
WATCH = """() => {
  const all = (what) => [...document.querySelectorAll(what)].filter((e) => e.checkVisibility());
  const text = (selector) => all(selector).map((each) => each.textContent.trim()).join(" ");
  const hand = (name) => all(`[aria-label="${name}"] .card`).map((e) => e.ariaLabel[0]).join("");
  const look = () => ({
    dealer: hand("Dealer's hand"), total: text(".dealer .total"), you: hand("Your hand"),
    sentence: text("#sentence"), result: text(".result"), paid: all(".paid").length,
    bankroll: text("#bankroll"), score: text("#scoreboard").replace(/\\D/g, ""),
    line: text("#line"),
    coach: text("#coach .analysis").slice(0, 20), deal: !document.querySelector("#deal").disabled,
    heard: document.querySelector("#announcer").textContent, veil: text(".veil"),
    showing: all("[data-showing]").length,
    wide: document.documentElement.scrollWidth > innerWidth,
  });
  window.seen = [look()];
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(() => seen.push(look())).observe(document.body, everything);
}"""

# Waits are noted and cut short, or else held for ever, so that no test races the clock.
HURRY = """(hold) => {
  const real = window.realTimeout ??= setTimeout;
  window.waits = [];
  window.setTimeout = (then, ms) => {
    if (!document.querySelector("[data-showing]")) return real(then, ms);
    waits.push([ms, document.querySelectorAll(".dealer [data-card]:not([hidden])").length]);
    return hold ? 0 : real(then, ms / 10);
  };
}"""


@pytest.fixture
def tab(open_tab):
    return open_tab(reduced_motion="no-preference")


def watch(tab, table, cards, *presses, hold=False):
    """Play up to the last press, and return what was seen after that one."""
    tab.sit(table, cards)
    tab.page.evaluate(HURRY, False)
    for name in presses[:-1]:
        tab.press(name)
        tab.until_still()
    tab.page.evaluate(HURRY, hold)
    tab.page.evaluate(WATCH)
    tab.press(presses[-1])
    if not hold:
        tab.until_still()
    return tab.page.evaluate("seen")


def stages(seen, *names):
    looks = (" ".join(str(look[name]) for name in names).strip() for look in seen)
    return [look for look, _ in groupby(looks)]


def first(seen, name, value):
    return next(number for number, look in enumerate(seen) if value in str(look[name]))


def test_the_dealer_turns_and_draws_one_card_at_a_time_before_anything_tells_the_result(tab):
    seen = watch(tab, STRIP, "T 3 4 2 3 5 K", "Deal", "Stand")
    assert stages(seen, "dealer", "total") == [
        *("4F 4", "42 6", "42F 6", "423 9", "423F 9", "4235 14", "4235F 14", "4235K 24"),
    ]
    last_card = first(seen, "dealer", "K")
    until_then = seen[first(seen, "showing", "1") : last_card + 1]
    for name in ("bankroll", "score", "coach", "deal", "result", "paid"):
        assert {look[name] for look in until_then} == {seen[0][name]}, name
    assert "win" not in " ".join(stages(until_then, "sentence", "line"))
    assert "y turn" in until_then[-1]["line"]
    assert last_card < first(seen, "sentence", "You win $10") <= first(seen, "paid", "1")
    assert first(seen, "paid", "1") < first(seen, "bankroll", "$992")
    assert stages(seen, "bankroll")[-2:] == ["$1,008", "$1,010"]
    assert stages(seen, "score") == ["000", "100"]
    # A screen reader has it all, once, while the cards are still coming.
    assert first(seen, "heard", "You win $10") < last_card
    assert len([heard for heard in stages(seen[1:], "heard") if "You win" in heard]) == 1


def test_cards_arrive_face_down_and_at_war_the_dealers_turns_last(open_tab):
    seen = watch(
        open_tab(reduced_motion="no-preference", viewport=PHONE), "war/even", "K 7", "Deal"
    )
    assert stages(seen, "you", "dealer") == ["", "F", "F F", "K F", "K 7"]
    assert stages(seen, "bankroll")[:2] == ["$1,000", "$990"]
    assert stages(seen, "wide") == ["False"]


def test_nothing_at_a_full_table_gives_a_bust_away_before_the_card_is_turned(open_tab):
    def looks():
        hands = tab.page.locator(".spot:not(.other) .hand").all()
        return [
            (hand.inner_text(), hand.locator(".card").first.bounding_box()["width"])
            for hand in hands
        ]

    tab = open_tab(reduced_motion="no-preference", viewport=PHONE)
    tab.rig(lambda account: account.set_layout(STRIP, Layout(3, 1, (("pairs", 500),))))
    watch(tab, STRIP, "T 9 T 6 9 9 T 7 8 T K", "Deal")
    before = looks(), tab.page.locator(".ledger").all_inner_texts()
    tab.page.evaluate(HURRY, True)
    tab.press("Hit")
    assert (looks(), tab.page.locator(".ledger").all_inner_texts()) == before


def test_a_shuffle_is_shown_before_the_next_bet_and_only_once(tab):
    tab.sit(DOWNTOWN, "A K 9 7")
    tab.rig(lambda account: stack(account, DOWNTOWN, "A K 9 7", leave=28))
    tab.page.reload()
    tab.page.evaluate(HURRY, False)
    tab.page.evaluate(WATCH)
    for _ in range(2):
        tab.press("Deal")
        tab.until_still()
    seen = tab.page.evaluate("seen")
    assert stages(seen, "veil") == ["", "Shuffling", ""]
    assert "You win $15" in seen[first(seen, "veil", "Shuffling")]["sentence"]


@pytest.mark.parametrize("how", ["Deal", "d", "felt", "Enter", " ", "Escape"])
def test_a_tap_or_a_key_finishes_the_show_and_plays_nothing(tab, how):
    watch(tab, "war/even", "K 7", "Deal", hold=True)
    assert not tab.page.locator("#sentence").is_visible()
    tab.rest()
    if how in ("felt", "Deal"):
        (tab.button(how) if how == "Deal" else tab.page.locator(".felt")).click()
    else:
        tab.page.keyboard.press(how)
    assert (tab.page.locator("[data-showing]").count(), tab.text("#bankroll")) == (0, "$1,010")
    expect(tab.button("Deal")).to_be_focused()
    tab.page.reload()
    assert tab.page.get_attribute("#screen", "data-turn") == "2"


@pytest.mark.parametrize(
    ("pace", "seconds"), [("Normal", 0.6), pytest.param("Relaxed", 0.96, marks=pytest.mark.long)]
)
def test_the_dealer_takes_her_time_over_each_card(tab, pace, seconds):
    tab.page.goto(f"/{QUICK}")
    tab.press(pace)
    watch(tab, QUICK, "T 3 4 2 3 5 K", "Deal", "Stand")
    waits = tab.page.evaluate("waits")
    for cards in (3, 4):
        assert sum(ms for ms, out in waits if out == cards) == pytest.approx(seconds * 1000)


@pytest.mark.parametrize("how", ["Instant", "reduce motion"])
def test_with_no_show_nothing_moves_and_no_press_is_swallowed(open_tab, how):
    tab = open_tab(reduced_motion="reduce" if how != "Instant" else "no-preference")
    tab.page.goto(f"/{QUICK}")
    if how == "Instant":
        tab.press(how)
    assert stages(watch(tab, QUICK, "T 9 T 8", "Deal"), "showing") == ["0"]
    assert tab.page.evaluate("document.getAnimations().length") == 0
    tab.key("s")
    assert tab.text("#bankroll") == "$1,010"


LISTEN = """
  window.notes = [];
  window.contexts = 0;
  window.AudioContext = class extends AudioContext { constructor() { super(); contexts++; } };
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) {
    if (this.frequency.value < 2400) notes.push(Math.round(this.frequency.value));
    start.call(this, at);
  };
"""


def test_sound_is_off_until_asked_for_and_each_moment_has_its_own(open_tab):
    tab = open_tab()
    tab.page.add_init_script(LISTEN)
    tab.sit(STRIP, "A K 9 7")
    tab.press("Deal")
    assert tab.page.evaluate("contexts") == 0
    tab.press("Sound")
    tunes = []
    for table, cards, *presses in [
        (STRIP, "A K 9 7"),
        (STRIP, "T 6 9 7 K", "Hit"),
        (STRIP, "T 6 6 T K", "Stand"),
        (STRIP, "6 5 T 7 K", "Double"),
        (STRIP, "T 9 T 8", "Stand"),
        ("war/casino", "8 8"),
    ]:
        tab.sit(table, cards)
        tab.press("Deal", *presses)
        tunes.append(tuple(tab.page.evaluate("notes.splice(0)")))
    assert len(set(filter(None, tunes))) == 6
    tab.press("Sound", "Surrender")
    assert tab.page.evaluate("notes") == []


def test_a_link_pressed_during_the_show_still_leads_on(open_tab):
    tab = open_tab(reduced_motion="no-preference", viewport=PHONE)
    watch(tab, "war/even", "K 7", "Deal", hold=True)
    tab.open_sheet("about")
    assert (tab.page.locator("[data-showing]").count(), tab.text("#about h2")) == (0, "This table")
    tab.close_sheet()
    tab.press("Deal")
    tab.rest()
    tab.page.get_by_role("link", name="Records").click()
    expect(tab.page.locator("h1")).to_have_text("Your records")
