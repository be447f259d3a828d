"""A drill, a lesson, a day's ten, a checkout and "Ask me" all ask a `Question`, for a `Grade`."""

from typing import NamedTuple, Protocol

from casino_web.engine.tables import Table
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.plays import CountPlay, PlayAtCount
from casino_web.odds.strategy.judge import Verdict
from casino_web.odds.strategy.prices import ChartPlay
from casino_web.training.memory import Mark

#: A subject is what a player can come to know: a play of the chart, or a count play.
Subject = ChartPlay | CountPlay
#: An answer is kept as it was typed, with the text of each of its fields.
Typed = tuple[str, ...]


class Grade(NamedTuple):
    right: bool
    #: These are the right answer, and the reason for it.
    answer: str
    why: str
    #: This says what was given, and what it loses. If it is empty, a page quotes the answer.
    loss: str = ""
    #: This is what the answer is evidence about, if anything.
    skill: tuple[Table, Subject] | None = None
    praise: str = "Right"
    #: A move has the judge's verdict behind its grade.
    verdict: Verdict | None = None

    @property
    def mark(self) -> Mark:
        if not self.right:
            return Mark.MISSED
        subject = self.skill[1] if self.skill else None
        if (
            self.verdict
            and isinstance(subject, ChartPlay)
            and self.verdict.move is not subject.move
        ):
            return Mark.EXCUSED
        return Mark.RIGHT


def subject_of(verdict: Verdict) -> Subject:
    """Return what a move is evidence about."""
    if isinstance(rationale := verdict.advice.rationale, PlayAtCount):
        return rationale.play
    return ChartPlay.of(analysis_of(verdict.decision.rules).chart, verdict.decision)


class Question(Protocol):
    def grade(self, answer: str) -> Grade:
        """Mark an answer. Raises `Refused` if it cannot be read, which is not a miss."""
