"""Two tables are set side by side, with the planner's own figures."""

import re

import pytest

from casino_web.engine.tables import CUSTOM, PRESETS
from casino_web.odds.analysis import analysis_of
from tests.helpers import DOWNTOWN, EUROPEAN, FIVE_CARD, QUICK, SPANISH, STRIP
from tests.visitor import Visitor, cents

EVENING = {"bankroll": 400, "hours": 3}
AT_WAR = EVENING | {"a": "war/simple", "a_bet": 15, "b": "war/casino", "b_bet": 25}


def rows(page, section):
    found = page.soup.select(f"#{section} tr")[1:]
    return [[cell.text.strip() for cell in row.select("th, td")] for row in found]


def test_the_figures_are_those_of_the_planner(visitor):
    page = visitor.get("/compare", **AT_WAR | {"b": STRIP})
    for panel in page.soup.select("#figures section"):
        cost, ruin, needed = (each.text for each in panel.select("dd"))
        plan = visitor.get(panel.find("a", string="Plan this trip")["href"])
        assert panel.h2.text.partition(" at ")[2] in plan.text_of("#answer")
        assert f"costs {cost}." in plan.text_of("#cost")
        assert f"go broke {ruin} of" in plan.text_of("#answer")
        assert plan.text_of(".needed").split()[0] == needed


@pytest.mark.long
def test_a_plan_is_compared_with_another_table_and_keeps_its_mistakes(visitor):
    plan = visitor.get("/plan", table="vegas-6-5", bet=15, mistakes=1.5, **EVENING)
    page = visitor.get(plan.soup.find("a", string="Compare two tables")["href"])
    assert page.text_of("#figures h2") == "$15 at Vegas 3:2 $15 at Vegas 6:5"
    assert f"costs {page.soup.select('dd.cost')[1].text}." in plan.text_of("#cost")


@pytest.mark.long
def test_the_travellers_trade_is_named_and_the_rules_add_up_to_the_gap(visitor):
    page = visitor.get("/compare", **EVENING)
    assert page.text_of("#verdict") == (
        "For $400 and 3 hours, $25 at Vegas 3:2 costs about half as much as $15 at Vegas 6:5, "
        "and runs out about twice as often."
    )
    assert "or $15 at Vegas 6:5 to go broke less often (17% against 38%)" in page.text_of("#advice")
    page = visitor.get("/compare", **EVENING, b=STRIP)
    assert rows(page, "rules")[0][:3] == ["Blackjack pays", "6:5", "3:2"]
    saved = [re.fullmatch(r"saves (\$?)([\d.]+)¢?", row[-1]) for row in rows(page, "rules")]
    edges = [analysis_of(PRESETS[name]).edge() for name in ("Vegas 6:5", "Vegas Strip")]
    in_cents = [cents(each[2]) if each[1] else int(each[2]) for each in saved]
    assert (len(saved), sum(in_cents)) == (4, pytest.approx((edges[1] - edges[0]) * 1e4, abs=2))


@pytest.mark.long
def test_the_cut_card_is_given_the_cost_that_it_has_in_the_trips(visitor):
    one_deck = {"a": CUSTOM, "a_decks": 1, "a_penetration": 0, "b": CUSTOM, "b_decks": 1}
    page = visitor.get("/compare", **one_deck, a_bet=10, b_bet=10, bankroll=50_000, hours=10)
    first, second = (cents(each.dd.text) for each in page.soup.select("#figures section"))
    (said,) = re.findall(r"cut card.* costs (\d+)¢", page.text_of("#rules"))
    assert int(said) == pytest.approx((first - second) / 70, abs=1)  # of the wins on $7,000
    assert int(said) > 5


@pytest.mark.long
def test_the_hands_that_are_played_differently_are_listed(visitor):
    hands = rows(visitor.get("/compare", a=STRIP, b=EUROPEAN), "hands")
    assert ["Hard 11 v 10", "Double, or else hit", "Hit"] in hands
    assert ["Hard 16 v 9, 10 and A", "Surrender, or else hit", "Hit"] in hands
    assert not [row for row in hands if row[0].startswith("Hard 17")]


@pytest.mark.long
def test_a_table_taken_for_its_card_is_the_one_in_mind(visitor):
    cards = visitor.get("/compare", a=DOWNTOWN, b=STRIP).links("#figures .button")
    assert visitor.get(cards[0]).text_of(".wallet h2").startswith("Downtown")
    assert visitor.client.get("/plan").location == f"/plan?table={DOWNTOWN}"
    assert visitor.get("/compare").text_of("[name=b] [selected]") == "Downtown Single Deck"
    visitor.choose("Work it out", a_decks="4", b_decks="2")
    assert "Rules: 3:2, 2 decks" in visitor.get("/odds").text


@pytest.mark.long
def test_each_tables_rules_are_changed_apart_and_the_address_has_them(app, visitor):
    path, fields = visitor.get("/compare", a=STRIP, b=STRIP).form(
        "Work it out", a_hits_soft_17="True", a_surrender="False", a_charlie="7", b_max_hands="3"
    )
    address = visitor.client.get(path, query_string=fields, follow_redirects=True).request.url
    page = Visitor(app).get(address)
    assert f"a={CUSTOM}" in address
    assert "shown" not in address
    assert [row[1:3] for row in rows(page, "rules")] == [
        *(["Hits", "Stands"], ["4", "3"], ["No", "Yes"], ["7 cards", "None"])
    ]
    assert "at the second table" in page.text_of("#verdict")


@pytest.mark.long
@pytest.mark.parametrize(
    ("a", "b"), [(FIVE_CARD, QUICK), (SPANISH, STRIP), (FIVE_CARD, FIVE_CARD), ("war/even", QUICK)]
)
def test_any_two_tables_can_be_compared(visitor, a, b):
    page = visitor.get("/compare", a=a, b=b)
    assert (page.status, page.text_of("#verdict")[:21]) == (200, "For $500 and 4 hours,")
    assert not page.soup.select("#rules")


def test_the_same_table_twice_cannot_be_told_apart(visitor):
    page = visitor.get("/compare", a=STRIP, b=STRIP, a_bet=15, b_bet=15)
    assert "cannot tell" in page.text_of("#verdict")
    assert "None" in page.text_of("#hands")


def test_the_answer_is_in_the_currency_of_the_question(visitor):
    page = visitor.get("/compare", **AT_WAR | {"bankroll": "€400", "hours": "1,5 h"})
    assert page.text_of("#verdict").startswith("For €400 and 1.5 hours, €25 at Casino War")
    assert "$" not in page.text


@pytest.mark.parametrize(
    ("field", "text", "says"),
    [
        ("b_bet", "500", "more than the $400"),
        ("a_bet", "", "First min"),
        ("hours", "0", "1 to"),
    ],
)
def test_a_refusal_marks_its_field_and_keeps_the_text(visitor, field, text, says):
    page = visitor.get("/compare", **AT_WAR | {field: text})
    marked = page.soup.select_one("[aria-invalid]")
    assert (says in page.alerts, marked["name"], marked["value"]) == (True, field, text)


def test_a_table_that_there_is_not_is_refused(visitor):
    page = visitor.get("/compare", a="poker")
    assert (page.status, "'poker' is not a table" in page.text) == (400, True)
