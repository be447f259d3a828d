"""A match through its pages: alone, on one screen, and with friends in their own browsers."""

import random
import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import patch

import pytest

from casino_web.engine.match.match import nearest_bet
from casino_web.web.match import seating
from casino_web.web.store import games, matches
from casino_web.web.store.database import db
from casino_web.web.store.folder import DATABASE_FILE
from tests.helpers import STRIP
from tests.matches import match_dealing
from tests.visitor import Visitor

PLAIN = "T 9  T 8  T 7  9 T"


@pytest.fixture
def plain_cards():
    with match_dealing(PLAIN):
        yield


def alone(visitor, **choices):
    visitor.get("/match", new=1)
    return visitor.press("Start", **choices)


def invite(host, name="Ann"):
    host.get("/match", new=1)
    return host.press("Invite friends", name=name).path


def join(app, address, name):
    (friend := Visitor(app)).get(address)
    friend.press("Sit down", name=name)
    return friend


@pytest.fixture
def party(app, visitor, plain_cards):
    """Ann, the host, and Bob and Cy, each on the page of a match that has just begun."""
    address = invite(visitor)
    people = [visitor, join(app, address, "Bob"), join(app, address, "Cy")]
    visitor.get(address)
    visitor.press("Start")
    for each in people:
        each.get(address)
    return people


def stored(app, page):
    with app.app_context():
        return games.get(db(), matches.StoredMatch, page.path.split("/")[2])


def standings(page):
    rows = page.soup.select("#standings li, #standings tr:has(td)")
    cell = "b, td"
    return {row.bdi.text: int(row.select_one(cell).text.replace(",", "")) for row in rows}


def act(visitor, bet="10"):
    """Do the plainest thing that the page allows, if there is any."""
    page = visitor.get(visitor.page.path)
    for label in page.enabled & {"Bet", "No insurance", "Stand", "Next"}:
        visitor.press(label, **{"bet": bet} if label == "Bet" else {})


def play_out(*people):
    for _ in range(300):
        if all(each.page.path.endswith("/ending") for each in people):
            return people[0].page
        for each in people:
            act(each)
    pytest.fail("the match never ended")


def test_one_tap_starts_ten_rounds_against_two_rivals(visitor):
    visitor.get("/match")
    page = visitor.press("Start")
    assert standings(page) == {"You": 1000, "Sage": 1000, "Blaze": 1000}
    assert (page.text_of("h1"), page.enabled) == ("Round 1 of 10", {"Bet"})
    assert visitor.get("/match").path == page.path


def test_a_whole_match_has_an_ending_and_is_kept_and_leaves_the_bankroll_alone(app, visitor):
    visitor.deal(STRIP, "T 6 9 7")
    with match_dealing("T 6  T 8  T 7  T 9"):
        alone(visitor)
        assert "Coach" not in visitor.press("Bet").text
        page = play_out(visitor)
        match = stored(app, page).replay().match
        assert standings(page) == dict(zip(["You", "Sage", "Blaze"], match.chips, strict=True))
    assert len(page.soup.select(".plot .line")) == 3
    right, made = map(int, re.search(r"(\d+) of (\d+)", page.text_of("#standings")).groups())
    assert right < made  # standing on 16 against a ten was one of them
    winner = max(standings(page), key=standings(page).get)
    assert winner in page.text_of("h1")
    assert winner in visitor.get("/match").text_of("#past a")
    assert (visitor.get(f"/{STRIP}").bankroll, visitor.history()) == (99_000, [])


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_every_page_of_a_wildly_played_match_agrees_with_the_engine(app, visitor, seed):
    rng = random.Random(seed)
    with patch("casino_web.web.match.seating.new_seed", lambda: rng.randbytes(32)):
        address = invite(visitor)
    people = [visitor, join(app, address, "Bob"), watcher := Visitor(app)]
    for rival in rng.sample(["Sage", "Blaze", "Pip", "Echo"], seed % 4):
        visitor.press(f"Add {rival}")
    visitor.press("Start")
    while not (match := stored(app, visitor.page).replay().match).over:
        for each in people:
            assert sorted(standings(each.get(address)).values()) == sorted(match.chips)
        assert not watcher.page.enabled
        actor = next(each for each in people if each.page.enabled)
        label = rng.choice(sorted(actor.page.enabled))
        bet = {"bet": nearest_bet(rng.randint(10, 400), match.chips[match.turn or 0])}
        assert not actor.press(label, **bet if label == "Bet" else {}).alerts
    assert sorted(standings(watcher.get(address)).values()) == sorted(match.chips)


def test_it_survives_a_restart(visitor, plain_cards):
    alone(visitor, rounds="20")
    before = visitor.press("Bet")
    after = visitor.restart().get("/match")
    assert (after.text, after.text_of("h1")) == (before.text, "Round 1 of 20")


@pytest.mark.parametrize("typed", ["100", " 100 chips", "$100", "100.00", "١٠٠"])
def test_a_bet_is_read_as_people_type_it(visitor, plain_cards, typed):
    alone(visitor)
    assert "Bet 100" in visitor.press("Bet", bet=typed).text_of("#seat-0")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "empty"),
        ("25", "tens"),
        ("510", "10 to 500"),
        ("10.5", "whole"),
        ("9" * 99, "too long"),
    ],
)
def test_a_bad_bet_says_why_and_stays_in_its_field(visitor, typed, why):
    alone(visitor)
    page = visitor.press("Bet", bet=typed)
    assert (why in page.alerts, page.soup.select_one("#bet")["value"]) == (True, typed)


def test_no_response_tells_the_hole_card_or_the_shoe(app):
    def pages(cards):
        with match_dealing(cards):
            alone(visitor := Visitor(app))
            html = visitor.press("Bet").html
        return re.sub(r'csrf_token" value="[^"]*|/match/\w+', "", html)

    assert pages("TH 6H 9S 9D 8S 8D 7C  KC 2C") == pages("TH 6H 9S 9D 8S 8D 7C  4D AS")


def test_one_who_is_out_sees_their_last_hand_and_then_the_end(visitor):
    with match_dealing("T 7 T T T 9 T 9  T T T 9 T 7 T 9"):
        alone(visitor)
        for label in ("Bet", "Stand", "Next", "Bet", "Stand"):
            page = visitor.press(label, **{"bet": "500"} if label == "Bet" else {})
        assert "You are out" in page.text
        assert "the match" in visitor.press("Next").text_of("#line")
        assert standings(visitor.press("Next"))["You"] == 0


def test_one_who_is_out_is_not_told_what_to_catch_up(app, visitor):
    with match_dealing("5 6  T T  T T  T 9  2"):
        address = invite(visitor)
        bob = join(app, address, "Bob")
        for label in ("Add Pip", "Start"):
            visitor.press(label)
        visitor.press("Bet", bet="500")
        act(bob)
        visitor.get(address)
        visitor.press("Double")
        act(bob)
        act(bob)
        assert "You are out" in visitor.get(address).text
        assert "behind" not in visitor.page.text


def test_everyone_sees_each_bet_and_whose_turn_it_is(party):
    ann, bob, cy = party
    assert [each.page.enabled for each in party] == [{"Bet"}, set(), set()]
    watched = cy.page.soup.select_one("[data-watch]")["data-watch"]
    assert cy.client.get(watched).text == cy.page.soup.select_one("#screen")["data-turn"]
    ann.press("Bet", bet="70")
    assert cy.client.get(watched).text != cy.page.soup.select_one("#screen")["data-turn"]
    page = cy.get(cy.page.path)
    assert ("Bet 70" in page.text_of("#seat-0"), page.text_of("#line")) == (
        True,
        "Waiting for Bob to bet.",
    )
    assert page.soup.select("noscript meta[http-equiv=refresh]")
    assert not bob.get(page.path).soup.select("meta[http-equiv=refresh]")


def test_only_a_seats_holder_acts_for_it_and_only_in_turn(app, party):
    ann, bob, _ = party
    assert "turn of Ann" in bob.press("Bet").alerts
    (stranger := Visitor(app)).get(ann.page.path)
    assert "watching" in stranger.page.text
    assert "no seat" in stranger.press("Bet").alerts
    assert "not been dealt" in ann.press("Hit").alerts
    assert "not finished" in ann.press("Bet", move="next").alerts
    assert stored(app, ann.page).inputs == ()


def test_racing_and_repeated_posts_play_once(app, visitor, plain_cards):
    def race(*forms):
        with ThreadPoolExecutor(len(forms)) as pool:
            return list(pool.map(lambda form: Visitor(app, visitor.cookie).post(*form), forms))

    pages = race(*[visitor.get("/match").form("Start")] * 4)
    assert len({page.path for page in pages}) == 1
    assert [page.alerts for page in race(*[visitor.get("/match").form("Bet")] * 4)] == [""] * 4
    page = visitor.get("/match")
    pages = race(page.form("Hit"), page.form("Stand"))
    assert sorted("moved on" in page.alerts for page in pages) == [False, True]
    assert sum(not each.by_rival for each in stored(app, page).inputs) == 2


def test_the_host_hands_a_seat_over_and_its_holder_takes_it_back(party):
    ann, bob, cy = party
    ann.press("Bet")
    assert "Only the host" in cy.press("Let Pip play for me", **{"hand-over": "Bob"}).alerts
    page = ann.press("Let Pip play for Bob")
    assert ("Pip plays" in page.text_of("#seat-1"), "Cy" in page.text_of("#line")) == (True, True)
    act(cy)
    bob.get(page.path)
    bob.press("Take my seat back")
    act(ann)
    assert "Stand" in bob.get(page.path).enabled


def test_anyone_seated_can_give_pip_a_seat_that_has_kept_the_table_waiting_a_minute(
    app, party, monkeypatch
):
    def a_minute_passes():
        later = time.time() + 60
        monkeypatch.setattr(time, "time", lambda: later)

    ann, bob, cy = party
    ann.press("Bet")
    cy.get(address := ann.page.path)
    assert "Only the host" in cy.press("Let Pip play for Bob").alerts
    a_minute_passes()
    assert "Only the host" in cy.press("Let Pip play for Bob", **{"hand-over": "Ann"}).alerts
    (stranger := Visitor(app)).get(address)
    assert "Only the host" in stranger.press("Bet", **{"hand-over": "Bob"}).alerts
    assert cy.press("Let Pip play for Bob").enabled == {"Bet"}
    cy.press("Bet")
    a_minute_passes()
    assert "Stand" in cy.press("Let Pip play for Ann").enabled
    assert "Back to your match" in ann.get("/").text
    assert "Take my seat back" in bob.get("/match").text


def test_seats_on_one_screen_are_taken_back_one_by_one_on_any_turn(app, visitor, plain_cards):
    invite(visitor)
    for name in ("Bob", "Cy"):
        visitor.press("Sit down", name=name)
    for button in ("Start", "Let Pip play for Bob", "Let Pip play for Cy", "Take Bob's seat back"):
        visitor.press(button)
    assert visitor.page.enabled == {"Bet"}
    assert [bool(seat.rival) for seat in stored(app, visitor.page).seats] == [False, False, True]


def test_a_seat_handed_over_on_the_hosts_screen_leaves_the_host_playing(app, visitor, plain_cards):
    cy = join(app, address := invite(visitor), "Cy")
    visitor.press("Sit down", name="Bob")
    visitor.press("Start")
    assert "Take my seat back" not in visitor.press("Let Pip play for Bob").text
    cy.get(address)
    assert "Only the host" in cy.press("Let Pip play for Ann").alerts


def test_people_on_one_screen_are_asked_by_name(visitor, plain_cards):
    invite(visitor)
    visitor.press("Sit down", name="Bob")
    assert visitor.press("Start").text_of("#line") == "Ann, your bet."
    assert visitor.press("Bet").text_of("#line") == "Bob, your bet."
    page = visitor.press("Bet")
    assert (len(page.hand("Ann's hand")), len(page.hand("Bob's hand"))) == (2, 2)


@pytest.mark.long
def test_the_last_round_says_who_needs_what(visitor):
    with match_dealing(
        "T T T 9 T 9  " + "T 8 T 8 T 8  " * 2 + "7 T 7 T 7 T 9 9 9 9 9 9 " * 3 + "5 4 5 4 6 2"
    ):
        invite(visitor)
        visitor.press("Sit down", name="Bob")
        visitor.press("Start")
        visitor.press("Bet", bet="100")
        while visitor.page.text_of("h1") != "Round 10 of 10":
            assert not visitor.page.text_of(".needs")
            act(visitor)
        assert standings(page := visitor.page) == {"Ann": 1100, "Bob": 1000}
        assert page.text_of("#needs-0") == "Can lose 90 and still top Bob's 1,000."
        assert page.text_of("#needs-1") == "A winning bet of 110 tops Ann's 1,100."
        page = visitor.press("Bet", bet="200")
        assert page.text_of(".needs") == "A winning bet of 110 tops a plain win by Bob."
        page = visitor.press("Bet", bet="110")
    assert page.text_of("#needs-1") == "First with a double win."


@pytest.mark.long
def test_a_rematch_is_one_match_for_all_who_ask(app, party):
    ann, bob, cy = party
    cy.press("Let Pip play for me")
    ending = play_out(ann, bob).path
    assert "This match is over" in Visitor(app).get(ending.removesuffix("/ending")).text
    first = bob.press("Rematch").path
    cy.get(ending)
    assert ann.press("Rematch").path == cy.press("Join the rematch").path == first
    assert standings(cy.page) == {"Ann": 1000, "Bob": 1000, "You": 1000}
    assert "Pip plays" not in cy.page.text


def test_a_full_begun_or_unknown_match_says_so(app, visitor):
    address = invite(visitor)
    (late := Visitor(app)).get(address)
    form = late.page.form("Sit down", name="Late")
    for rival in ("Sage", "Blaze", "Pip", "Echo"):
        visitor.press(f"Add {rival}")
    assert "full" in late.get(address).text
    assert "full" in late.post(*form).alerts
    visitor.press("Remove Echo")
    visitor.press("Start")
    assert "has begun" in late.post(*form).alerts
    page = late.get("/match/nothing")
    assert (page.status, page.text_of("h1")) == (404, "There is no such match")


def test_only_the_host_starts_and_a_guest_may_leave(app, visitor):
    address = invite(visitor)
    assert "needs two" in visitor.press("Start").alerts
    bob = join(app, address, "Bob")
    assert "Only the host" in bob.press("Leave", remove=None, start="yes").alerts
    assert "Bob" not in bob.press("Leave").text_of("#seated")


@pytest.mark.parametrize(
    ("name", "why"),
    [(" ", "Give"), ("x" * 21, "long"), ("ann", "taken"), ("sage\u200d", "casino uses")],
)
def test_a_bad_name_says_why(app, visitor, name, why):
    assert why in join(app, invite(visitor), name).page.alerts


def test_names_stay_text(app, visitor, plain_cards):
    name = "<b>'{0}\"&%s</b>"
    address = invite(visitor)
    friend = join(app, address, name)
    visitor.get(address)
    visitor.press("Start")
    page = visitor.press("Bet")
    assert (name in standings(page), page.text_of("#line")) == (True, f"Waiting for {name} to bet.")
    assert "<b>'" not in page.html + friend.page.html
    assert "Pip plays" in visitor.press(f"Let Pip play for {name}").text


def test_stored_matches_are_bounded(app, visitor, monkeypatch):
    monkeypatch.setattr(matches, "MOST_KEPT", 3)
    addresses = [invite(visitor) for _ in range(5)]
    assert [visitor.get(each).status for each in addresses] == [404, 404, 200, 200, 200]
    with closing(sqlite3.connect(app.config["DATA_DIR"] / DATABASE_FILE)) as connection:
        assert connection.execute("SELECT count(*) FROM games").fetchone() == (3,)


def test_a_match_that_friends_are_still_playing_is_not_pushed_out(party, monkeypatch):
    monkeypatch.setattr(matches, "MOST_KEPT", 2)
    ann, bob, _ = party
    together = ann.page.path
    own = [alone(ann).path for _ in range(3)]
    assert (bob.get(together).status, ann.get(own[0]).status) == (200, 404)


def test_erasing_takes_ones_matches_and_name_and_leaves_friends_theirs(app, party):
    ann, bob, _ = party
    together, own = ann.page.path, alone(ann).path
    ann.get("/history/erase")
    ann.press("Erase my history")
    assert (ann.get(own).status, ann.get("/match").text_of("#past")) == (404, "")
    assert b"Ann" not in (app.config["DATA_DIR"] / DATABASE_FILE).read_bytes()
    page = bob.get(together)
    assert (set(standings(page)), page.enabled) == ({"Someone", "You", "Cy"}, {"Bet"})
    assert "Let Pip play for Cy" in page.text


def test_nobody_can_take_the_name_that_an_erased_player_is_given(app, visitor):
    assert "uses the name" in join(app, invite(visitor), "someone").page.alerts


def test_a_guest_who_sits_down_as_the_host_erases_does_not_bring_the_match_back(app, visitor):
    address, sit_down = invite(visitor), seating.sit_down

    def erased_meanwhile(match, *guest):
        matches.erase(db(), match.player)
        return sit_down(match, *guest)

    with patch.object(seating, "sit_down", erased_meanwhile):
        assert join(app, address, "Bob").page.status == 404
    assert visitor.get(address).status == 404
