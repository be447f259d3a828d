"""A step of a lesson, laid out as a table is."""

from casino_web.engine.tables import STRIP, STRIP_RULES, TABLES
from casino_web.engine.view.view import RoundView, view_of
from casino_web.training.course import LESSONS, SIGNALS, Lesson, Step
from casino_web.web.learn.practice import practice_page, without_totals
from casino_web.web.table import antonella
from casino_web.web.table.felt import Stock, lay_out


def lesson_page(lesson: Lesson, number: int, fault: str) -> str:
    step, before = lesson.steps[number - 1], lesson.steps[number - 2] if number > 1 else None
    view, rules = _view(step), step.record.rules if step.record else STRIP_RULES
    moved = not before or before.record != step.record
    speech = _speech(lesson, step, before, view if moved else None)
    dealt = len(round_.cards) if (round_ := step.round) else 0
    return practice_page(
        "learn/lesson.html",
        view,
        step.record if moved else None,
        Stock(rules.size, rules.size - dealt, 0, None, ""),
        antonella.Speech("Not quite. Try again.") if fault else speech,
        step.line,
        # The script acts a page out when this is one more than on the page before.
        revision=number,
        lesson=lesson,
        lessons=len(LESSONS),
        number=number,
        step=step,
        signals=SIGNALS if step.signals else {},
        fault=fault,
        table=TABLES[STRIP],
        rules=rules,
        felt=lay_out(view),
    )


def _view(step: Step) -> RoundView | None:
    if not (round_ := step.round):
        return None
    view = view_of(round_)
    return without_totals(view, "?") if step.hide_total else view


def _speech(
    lesson: Lesson, step: Step, before: Step | None, news: RoundView | None
) -> antonella.Speech:
    if not before:
        return antonella.Speech(f"Lesson {lesson.number}.", "glad")
    said = antonella.Speech("")
    if news and step.record:
        said = antonella.speech(news, step.record) if news.moment else said
    if before.asks:
        praise = "Right move." if before.move else "Right."
        return said._replace(line=f"{praise} {said.line}".strip())
    return said if said.line or not news else antonella.Speech("A new hand.")
