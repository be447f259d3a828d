"""A phone that sleeps in the middle of a match: its page is frozen, and its network is gone."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import REST
from tests.browser.phone import Phone
from tests.browser.test_together import revision
from tests.browser.tour_together import play_until
from tests.matches import match_dealing

pytestmark = pytest.mark.long

TAKE_BACK = "[name=take-back]"


@pytest.fixture
def ann(tab):
    # The same cards on every run, with which no one runs out of chips.
    with match_dealing("TH 9S  TD 2C  9D 8C"):
        tab.page.goto("/match")
        tab.page.fill("#name", "Ann")
        tab.press("Invite friends")
        yield tab


@pytest.fixture
def phone(browser):
    with closing(Phone(browser)) as phone:
        yield phone
        assert phone.value("window.lived ?? []") in ([], ["freeze", "resume"])  # and no error


@pytest.fixture
def bob(ann, phone):
    """He fell asleep on his turn in the first round, and Ann has handed his seat to Pip."""
    phone.go(ann.page.url)
    phone.type("#name", "Bob")
    phone.tap(".fields:has(#name) button")
    expect(ann.page.locator("#seated")).to_contain_text("Bob")
    ann.press("Start", "Bet")
    phone.tap("#place:enabled")
    ann.press("Stand")
    phone.until("#move-hit:enabled")
    phone.sleep()
    ann.choose("about", "Let Pip play for Bob")
    return phone


def press_on_waking(phone, selector):
    """Sooner than any finger could, so that the page has not yet looked for news."""
    phone.value(f"{REST} document.onresume = () => document.querySelector({selector!r}).click()")


def wake_to_the_old_hand(bob):
    bob.wake()
    assert (bob.text("h1"), bob.has("#move-hit:enabled")) == ("Round 1 of 10", True)


def catch_up(bob, ann):
    bob.set_online(True)
    bob.until(f"body:not(.busy) #screen[data-turn='{revision(ann)}']")
    assert bob.has("#offline[hidden]")
    assert bob.text("h1") == ann.text("h1")
    for seat in ("#standings .seat-0 b", "#standings .seat-1 b"):
        assert bob.text(seat) == ann.text(seat) != "1,000"


def assert_nothing_was_played(ann):
    before = revision(ann), ann.text("#standings")
    ann.page.reload()
    assert (revision(ann), ann.text("#standings")) == before


@pytest.mark.parametrize("taps", ["not", "at once", "once told that it is offline"])
def test_a_phone_wakes_to_the_present_round_and_takes_its_seat_back(ann, bob, taps):
    play_until(ann, "h1:text('Round 4 of 10')")
    if taps == "at once":
        press_on_waking(bob, "#move-hit")
    wake_to_the_old_hand(bob)
    bob.until("#offline:not([hidden])")
    if taps == "once told that it is offline":
        bob.tap("#move-hit")
    catch_up(bob, ann)
    assert bob.text("h1") == "Round 4 of 10"
    assert ("nothing was played" in bob.text("main")) == (taps == "at once")
    assert_nothing_was_played(ann)

    bob.tap(TAKE_BACK)
    expect(ann.page.locator("#seat-1")).not_to_contain_text("Pip plays")
    play_until(ann, "#line:has-text('Waiting for Bob')")
    waited_at = revision(ann)
    bob.tap("#place:enabled, #move-stand:enabled")
    ann.until_gone(f"#screen[data-turn='{waited_at}']")
    assert revision(ann) == waited_at + 1


@pytest.mark.parametrize("taps", [False, True])
def test_a_phone_that_wakes_after_the_match_shows_how_it_ended(ann, bob, taps):
    play_until(ann, "#screen:not(:has([data-watch]))")
    if taps:
        press_on_waking(bob, "#move-hit")
    wake_to_the_old_hand(bob)
    bob.until("#offline:not([hidden])")
    catch_up(bob, ann)
    assert (bob.text("h1"), bob.has(TAKE_BACK)) == ("Round 10 of 10", False)
    assert ("nothing was played" in bob.text("main")) == taps
    assert_nothing_was_played(ann)

    ann.press("Next")
    bob.tap("#next")
    bob.until("#standings table")
    final = "#standings td:nth-child(2)"
    shown = bob.value(f"[...document.querySelectorAll({final!r})].map((each) => each.innerText)")
    assert shown == ann.page.locator(final).all_inner_texts() != []


def test_a_host_who_wakes_does_not_hand_over_a_seat_that_has_since_played(tab, phone):
    hand_over = ".controls [name=hand-over]"
    with match_dealing("TH 9S  TD 2C  9D 8C"):
        tab.page.goto("/match")
        phone.go(tab.page.url)
        phone.type("#name", "Ann")
        phone.tap(".fields:has(#name) button")
        phone.until("#seated")
        tab.page.goto(phone.value("location.href"))
        tab.page.fill("#name", "Bob")
        tab.press("Sit down")
        phone.tap("#start:enabled")
        phone.tap("#place:enabled")
        phone.until(hand_over)
        phone.sleep()
        tab.press("Bet")
        press_on_waking(phone, hand_over)
        phone.wake()
        phone.set_online(True)
        phone.until("body:not(.busy) .hands .card")
        assert "nothing was played" in phone.text("main")
        assert_nothing_was_played(tab)
        assert "Pip" not in tab.text("#seat-1")
