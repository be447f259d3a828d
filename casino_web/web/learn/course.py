"""The course, played on the real felt. Its address says where it stands, so it needs no seat."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from casino_web.engine.tables import STRIP_RULES
from casino_web.odds.analysis import analysis_of
from casino_web.training.course import LESSONS, Lesson, next_lesson
from casino_web.web.heavy import heavy
from casino_web.web.learn.lesson_page import lesson_page
from casino_web.web.pages import go_to, option, page
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import ADVICE
from casino_web.web.store import progress
from casino_web.web.store.database import db

blueprint = Blueprint("course", __name__, url_prefix="/learn")


@blueprint.get("")
def index() -> str:
    done = progress.lessons(db(), current_player().id)
    return page("learn/course.html", lessons=LESSONS.values(), done=done, next=next_lesson(done))


@blueprint.route("/<name>", methods=["GET", "POST"])
def lesson(name: str) -> ResponseReturnValue:
    lesson, player = LESSONS.get(name) or abort(404), current_player().id
    done = progress.lessons(db(), player).get(name, 0)
    number = option("step", range(1, len(lesson.steps) + 1), done % len(lesson.steps) + 1)
    step = lesson.steps[number - 1]
    if lesson.number == len(LESSONS):
        heavy().if_ready(analysis_of(STRIP_RULES).short_rules)  # for the page that follows

    if request.method != "POST":
        tried = request.args.get("tried")
        return lesson_page(lesson, number, step.fault_in(tried) if tried else "")
    if step.fault_in(given := request.form.get("move") or request.form.get("answer", "")):
        return go_to("course.lesson", name=name, step=number, tried=given)
    progress.reach_step(db(), player, name, number)
    ADVICE.set("short")
    return _onward(lesson, number)


def _onward(lesson: Lesson, number: int) -> ResponseReturnValue:
    if number < len(lesson.steps):
        return go_to("course.lesson", name=lesson.name, step=number + 1)
    if later := list(LESSONS)[lesson.number :]:
        return go_to("course.lesson", name=later[0], step=1)
    return go_to("guide.short")
