"""The course is the lessons in lessons/, each a few steps played through the real engine.

A step is one position and one `line`. It may `deal` a new hand, under other `rules`; otherwise it
goes on from the step before. It asks for a `move`, or for the `answer` among some `wrong` ones,
each with its reason, or for nothing. A move is `unaided` if the line does not give it away, and
then the player's memory has it. `hide_total` keeps an answer off the felt, and `signals` puts
hand signals on the buttons, and makes a tap on the felt a hit.
"""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from importlib.resources import files
from typing import Any

from casino_web.engine.account.record import Record
from casino_web.engine.errors import Refused, quote
from casino_web.engine.money import DOLLAR, STARTING_BANKROLL
from casino_web.engine.moves import Move, parse_move
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.play.round import Round
from casino_web.engine.tables import STRIP, STRIP_RULES, table_with
from casino_web.engine.view.decision import decisions_of
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.comments import Comment
from casino_web.odds.strategy.judge import judge
from casino_web.odds.strategy.prices import ChartPlay
from casino_web.training.question import Grade

PRACTICE_BET = 10 * DOLLAR
_USUAL_MOVES = ("hit", "stand", "double")
SIGNALS = {
    Move.HIT: "Tap the felt",
    Move.STAND: "Wave a hand",
    Move.DOUBLE: "Second bet, one finger",
}


def _in_order(choice: str) -> str:
    """Sort numbers upwards and words by the alphabet, so that the order gives nothing away."""
    return choice.zfill(2)


@dataclass(frozen=True)
class Step:
    line: str
    #: The hand as far as it has been played, or None at an empty table.
    record: Record | None
    move: Move | None = None
    answer: str = ""
    wrong: dict[str, str] = field(default_factory=dict)
    unaided: bool = False
    hide_total: bool = False
    signals: bool = False

    @property
    def round(self) -> Round | None:
        if not self.record:
            return None
        *_, round_ = self.record.steps()
        return round_

    @property
    def choices(self) -> list[str]:
        return sorted([self.answer, *self.wrong], key=_in_order) if self.answer else []

    @property
    def asks(self) -> bool:
        return bool(self.move or self.answer)

    def grade(self, answer: str) -> Grade:
        if self.move and self.record:
            return self._grade_move(self.record, self.move, parse_move(answer))
        if self.answer and answer not in self.choices:
            raise Refused(f"{quote(answer)} is not one of the choices.")
        return Grade(answer not in self.wrong, self.answer, self.wrong.get(answer, ""))

    def _grade_move(self, record: Record, wanted: Move, move: Move) -> Grade:
        decision, chart = decisions_of(record)[-1], analysis_of(record.rules).chart
        skill = table_with(STRIP, record.rules), ChartPlay.of(chart, decision)
        if move is not wanted:
            # The lesson's move is set against this one alone: the other buttons may come later.
            both = tuple(each for each in decision.legal_moves if each in (wanted, move))
            decision = decision._replace(legal_moves=both)
        verdict = judge(decision, move, chart)
        grade = Grade(
            True, wanted.label, "", skill=skill if self.unaided else None, verdict=verdict
        )
        if move is wanted:
            return grade
        fault = f"{move.label} is no mistake, but this lesson goes on with {wanted.label}."
        why = Comment(verdict, PRACTICE_BET).reason if verdict.mistake else fault
        return grade._replace(right=False, why=why)


@dataclass(frozen=True)
class Lesson:
    #: Also its address, and what progress is stored under.
    name: str
    number: int
    title: str
    #: The buttons that have been explained by its end.
    moves: tuple[Move, ...]
    steps: tuple[Step, ...]


def _steps(written: list[dict[str, Any]]) -> Iterator[Step]:
    record = None
    for fields in written:
        if "deal" in fields:
            record = _dealt(fields.pop("deal"), fields.pop("rules", {}))
        move = Move(fields.pop("move")) if "move" in fields else None
        yield Step(record=record, move=move, **fields)
        if record and move:
            record = replace(record, moves=(*record.moves, move))


def _dealt(cards: str, changes: dict[str, Any]) -> Record | None:
    """Return a round from a full shoe, with chips that are not the player's."""
    if not (dealt := tuple(parse_cards(cards))):
        return None
    rules = replace(STRIP_RULES, **changes)
    return Record(
        STRIP, rules, PRACTICE_BET, STARTING_BANKROLL, rules.full_shoe, 0, 0, rules.size, dealt
    )


def _lessons() -> Iterator[Lesson]:
    for file in files(__package__).joinpath("lessons").iterdir():
        if file.name.endswith(".toml"):
            number, _, name = file.name.removesuffix(".toml").partition("-")
            data = tomllib.loads(file.read_text("utf-8"))
            moves, steps = tuple(map(Move, data.get("moves", _USUAL_MOVES))), _steps(data["steps"])
            yield Lesson(name, int(number), data["title"], moves, tuple(steps))


LESSONS = {lesson.name: lesson for lesson in sorted(_lessons(), key=lambda each: each.number)}


def step_before(lesson: Lesson, number: int) -> tuple[Lesson, int] | None:
    """Return the lesson and the number of the step that comes before this one in the course."""
    if number > 1:
        return lesson, number - 1
    earlier = list(LESSONS.values())[: lesson.number - 1]
    return (earlier[-1], len(earlier[-1].steps)) if earlier else None


def next_lesson(steps_done: dict[str, int]) -> Lesson | None:
    unfinished = (
        each for each in LESSONS.values() if steps_done.get(each.name, 0) < len(each.steps)
    )
    return next(unfinished, None)
