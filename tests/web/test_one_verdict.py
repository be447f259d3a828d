"""The table, the drill and the statistics agree on every move, and play needs none of them."""

import re
from dataclasses import replace

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from casino_web.engine.play.layout import Layout
from casino_web.engine.tables import TABLES
from casino_web.engine.view.decision import decisions_of
from casino_web.odds.strategy.judge import judge
from casino_web.training.drills.moves import StrategyQuestion, grade_of
from tests.helpers import QUICK, STRIP, policies_at
from tests.variants import DoublesTwice
from tests.visitor import Visitor, cents

ADVICE_BUTTONS = {
    "short": "Short rules",
    "chart": "Chart",
    "count": "Count",
    "exact": "Exact cards",
}
CARDS = st.sampled_from("A23456789T")


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    table=st.sampled_from([STRIP, QUICK]),
    cards=st.lists(CARDS, min_size=3, max_size=3),
    advice=st.sampled_from(list(ADVICE_BUTTONS)),
    choice=st.integers(0, 59),
)
@example(table=STRIP, cards="A26", advice="short", choice=0)
@example(table=STRIP, cards="A26", advice="chart", choice=0)
def test_the_table_the_drill_and_the_statistics_give_one_verdict(app, table, cards, advice, choice):
    visitor, policies = Visitor(app), policies_at(TABLES[table].rules)
    advice = advice if advice in policies else "chart"
    visitor.get(f"/{table}")
    visitor.press(ADVICE_BUTTONS[advice])
    visitor.deal(table, " ".join([*cards, "7"]), bet=100)
    if not visitor.account().open_table:
        return
    decision = decisions_of(visitor.account().record)[0]
    move = decision.legal_moves[choice % len(decision.legal_moves)]
    verdict = judge(decision, move, policies[advice])

    said = visitor.press(move.label).text_of(".analysis .bad:is(b)")
    at_the_table = re.search(r"cost (\S+) on", said)

    while visitor.account().open_table:  # by the policy, so that nothing more is booked
        visitor.press(policies[advice].move(decisions_of(visitor.account().record)[-1]).label)
    stats = visitor.get("/stats")

    drill = grade_of(verdict)
    if advice in ("short", "chart"):  # the two that the strategy drill is marked by
        known = len(getattr(policies[advice], "known", ()))
        question = StrategyQuestion(TABLES[table], *decision[1:4], short_rules=known)
        drill = question.grade(move)

    assert bool(said) == bool(stats.text_of("#habits")) == (not drill.right) == verdict.mistake
    assert -cents(stats.text_of("#mistakes")) == verdict.cost_in_cents(10_000)
    if verdict.mistake:
        in_the_drill = re.search(r"costs (\S+) on", drill.loss)
        assert cents(at_the_table[1]) == cents(in_the_drill[1]) == verdict.cost_in_cents(10_000)
        assert drill.answer == verdict.right_move.label
        assert drill.answer in said.partition("average.")[2]
        assert f"The coach said {drill.answer.lower()}." in stats.text


def test_following_the_short_rules_is_no_mistake_at_the_table_or_in_the_drill(visitor, monkeypatch):
    visitor.get("/learn/rules")
    visitor.press("Take a seat at Vegas Strip Blackjack")
    assert "Coach: Hit, by rule 1" in visitor.deal(STRIP, "A 2 6 T 7").text
    visitor.press("Review")
    page = visitor.press("Hit")
    assert "Hit on soft 13 v 6 follows the short rules." in page.text
    assert "The chart says Double." in page.text
    visitor.press("Stand")
    assert "2 of 2 coached moves were right" in visitor.get("/stats").text
    monkeypatch.setattr("casino_web.training.drills.asking._LONGER_SHARE", 0)  # not A,A,A
    visitor.get("/train/strategy", spot="soft 13 v 6")
    assert "Right by the short rules: Hit" in visitor.press("Hit").text_of("#feedback")


def test_a_round_ends_and_shows_under_rules_that_the_solver_refuses(visitor, monkeypatch):
    monkeypatch.setitem(TABLES, STRIP, replace(TABLES[STRIP], rules=DoublesTwice()))
    visitor.rig(lambda account: account.set_layout(STRIP, Layout(others=1)))
    page = visitor.deal(STRIP, "T 6 T 9 6 T 2 3", "Stand")
    assert (page.bankroll, page.soup.select("#coach-line")) == (100_000, [])
    assert len(page.hand("Player 1's hand")) == 3
    assert "1. The deal" in visitor.get(visitor.get("/history").links(".rounds a")[0]).text
    assert "Play at a table with choices" in visitor.get("/stats").text


def test_a_round_ends_and_shows_whatever_goes_wrong_in_the_solver(visitor, monkeypatch):
    monkeypatch.setattr("casino_web.odds.values.exact_odds", lambda decision: 1 / 0)
    assert visitor.deal(STRIP, "T 9 T 8", "Stand").bankroll == 101_000
    assert len(visitor.history()) == 1
