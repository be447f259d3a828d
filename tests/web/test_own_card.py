"""Making a card of one's own, scoring it, and planning with it."""

from io import BytesIO
from urllib.parse import urlencode

import pytest

from casino_web.engine.tables import STRIP_RULES
from casino_web.odds.strategy.card import costs_of
from tests.helpers import EUROPEAN, FIVE_CARD, QUICK, STRIP, only_long
from tests.odds.test_own_card import card_at
from tests.visitor import Visitor, cents


def cell(page, hand):
    return page.soup.select_one(f'[data-hand="{hand}"]')


def send(visitor, button):
    """Press a button of a form that is sent in the address."""
    form = button.find_parent("form")
    fields = [
        (each["name"], each["value"]) for each in (*form("input"), button) if each.get("name")
    ]
    return visitor.get(f"{button.get('formaction', form['action'])}?{urlencode(fields)}")


def scored(visitor):
    return send(visitor, visitor.page.soup.select_one(".score-bar button"))


def follow(visitor, words):
    return visitor.get(
        next(a["href"] for a in visitor.page.soup("a") if a.text.strip().startswith(words))
    )


def upload(visitor, data):
    return visitor.press("Score this file", file=(BytesIO(data), "card.csv"))


@pytest.mark.parametrize(
    "table", [STRIP, FIVE_CARD, *only_long("vegas-6-5", "blackjack/custom&decks=1")]
)
def test_any_chart_can_be_made_mine_and_as_it_is_costs_nothing(visitor, table):
    visitor.get(f"/strategy?table={table}")
    assert follow(visitor, "Score your own strategy").text_of("#changed") == "0"
    assert scored(visitor).text_of("#answer") == "Your card plays just as the chart does."


def test_taps_go_through_a_cells_choices_and_back_to_the_charts(visitor):
    visitor.get("/strategy/mine", table=EUROPEAN)
    taps = [
        cell(send(visitor, cell(visitor.page, "hard 11 v 6")), "hard 11 v 6").text for _ in range(4)
    ]
    assert taps == ["H", "S", "Ds", "Dh"]


def test_a_score_gives_the_cost_the_reason_and_a_drill_and_its_address_can_be_shared(app, visitor):
    send(visitor, cell(visitor.get("/strategy/mine"), "hard 16 v 7"))
    page = scored(visitor)
    cost = costs_of(card_at(STRIP_RULES, {"hard 16 v 7": "S"}))[0].cost
    per_100, per_hour = f"{10_000 * cost:.1f}¢", f"{1_500 * 70 * cost:.0f}¢"
    assert f"costs you {per_100} for each $100 bet, or {per_hour} an hour" in page.text_of(
        "#answer"
    )
    assert f"Hard 16 v 7 {per_100} You stand. The chart says hit." in page.text_of("#cells")
    assert "wins only if the dealer busts: 26% of the time" in page.text_of("#cells")
    address = follow(visitor, "Change cells").soup.select_one("[name=card]")["value"]
    assert Visitor(app).get("/strategy/score", card=address).text_of("#cells") == page.text_of(
        "#cells"
    )
    drill = visitor.get(*page.links("#cells a"))
    assert drill.hand("Dealer's hand")[0].startswith("7 of")


def test_another_tables_chart_is_a_starting_point_and_a_card_can_visit_another_table(visitor):
    visitor.get("/strategy/mine", table=EUROPEAN)
    follow(visitor, "Vegas Strip Blackjack")
    there = scored(visitor).text_of("#answer")
    visitor.get("/strategy/score")
    assert visitor.choose(table=EUROPEAN).text_of("#answer") == there
    assert "differs from the chart in 4 cells" in there


def test_a_chart_without_pairs_plays_them_by_their_totals(visitor):
    page = visitor.get("/strategy/mine", start=QUICK)
    assert [cell(page, hand).text for hand in ("8,8 v 6", "8,8 v 7")] == ["S", "H"]


def test_how_i_really_play_is_what_was_done_most_often(visitor):
    assert "no move at Vegas Strip" in visitor.get("/strategy/mine?start=played").alerts
    for press in ("Stand", "Stand", "Hit"):
        visitor.deal(STRIP, "T 6 7 T T", press)
    visitor.deal(STRIP, "A 8 5 T 2 T", "Double")
    visitor.deal(STRIP, "T 2 T 9 3", "Hit", "Stand")
    page = visitor.get("/strategy/mine?start=played")
    changed = {each["data-hand"]: each.text for each in page.soup.select(".changed")}
    assert changed == {"hard 15 v 10": "Rs", "hard 16 v 7": "S", "soft 19 v 5": "Ds"}
    assert "last 5 rounds here. You have met 4 cells" in page.alerts
    assert (
        "follows the chart in the 326 cells missing from it: hard 5; hard 6;"
        in scored(visitor).text
    )


def test_a_downloaded_card_can_be_uploaded_even_if_it_is_padded_to_the_limit(visitor):
    visitor.get("/strategy/mine?start=never-bust")
    page = scored(visitor)
    data = visitor.client.get(page.links("a[href*='.csv']")[0]).data
    visitor.get("/strategy/mine")
    assert upload(visitor, data.ljust(65_536, b"\n")).text_of("#cells") == page.text_of("#cells")


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"hand;2\n16;<i>", "Row 2, column 2 (hard 16 v 2): '<i>' is not a code."),
        (b" " * 65_537, "over 64 KiB"),
        (b" " * 999_999, "over 64 KiB"),
    ],
    ids=["code", "just over", "far over"],
)
def test_a_refused_file_says_why_and_leaves_the_card_as_it_was(visitor, data, says):
    changed = visitor.get("/strategy/mine?start=dealer").text_of("#changed")
    page = upload(visitor, data)
    assert (says in page.alerts, page.text_of("#changed")) == (True, changed)


@pytest.mark.parametrize("card", ["h16_SSS", "h16_PPPPPPPPPP", "h99_H", "<b>"])
def test_a_damaged_address_says_so(visitor, card):
    page = visitor.get("/strategy/score", card=card)
    assert (page.status, "damaged or cut short" in page.text) == (400, True)


@pytest.mark.long
def test_the_planner_plays_by_the_card_at_the_cards_own_edge(visitor):
    visitor.get("/strategy/mine", table=QUICK, start="dealer")
    edge = float(scored(visitor).text_of("#card-edge").rstrip("%")) / 100
    follow(visitor, "Plan a trip with it")
    action, fields = visitor.page.form("Work it out")
    page = visitor.get(action, **fields)
    assert "play by your card" in page.text_of("#assumed")
    assert cents(page.text_of("#hourly")) == pytest.approx(edge * 1_500 * 70, abs=1)


@pytest.mark.long
def test_even_a_card_that_never_wins_a_bet_can_be_planned_for(visitor):
    rows = [
        *(f"h{n}" for n in range(5, 20)),
        *(f"s{n}" for n in range(13, 21)),
        *(f"p{n}" for n in range(1, 11)),
    ]
    card = ".".join(f"{row}_{'Rh' * 10}" for row in rows)
    page = visitor.get("/plan", card=card, bankroll=500, mistakes=9)
    assert "you go broke 100% of the time" in page.text_of("#answer")
