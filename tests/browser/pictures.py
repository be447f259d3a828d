"""Take the pictures of the README and the guide anew: `python -m tests.browser.pictures`."""

from base64 import b64encode
from datetime import datetime

import time_machine

from tests.browser.chromium import PHONE, casino_in_chromium
from tests.browser.tour_players import add_player
from tests.helpers import ROOT, STRIP
from tests.matches import match_dealing, war_dealing
from tests.practising import A_DAY, by_the_chart, take_a_set
from tests.visitor import Visitor

FOLDER = ROOT / "docs" / "pictures"


def play(tab):
    yield tab.page.goto("/")
    tab.sit("war/simple", "KH 7S")
    yield tab.press("Deal")
    tab.sit(STRIP, "6H 5S 6D KC TH 9S")
    yield tab.press("Deal")


def together(tab):
    add_player(tab, "Mia", no_betting=True)
    add_player(tab, "Bob")
    yield add_player(tab, "Ann")
    with war_dealing("8H 8S 2 3 4 5 6 7 QD JC"):
        tab.page.goto("/war/full")
        yield tab.press("Start", "Flip")
    with match_dealing("TH 7S  TD 8C  AS 7C  9D TC"):
        tab.page.goto("/match")
        yield tab.press("Start", "Bet")


def learn(tab):
    def seldom_doubles(decision):
        move = by_the_chart(decision)
        return "hit" if move == "double" and any(c.value == 1 for c in decision.hand) else move

    yield tab.page.goto("/learn/hit-or-stand")
    visitor = Visitor(tab.app)
    with time_machine.travel(datetime.now() - 6 * A_DAY) as clock:
        for _ in range(6):
            take_a_set(visitor, seldom_doubles)
            clock.shift(A_DAY)
    tab.context.add_cookies([tab.context.cookies()[0] | {"value": visitor.cookie}])
    tab.page.goto("/practice")
    yield tab.press("Start", "Stand")
    yield tab.page.goto("/stats")


def plan(tab):
    tab.page.goto("/compare")
    yield tab.press("Work it out")
    yield tab.page.goto("/plan?bankroll=400&bet=15&hours=3")
    yield tab.page.goto("/learn/rules")


def side_by_side(tab, screens, path):
    tags = (f'<img width=360 src="data:image/png;base64,{b64encode(s).decode()}">' for s in screens)
    tab.page.set_content(f'<p style="display: inline-flex; gap: 16px">{"".join(tags)}</p>')
    tab.page.locator("p").screenshot(path=path, quality=85)


def take_pictures():
    with casino_in_chromium() as open_tab:
        tab = open_tab(viewport={"width": 1280, "height": 720})
        tab.sit(STRIP, "8H 8S 6D TC 3H TD 9S KC")
        tab.press("Deal", "Split")
        tab.page.screenshot(path=FOLDER / "table.jpg", quality=85)
        for part in (play, together, learn, plan):
            phone = open_tab(viewport=PHONE)
            screens = [phone.page.screenshot() for _ in part(phone)]
            side_by_side(open_tab(), screens, FOLDER / f"{part.__name__}.jpg")


if __name__ == "__main__":
    take_pictures()
