"""A day's practice, from the front page to the figure."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from casino_web import create_app
from casino_web.engine.account.saving import save_account
from casino_web.engine.tables import TABLES
from casino_web.training.course import LESSONS
from casino_web.training.practice.report import Report
from casino_web.web.store.database import db
from casino_web.web.store.folder import DATABASE_FILE
from tests.helpers import DATA, DOWNTOWN, STRIP, figures, only_long
from tests.practising import A_DAY, answer, by_the_chart, start, take_a_set, wrongly
from tests.training.learners import Student
from tests.visitor import Visitor, cents


def level(visitor, cell, table=STRIP):
    page = visitor.get("/train/mastery", table=table)
    return page.soup.select_one(f"[aria-label*=' on {cell},']")["class"][1]


def drill(visitor, cell, move, table=STRIP):
    while len(visitor.get("/train/strategy", table=table, spot=cell).hand()) > 2:
        pass
    return visitor.press(move)


def days_marked(page):
    return ["done" in each.get("class", "") for each in page.soup.select(".days i")]


def test_one_card_with_one_button_is_under_the_three_choices_and_heads_learn(visitor):
    assert visitor.get("/").soup.select_one(".doors + #today")
    assert visitor.page.links("#today a") == ["/practice"]
    assert visitor.get("/learn").soup.select_one("main > div > :first-child")["id"] == "today"


def test_a_beginner_is_offered_the_next_lesson_first_and_may_skip_the_course(visitor):
    assert visitor.get("/practice").links(".primary") == ["/learn/goal"]
    assert visitor.press("Start").hand()


def test_someone_who_has_played_blackjack_is_not_sent_to_the_course(visitor):
    visitor.play("war/even")
    assert visitor.get("/practice").text_of("#lesson-first")
    visitor.play(STRIP)
    assert not visitor.get("/practice").text_of("#lesson-first")


def test_a_first_set_gives_the_figure_and_ends_on_what_comes_tomorrow(visitor, clock):
    for path in ("/practice", "/stats"):
        page = visitor.get(path)
        assert ("too few answers" in page.text, page.soup.select("#mistakes-per-100")) == (True, [])
    before = save_account(visitor.account())
    take_a_set(
        visitor, lambda hand: "hit" if by_the_chart(hand) == "double" else by_the_chart(hand)
    )
    page, per_100 = visitor.page, cents(visitor.page.text_of("#mistakes-per-100"))
    assert (50 < per_100 < 300, page.links(".primary")) == (True, ["/daily"])
    hourly = int(re.search(r"about \$(\d+) an hour", page.text_of("#the-figure"))[1])
    assert hourly == pytest.approx(per_100 / 10_000 * 15 * 70, abs=0.56)
    assert "Rule 3: Double hard 11" in page.text_of("#tomorrow") + page.text_of("#worth-learning")
    assert "Ready never means that you can expect to win" in page.text_of("#ready")
    assert visitor.get("/stats").soup.select_one("h1 ~ section")["id"] == "your-play"
    assert cents(visitor.page.text_of("#mistakes-per-100")) == per_100
    assert "Your practice is done" in visitor.get("/").text_of("#today")
    assert (save_account(visitor.account()), visitor.history()) == (before, [])

    clock.shift(A_DAY)
    assert page.text_of("#tomorrow") in visitor.get("/practice").text_of("#coming")
    visitor.press("Start")
    while not visitor.page.text_of("#line").startswith("Learn this."):
        answer(visitor)
    assert visitor.page.text_of("#line").startswith(
        "Learn this. Rule 3: Double hard 11 against 2 to 10."
    )
    assert "Right: Double" in visitor.press("Double").text_of("#line")


def test_someone_who_has_missed_nothing_is_not_told_of_a_miss(visitor, monkeypatch):
    standing = Student(by_the_chart, Random(0)).practise(2)
    report = Report(standing, standing.figure, 0)
    monkeypatch.setattr("casino_web.web.records.stats.report_at", lambda table: report)
    advice = visitor.get("/stats").text_of("#worth-learning")
    assert ("Known" in advice, "miss" in advice) == (True, False)


def test_a_miss_comes_back_within_the_set(visitor):
    start(visitor)
    missed, *_, again = [answer(visitor, wrongly), *(answer(visitor) for _ in range(4))]
    assert (again.position.score.total, again.up_points) == (
        missed.position.score.total,
        missed.up_points,
    ) or "insure" in missed.legal_moves


def test_a_set_waits_through_a_restart_and_a_form_sent_twice_counts_once(visitor):
    begin = visitor.get("/practice").form("Start")
    first = visitor.post(*begin)
    assert visitor.post(*begin).hand() == first.hand()
    form = first.form(min(first.enabled))
    verdict = visitor.post(*form).text_of("#sentence")
    assert (visitor.post(*form).text_of("#sentence"), visitor.page.alerts) == (verdict, "")
    assert "nothing was played" in visitor.post(*first.form(max(first.enabled))).alerts
    assert visitor.restart().get("/practice").text_of("#sentence") == verdict
    visitor.press("Next")
    assert "19 hands to go" in visitor.get("/").text_of("#today")


def test_a_set_goes_on_through_midnight_but_not_on_the_next_day(visitor, clock):
    clock.move_to(datetime(2027, 3, 1, 23, 59).timestamp())
    start(visitor)
    clock.shift(timedelta(minutes=5))
    assert visitor.get("/practice").enabled
    clock.shift(timedelta(hours=9))
    assert "Start" in visitor.get("/practice").text


def test_a_set_that_was_finished_before_midnight_is_not_the_next_days(visitor, clock):
    clock.move_to(datetime(2027, 3, 1, 23, 50).timestamp())
    take_a_set(visitor)
    assert "Practise more" in visitor.get("/practice").text
    clock.shift(timedelta(minutes=20))
    assert "Practise more" not in visitor.get("/practice").text
    assert "is done" not in visitor.get("/").text


@pytest.mark.parametrize(
    "table",
    [
        "blackjack/five-card",
        *only_long(*(name for name in TABLES if "blackjack" in name), "british"),
    ],
)
def test_practice_is_for_the_table_in_mind(visitor, table):
    visitor.get("/strategy", table=table, keep="")
    title = start(visitor).text_of("#ledge span").removesuffix(" 1 of 20")
    for _ in range(20):
        move = visitor.page.soup.select_one("[name=move]:not([disabled])")
        assert visitor.press(move.text.strip()).text_of("#line")[0] in "✓✗"
        visitor.press("Next")
    assert ("Strip" in title) == (table == STRIP)
    assert visitor.get("/stats").text_of("#your-play h2") == f"Your play at {title}"
    assert visitor.page.text_of("#mistakes-per-100")


def test_what_was_learnt_counts_at_another_table_only_where_the_move_is_the_same(visitor, clock):
    for _ in range(2):
        drill(visitor, "hard 11 v 6", "Double")
        drill(visitor, "hard 11 v A", "Hit")
        clock.shift(A_DAY)
    levels = [level(visitor, cell, DOWNTOWN) for cell in ("hard 11 v 6", "hard 11 v A")]
    assert levels == ["mastered", "new"]


def test_a_move_at_a_table_counts_unless_a_hint_gave_it_away(visitor):
    visitor.deal(STRIP, "T 9 6 T", "Stand")
    visitor.press("Hints")
    visitor.deal(STRIP, "T 8 6 T", "Stand")
    visitor.deal(STRIP, "T 7 6 T K", "Hit")
    visitor.press("Off")
    visitor.deal(STRIP, "T 6 6 T", "Stand")
    levels = [level(visitor, f"hard {total} v 6") for total in (19, 18, 17, 16)]
    assert levels == ["learning", "new", "missed", "new"]


def test_a_hint_has_given_a_move_away_even_if_hints_are_then_turned_off(visitor):
    visitor.deal(STRIP, "T 9 6 T")
    for button in ("Hints", "Review", "Stand"):
        visitor.press(button)
    visitor.deal(STRIP, "T 8 6 T", "Stand")
    assert [level(visitor, f"hard {total} v 6") for total in (19, 18)] == ["new", "learning"]


def test_a_lessons_move_counts_unless_its_line_gave_it_away(visitor):
    for number, step in enumerate(LESSONS["dealer"].steps, 1):
        if step.move:
            visitor.get("/learn/dealer", step=number)
            visitor.press(step.move.label)
    assert [level(visitor, "hard 14 v 6"), level(visitor, "hard 15 v 4")] == ["new", "learning"]


def test_a_right_answer_under_its_rule_does_not_count(visitor):
    visitor.get("/train/rule", rule=3)
    visitor.press("Double" if "Double" in visitor.page.text_of(".moves") else "Hit")
    assert not visitor.get("/train/mastery").soup.select("a.learning")


def test_the_days_practised_are_marked_and_a_day_at_the_tables_is_not(visitor, clock):
    drill(visitor, "hard 11 v 6", "Double")
    clock.shift(A_DAY)
    visitor.deal(STRIP, "T 9 6 T", "Stand")
    clock.shift(A_DAY)
    start(visitor)
    answer(visitor)
    assert days_marked(visitor.get("/")) == [False] * 4 + [True, False, True]


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("2027-03-15", "Your trip is in 14 days That leaves 12 new rules to learn in 12 days"),
        (" 2027/3/4 ", "Five minutes a day will not do"),
        ("", "Going on a trip?"),
        ("3/4/2027", "is not a date"),
        ("2027-02-30", "is not a date"),
        ("2027-02-28", "has passed"),
        ("9999-12-31", "up to 1 a day"),
    ],
)
def test_a_trips_date_is_taken_or_its_fault_named(visitor, clock, typed, says):
    visitor.get("/practice")
    assert says in visitor.press("Set the date", trip=typed).text_of("#trip-plan")


def test_a_trip_is_counted_down_and_then_forgotten(visitor, clock):
    visitor.get("/practice")
    visitor.press("Set the date", trip=str(date.today() + A_DAY))
    for when in ("tomorrow", "today"):
        assert f"blackjack. Your trip is {when}." in visitor.get("/").text_of("#today")
        assert "your wallet card" in visitor.get("/practice").text_of("#trip-plan")
        clock.shift(A_DAY)
    assert "trip" not in visitor.get("/").text_of("#today")


@pytest.mark.long
def test_ready_comes_with_days_and_no_clock_breaks_it(visitor, clock):
    def state():
        assert {visitor.get(path).status for path in ("/", "/train/strategy", "/stats")} == {200}
        return "Ready for the table" in visitor.page.text, "know 12 of" in visitor.page.text

    states = []
    for days_later in (0, 0, 1, 1):
        clock.shift(days_later * A_DAY)
        take_a_set(visitor)
        states.append(state())
    assert (states[1], states[3]) == ((False, False), (True, True))
    assert visitor.page.soup.select("#your-play .plot")
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        clock.move_to(datetime.now(ZoneInfo(zone)))
        assert state() == (True, True)
    for jump in (365, -730, -20_000, 20_365):
        clock.shift(jump * A_DAY)
        assert state()[1]
        take_a_set(visitor)
    clock.shift(A_DAY)
    take_a_set(visitor)
    assert state() == (True, True)
    take_a_set(visitor, wrongly)
    assert "you will be asked again" in visitor.page.text_of("#gained")
    assert ("mistakes rose" in visitor.page.text_of("#gained"), state()) == (True, (False, False))


def test_erasing_the_history_erases_all_of_it(app, visitor):
    visitor.get("/practice")
    visitor.press("Set the date", trip="2999-01-01")
    start(visitor)
    answer(visitor, wrongly)
    stale = visitor.page.form(min(visitor.page.enabled))
    visitor.press(visitor.get("/history/erase").soup.select_one("main button").text.strip())
    assert "nothing was played" in visitor.post(*stale).alerts
    assert not any(days_marked(visitor.get("/")))
    with app.app_context():
        tables = "memory", "trips", "answers", "games"
        assert not any(db().execute(f"SELECT * FROM {table}").fetchall() for table in tables)


def test_stored_weak_spots_stay_weak_and_what_was_mastered_is_kept_and_due(tmp_path, clock):
    folder = shutil.copytree(DATA / "release-1.2" / "data", tmp_path / "copy")
    rows = [("hard 11 v 6", 3, 1), ("hard 16 v 7", 0, 2), ("9,9 v 7", 2, 1), ("hard 9 v 3", 1, 0)]
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as old, old:
        old.execute("DELETE FROM skills")
        old.executemany(
            f"INSERT INTO skills SELECT id, '{STRIP}', ?, ?, 0, ?, 0 FROM players", rows
        )
    visitor = Visitor(create_app({"DATA_DIR": folder}), figures("release-1.2/player")["cookie"])
    levels = [level(visitor, cell) for cell, *_ in rows]
    assert levels == ["mastered", "missed", "learning", "learning"]
    assert "My weak spots (2)" in visitor.get("/train/strategy", table=STRIP).text
    drill(visitor, "9,9 v 7", "Stand")
    assert "My weak spots (1)" in visitor.get("/train/strategy", table=STRIP).text
    page = visitor.get("/practice", table=STRIP, keep="")
    assert "too few answers" in page.text
    assert any(
        hand.position.score.total == 16 and hand.up_points == 7 for hand in take_a_set(visitor)
    )
    assert level(visitor, "hard 11 v 6") == "mastered"
