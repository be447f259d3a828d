"""The legs of the tour that go through a day's ten, a player's own card and a betting system."""

from datetime import date

from casino_web.odds.values import odds_of
from casino_web.training.daily import ten_for

DAY = date(2025, 12, 25)


def upload(tab, text):
    file = {"name": "card.csv", "mimeType": "text/csv", "buffer": text.encode()}
    tab.page.locator("details:has(#file)").evaluate("details => details.open = true")
    tab.page.set_input_files("#file", file)
    assert not tab.button("Score my card").is_visible()
    tab.press("Score this file")


def todays_ten(tab):
    tab.page.goto(f"/daily?date={DAY}")
    for number, question in enumerate(ten_for(DAY), 1):
        best, second, *_ = odds_of(question.decision).ranked
        if number in (1, 9):
            yield f"question-{number}"
        tab.press((second if number % 3 == 0 else best).label)
        if number in (1, 9):
            yield f"verdict-{number}"
        tab.press("Next")
    yield "score"
    tab.follow("Drill the misses")
    yield "misses"
    tab.page.goto("/daily?date=9999-01-01")
    yield "future"


def own_card(tab):
    tab.page.goto("/strategy")
    tab.follow("Score your own strategy")
    yield "chart"
    upload(tab, "hand;2;3\n16;S;X")
    yield "refused"
    tab.page.goto("/strategy/mine?start=never-bust")
    tab.unfold("Start from another")
    yield "never-bust"
    tab.press("Score my card")
    yield "score"


def betting_systems(tab):
    tab.page.goto("/plan?table=blackjack/strip&bankroll=1000&bet=10&system=martingale")
    yield "martingale"
    tab.page.goto("/plan?table=war/casino&steps=1,2,4&after=win&goal=900")
    yield "own-steps"
