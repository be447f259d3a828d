"""The legs of the tour that go through Full War, a match, and the way to a phone."""

from unittest.mock import patch

from tests.matches import match_dealing, war_dealing

TWO_WARS = "KH 7S  3D AC  8H 8S 2 3 4 5 6 7 QD JC  9H 9S 2 3 4 5 6 7 TH TS 2 3 4 5 6 J KS AD"
PLAINEST = "#place:enabled, #move-stand:enabled, #move-decline:enabled, #next"
LONG_NAMES = ("Wolfgang Amadeus Moz", "WWWWWWWWWWWWWWWWWWWW")


def play_until(tab, found):
    """Bet, stand and go on, for as long as this finds nothing."""
    while not tab.page.locator(found).count():
        tab.until_new_page(tab.page.locator(PLAINEST).click)


def full_war(tab):
    page = tab.page
    with war_dealing(TWO_WARS):
        page.goto("/war/full")
        yield "start"
        tab.press("Start")
        yield "dealt"
        for stop in ("won", "lost", "war", "double-war"):
            tab.press("Flip")
            yield stop
        tab.press("Play to the end")
        yield "ending"
        tab.follow("New game")
        tab.rest()
        page.get_by_label("A friend").check()
        page.get_by_label("The short game").check()
        page.fill("#first", LONG_NAMES[0])
        yield "two-players"
        tab.press("Start", "Flip")
        yield "short"
        tab.press("Play to the end")
        yield "short-ending"


def match_alone(tab):
    page = tab.page
    with match_dealing("8H 8S TD 6C 9H 2C AS 7D  3H 9S TC KD 5C"):
        page.goto("/match")
        yield "start"
        tab.press("Start")
        yield "bet"
        page.fill("#bet", "25")
        tab.press("Bet")
        yield "refused-bet"
        tab.button("100 chips").click()
        tab.press("Bet")
        yield "insurance"
        tab.press("Insurance")
        yield "move"
        tab.press("Split")
        yield "split"
        play_until(tab, "#next")
        yield "result"
        tab.open_sheet("about")
        yield "about"
        tab.close_sheet()
        tab.press("Next")
        page.fill("#bet", "10")
        play_until(tab, "h1:text('Round 10')")
        yield "last-bet"
        tab.press("Bet")
        yield "last-move"
        play_until(tab, "#next")
        yield "last-result"
        tab.press("Next")
        yield "ending"
        tab.follow("Other matches")
        yield "past"


def match_with_friends(tab):
    page = tab.page
    page.goto("/phone")
    yield "phone-off"
    phone = patch.dict(tab.app.config, PHONE_ADDRESS="http://127.0.0.2:8021")
    with phone, match_dealing("AH KS TD 6C 9H 9C 5S 6D TH 2S 6H 7D"):
        page.goto("/phone")
        yield "phone"
        page.goto("/phone/spent")
        yield "link-spent"
        page.goto("/match")
        page.fill("#name", LONG_NAMES[0])
        tab.press("Invite friends")
        yield "invitation"
        page.fill("#name", LONG_NAMES[1])
        tab.press("Sit down", "Add Blaze", "Add Pip", "Add Echo")
        yield "full"
        tab.press("Start")
        yield "bet"
        tab.press("Bet", "Bet")
        yield "move"
        play_until(tab, "#next")
        yield "result"
        play_until(tab, "h1:text('Round 10')")
        yield "last-bet"
        play_until(tab, "#move-stand:enabled, #next")
        yield "last-move"
        play_until(tab, ".podium")
        yield "ending"
