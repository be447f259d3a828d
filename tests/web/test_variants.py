"""Spanish 21, Free Bet and the Charlie rule, on the pages."""

import random
import re

import pytest

from casino_web.engine.shuffle.proof import read_proof
from casino_web.engine.tables import CUSTOM, STRIP_RULES, TABLES, table_rules, table_with
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.card import StrategyCard, costs_of
from casino_web.training.codecs import read_situation
from casino_web.training.drills.asking import ask_strategy
from casino_web.training.drills.examples import plays_at, situations_at
from casino_web.training.practice.blocks import blocks_at
from tests.helpers import FREE_BET, SPANISH, first_is_quick
from tests.visitor import cents

BOTH = pytest.mark.parametrize("table", [SPANISH, FREE_BET])


def test_the_two_come_after_the_plain_casino_tables_behind_the_door(visitor):
    rows = visitor.get("/blackjack").links(".other-games a")
    assert rows[rows.index("/blackjack/custom/rules") + 1 :][:2] == [f"/{SPANISH}", f"/{FREE_BET}"]


@pytest.mark.parametrize("table", first_is_quick(FREE_BET, SPANISH))
def test_a_table_says_what_it_gives_what_it_takes_and_what_the_strip_chart_costs(visitor, table):
    analysis = analysis_of(rules := TABLES[table].rules)
    analysis.cost_of_the_usual_chart()
    gives, takes, costs = visitor.get(f"/{table}").soup.select(".felt .trade li")
    assert rules.gives in gives.text
    assert rules.takes_back in takes.text
    card = StrategyCard.brought(analysis.chart, analysis_of(STRIP_RULES).chart.codes())
    said = re.search(r"costs you (\d+)¢|costs you (\$[\d.]+)", costs.text)
    by_cell = sum(each.cost for each in costs_of(card))
    assert (int(said[1]) if said[1] else cents(said[2])) == round(by_cell * 10_000) > 10


@BOTH
def test_counting_is_not_offered_and_the_pages_say_why(visitor, table):
    why = TABLES[table].rules.not_counted
    page = visitor.play(table)
    assert why in page.text_of("#about")
    assert not page.soup.select("#counting")
    for room in ("/train/checkout", "/train/count-plays", "/plan/counting"):
        assert why in visitor.get(room, table=table).text
    links = [*visitor.get("/train/counting").links(), *visitor.get("/plan", table=table).links()]
    assert not [link for link in links if "count" in link and table in link.replace("%2F", "/")]


def test_after_a_double_one_tap_plays_on_and_the_other_button_is_a_rescue(visitor):
    page = visitor.deal(SPANISH, "6 5 9 K 4", "Double")
    assert page.enabled == {"Stand", "Rescue"}
    assert page.text_of("[data-focus]") == "Stand"
    page = visitor.press("Rescue")
    assert (page.bankroll, page.text_of(".result")) == (99_000, "Rescued −$10")
    assert "Rescue was right" in page.text_of("#coach-line")
    assert "3. Rescue" in visitor.get(visitor.get("/history").links(".rounds a")[0]).text


@pytest.mark.parametrize(
    ("cards", "presses", "says"),
    [
        ("6S 7S 9 8 8S", "Hit", "Bonus: 6-7-8 of spades pays 3:1. You win $30."),
        ("7H 7H 9 8 7H", "Hit", "Bonus: Suited 7-7-7 pays 2:1. You win $20."),
        ("2 3 9 8 4 5 7", "Hit Hit Hit", "Bonus: 5-card 21 pays 3:2. You win $15."),
        ("7H 7D 9 K 6C 8C K", "Split Hit Stand", "Hand 1 wins $15 (bonus: 6-7-8 pays 3:2)."),
        ("A K Q A", "", "Here your blackjack beats the dealer's. You win $15."),
    ],
)
def test_a_bonus_is_named_as_it_is_paid(visitor, cards, presses, says):
    assert says in visitor.deal(SPANISH, cards, *presses.split()).text_of("#sentence")
    assert says in visitor.history()[0]["result"]


def test_insuring_a_spanish_blackjack_is_not_even_money(visitor):
    assert "even money" not in visitor.deal(SPANISH, "A K A Q").text_of("#sentence")
    assert visitor.press("Insurance").bankroll == 102_500


def test_a_free_stake_says_so_costs_nothing_and_looks_different(visitor):
    page = visitor.deal(FREE_BET, "5 5 6 T 9 6", bet=1000)
    assert page.enabled == {"Hit", "Stand", "Double free", "Split free"}
    page = visitor.press("Double free")
    assert [len(page.soup.select(f".hands {each}")) for each in (".pile", ".pile.free")] == [2, 1]
    assert "makes 22. Here her 22 does not lose: it ties." in page.text_of("#sentence")
    assert (page.bankroll, page.text_of(".banner")) == (100_000, "")
    assert "Double" in visitor.deal(FREE_BET, "A 6 6 T").enabled


def test_a_free_hand_that_loses_is_not_said_to_tie(visitor):
    page = visitor.deal(FREE_BET, "8 8 T 8 A 9", "Split free", "Stand", "Stand")
    assert "Hand 1 wins, hand 2 loses only the house's bet. You win $10." in page.text


def test_a_spanish_shuffle_has_no_tens_and_can_be_checked(visitor):
    visitor.play(SPANISH)
    visitor.rig(lambda account: account.new_shuffle())
    visitor.play(SPANISH)
    address = next(link for link in visitor.get("/shuffles").links() if len(link) > 64)
    assert "Every 10: 24 cards" in visitor.get(address).text
    proof = read_proof(visitor.client.get(f"{address}.json").data)
    assert (proof.fault(), len(proof.order)) == (None, 288)
    assert 10 not in {card.value for card in proof.order}


@pytest.mark.long
@BOTH
def test_every_cell_of_a_chart_leads_to_the_numbers_of_its_own_hand(visitor, table):
    cells = visitor.get("/strategy", table=table).soup.select("#answer a.mark")
    assert len(cells) == len(analysis_of(TABLES[table].rules).chart.cells())
    for cell in cells[::7] + cells[-12:]:
        move = re.match(r"\w+: (\w+)", cell["aria-label"])[1]
        assert f"Best move: {move.capitalize()}." in visitor.get(cell["href"]).text, cell


def test_a_cell_that_has_exceptions_is_marked_as_on_a_printed_chart(visitor):
    page = visitor.get("/strategy", table=SPANISH)
    assert page.text_of("[aria-label^='S: stand on hard 14 v 4,']") == "S4*"
    assert "6,8 spades H v 6" in page.text


def test_free_bets_chart_marks_the_cells_that_the_house_pays_for(visitor):
    page = visitor.get("/strategy", table=FREE_BET)
    assert "Free hand: hard totals" in page.text
    hands = "hard 9 v A", "8,8 v 6", "5,5 v 6", "soft 17 v 6", "10,10 v 6"
    cells = [page.soup.select_one(f"[aria-label*=' on {hand}']").text for hand in hands]
    assert cells == ["DhF", "PF", "DpF", "Dh", "S"]


@pytest.mark.long
@pytest.mark.parametrize(
    "table", [TABLES[SPANISH], TABLES[FREE_BET], table_with(CUSTOM, table_rules(CUSTOM, charlie=5))]
)
def test_every_situation_and_short_rule_can_be_drilled(table):
    analysis, rng = analysis_of(table.rules), random.Random(0)
    assert {situation for situation, _ in plays_at(analysis.chart)} == {
        *situations_at(analysis.chart)
    }
    for play in plays_at(analysis.chart):
        situation, question = play.situation, ask_strategy(table, play, 0, rng)
        assert analysis.chart.situation_of(question.decision) == situation
        assert read_situation(str(situation)) == situation
        assert set(question.hand) <= set(table.rules.pack)
        assert question.grade(analysis.chart.move(question.decision)).right
    for rule in analysis.short_rules():
        for _ in range(2):
            question = ask_strategy(
                table, blocks_at(table.rules)[rule.number - 1].any_play(rng), rule.number, rng
            )
            assert question.grade(analysis.chart.move(question.decision)).right


def test_a_missed_rescue_becomes_a_habit_with_a_drill(visitor):
    visitor.deal(SPANISH, "6 5 A 9 4", "No insurance", "Double", "Stand")
    page = visitor.get("/stats")
    assert "You do not rescue doubled 16 or less" in page.text
    visitor.get(next(link for link in page.links() if "habit" in link))
    assert "Right" in visitor.press("Rescue").text_of("#feedback")


def test_a_charlie_is_set_on_the_placard_and_named_when_it_wins(visitor):
    visitor.get(f"/{CUSTOM}/rules", charlie=5)
    assert "5-card Charlie wins" in visitor.press("Use these rules").text_of(".print")
    page = visitor.deal(CUSTOM, "2 3 T T 2 4 3", "Hit", "Hit", "Hit")
    assert (page.text_of(".banner"), page.bankroll) == ("Charlie", 101_000)
    assert "5 cards that has not bust is a Charlie" in visitor.get(f"/{CUSTOM}/how-to-play").text


@pytest.mark.long
def test_the_tabs_keep_the_table_that_is_being_looked_at(visitor):
    visitor.play(SPANISH)
    for start in ("/strategy", "/learn/rules"):
        tabs = visitor.get(start, table=FREE_BET).soup.select("nav.pages a")
        kept = {tab.text for tab in tabs if FREE_BET in tab["href"]}
        assert kept in ({"Strategy", "Odds", "Plan a trip"}, {"Short rules", "Drills"})
    assert f"/train/strategy?table={FREE_BET}" in visitor.get("/train", table=FREE_BET).links()


@pytest.mark.long
def test_how_to_play_has_one_rule_for_doubling(visitor):
    assert "any two cards" not in visitor.get(f"/{SPANISH}/how-to-play").text
    assert "any two cards" in visitor.get(f"/{FREE_BET}/how-to-play").text
