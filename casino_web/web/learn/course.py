"""The course is played on the real felt, and its address says where it stands."""

from datetime import date

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from casino_web.engine.tables import STRIP, STRIP_RULES, table_with
from casino_web.engine.view.view import RoundView, view_of, without_totals
from casino_web.odds.analysis import analysis_of
from casino_web.training.course import LESSONS, SIGNALS, Lesson, Step, next_lesson, step_before
from casino_web.web.felt import antonella
from casino_web.web.felt.cues import practice_cues
from casino_web.web.felt.rounds import lay_out
from casino_web.web.felt.scene import Speech, Stock
from casino_web.web.heavy import heavy
from casino_web.web.pages import go_to, option, page
from casino_web.web.parts.today import Today
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import ADVICE
from casino_web.web.store.database import db, transaction
from casino_web.web.store.learning import answers, progress
from casino_web.web.store.learning.answers import Answer

blueprint = Blueprint("course", __name__, url_prefix="/learn")


@blueprint.get("")
def index() -> str:
    done = progress.lessons(db(), current_player().id)
    return page(
        "learn/course.html",
        today=Today.of_the_player(),
        lessons=LESSONS.values(),
        done=done,
        next=next_lesson(done),
    )


@blueprint.get("/<name>/end")
def ending(name: str) -> str:
    lesson = LESSONS.get(name) or abort(404)
    later = list(LESSONS.values())[lesson.number :] or abort(404)
    return page("learn/lesson_end.html", lesson=lesson, next=later[0], lessons=len(LESSONS))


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
        return _step_page(lesson, number, step.grade(tried).why if tried else "")
    grade = step.grade(given := request.form.get("move") or request.form.get("answer", ""))
    with transaction(db()):
        if step.asks:  # a lesson may be taken again, so each answer counts once a day
            ticket = f"{name} {number} {date.today()} {given}"
            answers.add(db(), player, Answer("lesson", ticket, (given,)), grade)
        if grade.right:
            progress.finish_step(db(), player, name, number)
    if not grade.right:
        return go_to("course.lesson", name=name, step=number, tried=given)
    ADVICE.set("short")
    return _onward(lesson, number)


def _onward(lesson: Lesson, number: int) -> ResponseReturnValue:
    if number < len(lesson.steps):
        return go_to("course.lesson", name=lesson.name, step=number + 1)
    if lesson.number < len(LESSONS):
        return go_to("course.ending", name=lesson.name)
    return go_to("guide.short", after="course")


def _step_page(lesson: Lesson, number: int, fault: str) -> str:
    step, before = lesson.steps[number - 1], lesson.steps[number - 2] if number > 1 else None
    round_, rules = step.round, step.record.rules if step.record else STRIP_RULES
    view = view_of(round_) if round_ else None
    if view and step.hide_total:
        view = without_totals(view, "?")
    moved = not before or before.record != step.record
    speech = _speech(lesson, step, before, view if moved else None)
    dealt = len(round_.cards) if round_ else 0
    scene = lay_out(table_with(STRIP, rules), view)._replace(
        stock=Stock(rules.decks, rules.size, rules.size - dealt),
        speech=Speech("Not quite. Try again.") if fault else speech,
        sentence=step.line,
        cues=practice_cues(view, step.record) if view and step.record and moved else (),
    )
    return page(
        "learn/lesson.html",
        scene=scene.announcing(),
        legal_moves=view.legal_moves if view else (),
        # The script acts a page out when this is one more than on the page before.
        revision=number,
        lesson=lesson,
        lessons=len(LESSONS),
        number=number,
        step=step,
        back=step_before(lesson, number),
        signals=SIGNALS if step.signals else {},
        fault=fault,
    )


def _speech(lesson: Lesson, step: Step, before: Step | None, news: RoundView | None) -> Speech:
    if not before:
        return Speech(f"Lesson {lesson.number}.", "glad")
    said = Speech("")
    if news and step.record:
        said = antonella.speech(news, step.record) if news.moment else said
    if before.asks:
        praise = "Right move." if before.move else "Right."
        return said._replace(line=f"{praise} {said.line}".strip())
    return said if said.line or not news else Speech("A new hand.")
