"""What every drill's questions have in common."""

from typing import NamedTuple, Protocol


class Grade(NamedTuple):
    right: bool
    #: The right answer, and why.
    answer: str
    why: str
    #: What the given answer loses, per bet, where it is a move.
    cost: float = 0
    #: Under which topic and situation it counts towards mastery, if it does.
    skill: tuple[str, str] | None = None


class Question(Protocol):
    """A dataclass of plain values, so that it can be sealed into a form and stored."""

    def grade(self, answer: str) -> Grade:
        """Mark an answer. Raises `Refused` if it cannot be read, which is not a miss."""
