import pytest

from casino_web.engine.account.saving import save_account
from casino_web.engine.tables import TABLES
from casino_web.training.course import LESSONS, SIGNALS
from casino_web.web.parts.choices import AT_BLACKJACK
from tests.helpers import DOWNTOWN, QUICK, STRIP, play, policies_at


def right_button(step):
    if step.move:
        return SIGNALS[step.move] if step.signals else step.move.label
    return step.answer or "Continue"


def test_the_way_leads_from_the_menu_through_every_lesson_to_strip_by_the_short_rules(visitor):
    visitor.get(visitor.get("/").links(".ways a")[0])
    before = save_account(visitor.account())
    for lesson in LESSONS.values():
        for step in lesson.steps:
            assert (visitor.page.text_of("h1"), visitor.page.text_of("#sentence")) == (
                lesson.title,
                step.line,
            )
            visitor.press(right_button(step))
        if lesson.number < len(LESSONS):
            assert visitor.page.text_of("h1") == f"That was lesson {lesson.number} of 9"
            visitor.get(visitor.page.links("#next")[0])
    assert (save_account(visitor.account()), visitor.history()) == (before, [])
    assert "That was the last lesson" in visitor.page.text
    assert "Stand on hard 13 to 16 against 2 to 6" in visitor.page.text_of(".wallet")

    assert visitor.press("Take a seat at Vegas Strip Blackjack").path == f"/{STRIP}"
    page = visitor.deal(STRIP, "6 5 5 T")
    assert (page.text_of(".best"), "Rule 3: Double hard 11" in page.text) == ("Double", True)
    assert visitor.get("/").links(".ways a")[0] == "/train"
    assert visitor.get("/learn").text_of("#lessons").count("Done") == len(LESSONS)


def test_a_lesson_steps_back_as_far_as_the_start_of_the_course_and_loses_no_progress(visitor):
    visitor.get("/learn/hit-or-stand")
    page, lines = visitor.press("Hit"), []
    while back := page.links("#back"):
        page = visitor.get(back[0])
        lines.insert(0, page.text_of("#sentence"))
    steps = *LESSONS["goal"].steps, LESSONS["hit-or-stand"].steps[0]
    assert lines == [step.line for step in steps]
    assert "1 of 8 steps" in visitor.get("/learn").text


def test_a_wrong_move_gets_its_reason_and_another_try(visitor):
    visitor.get("/learn/doubling")
    page = visitor.press("Hit")
    assert "only one bet" in page.alerts
    assert (len(page.hand()), "Try again" in page.text) == (2, True)
    assert len(visitor.press("Double").hand()) == 3


def test_progress_is_kept_and_the_next_step_is_offered_until_it_is_erased(visitor):
    visitor.get("/learn/goal")
    visitor.press("Continue")
    visitor.press("Continue")
    visitor.restart()
    assert "Next lesson The goal and the cards" in visitor.get("/").text
    page = visitor.get(visitor.get("/learn").links("#next")[0])
    assert page.text_of("[aria-label='Your hand'] .total") == "?"
    visitor.get("/history/erase")
    visitor.press("Erase my history")
    assert "Start the first lesson" in visitor.get("/learn").text


def test_a_lesson_leaves_an_open_round_alone(visitor):
    stand = visitor.deal(STRIP, "T 9 T 8").form("Stand")
    visitor.get("/learn/doubling")
    visitor.press("Double")
    assert visitor.post(*stand).bankroll == 101_000


def test_lessons_set_the_advice_to_the_short_rules_and_the_player_can_change_it(visitor):
    policies_at(TABLES[DOWNTOWN].rules)
    visitor.get("/learn/goal")
    visitor.press("Continue")
    visitor.deal(DOWNTOWN, "T 2 4 T")
    assert visitor.press("Hints").text_of(".best") == "Stand"
    assert visitor.press("Exact cards").text_of(".best") == "Hit"
    page = visitor.press("Count")
    assert page.text_of(".best") == "Hit"
    assert "The true count is +1. Stand at +2" in page.text


def test_a_table_with_no_count_shows_that_the_chart_advises_a_counter(visitor):
    visitor.get(f"/{STRIP}")
    visitor.press("Count")
    page = visitor.get("/blackjack/quick")
    assert page.text_of("[name=advice][aria-pressed=true]") == "Chart"
    assert "The standard move for each total" in page.text


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_every_table_says_how_to_play_and_a_classic_one_how_it_differs(visitor, table):
    page = visitor.get(visitor.get(f"/{table.name}").links(".bubble a")[0])
    assert page.text_of("h1") == f"How to play {table.title}"
    assert bool(page.text_of("#differences")) == (table.classic or table.is_variant)
    assert all(move.label in page.text for move in table.rules.all_moves()[:4])


@pytest.mark.parametrize(
    ("words", "cards", "moves", "net"),
    [
        ("is a bust, and loses at once", "T 6 T 6 K K", "hit", -10),
        ("two busts are a tie", "T 6 K T 6 K", "hit", 0),
        ("Reaching 21 wins at once", "T 6 T 6 5 5", "hit", 10),
        ("reaches 21 stands by itself", "T 6 T 5 5 6", "hit", 0),
        ("If either of you is dealt 21, the round ends at once", "T 9 K A", "", -10),
        ("her blackjack takes doubles and splits too, even at 21", "6 5 T T A", "double", -20),
        ("stand, bust or take a fifth card", "2 3 2 3 2 T 9", "hit hit hit", -10),
    ],
)
@pytest.mark.long
def test_how_to_play_tells_a_rule_only_where_it_holds(visitor, words, cards, moves, net):
    told = [name for name in AT_BLACKJACK if words in visitor.get(f"/{name}/how-to-play").text]
    assert {play(table, cards, moves).net for table in told} == {100 * net}


def test_quick_21s_how_to_play_has_each_way_that_a_round_ends_at_once(visitor):
    steps = visitor.get(f"/{QUICK}/how-to-play").text_of("ol")
    assert ("loses at once" in steps, "wins at once" in steps) == (True, True)
    assert "either of you is dealt 21" in steps


def test_terms_are_explained_where_they_appear(visitor):
    assert "Soft: an ace counts 11" in visitor.deal(STRIP, "A 3 9 8").text_of(".bubble")
    assert "Going over 21" in visitor.press("Stand").text_of("#coach .terms")


@pytest.mark.parametrize(
    ("address", "status"),
    [("/learn/poker", 404), ("/learn/goal?step=99", 400), ("/train/rule?rule=13", 400)],
)
def test_a_wrong_address_is_refused(visitor, address, status):
    assert visitor.get(address).status == status
