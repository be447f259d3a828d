"""A walk through every page and state. The tests check each stop; run by itself, it takes pictures.

python -m tests.browser.tour FOLDER
"""

import sys
from itertools import product
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.chromium import (
    DESKTOP,
    PHONE,
    SIDEWAYS,
    casino_in_chromium,
)
from tests.browser.tour_players import latecomer, players
from tests.browser.tour_together import full_war, match_alone, match_with_friends
from tests.browser.tour_variants import charlie, free_bet, spanish_21
from tests.browser.tour_yourself import betting_systems, own_card, practice, todays_ten
from tests.helpers import EUROPEAN, FIVE_CARD, QUICK, STRIP


def tables(tab):
    page = tab.page
    page.goto(f"/{QUICK}")
    yield "empty-table"
    page.fill("#bet", "12,50")
    tab.press("Deal")
    yield "refused-bet"
    tab.sit("war/simple", "KH QS")
    tab.press("Deal")
    yield "war"
    tab.sit("war/casino", "8H 8S 2 3 4 JD 5C")
    tab.press("Deal")
    yield "tie"
    tab.press("Go to war")
    yield "casino-war"
    tab.sit(FIVE_CARD, "AH 5S")
    tab.press("Deal")
    yield "five-card"
    tab.press("Stand")
    tab.sit(QUICK, "AH AS 9D 7C AD AC 2H 2S 2D 2C 3H 3S 3D TD")
    tab.press("Deal", *["Hit"] * 8, "Stand")
    yield "long-hand"
    tab.sit(STRIP, "KD 6C AS 8H")
    tab.choose("counting", "Show")
    tab.choose("coach", "Hints")
    tab.press("Deal")
    yield "insurance"
    tab.press("No insurance")
    yield "hint"
    tab.choose("coach", "Review")
    tab.press("Stand")
    yield "mistake"
    for sheet in ("coach", "counting", "about", "settings"):
        tab.open_sheet(sheet)
        yield f"sheet-{sheet}"
        tab.close_sheet()
    tab.button("Add $25").click()
    tab.button("Add $100").click()
    expect(page.locator("#bet")).to_have_value("125")
    yield "betting"
    tab.sit(STRIP, "AS KH 9D 7C")
    page.fill("#bet", "10")
    tab.press("Deal")
    yield "blackjack"
    tab.sit(STRIP, "6S 5H 6D TC 9H KD")
    tab.press("Deal", "Double")
    yield "won-double"
    tab.sit(STRIP, "TD 4C AS 2H 3D TS 5C")
    tab.press("Deal", "Insurance", "Stand")
    yield "longest-sentence"
    tab.sit(STRIP, "8H 8S 6D TC 8D 8C 2H 3S 2D 4C 3H TD QS 5H KC 9S")
    tab.press("Deal", "Split")
    yield "two-hands"
    tab.press("Split", "Split", "Hit", "Hit", "Hit", "Stand")
    yield "four-hands"
    tab.press("Double", "Stand", "Hit")
    yield "four-hands-result"
    tab.sit(STRIP, "8H 8S 6D TC 2D 9C 3S 7H 5C")
    tab.press("Deal", "Split", "Hit", "Stand", "Hit", "Stand")
    yield "two-hands-of-three"
    tab.rig(lambda account: setattr(account, "bankroll", 950))
    page.reload()
    yield "short-of-the-last-bet"
    tab.rig(lambda account: setattr(account, "bankroll", 1050))
    tab.sit(STRIP, "6H 5S AD 9C")
    tab.press("Deal")
    yield "cannot-afford"
    tab.press("Stand")
    yield "last-hand"


def full_table(tab):
    def arrange(table, spots=1, others=0, side_bets=None):
        tab.page.goto(f"/{table}/layout")
        tab.rest()
        if table != "war/casino":
            tab.page.check(f"[name=spots][value='{spots}']")
            tab.page.check(f"[name=others][value='{others}']")
        for title, stake in (side_bets or {}).items():
            tab.page.get_by_label(f"Stake on {title}").fill(stake)

    arrange(STRIP, side_bets={"Perfect Pairs": "5", "21+3": "2"})
    yield "layout"
    tab.press("Play this way")
    tab.sit(STRIP, "9H 9D 6S TC 8D")
    tab.press("Deal")
    yield "side-bets"
    tab.press("Stand")
    yield "side-bets-paid"
    tab.page.fill("#bet", tab.text("#bankroll"))
    tab.press("Deal")
    yield "refused-for-side-bets"
    tab.open_sheet("about")
    yield "pay-tables"

    arrange(STRIP, spots=3)
    tab.press("Play this way")
    yield "three-empty-spots"
    tab.sit(STRIP, "AS KH TD 6C 6H 5S TS 8D 9C")
    tab.page.fill("#bet", "10")
    tab.press("Deal")
    yield "three-spots"
    tab.press("Surrender", "Double")
    yield "three-spots-result"

    arrange(STRIP, spots=3, others=2)
    tab.press("Play this way")
    tab.sit(STRIP, "T 9 6 5 7H 7D 2C 4S QS KS AH 6D 9S")
    tab.page.fill("#bet", "35")  # whose insurance has cents, and so the longest figures
    tab.press("Deal", "Insurance")
    yield "five-spots"
    tab.press("Stand", "Stand", "Stand")
    yield "five-spots-result"
    tab.sit(STRIP, "T 9 T 8 " + "8 8 7 7 9 9 6 T " + "8 8 2 3 4 T 5 7 7 T 2 T 4 9 9 A 2 3 T T")
    tab.page.fill("#bet", "10")
    tab.press("Deal", "Split", "Split", "Split", "Hit", *["Stand"] * 4)
    tab.press(*["Split"] * 3, *["Stand"] * 4, *["Split"] * 3, "Stand", "Stand")
    yield "twelve-hands"
    tab.press("Stand", "Stand")
    yield "twelve-hands-result"

    tab.sit(EUROPEAN, "6H 5S KD TC AS")
    tab.press("Deal")
    yield "no-hole-card"
    tab.press("Double")
    yield "late-blackjack"
    arrange("war/casino", side_bets={"Tie bet": "5"})
    tab.press("Play this way")
    tab.sit("war/casino", "8H 8S")
    tab.press("Deal")
    yield "tie-bet"
    tab.press("Surrender")
    tab.page.goto("/history")
    tab.follow("Round 3,")
    yield "replay-of-five-spots"
    tab.page.goto("/stats")
    yield "side-bet-statistics"


def lobby(tab):
    pages = ("", "war", "blackjack", "history", "stats", "shuffles", "saved-game", "nowhere")
    for name in (*pages, "blackjack/custom/rules"):
        tab.page.goto(f"/{name}")
        yield name.replace("/", "-") or "menu"
    for cards, moves in [("TH 6S 7D 9C 5S", ["Stand"]), ("5H 6S 6D TC 9S KD", ["Double"])] * 2:
        tab.sit(STRIP, cards)
        tab.press("Deal", *moves)
    tab.page.goto("/saved-game")
    tab.page.goto(tab.page.get_attribute("#address", "href"))
    yield "offer"
    tab.page.goto("/")
    yield "menu-returning"
    tab.follow("Your evening")
    yield "evening"
    tab.page.goto("/")
    tab.press("Cash out")
    yield "cash-out"
    tab.press("Cash out")
    yield "farewell"
    tab.press("Start again")
    yield "fresh-start"
    tab.page.goto("/evening?start=1")
    yield "earlier-evening"
    tab.sit("war/even", "2 K")
    tab.button("Max").click()
    tab.press("Deal")
    tab.follow("See the cashier")
    yield "broke"


def play_until_asked_the_count(tab):
    for _ in range(100):
        tab.sit(STRIP, "A K 9 7")
        tab.press("Deal")
        if tab.page.locator("#count").count():
            return


def records(tab):
    page = tab.page
    for cards, moves in [("TH 6S 7D 9C 5S", ["Stand"]), ("5H 6S 6D TC 9S KD", ["Double"])] * 5:
        tab.sit(STRIP, cards)
        tab.press("Deal", *moves)
    tab.choose("counting", "Ask me")
    play_until_asked_the_count(tab)
    yield "asked-the-count"
    page.goto("/stats")
    yield "stats-full"
    tab.follow("Drill it")
    yield "habit-drill"
    page.goto("/history")
    yield "history-full"
    page.goto(page.locator(".rounds a").last.get_attribute("href"))
    yield "replay"
    page.goto("/history/erase")
    yield "erase"
    for table in ("war/even", "war/simple"):
        page.goto(f"/{table}")
        tab.press("Deal", "Deal")
    page.goto("/shuffles")
    tab.follow("Even War")
    yield "shuffle"
    for name, address in {
        "strategy": "/strategy",
        "strategy-preset": "/strategy?table=vegas-6-5",
        "odds-counted": "/odds?hand=three+fives+v+K&removed=4+aces,+3+6s",
        "odds-empty": "/odds",
        "odds": "/odds?hand=8+8&up=A",
        "odds-tapped": "/odds?hand=8&add=8",
        "odds-refused": "/odds?hand=K+Q+J&up=A",
    }.items():
        page.goto(address)
        yield name


def drills(tab):
    page = tab.page
    page.goto("/train/strategy?spot=8,8 v 6")
    yield "drill-strategy"
    tab.press("Hit")
    yield "drill-wrong"
    for _ in range(19):
        tab.follow("Continue")
        tab.until_new_page(page.locator(".moves button:enabled").first.click)
    tab.follow("Continue")
    yield "drill-score"
    page.goto("/train/running-count?group=2&length=10")
    yield "drill-setup"
    tab.press("Start")
    yield "drill-cards"
    for _ in range(5):
        tab.follow("Next pair")
    page.fill("#answer", "two")
    tab.press("Check")
    yield "drill-unread"
    page.fill("#answer", "2")
    tab.press("Check")
    yield "drill-counted"
    for name in ("true-count", "count-plays", "count-plays/chart", "mastery", "counting", ""):
        page.goto(f"/train/{name}")
        yield f"train-{name.replace('/', '-')}".rstrip("-")


def course(tab):
    page = tab.page
    page.goto("/")
    tab.follow("Never played")
    yield "first-step"
    tab.press("Continue", "Continue", "22")
    yield "wrong-answer"
    for name, address in {
        "wrong-move": "doubling?step=1&tried=stand",
        "split": "splitting?step=3",
        "result": "splitting?step=4",
        "insurance": "insurance-and-surrender?step=1&tried=insure",
        "every-move": "insurance-and-surrender?step=6",
        "choice": "choosing-a-table?step=5",
        "signals": "at-a-real-table?step=6",
        "course": "",
        "ending": "rules?after=course",
        "short-rules": "rules",
    }.items():
        page.goto(f"/learn/{address}")
        yield name
    tab.follow("Drill rule 3")
    yield "rule-drill"
    page.goto("/learn/rules")
    tab.press("Take a seat at Vegas Strip Blackjack")
    yield "seated"
    tab.sit(STRIP, "AH 4S 6D TC 9S KD")
    tab.press("Deal")
    yield "first-hand"
    tab.open_sheet("coach")
    yield "rule-named"
    for table in (QUICK, STRIP, "war/casino"):
        page.goto(f"/{table}/how-to-play")
        yield f"how-to-play-{table.partition('/')[2]}"


def counting(tab):
    page = tab.page
    page.goto("/plan")
    yield "plan-empty"
    tab.press("Work it out")
    yield "plan"
    tab.unfold("Rules:", "More")
    yield "plan-unfolded"
    tab.follow("Compare two tables")
    yield "compare-empty"
    page.goto(f"/compare?bankroll=400&hours=3&a={EUROPEAN}&b={STRIP}")
    yield "compare"
    tab.unfold("Rules:")
    yield "compare-unfolded"
    page.goto("/plan/counting?ramp=1:2,2:4,3:8,4:12")
    yield "ramps"
    tab.press("Save this ramp")
    tab.sit(STRIP, "TS 9H 7D TC")
    tab.choose("counting", "Ask me")
    page.fill("#bet", "60")
    tab.press("Deal")
    yield "off-the-ramp"
    tab.open_sheet("counting")
    yield "counting-sheet"
    tab.close_sheet()
    tab.press("Stand")
    play_until_asked_the_count(tab)
    yield "asked-both-counts"
    page.goto("/train/checkout?table=blackjack/downtown")
    yield "checkout-start"
    tab.press("Start a new shoe")
    told = set()
    while page.locator(".play").count():
        button = page.locator(".controls button:enabled").last
        if (asked := button.get_attribute("name")) not in told:
            told.add(asked)
            yield f"checkout-{asked or 'count'}"
        if not asked:
            page.fill("#count", "2")
            page.select_option("#decks", "1")
        tab.until_new_page(button.click)
        page.wait_for_selector(".play, .report")
    yield "checkout-report"


SIZES = {"phone": PHONE, "sideways": SIDEWAYS, "desktop": DESKTOP}
LEGS = (
    tables,
    lobby,
    records,
    drills,
    course,
    full_table,
    counting,
    full_war,
    match_alone,
    match_with_friends,
    players,
    latecomer,
    practice,
    todays_ten,
    own_card,
    betting_systems,
    spanish_21,
    free_bet,
    charlie,
)


def take_pictures(folder):
    with casino_in_chromium() as open_tab:
        for (size, viewport), leg in product(SIZES.items(), LEGS):
            tab = open_tab(viewport=viewport)
            for stop in leg(tab):
                path = folder / f"{size}-{leg.__name__}-{stop}.png"
                tab.page.screenshot(path=path, full_page=True)


if __name__ == "__main__":
    take_pictures(Path(sys.argv[1]))
