"""The legs of the tour that go through a household's players, and the keys to their games."""

from unittest.mock import patch

from tests.browser.tour_together import LONG_NAMES, play_until
from tests.matches import match_dealing


def add_player(tab, name, *, no_betting=False):
    tab.page.goto("/players")
    tab.page.fill("#name", name)
    if no_betting:
        tab.rest()
        tab.page.get_by_label("No betting").check()
    tab.press("Add player")


def players(tab):
    page = tab.page
    page.goto("/")
    yield "first-visit"
    tab.follow("Played here before?")
    page.fill("#address", "not an address")
    tab.press("Find my game")
    yield "played-before"
    tab.follow("Players")
    yield "guest"
    for name in ("Ann", LONG_NAMES[1]):
        add_player(tab, name)
    tab.sit("blackjack/strip", "T 6 9 7")
    tab.press("Deal")
    yield "named-at-a-table"
    page.goto("/")
    yield "named-menu"
    add_player(tab, "Mia", no_betting=True)
    yield "household"
    tab.follow("Play", exact=True)
    yield "no-betting"
    tab.follow("Full War")
    tab.rest()
    page.get_by_label("Ann", exact=True).check()
    yield "war-by-name"
    tab.press("Start", "Play to the end")
    yield "war-record"
    tab.follow("Records")
    yield "wins"
    tab.follow("Players")
    tab.press("Play as Ann")
    tab.follow("Players")
    tab.follow(f"Change {LONG_NAMES[1]}")
    yield "change"
    tab.follow("Remove")
    yield "remove"
    with patch.dict(tab.app.config, PHONE_ADDRESS="http://127.0.0.2:8021"):
        page.goto("/saved-game")
        tab.press("New address")
        yield "new-address"


def latecomer(tab):
    page = tab.page
    for name in (LONG_NAMES[1], "Bob", "Ann"):
        add_player(tab, name)
    with match_dealing("T 9  T 8  T 7  9 T"):
        page.goto("/match")
        tab.press("Invite friends", "Add Bob")
        yield "seats-by-name"
        tab.press("Start")
        address, cookies = page.url, tab.context.cookies()
        tab.context.clear_cookies()
        page.goto(address)
        yield "watching"
        tab.follow("Join the rematch")
        yield "too-late"
        page.fill("#name", "Cy")
        tab.press("Sit down")
        yield "waiting"
        tab.context.add_cookies(cookies)
        page.goto(address)
        play_until(tab, ".podium")
    yield "record"
    tab.follow("Add a player")
    yield "room-for-more"
    page.goto("/matches")
    yield "past-matches"
