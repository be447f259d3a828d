import base64
import math
import re
from itertools import product

import pytest

from casino_web import create_app
from casino_web.engine.account.saving import save_account
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.bots import expected_return
from casino_web.training.drills.examples import situations_at
from casino_web.web.parts.choices import WITH_MOVES
from tests.helpers import FIVE_CARD, FREE_BET, QUICK, SPANISH, STRIP, only_long
from tests.practising import A_DAY
from tests.visitor import Visitor, cents


def hi_lo(names):
    ranks = [name.split()[0] for name in names]
    return sum(1 if rank in "23456" else 0 if rank in "789" else -1 for rank in ranks)


def test_a_wrong_move_gets_the_right_one_why_and_the_cost(visitor):
    visitor.get("/train/strategy", spot="8,8 v 6")
    feedback = visitor.press("Stand").text_of("#feedback")
    assert "Wrong. The answer is Split" in feedback
    assert "Stand costs $56.32 on average, on a $100 bet. Standing on 16 wins" in feedback


def test_a_drill_touches_neither_the_account_nor_an_open_hand(visitor):
    stand = visitor.deal(STRIP, "T 9 T 8").form("Stand")
    before = save_account(visitor.account())
    visitor.get("/train/strategy")
    visitor.press("Hit")
    assert save_account(visitor.account()) == before
    assert visitor.post(*stand).bankroll == 101_000


def test_an_answer_sent_twice_counts_once_and_the_first_stands(visitor):
    page = visitor.get("/train/strategy", spot="8,8 v 6")
    visitor.post(*page.form("Hit"))
    again = visitor.post(*page.form("Split"))
    assert ("Wrong" in again.text, again.text_of("#tally")) == (True, "0 right of 1")


def test_a_question_is_sealed_and_is_for_one_player_and_one_drill(app, visitor):
    path, fields = visitor.get("/train/true-count").form("Check", answer="1")
    assert b"running" not in base64.urlsafe_b64decode(fields["question"] + "==")
    other = Visitor(app)
    other.get("/train/true-count")
    assert "not marked" in other.press("Check", question=fields["question"], answer="1").alerts
    assert "not marked" in visitor.post("/train/running-count", fields).alerts
    assert "#feedback" not in visitor.post(path, fields | {"question": "é"}).html


@pytest.mark.parametrize(
    ("table", "focus"),
    [
        *((table, "all") for table in WITH_MOVES if table in TABLES),
        *only_long(*((preset, "all") for preset in WITH_MOVES if preset not in TABLES)),
        *product([STRIP, FIVE_CARD, "war/casino"], ["hard", "soft", "pair", "weak"]),
        *only_long(*product([QUICK, SPANISH, FREE_BET], ["hard", "soft", "pair", "weak"])),
    ],
)
def test_every_table_and_focus_asks_a_question_that_can_be_answered(visitor, table, focus):
    page = visitor.get("/train/strategy", table=table, focus=focus)
    if focus == "soft" and "blackjack" in table:
        assert "Ace" in " ".join(page.hand())
    assert visitor.press(page.soup.select_one("[name=answer]").get_text()).text_of("#feedback")


def test_a_mistake_at_the_table_is_a_weak_spot_until_it_is_right_on_a_later_day(visitor, clock):
    def mastery():
        cell = visitor.get("/train/mastery").soup.find(attrs={"aria-label": re.compile("8,8 v 6")})
        return cell["class"][1]

    visitor.deal(STRIP, "8 8 6 T", "Stand")
    levels = [mastery()]
    for days_later in (0, 0, 0, 1):
        clock.shift(days_later * A_DAY)
        assert visitor.get("/train/strategy", focus="weak").hand()[0].startswith("8 of")
        visitor.press("Split")
        levels.append(mastery())
    assert levels == ["missed", "learning", "learning", "learning", "mastered"]
    assert "no weak spots" in visitor.get("/train/strategy", focus="weak").text
    after_restart = Visitor(create_app(), visitor.cookie)
    assert "4 right of 4" in after_restart.get("/train").text


def test_right_answers_on_three_cards_clear_the_weak_spot_that_three_cards_made(visitor, clock):
    visitor.deal(STRIP, "5 4 9 T 7", "Hit", "Stand")
    habit = visitor.get("/stats").links("#habits a")[0]
    for days_later in (0, 1):
        clock.shift(days_later * A_DAY)
        assert "My weak spots (1)" in visitor.get("/train/strategy").text
        assert len(visitor.get(habit).hand()) == 3
        assert "Right" in visitor.press("Hit").text_of("#feedback")
    assert "My weak spots (" not in visitor.get("/train/strategy").text


@pytest.mark.long
def test_a_set_of_twenty_ends_with_its_score_and_what_was_mastered(visitor, clock):
    answers = [("8,8 v 6", "Split")] * 16 + [("hard 20 v 6", "Hit")] * 3 + [("A,A v 6", "Split")]
    for number, (spot, move) in enumerate(answers, 1):
        clock.shift(A_DAY * (number == 10))
        asked = visitor.get("/train/strategy", spot=spot)
        page = visitor.press(move)
        assert asked.text_of("#place") == page.text_of("#place") == f"Question {number} of 20"
        assert ("ends the set: 17 right of 20" in page.text) == (number == 20)
    page = visitor.get(page.links("#next")[0])
    assert (page.text_of("#score .figure"), page.soup.select(".moves")) == ("17 right of 20", [])
    assert page.text_of("#mastered, #weak") == "Mastered: 8,8 v 6. Still to learn: hard 20 v 6."
    assert "On the way: 1 hand" in page.text
    assert visitor.get(page.links("#score a")[0]).text_of("#place") == "Question 1 of 20"


@pytest.mark.parametrize(
    "drill", ["rule?rule=2", "count-plays", "true-count", "running-count?start=1&at=40"]
)
def test_every_drill_has_sets_of_its_own_that_end(visitor, monkeypatch, drill):
    monkeypatch.setattr("casino_web.web.learn.drill.SET_SIZE", 2)
    monkeypatch.setattr("casino_web.web.store.learning.answers.SET_SIZE", 2)
    visitor.get("/train/strategy")
    visitor.press("Hit")
    for _ in range(2):
        right = 0
        for number in (1, 2):
            page = visitor.get(f"/train/{drill}")
            assert page.text_of("#place") == f"Question {number} of 2"
            move = page.soup.select_one(".moves button")
            page = visitor.press(move.get_text()) if move else visitor.press("Check", answer="1")
            right += bool(page.soup.select("#feedback.right"))
        page = visitor.get(page.links("#next")[0])
        assert page.text_of("#score .figure") == f"{right} right of 2"


def test_counting_is_behind_one_door(visitor):
    doors = visitor.get("/train").links(".tile a")
    assert [door.partition("?")[0] for door in doors] == [
        f"/train/{name}" for name in ("strategy", "mastery", "counting")
    ]
    assert len(visitor.get(doors[-1]).links(".tile a")) == 5


@pytest.mark.parametrize(
    "where",
    ["counting", "running-count", "countdown", "true-count", *only_long("count-plays", "checkout")],
)
def test_a_system_chosen_at_any_drill_is_the_players_from_then_on(visitor, where):
    visitor.get(f"/train/{where}", count="zen")
    assert visitor.get("/train/counting").text_of("[aria-label=System] [selected]") == "Zen"
    assert "Zen: this is a single pack" in visitor.get("/train/running-count").text
    visitor.get(f"/{STRIP}")
    assert visitor.press("Show").text_of("[name=system][aria-pressed=true]") == "Zen"


def test_a_ko_counter_who_looks_at_the_true_count_still_counts_by_ko(visitor):
    visitor.get("/train/counting", count="ko")
    visitor.get("/train/true-count")
    assert visitor.get("/train/counting").text_of("[aria-label=System] [selected]") == "KO"


@pytest.mark.parametrize("drill", ["running-count?length=10&group=1", "countdown?group=2"])
def test_counting_cards_at_ones_own_pace(visitor, drill):
    page, seen = visitor.get(f"/train/{drill}&start=1"), []
    while onward := page.links("#next-card"):
        seen += page.hand("Cards to count")
        page = visitor.get(onward[0])
    assert len(set(seen)) in ([10] if "running" in drill else range(47, 51))

    page = visitor.press("Check", answer="2½")
    assert "not a whole number" in page.alerts
    assert (page.text_of("#tally"), page.form("Check")[1]["answer"]) == ("", "2½")
    page = visitor.press("Check", answer=f" {hi_lo(seen):+} ".replace("-", "−"))
    assert "Right" in page.text_of("#feedback")
    assert ("seconds" in page.text) == ("countdown" in drill)


def test_the_true_count_can_be_read_off_the_tray(visitor):
    for asked in range(1, 21):
        page = visitor.get("/train/true-count")
        full = int(re.search(r"(\d+)% full", page.soup.select_one(".tray")["aria-label"])[1])
        running = int(re.search(r"count is (\S+)\.", page.text)[1].replace("−", "-"))
        decks_left = round(12 * (1 - full / 100)) / 2
        page = visitor.press("Check", answer=str(math.floor(running / decks_left)))
        assert page.text_of("#tally").startswith(f"{asked} right of {asked}")


def test_count_plays_are_marked_by_their_derived_threshold(visitor):
    assert "Insurance at +3 or higher" in visitor.get("/train/count-plays/chart").text
    for _ in range(8):
        page = visitor.get("/train/count-plays", spot="insurance")
        assert "+3 or higher" not in page.text
        count = int(re.search(r"count is (\S+)\.", page.text)[1])
        assert ("Right" in visitor.press("Insurance").text_of("#feedback")) == (count >= 3)


def test_a_known_bad_habit_tops_the_list_and_the_three_figures_add_up(visitor):
    for up in "6655":
        visitor.deal(STRIP, f"6 5 {up} T", "Stand", bet=7)
    visitor.deal(STRIP, "T 6 7 T", "Stand", bet=7)
    visitor.deal(STRIP, "T 9 A 7", "Insurance", "Stand", bet=2)
    visitor.deal(STRIP, "A K 9 7", bet=7)
    coached_net = visitor.page.bankroll - 100_000
    visitor.press("Off")
    visitor.deal(STRIP, "T T 6 T K", "Hit")

    page = visitor.get("/stats")
    edge, cost, luck, net = reckoning(page)
    assert edge + cost + luck == net == coached_net
    assert edge == round(4400 * expected_return(STRIP_RULES))
    assert cost == sum(cents(each.get_text()) for each in page.soup.select("#habits .bad"))
    assert page.text_of("#habits li:first-child").startswith("You do not double hard 11")
    assert "4 times at Vegas Strip Blackjack, against 5 and 6." in page.text
    assert page.text_of("#habits li:last-child").startswith("You take insurance")
    assert "1 of 7 coached moves were right" in page.text
    assert "over 8 rounds" in page.soup.select_one(".plot svg")["aria-label"]

    for link, move in zip(page.links("#habits a"), ["Double", "Hit", "No insurance"], strict=True):
        visitor.get(link)
        for _ in range(4):
            assert "count is" not in visitor.page.text
            assert "Right" in visitor.press(move).text_of("#feedback")
            visitor.get(visitor.page.links("#next")[0])


def reckoning(page):
    return [cents(page.text_of(f"#{name}")) for name in ("worth", "mistakes", "luck", "net")]


def test_a_dealer_blackjack_is_bad_luck_and_many_are_unusual(visitor):
    visitor.deal(STRIP, "T 9 K A", bet=100)
    page = visitor.get("/stats")
    assert reckoning(page) == [-33, 0, -9967, -10_000]
    assert page.text_of("#verdict") == (
        "With no mistakes, you could expect to lose $0.33. You lost $100, so you have had $99.67 "
        "of bad luck. That is ordinary: on such bets, luck of about $100 either way is typical."
    )
    for _ in range(3):
        visitor.deal(STRIP, "T 9 K A", bet=100)
    assert "bad or worse comes to roughly one player in 15" in visitor.get("/stats").text


def test_a_habit_is_drilled_under_the_placard_that_it_was_formed_under(visitor):
    visitor.deal("blackjack/custom", "T 6 T 9 K", "Hit")
    visitor.get("/blackjack/custom/rules")
    visitor.press("Use these rules", surrender="False")
    assert "under an earlier placard" in visitor.get("/stats").text
    visitor.get(visitor.page.links("#habits a")[0])
    assert "Right" in visitor.press("Surrender").text_of("#feedback")
    assert "not in your statistics" in visitor.get("/train/habit?habit=0").alerts


@pytest.mark.parametrize("table", [STRIP, "blackjack/five-card", "war/casino"])
def test_every_situation_has_a_place_on_the_map_and_the_map_a_key(visitor, table):
    page = visitor.get("/train/mastery", table=table)
    places = {re.search(" on (.*), ", a["aria-label"])[1] for a in page.soup.select("a.mark")}
    assert places == set(map(str, situations_at(analysis_of(TABLES[table].rules).chart)))
    assert "Mastered" in page.text_of(".legend")
    assert re.search("S Stand|W Go to war", page.text_of("#letters"))


def test_a_chosen_cell_is_asked_until_it_is_right(visitor):
    address = "/train/strategy?spot=8,8 v 6"
    for move in ("Hit", "Stand", "Split"):
        assert "spot=" in address
        visitor.get(address)
        address = visitor.press(move).links("#next")[0]
    assert "spot=" not in address


def test_records_by_table(visitor):
    for cards, bet in [("K 2", 5), ("Q 3", 50), ("4 4", 1), ("J 5", 1), ("6 T", 20), ("9 7", 1)]:
        visitor.deal("war/even", cards, bet=bet)
    cells = visitor.get("/stats").soup.select(".records dd")
    assert [cell.get_text() for cell in cells] == ["6", "4", "1", "1", "+$37", "$50", "−$20", "3"]


def test_a_miss_does_not_count_under_a_placard_that_has_another_move(visitor):
    def missed_after_choosing(surrender):
        visitor.get("/blackjack/custom/rules")
        visitor.press("Use these rules", surrender=surrender)
        return len(visitor.get("/train/mastery", table="blackjack/custom").soup.select("a.missed"))

    visitor.deal("blackjack/custom", "T 6 T 9", "Stand")
    assert [missed_after_choosing("False"), missed_after_choosing("True")] == [0, 1]


def test_a_drill_can_be_taken_at_a_preset_and_names_it(visitor):
    visitor.get("/train/strategy")
    assert "at British?" in visitor.choose(table="british", spot="hard 11 v 10").text
    assert "Right" in visitor.press("Hit").text_of("#feedback")  # at Strip it would be a double
    assert "at British?" in visitor.get(visitor.page.links("#next")[0]).text
    assert "British" not in visitor.get("/history").text


@pytest.mark.long
def test_a_checkout_at_a_preset_keeps_its_name_and_its_rules(visitor):
    visitor.get("/train/checkout", table="vegas-double-deck")
    assert "2-deck shoe" in visitor.press("Start a new shoe").text
    paused = visitor.get(visitor.page.links(".rail a")[0])
    assert paused.text_of("#paused h2") == "Paused at Vegas double deck"
    assert "Vegas double deck" in paused.text_of("[aria-label=Table] [selected]")


def test_only_the_move_that_was_made_can_be_learnt(visitor, clock):
    def answer(*moves):
        for move in moves:
            visitor.get("/train/strategy", spot="4,4 v 6")
            visitor.press(move)
        marks = visitor.get("/train/mastery").soup.select("[aria-label*='on 4,4 v 6,']")
        return marks[0]["aria-label"]

    visitor.get("/learn/rules")
    visitor.press("Take a seat at Vegas Strip Blackjack")
    assert answer("Stand", "Hit") == "P: split on 4,4 v 6, missed"
    clock.shift(A_DAY)
    assert answer("Hit") == "P: split on 4,4 v 6, new"
    assert "no weak spots" in visitor.get("/train/strategy", focus="weak").text
    assert answer("Split", "Split", "Split") == "P: split on 4,4 v 6, learning"
    clock.shift(A_DAY)
    assert answer("Split") == "P: split on 4,4 v 6, mastered"


@pytest.mark.parametrize("drill", ["running-count", "countdown"])
def test_a_setting_that_an_address_leaves_empty_takes_its_default(visitor, drill):
    page = visitor.get(f"/train/{drill}?count=&length=&group=&pace=")
    assert (page.status, page.text) == (200, visitor.get(f"/train/{drill}").text)
