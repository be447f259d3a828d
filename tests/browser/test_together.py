"""Full War and a match in real browsers."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.tour_together import PLAINEST, TWO_WARS
from tests.matches import match_dealing, war_dealing
from tests.processes import port_of, start, stop

pytestmark = pytest.mark.long

# Whatever is shown on the felt from now on, each time that it changes.
WATCH = """(selector) => {
  window.seen = [];
  const note = () => {
    const now = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility())
      .map((each) => each.ariaLabel ?? each.textContent.trim()).join(", ");
    if (now !== seen.at(-1)) seen.push(now);
  };
  const everything = { subtree: true, childList: true, attributes: true };
  new MutationObserver(note).observe(document.body, everything);
}"""


def revision(tab):
    return int(tab.page.get_attribute("#screen", "data-turn"))


def chips(tab):
    return re.findall(r"[\d,]+", tab.text("#standings"))


def play(tabs, until):
    """Whoever can go on does, and all the others must then catch up by themselves."""
    while not until():
        tab = next(tab for tab in tabs if tab.page.locator(PLAINEST).count())
        if tab.page.locator("#bet:enabled").count():
            tab.page.fill("#bet", "10")
        tab.until_new_page(tab.page.locator(PLAINEST).click)
        for other in tabs:
            other.until_gone(f"#screen:not([data-turn='{revision(tab)}'])")


@pytest.mark.usefixtures("warm_data_folder")
def test_three_phones_play_a_match_through_a_reload_a_restart_and_one_leaving(open_tab):
    servers = [start()]
    try:
        port = port_of(servers[0])
        phone = {"viewport": PHONE, "is_mobile": True, "has_touch": True}
        ann, bob, cy = tabs = [open_tab(f"http://127.0.0.1:{port}", **phone) for _ in range(3)]

        def in_round(number):
            return lambda: ann.text("h1") == f"Round {number} of 10"

        ann.page.goto("/")
        ann.follow("A match")
        ann.page.get_by_label("Your name").fill("Ann")
        ann.press("Invite friends")
        for tab, name in ((bob, "Bob"), (cy, "Cy")):
            tab.page.goto(ann.page.get_attribute("#address", "href"))
            tab.page.get_by_label("Your name").fill(name)
            tab.press("Sit down")
            expect(ann.page.locator("#seated")).to_contain_text(name)
        ann.press("Start")
        for tab in (bob, cy):
            expect(tab.page.locator("#line")).to_have_text("Waiting for Ann to bet.")
        play(tabs, in_round(2))

        before = bob.text(".play")
        bob.page.reload()
        assert bob.text(".play") == before
        play(tabs, in_round(3))

        before = chips(cy)
        stop(servers.pop())
        expect(cy.page.locator("#offline")).to_be_visible()
        servers.append(start("--port", port))
        port_of(servers[0])
        for tab in tabs:
            expect(tab.page.locator("#offline")).to_be_hidden()
            expect(tab.page.locator("body.busy")).to_have_count(0)
        assert chips(cy) == before
        play(tabs, in_round(4))

        address = cy.page.url
        cy.page.goto("about:blank")
        play([ann, bob], lambda: "Waiting for Cy" in ann.text("#line"))
        ann.until_new_page(ann.page.locator(".controls [name=hand-over]").click)
        expect(bob.page.locator("#seat-2")).to_contain_text("Pip plays")
        play([ann, bob], in_round(5))

        bob.choose("about", "Let Pip play for me")
        bob.page.goto("about:blank")
        ann.page.reload()
        play([ann], in_round(9))
        bob.page.goto(address)
        bob.press("Take my seat back")
        ann.page.reload()
        play([ann, bob], in_round(10))
        expect(ann.page.locator(".hands")).to_contain_text(re.compile("top"))
        play([ann, bob], lambda: re.search("the match|share the win", ann.text("#line")))

        cy.page.goto(address)
        final = chips(ann)
        assert chips(bob) == chips(cy) == final
        for tab in tabs:
            tab.press("Next")
            assert tab.page.locator("#standings tr td:nth-child(2)").all_inner_texts() == final
        bob.press("Rematch")
        expect(cy.button("Join the rematch")).to_be_visible()
        cy.press("Join the rematch")
        assert (cy.page.url, chips(cy)) == (bob.page.url, ["1,000"] * 3)
    finally:
        for server in servers:
            stop(server)


def test_without_a_script_a_waiting_page_reloads_itself(open_tab):
    ann, bob = open_tab(), open_tab(java_script_enabled=False)
    ann.page.goto("/match")
    ann.page.fill("#name", "Ann")
    ann.press("Invite friends")
    bob.page.goto(ann.page.url)
    bob.page.fill("#name", "Bob")
    bob.page.keyboard.press("Enter")
    expect(ann.page.locator("#seated")).to_contain_text("Bob")
    ann.press("Start", "Bet")
    expect(bob.button("Bet")).to_be_enabled(timeout=15_000)
    bob.press("Bet")
    expect(ann.page.get_by_label("Your hand").get_by_role("img")).to_have_count(2)


def test_a_name_being_typed_outlives_a_friends_arrival(open_tab):
    ann, bob = open_tab(), open_tab()
    ann.page.goto("/match")
    ann.page.fill("#name", "Ann")
    ann.press("Invite friends")
    ann.page.fill("#name", "Gran")
    bob.page.goto(ann.page.url)
    bob.page.fill("#name", "Bob")
    bob.press("Sit down")
    expect(ann.page.locator("#seated")).to_contain_text("Bob")
    ann.page.keyboard.type("ny")
    assert ann.page.input_value("#name") == "Granny"


def test_a_bet_being_typed_outlives_a_seat_taken_back_and_a_reload(open_tab):
    ann, bob = open_tab(), open_tab()
    ann.page.goto("/match")
    ann.page.fill("#name", "Ann")
    ann.press("Invite friends")
    bob.page.goto(ann.page.url)
    bob.page.fill("#name", "Bob")
    bob.press("Sit down")
    expect(ann.page.locator("#seated")).to_contain_text("Bob")
    ann.press("Start")
    bob.press("Let Pip play for me")
    expect(ann.page.locator("#seat-1")).to_contain_text("Pip plays")
    ann.page.fill("#bet", "12")
    bob.press("Take my seat back")
    expect(ann.page.locator("#seat-1")).not_to_contain_text("Pip plays")
    ann.until_still()
    ann.page.keyboard.type("0")
    assert ann.page.input_value("#bet") == "120"
    ann.page.reload()
    expect(ann.page.locator("#bet")).to_have_value("120")


def test_a_match_is_played_by_keys_and_read_aloud(tab):
    with match_dealing("TH 9S  TD 8C  TS 7C  9D TC"):
        tab.page.goto("/match")
        tab.press("Start")
        tab.key("Enter")
        expect(tab.page.get_by_role("status")).to_contain_text(
            "Blaze bets 200. You get 10 of Hearts"
        )
        tab.key("s")
        expect(tab.page.get_by_role("status")).to_contain_text("Dealer turns 10 of Clubs. Sage")
        tab.key("Enter")
        assert tab.text("h1") == "Round 2 of 10"


def test_the_show_tells_each_rivals_choice_and_keeps_the_standings_back(open_tab):
    tab = open_tab(viewport=PHONE, reduced_motion="no-preference")
    with match_dealing("TH 9S  TD 8C  TS 2C  9D TC  KH"):
        tab.page.goto("/match")
        tab.press("Start", "Bet")
        tab.until_still()
        tab.page.evaluate(WATCH, "#line, #standings li:last-child b")
        tab.press("Stand")
        tab.until_still()
    said = ["You stand.", "Sage stands.", "Blaze doubles.", "My turn.", "You break even."]
    assert tab.page.evaluate("seen")[-6:] == [
        *(f"{each}, 1,000" for each in said),
        f"{said[-1]}, 600",
    ]


def test_the_show_ends_by_itself_whoever_bets_first(open_tab):
    tab = open_tab(viewport=PHONE, reduced_motion="no-preference")
    with match_dealing("T 9 T 9 T 9 T 9"):
        tab.page.goto("/match")
        tab.page.fill("#name", "Ann")
        tab.press("Invite friends")
        tab.page.fill("#name", "Bob")
        tab.press("Sit down", "Start")
        for name in ("Bet", "Bet", "Stand", "Stand", "Next"):
            tab.press(name)
            tab.until_still()
        assert tab.text("#line") == "Bob, your bet."
        # This page came in place of one with other styles, and must look as it does afresh.
        swapped_in = tab.page.locator(".dealer").bounding_box()
        tab.page.reload()
        assert tab.page.locator(".dealer").bounding_box() == swapped_in


def test_full_war_is_played_to_its_end(either_tab):
    either_tab.page.goto("/war")
    either_tab.follow("Full War")
    either_tab.press("Start", "Flip", "Play to the end")
    assert {either_tab.text("#your-pile"), either_tab.text("#their-pile")} == {"0", "52"}
    expect(either_tab.page.get_by_role("img", name="battle by battle")).to_be_visible()


def test_a_child_may_tap_anywhere_on_the_felt_and_cannot_tap_the_ending_away(open_tab):
    tab = open_tab(viewport=PHONE, has_touch=True)

    def tap(selector):
        box = tab.page.locator(selector).bounding_box()
        tab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    tab.page.goto("/war/full")
    tab.press("Start")
    tab.until_new_page(lambda: tap("#pile-0"))
    assert revision(tab) == 2
    flip, finish = (tab.button(name).bounding_box() for name in ("Flip", "Play to the end"))
    assert flip["y"] - finish["y"] > 300
    felt = tab.page.locator(".felt").bounding_box()
    tab.press("Play to the end")
    for box, across, down in product((flip, finish, felt), (0.1, 0.5, 0.9), (0.1, 0.5, 0.9)):
        tab.rest()
        tab.page.touchscreen.tap(box["x"] + box["width"] * across, box["y"] + box["height"] * down)
    for key in ("f", "Enter", "Space"):
        tab.rest()
        tab.page.keyboard.press(key)
    tab.page.reload()
    expect(tab.page.locator(".ending")).to_be_visible()


def test_a_war_is_seen_face_down_before_it_is_shown(open_tab):
    tab = open_tab(viewport=PHONE, reduced_motion="no-preference")
    with war_dealing("8H 8S 2H 3 4H 5 6H 7 QD JC"):
        tab.page.goto("/war/full")
        tab.press("Start")
        tab.page.evaluate(WATCH, "#your-pile, .spot:last-child .card")
        tab.key("f")
        tab.until_still()
    seen = tab.page.evaluate("seen")
    assert ", ".join(["26", "8 of Hearts", *["Face-down card"] * 3, "Queen of Diamonds"]) in seen
    assert seen[-1] == "31, 8 of Hearts, 2 of Hearts, 4 of Hearts, 6 of Hearts, Queen of Diamonds"


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_flipping_can_be_left_to_run_and_a_press_stops_it(open_tab, motion):
    tab = open_tab(viewport=PHONE, reduced_motion=motion)
    with war_dealing(TWO_WARS):
        tab.page.goto("/war/full")
        tab.press("Start")
        tab.rest()
        tab.button("Auto").click()
        tab.page.wait_for_selector("#screen[data-turn='4']")
        tab.button("Stop").click()
        expect(tab.button("Auto")).to_be_visible()
        tab.page.wait_for_timeout(500)
        stopped_at = revision(tab)
        tab.until_still()
        tab.page.wait_for_timeout(1500)
        assert revision(tab) == stopped_at


def test_choosing_20_rounds_keeps_a_typed_name_and_enter_invites(either_tab):
    page = either_tab.page
    page.goto("/match")
    page.fill("#name", "Ann")
    page.get_by_label("20 rounds").check()
    page.focus("#name")
    either_tab.key("Enter")
    assert (either_tab.text("h1"), "20 rounds" in either_tab.text(".lead")) == ("Ann's match", True)


def test_a_waiting_guest_is_told_of_a_removal_and_of_a_cancelled_invitation(open_tab):
    ann, bob, cy = (open_tab() for _ in range(3))
    ann.page.goto("/match")
    ann.page.fill("#name", "Ann")
    ann.press("Invite friends")
    for guest, name in ((bob, "Bob"), (cy, "Cy")):
        guest.page.goto(ann.page.url)
        guest.page.fill("#name", name)
        guest.press("Sit down")
    ann.page.reload()
    ann.press("Remove Bob")
    expect(bob.page.get_by_role("alert")).to_contain_text("Ann has removed you")
    ann.press("Cancel the invitation")
    expect(cy.page.locator("main")).to_contain_text("cancelled")
