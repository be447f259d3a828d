"""The legs of the tour through practice, a day's ten, one's own card and a betting system."""

from datetime import date, timedelta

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


def practice(tab):
    tab.page.goto("/practice")
    yield "beginner"
    for button in ("Start", "Practise more"):
        tab.press(button)
        taught = False
        for _ in range(20):
            teaches = not taught and "Learn this." in tab.page.text_content("#line")
            if teaches:
                yield "teaching"
            tab.press(tab.page.locator("[name=move]:enabled").first.text_content().strip())
            if teaches:
                yield "verdict"
            taught |= teaches
            tab.press("Next")
    tab.page.fill("[name=trip]", str(date.today() + timedelta(3)))
    tab.press("Set the date")
    yield "done"
    tab.page.goto("/learn/goal/end")
    yield "end-of-a-lesson"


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
