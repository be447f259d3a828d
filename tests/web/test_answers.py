"""Every quiz logs its answers in one place, and none counts what was not done."""

import time

from casino_web.training.course import LESSONS
from casino_web.web.store.database import db
from tests.helpers import STRIP
from tests.visitor import Visitor


def logged(app, columns):
    with app.app_context():
        return db().execute(f"SELECT {columns} FROM answers ORDER BY answered_at").fetchall()


def test_each_quiz_logs_an_answer_once_with_its_grade_and_its_time(app, visitor):
    def twice(label, **fields):
        form = visitor.page.form(label, **fields)
        visitor.post(*form)
        visitor.post(*form)

    began = time.time()
    visitor.get("/train/strategy", spot="hard 20 v 6")
    twice("Stand")
    visitor.get("/learn/goal", step=3)
    twice("22")
    visitor.get("/daily", date="2025-12-25")
    twice("Stand")
    was_right = "✓" in visitor.page.text_of("#line")
    visitor.get("/train/checkout")
    visitor.press("Start a new shoe")
    twice("$20")
    visitor.get(f"/{STRIP}")
    visitor.press("Ask me")
    while not visitor.page.soup.select("#count"):
        visitor.play(STRIP, bet=1)
    twice("Check", answer="99")
    assert [each for each in logged(app, "quiz, is_right") if each[0] != "table"] == [
        *(("strategy", True), ("lesson", False), ("daily", was_right)),
        *(("checkout", False), ("table-count", False)),
    ]
    assert all(began <= at <= time.time() for (at,) in logged(app, "answered_at"))
    assert logged(app, "topic, spot")[0] == ("", "hard 20 v 6: stand")


def test_two_tabs_cannot_put_21_answers_in_a_set_and_neither_answer_is_lost(app, visitor):
    for _ in range(19):
        visitor.get("/train/true-count")
        visitor.press("Check", answer="0")
    other = Visitor(app, visitor.cookie)
    for tab in (visitor, other):
        assert tab.get("/train/true-count").text_of("#place") == "Question 20 of 20"
    last, late = (tab.press("Check", answer="0") for tab in (visitor, other))
    assert visitor.get(last.links("#next")[0]).text_of("#score .figure").endswith("right of 20")
    assert (late.text_of("#place"), " of 21" in late.text_of("#tally")) == (
        "Question 1 of 20",
        True,
    )


def test_going_back_into_a_lesson_that_was_skipped_does_not_mark_it_done(app, visitor):
    sixth = list(LESSONS)[5]
    visitor.get(visitor.get(f"/learn/{sixth}").links("#back")[0])
    assert visitor.press("Continue").path == f"/learn/{list(LESSONS)[4]}/end"
    with app.app_context():
        assert db().execute("SELECT * FROM lessons").fetchall() == []
