"""What every drill's questions have in common."""

from typing import NamedTuple, Protocol

from casino_web.engine.tables import Table
from casino_web.odds.counting.plays import CountPlay
from casino_web.odds.strategy.situations import Situation

#: What a player can master: the move for a situation, or a count play.
Subject = Situation | CountPlay
#: An answer as it was typed: the text of each of its fields.
Typed = tuple[str, ...]


class Grade(NamedTuple):
    right: bool
    #: The right answer, and why.
    answer: str
    why: str
    #: What the given answer loses against that one, in words, where it is a move.
    loss: str = ""
    cost_per_bet: float = 0
    #: What it is evidence about, if anything.
    skill: tuple[Table, Subject] | None = None
    #: False for a right move that is not the skill's own, such as a hit on a three-card 11.
    masters: bool = True
    praise: str = "Right"


class Question(Protocol):
    def grade(self, answer: str) -> Grade:
        """Mark an answer. Raises `Refused` if it cannot be read, which is not a miss."""
