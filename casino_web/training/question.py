"""A drill, a lesson, a day's ten, a checkout and "Ask me" all ask a `Question`, for a `Grade`."""

from typing import NamedTuple, Protocol

from casino_web.engine.tables import Table
from casino_web.odds.counting.plays import CountPlay
from casino_web.odds.strategy.judge import Verdict
from casino_web.odds.strategy.situations import Situation

#: A subject is what a player can master: the move for a situation, or a count play.
Subject = Situation | CountPlay
#: An answer is kept as it was typed, with the text of each of its fields.
Typed = tuple[str, ...]


class Grade(NamedTuple):
    right: bool
    #: These are the right answer, and the reason for it.
    answer: str
    why: str
    #: This says what was given, and what it loses. If it is empty, a page quotes the answer.
    loss: str = ""
    cost_per_bet: float = 0
    #: This is what the answer is evidence about, if anything.
    skill: tuple[Table, Subject] | None = None
    #: This is false for a right move that is not the skill's own, such as a hit on a three-card 11.
    masters: bool = True
    praise: str = "Right"
    #: A move has the judge's verdict behind its grade.
    verdict: Verdict | None = None


class Question(Protocol):
    def grade(self, answer: str) -> Grade:
        """Mark an answer. Raises `Refused` if it cannot be read, which is not a miss."""
