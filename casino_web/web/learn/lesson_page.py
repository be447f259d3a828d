"""A step of a lesson, laid out as a table is."""

from dataclasses import replace

from casino_web.engine.tables import STRIP, STRIP_RULES, TABLES
from casino_web.engine.view.view import RoundView, view_of
from casino_web.training.course import LESSONS, SIGNALS, Lesson, Step
from casino_web.web.pages import page
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import PACE, SOUND
from casino_web.web.table import antonella
from casino_web.web.table.announcing import cards_aloud
from casino_web.web.table.felt import Stock, lay_out
from casino_web.web.table.show import Cue, cues_for


def lesson_page(lesson: Lesson, number: int, fault: str) -> str:
    step, before = lesson.steps[number - 1], lesson.steps[number - 2] if number > 1 else None
    view, rules = _view(step), step.record.rules if step.record else STRIP_RULES
    moved = not before or before.record != step.record
    speech = _speech(lesson, step, before, view if moved else None)
    dealt = len(round_.cards) if (round_ := step.round) else 0
    return page(
        "learn/lesson.html",
        # The script acts a page out when this is one more than on the page before.
        turn=number,
        lesson=lesson,
        lessons=len(LESSONS),
        number=number,
        step=step,
        signals=SIGNALS if step.signals else {},
        fault=fault,
        table=TABLES[STRIP],
        rules=rules,
        view=view,
        felt=lay_out(view),
        stock=Stock(rules.size, rules.size - dealt, 0, None, ""),
        speech=antonella.Speech("Not quite. Try again.") if fault else speech,
        sentence=step.line,
        cues=_cues(step, view) if view and moved else [],
        announcement=" ".join(
            [*(cards_aloud(view) if view and moved else ()), speech.line, step.line]
        ),
        PACE=PACE,
        SOUND=SOUND,
    )


def _view(step: Step) -> RoundView | None:
    if not (round_ := step.round):
        return None
    view = view_of(round_)
    if not step.hide_total:
        return view
    hand = view.hands[0]
    own = {card.place for card in hand.cards}
    beats = (beat._replace(total="?") if beat.place in own else beat for beat in view.beats)
    return replace(view, hands=(hand._replace(total="?"),), beats=tuple(beats))


def _speech(
    lesson: Lesson, step: Step, before: Step | None, news: RoundView | None
) -> antonella.Speech:
    if not before:
        return antonella.Speech(f"Lesson {lesson.number}.", "glad")
    said = antonella.Speech("")
    if news and step.record:
        said = antonella.speech(news, step.record) if news.moment else said
    if before.asks:
        return said._replace(line=f"Right{' move' * bool(before.move)}. {said.line}".strip())
    return said if said.line or not news else antonella.Speech("A new hand.")


def _cues(step: Step, view: RoundView) -> list[Cue]:
    """The table's own, but that the chips are not the player's and the shoe needs no shuffle."""
    assert step.record
    real = current_player().seat.bankroll
    cues = cues_for(replace(view, bankroll=real, bankroll_before_result=real), step.record)
    return [cue for cue in cues if cue["do"] != "shuffle"]
