"""Today's ten, from the menu to the drill of its misses."""

from datetime import date, timedelta

import pytest

from casino_web.engine.tables import STRIP_RULES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.situations import situation_of
from casino_web.odds.values import odds_of
from casino_web.training.daily import ten_for
from tests.helpers import STRIP, policy_at, typed
from tests.visitor import Visitor, cents

DAY = date(2025, 12, 25)
ADDRESS = f"/daily?date={DAY}"


def ranked(question):
    return list(odds_of(question.decision).ranked)


def play(visitor, day=DAY, misses=(), hands=10):
    visitor.get("/daily", date=day)
    for number, question in enumerate(ten_for(day)[:hands]):
        visitor.press(ranked(question)[number in misses].label)
        visitor.press("Next")
    return visitor.page


def test_everyone_gets_the_days_hand_on_the_felt_with_no_money(app, visitor):
    question = ten_for(DAY)[0]
    for page in (visitor.get(ADDRESS), Visitor(app).get(ADDRESS)):
        assert page.hand() == list(map(str, question.hand))
        assert page.hand("Dealer's hand") == [str(question.up), "Face-down card"]
        assert page.enabled == {move.label for move in question.choices}
        assert "$" not in page.text


def test_a_verdict_stays_until_next_through_a_reload_and_a_restart(visitor):
    question = ten_for(DAY)[0]
    best, worse, *_ = ranked(question)
    visitor.get(ADDRESS)
    told = visitor.press(worse.label).text_of(".bubble")
    cost = odds_of(question.decision).gap_in_cents(best, worse, 10_000) / 100
    assert f"The best move is {best.label}. {worse.label} costs ${cost:.2f}" in told
    assert visitor.restart().get(ADDRESS).text_of(".bubble") == told
    assert "Hand 2 of 10" in visitor.press("Next").text


def test_the_end_has_the_score_the_cost_and_a_line_that_spoils_nothing(visitor):
    page = play(visitor, misses=(1, 8))
    odds = [odds_of(ten_for(DAY)[number].decision) for number in (1, 8)]
    cost = sum(each.gap_in_cents(*list(each.ranked)[:2], 10_000) for each in odds)
    assert (page.text_of(".figure"), cents(page.text_of("#score b"))) == ("8 of 10 right", cost)
    assert page.soup.find(id="share").text == f"Antonella's ten, {DAY}: 8/10 🟩⬜🟩🟩🟩🟩🟩🟩⬜🟩"
    assert page.text_of("#calendar .played") == "25 8/10"


def test_only_the_first_attempt_counts_whatever_is_sent_again(visitor):
    best, worse, *_ = ranked(ten_for(DAY)[0])
    page = visitor.get(ADDRESS)
    visitor.post(*page.form(worse.label))
    assert "✗" in visitor.post(*page.form(best.label)).text_of("#line")
    visitor.press("Next")
    for question in ten_for(DAY)[1:]:
        visitor.press(ranked(question)[0].label)
        visitor.press("Next")
    for turn in ("0", "20"):
        assert visitor.post(*page.form(best.label, turn=turn)).text_of(".figure") == "9 of 10 right"


@pytest.mark.parametrize("move", ["insure", "fold", ""])
def test_a_move_that_the_hand_does_not_have_is_refused_and_is_no_miss(visitor, move):
    before = visitor.get(ADDRESS).hand()
    page = visitor.press("Hit", move=move)
    assert ("is not" in page.alerts, page.hand(), "Hit" in page.enabled) == (True, before, True)


def test_it_leaves_an_open_round_the_bankroll_and_the_history_alone(visitor):
    before = visitor.deal(STRIP, "T 6 9 7")
    play(visitor, misses=(0,))
    after = visitor.get(f"/{STRIP}")
    assert (after.hand(), after.bankroll, visitor.history()) == (before.hand(), before.bankroll, [])
    assert "Costliest habit" not in visitor.get("/").text


def test_the_drill_asks_the_misses_until_each_is_put_right(visitor):
    missed, chart = ten_for(DAY)[0].decision, analysis_of(STRIP_RULES).chart
    assert play(visitor, misses=(0,)).links(".primary") == [f"/daily/misses?date={DAY}"]
    for is_right in (False, False, True):
        page = visitor.get("/daily/misses", date=DAY)
        asked = typed(STRIP_RULES, ", ".join(page.hand()), *page.hand("Dealer's hand"))
        assert situation_of(asked) == situation_of(missed)
        move = chart.move(asked) if is_right else list(odds_of(asked).ranked)[-1]
        assert ("✓" in visitor.press(move.label).text_of("#feedback")) == is_right
    assert "That is all of them" in visitor.get("/daily/misses", date=DAY).text


def test_the_ten_shows_its_run_of_days_and_a_gap_ends_it_without_a_word(visitor, clock):
    runs = []
    for days_later in (0, 1, 2):
        clock.shift(timedelta(days_later))
        runs.append(play(visitor, date.today()).text_of("#run").split(" days")[0])
    assert runs == ["Your last seven", "2", "Your last seven"]
    assert visitor.page.soup.select_one(".days")["aria-label"] == "Played on 3 of the last 7 days"


def test_the_menu_has_todays_score_once_it_is_done_and_the_costliest_habit(visitor):
    play(visitor, hands=10)
    play(visitor, date.today(), misses=(3,), hands=9)
    assert "Today's ten Test your blackjack" in visitor.get("/").text
    visitor.get("/daily")
    visitor.press(ranked(ten_for(date.today())[9])[0].label)
    visitor.deal(STRIP, "6 5 6 T T", "Stand")
    assert "Today's ten You got 9/10" in visitor.get("/").text
    assert "Costliest habit You do not double hard 11" in visitor.page.text


def test_the_calendar_leads_to_every_day_up_to_today_and_no_further(visitor):
    today = date.today()
    play(visitor, today, hands=1)
    page = visitor.get("/daily/calendar")
    assert page.links(".calendar a") == [
        f"/daily?date={today.replace(day=n + 1)}" for n in range(today.day)
    ]
    assert (page.text_of("[aria-current=date] b"), page.text_of("#calendar nav")) == (
        "begun",
        "Earlier",
    )
    assert visitor.get("/daily/calendar?date=0001-01-01").text_of("#calendar nav") == "Later"


@pytest.mark.parametrize(
    ("text", "says"),
    [(date.today() + timedelta(2), "is in the future"), ("<b>", "'<b>' is not a date")],
    ids=["future", "no date"],
)
def test_a_day_that_cannot_be_played_gets_a_message_and_the_calendar(visitor, text, says):
    page = visitor.get("/daily", date=text)
    assert (page.status, says in page.alerts, bool(page.links(".calendar a"))) == (400, True, True)


def test_erasing_the_history_erases_the_days_too(visitor):
    play(visitor, hands=2)
    visitor.get("/history/erase")
    visitor.press("Erase my history")
    assert visitor.get("/daily/calendar", date=DAY).text_of(".calendar b") == ""


def test_a_miss_by_the_wallet_card_says_that_the_card_leaves_the_hand_out(visitor):
    card = policy_at(STRIP_RULES, "short")
    days = (DAY + timedelta(later) for later in range(30))
    day = next(d for d in days if any(card.move(q.decision) != ranked(q)[0] for q in ten_for(d)))
    visitor.get("/daily", date=day)
    for question in ten_for(day):
        told = visitor.press(card.move(question.decision).label).text_of(".bubble")
        assert ("leaves this hand out" in told) == ("✗" in told)
        visitor.press("Next")
    assert "leaves this hand out" in visitor.page.text_of("#hands")
    assert "leaves this hand out" not in play(visitor, day + timedelta(1), [0]).text
