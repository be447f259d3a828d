"""The legs of the tour that go through Spanish 21, Free Bet and a Charlie."""

from casino_web.engine.play.layout import Layout
from casino_web.engine.tables import CUSTOM, TABLES, table_rules
from casino_web.odds.analysis import analysis_of
from tests.helpers import FREE_BET, SPANISH


def first_look(tab, table):
    analysis_of(TABLES[table].rules).cost_of_the_usual_chart()
    tab.page.goto(f"/{table}")
    yield "empty"
    tab.open_sheet("about")
    yield "about"
    tab.page.goto(f"/{table}/how-to-play")
    yield "how-to-play"
    tab.page.goto(f"/strategy?table={table}")
    yield "chart"


def spanish_21(tab):
    yield from first_look(tab, SPANISH)
    tab.sit(SPANISH, "2H 3D 9S KC 6H 4D")
    tab.press("Deal", "Hit", "Double")
    yield "doubled"
    tab.press("Rescue")
    yield "rescued"
    tab.sit(SPANISH, "6S 7S 9H 8C 8S")
    tab.press("Deal", "Hit")
    yield "bonus"
    tab.sit(SPANISH, "7H 7D 9S KC 6C 8C 2D 3S 4H 5C")
    tab.press("Deal", "Split", "Hit", "Hit", "Hit", "Hit")
    yield "two-bonuses"
    tab.page.goto(f"/odds?table={SPANISH}&hand=6+7&up=10")
    yield "odds"
    tab.page.goto(f"/train/strategy?table={SPANISH}&spot=doubled+17+v+A")
    tab.press("Stand")
    yield "drill"


def free_bet(tab):
    yield from first_look(tab, FREE_BET)
    tab.sit(FREE_BET, "5H 5S 6D TC 9H 6S")
    tab.press("Deal")
    yield "offered"
    tab.press("Double free")
    yield "dealer-22"
    tab.sit(FREE_BET, "8H 8S 6D TC 8D 8C 3S 9D TD 2H 7C AH 5C 3D")
    tab.press("Deal", "Split free")
    yield "two-hands"
    tab.press("Split free", "Split free", "Double free", "Stand", "Double free")
    yield "four-hands"
    tab.press("Double")
    yield "four-hands-result"
    tab.page.goto("/history")
    tab.page.locator(".rounds a").first.click()
    tab.page.wait_for_selector(".steps")
    yield "replay"
    tab.rig(lambda account: account.set_layout(FREE_BET, Layout(spots=3)))
    tab.sit(FREE_BET, "9H 9S 6H 5S 8H 8S 6D TC 2D 9C TD KD 3H 4H 7H 5D")
    tab.press("Deal", "Split free", "Double free", "Stand", "Double free", "Split free")
    yield "three-spots"


def charlie(tab):
    tab.rig(lambda account: account.set_rules(table_rules(CUSTOM, charlie=5)))
    tab.sit(CUSTOM, "2 3 T T 2 4 3")
    tab.press("Deal", "Hit", "Hit", "Hit")
    yield "won"
