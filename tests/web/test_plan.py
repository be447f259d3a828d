import re

import pytest

from casino_web.engine.cards import PACK
from casino_web.engine.tables import STRIP_RULES
from casino_web.odds.analysis import TableAnalysis, analysis_of
from casino_web.odds.counting.systems import KO
from casino_web.odds.simulation.run import Simulator
from casino_web.training.drills.counts import TableQuestion
from casino_web.web.heavy import HeavyWork
from casino_web.web.store.database import db
from tests.helpers import DOWNTOWN, STRIP, until
from tests.practising import take_a_set
from tests.visitor import Visitor, as_holder_of, cents

RAMPS = "/plan/counting"


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    monkeypatch.setattr("casino_web.odds.analysis.LONG_BATCHES", 2)


def test_a_trip_is_answered_in_a_sentence_with_its_chart_and_endings(visitor):
    page = visitor.get("/plan", bankroll="$500", bet="15", hours="4")
    assert "280 rounds at Vegas Strip Blackjack" in page.text
    assert "you go broke 9% of the time and end ahead 47%" in page.text
    assert 300 < cents(page.text_of("#hourly")) < 400
    assert page.soup.select(".plot .core")
    shares = [int(each) for each in re.findall(r"(?<!under )(\d+)%", page.text_of("#endings"))]
    assert (shares[0], sum(shares)) == (9, pytest.approx(100, abs=3))


def test_a_trip_at_war_needs_no_run_and_can_have_a_goal(visitor):
    page = visitor.get("/plan", table="war/even", bankroll=20, bet=10, hours=1, pace=4, goal=40)
    assert ("go broke 35%" in page.text, "reach $40 35%" in page.text) == (True, True)
    assert page.text_of("#cost") == "On average the whole trip costs nothing."


def test_the_answer_leads_with_what_the_whole_trip_costs(visitor):
    page = visitor.get("/plan", bankroll=100, bet=25, hours=2)
    cost = re.match(r"On average the whole trip costs (\S+)\. With", page.text_of("#answer"))[1]
    assert 450 < cents(cost) < 625


@pytest.mark.long
def test_the_address_of_an_answer_spells_out_your_rules(app, visitor):
    visitor.get("/blackjack/custom/rules")
    visitor.press("Use these rules", blackjack_pays="6:5")
    address = visitor.client.get("/plan?table=blackjack/custom&bet=10").location
    assert "at 6-deck 6:5" in Visitor(app).get(address).text_of("#answer")


def test_a_trip_and_a_comparison_can_allow_for_the_way_you_play(visitor):
    assert not visitor.get("/plan").soup.select("[name=mistakes]")
    take_a_set(visitor, lambda hand: "stand" if "stand" in hand.legal_moves else "decline")
    per_100 = visitor.page.text_of("#mistakes-per-100").removeprefix("$")
    for path in ("/plan", "/compare"):
        assert f"the way you play at blackjack: {per_100}% of each bet" in visitor.get(path).text
    flawless, own = (
        cents(visitor.get("/plan", bet=10, mistakes=rate).text_of("#hourly"))
        for rate in ("", per_100)
    )
    assert own - flawless == pytest.approx(float(per_100) / 100 * 1000 * 70, abs=1)
    page = visitor.get("/compare", a=STRIP, b="war/even", a_bet=10, hours=1, mistakes=per_100)
    planned = visitor.get(page.links("#figures small a")[0])
    assert page.soup.select_one(".cost").text in planned.text
    assert f"taken to cost {per_100}% of each bet" in page.text


@pytest.mark.parametrize(
    ("path", "field", "text", "says"),
    [
        ("/plan", "hours", "300", "1 to 20,000 rounds"),
        ("/plan", "hours", "soon", "not a plain number"),
        ("/plan", "hours", "1.500", "could be 1.5 or 1500"),
        ("/plan", "pace", "60-80", "is a range"),
        ("/plan", "bankroll", "0", "$1 or more"),
        ("/plan", "bankroll", "¥500", "another currency"),
        ("/plan", "bankroll", "1,000,000", "10,000 bets at most"),
        ("/plan", "bet", "12.50", "whole dollars"),
        ("/plan", "goal", "100", "more than $500"),
        ("/plan", "pace", "0", "from 1 to 1,000"),
        (RAMPS, "ramp", "1:2,x", "not a step"),
        (RAMPS, "risk", "0", "from 0.01% to 50%"),
    ],
)
def test_a_refusal_marks_its_field_and_keeps_the_text(visitor, path, field, text, says):
    page = visitor.get(path, **{field: text})
    marked = page.soup.select_one("[aria-invalid]")
    assert (says in page.alerts, marked["name"], marked["value"]) == (True, field, text)


NUMBERS = [
    *(("/plan", name) for name in ("bankroll", "bet", "hours", "pace", "goal", "table_max")),
    *((RAMPS, name) for name in ("bankroll", "bet", "ramp", "sit_out", "pace", "spread", "risk")),
]


@pytest.mark.parametrize(("path", "field"), NUMBERS)
def test_the_example_in_a_refusal_is_accepted_in_its_own_field(visitor, path, field):
    question = {"table": "war/even"} if path == "/plan" else {}
    slips = ["lots", "2-9", "1.500", "2:2.5", *(["-5000"] if field != "bet" else [])]
    refusals = [visitor.get(path, **question, **{field: slip}).alerts for slip in slips]
    for example in {re.search(r"such as .*?(\S+)\.$", each)[1] for each in refusals}:
        assert not visitor.get(path, **question, **{field: example}).alerts


@pytest.mark.parametrize(
    ("path", "field", "typed", "clean"),
    [
        ("/plan", "pace", "60/h", "60"),
        ("/plan", "pace", "60 hands per hour", "60"),
        ("/plan", "hours", "1,5 h", "1.5"),
        (RAMPS, "spread", "1-12", "12"),
        (RAMPS, "ramp", "1:1,000", "1:1000"),
        (RAMPS, "ramp", "1:2,100:4", "1:2 100:4"),
    ],
)
def test_a_number_may_be_typed_as_players_write_it(visitor, path, field, typed, clean):
    page = visitor.get(path, **{field: typed})
    assert (page.alerts, page.text) == ("", visitor.get(path, **{field: clean}).text)


@pytest.mark.long
def test_a_preset_is_offered_and_named_in_the_answer_and_your_rules_stay_yours(visitor):
    visitor.get("/plan")
    page = visitor.choose("Work it out", table="vegas-6-5")
    assert "at Vegas 6:5" in page.text_of("#answer")
    assert "Blackjack pays 6 to 5" in page.text_of("#assumed")
    assert cents(page.text_of("#hourly")) > 1500
    _, fields = page.form("Work it out", table="blackjack/custom")
    assert "Blackjack pays 3 to 2" in visitor.get("/plan", **fields).text_of("#assumed")


def test_the_planner_asks_for_three_things_and_leads_to_the_card_and_the_counters_planner(visitor):
    page = visitor.get("/plan", table=DOWNTOWN)
    asked = [each["name"] for each in page.soup.select("[type=text]:not(details *)")]
    assert asked == ["bankroll", "bet", "hours"]
    assert {f"/learn/rules?table={DOWNTOWN}", f"{RAMPS}?table={DOWNTOWN}"} <= set(page.links())


@pytest.mark.parametrize(("field", "is_open"), [("bet", False), ("goal", True)])
def test_more_opens_for_an_error_that_it_would_hide(visitor, field, is_open):
    assert bool(visitor.get("/plan", **{field: "lots"}).soup.select(".more [open]")) == is_open


@pytest.mark.long
def test_a_run_is_kept_so_that_another_ramp_deals_nothing_and_a_longer_one_adds_to_it(
    visitor, monkeypatch
):
    parts = analysis_of(STRIP_RULES).parts.copy().items()
    undealt = TableAnalysis(STRIP_RULES, {key: part for key, part in parts if key[:4] != "run "})
    monkeypatch.setattr("casino_web.web.plan.counter.analysis_of", lambda rules: undealt)
    first = visitor.get(RAMPS, ramp="-3:4,0:12", count="ko")
    assert all(
        first.text_of(f"#{name}").count("±") for name in ("win", "deviation", "ruin", "n0", "score")
    )
    with monkeypatch.context() as patch:
        patch.setattr(Simulator, "batch", None)
        patch.setattr(
            "casino_web.web.plan.counter.analysis_of", TableAnalysis
        )  # as in a new process
        assert (
            "does not beat the table" in visitor.restart().get(RAMPS, ramp="99:1", count="ko").text
        )
    visitor.press("Deal a longer run")
    until(lambda: not visitor.get(RAMPS, count="ko").soup.select("[data-pending]"))
    assert "4,000,000 rounds" in visitor.page.text


@pytest.mark.long
def test_a_ramp_for_someone_elses_rules_does_not_replace_ones_own(visitor):
    visitor.get(RAMPS)
    page = visitor.press("Save this ramp", table="vegas-6-5", bankroll="700")
    assert "for other rules than yours" in page.alerts
    assert "With $700 and a base bet of $10 at Vegas 6:5" in page.text_of("#answer")
    visitor.get(page.links("#question a")[0])
    visitor.press("Use these rules")
    visitor.get(RAMPS, table="vegas-6-5")
    assert "is saved" in visitor.press("Save this ramp").alerts


def test_a_player_who_never_bets_is_never_ruined(visitor):
    assert visitor.get(RAMPS, ramp="-999:0").text_of("#ruin").startswith("Risk of ruin 0.0%")


def test_a_suggested_ramp_can_be_tried_and_keeps_to_the_risk(visitor):
    page = visitor.get(RAMPS, bankroll="20000", risk="2")
    page = visitor.get(page.links("#suggestion a")[0])
    assert 0 < float(re.search(r"([\d.]+)%", page.text_of("#ruin"))[1]) <= 2


def test_bets_are_checked_against_a_saved_ramp_at_the_table_and_in_the_statistics(visitor):
    visitor.get(RAMPS, ramp="1:6", bet="10")
    visitor.press("Save this ramp")
    low_cards = "2 3 4 5 2 3 4 3"
    assert (
        visitor.deal(STRIP, low_cards, bet=60).text_of("#bet-check") == "Your ramp called for $10."
    )
    for move in ("Hit", "Hit", "Hit", "Stand"):
        visitor.press(move)
    assert "called for $60" in visitor.deal(STRIP, "A K 9 7", bet=1).text_of("#bet-check")
    assert "0 of 2 bets were on your ramp. You bet backwards" in visitor.get("/stats").text
    assert not visitor.deal(DOWNTOWN, "A K 9 7").text_of("#bet-check")

    visitor.get(RAMPS)
    visitor.press("Forget my ramp")
    assert "your ramp" not in visitor.get("/stats").text


def test_each_system_has_its_own_count_at_the_table(visitor):
    visitor.deal(STRIP, "7 5 4 T")
    visitor.press("Show")
    counts = [visitor.press(name).text_of("#count-shown") for name in ("Hi-Lo", "KO", "Zen")]
    assert counts == ["Count +2True 0", "Count −17", "Count +5True 0"]


def test_ask_me_hides_the_cards_left_and_asks_in_every_shoe_for_both_counts(visitor):
    visitor.get(f"/{DOWNTOWN}")
    visitor.press("Ask me")
    asked_in = set()
    while visitor.account().shoe.shuffles_made < 5:
        page = visitor.play(DOWNTOWN, bet=1)
        assert "cards left" not in page.text_of(".felt")
        assert '"left"' not in page.html
        if page.soup.select("#count"):
            asked_in.add(visitor.account().shoe.shuffles_made)
            running = visitor.press("Check", answer="99", true="99").alerts
            assert re.search(r"Not quite.*running count is .* true count is", running)
    assert asked_in >= set(range(1, 5))


def test_a_wrong_count_shows_each_cards_tag_and_each_system_has_its_own_progress(visitor):
    page = visitor.get("/train/running-count?count=ko&length=10&start=1&at=10")
    page = visitor.press("Check", answer="99")
    named, so_far = {str(card): card for card in PACK}, 0
    for item in page.soup.select("#trail li"):
        so_far += (tag := KO.tag(named[item.svg["aria-label"]]))
        assert [int(each.replace("−", "-")) for each in item.get_text().split()] == [tag, so_far]
    assert "0 right of 1" in visitor.get("/train/counting", count="ko").text
    assert "0 right of 1" not in visitor.get("/train/counting", count="hi-lo").text


def test_the_countdown_explains_the_held_back_cards_and_keeps_singles_and_pairs_apart(visitor):
    visitor.get("/train/countdown?group=2&start=1&at=60")
    assert "cards held back must make up the difference" in visitor.press("Check", answer="0").text
    assert visitor.page.text_of("#tally")
    assert not visitor.get("/train/countdown?group=1").text_of("#tally")


def test_the_trays_ruler_can_be_turned_off(visitor):
    page = visitor.get("/train/true-count")
    off = page.soup.find("a", string="Turn the ruler off")["href"]
    assert (len(page.soup.select(".rung")), visitor.get(off).soup.select(".rung")) == (6, [])


def test_a_trip_may_be_planned_in_pounds(visitor):
    page = visitor.get("/plan", table="war/even", bankroll="£300", bet="£10")
    assert "With £300 and £10 bets" in page.text_of("#answer")


def test_a_ramp_in_pounds_is_answered_in_pounds_and_two_currencies_are_refused(visitor):
    page = visitor.get(RAMPS, bankroll="20000", bet="£10")
    assert ("With £20,000" in page.text, "$" in page.text) == (True, False)
    assert "$" not in visitor.get(page.links("#suggestion a")[0]).text
    assert "whole pounds" in visitor.get(RAMPS, bet="£2.50").alerts
    assert "in £ and $" in visitor.get(RAMPS, bankroll="£500", bet="$10").alerts


def test_what_was_just_typed_is_saved_and_reopens_whole_at_an_address_to_share(app, visitor):
    typed = {"bankroll": "800", "bet": "5", "ramp": "1:3,4:7", "sit_out": "-2", "pace": "90"}
    visitor.get(RAMPS, ramp="1:2")
    saved = visitor.press("Save this ramp", **typed, plays="none").text_of("#ramp")
    assert all(each in saved for each in ("With $800", "90 rounds an hour", "no count", "+4 $35"))
    page = visitor.get(RAMPS)
    assert (page.text_of("#ramp"), "This is your saved ramp" in page.text) == (saved, True)
    assert page.form("Work it out")[1].items() >= typed.items()
    assert Visitor(app).get(visitor.client.get(RAMPS).location).text_of("#ramp") == saved
    assert ": sit out." in visitor.get("/blackjack/strip").text_of("#counting")


def test_trying_the_suggested_ramp_keeps_the_sitting_out(visitor):
    page = visitor.get(RAMPS, sit_out="-1")
    suggested = page.text_of("#suggestion table")
    page = visitor.get(page.soup.find("a", string="Try this ramp")["href"])
    _, fields = page.form("Save this ramp")
    assert (fields["sit_out"], "999" in fields["ramp"]) == ("-1", False)
    assert page.text_of("#ramp table") == page.text_of("#suggestion table") == suggested


def test_a_ramp_that_is_refused_is_not_saved_and_keeps_its_text(visitor):
    visitor.get(RAMPS)
    page = visitor.press("Save this ramp", ramp="1-8")
    assert ("not saved" in page.alerts, "not a step" in page.alerts) == (True, True)
    assert page.soup.select_one("[aria-invalid]")["value"] == "1-8"
    assert not visitor.get(RAMPS).soup.select("#saved")


def test_a_ramps_record_is_erased_only_after_asking(visitor):
    visitor.get(RAMPS)
    visitor.press("Save this ramp", ramp="1:6")
    visitor.deal(STRIP, "A K 9 7", bet=10)
    visitor.get(RAMPS)
    assert "is saved" in visitor.press("Save this ramp", bankroll="5000").alerts
    question = visitor.press("Save this ramp", ramp="1:4")
    assert "the record of 1 bet" in question.alerts
    assert "1 of 1 bets were on your ramp" in visitor.get("/stats").text
    assert "From +1 $60" in visitor.get(RAMPS).text_of("#ramp")
    visitor.deal(STRIP, "A K 9 7", bet=10)
    assert "the record of 2 bets" in visitor.post(*question.form("Replace it")).alerts
    visitor.press("Replace it")
    assert "From +1 $40" in visitor.get(RAMPS).text_of("#ramp")
    assert "bets were on your ramp" not in visitor.get("/stats").text


def test_a_refused_longer_run_keeps_the_question(visitor, monkeypatch):
    monkeypatch.setattr("casino_web.odds.analysis.LONG_BATCHES", 100)
    monkeypatch.setattr(HeavyWork, "repeat", lambda *job: False)
    answer = visitor.get(RAMPS, bankroll="700", ramp="2:5").text_of("#answer")
    page = visitor.press("Deal a longer run")
    assert ("Another long run" in page.alerts, page.text_of("#answer")) == (True, answer)


@pytest.mark.long
def test_the_page_says_where_a_count_starts(visitor):
    assert "counting KO from −20" in visitor.get(RAMPS, count="ko").text_of("#assumed")
    assert "Start each shoe at −20" in visitor.page.text


def test_ask_me_takes_any_true_count_that_the_tray_could_be_read_as():
    question = TableQuestion(running=8, cards_left=65)  # one deck to one and a half
    assert [true for true in range(12) if question.grade("8", str(true)).right] == [5, 6, 7, 8]
    assert question.grade("8", "").right


def test_erasing_the_history_forgets_how_bets_kept_to_the_ramp(visitor):
    visitor.get(RAMPS, ramp="1:6", bet="10")
    visitor.press("Save this ramp")
    visitor.deal(STRIP, "A K 9 7", bet=60)
    visitor.get("/history/erase")
    visitor.press("Erase my history")
    with as_holder_of(visitor.app, visitor.cookie):
        assert not db().execute("SELECT * FROM bet_checks").fetchall()


def test_an_amount_in_words_keeps_its_currency(visitor):
    page = visitor.get("/plan", table="war/even", bankroll="300 pounds", bet="10 GBP")
    assert "With £300 and £10 bets" in page.text


@pytest.mark.long
def test_a_ramp_that_is_saved_at_another_table_can_be_found(visitor):
    visitor.get("/plan/counting", table="blackjack/downtown", bankroll="5000")
    assert "at Downtown Single Deck" in visitor.press("Save this ramp").alerts
    link = visitor.get(RAMPS, table=STRIP).soup.find("a", string="Downtown Single Deck")
    assert "With $5,000" in visitor.get(link["href"]).text_of("#answer")
