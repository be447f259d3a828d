"""A policy answers "what should I do?". The chart, the short rules and the count are policies."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple, Protocol

from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision


class Rationale(Protocol):
    """A rationale is the part of a policy that decides a hand, such as one short rule."""

    @property
    def sentence(self) -> str: ...


class Advice(NamedTuple):
    move: Move
    rationale: Rationale | None = None


class Policy(ABC):
    #: These are its words in sentences such as "follows the chart" and "the chart says".
    name: ClassVar[str]
    says: ClassVar[str]

    @abstractmethod
    def advise(self, decision: Decision) -> Advice:
        """Return one of the decision's legal moves, and its rationale."""

    def move(self, decision: Decision) -> Move:
        return self.advise(decision).move

    def teachers(self) -> tuple["Policy", ...]:
        """Return the policies whose moves are never a mistake for a player who goes by this one."""
        return (self,)

    def at(self, count: int) -> "Policy":
        """Return this policy for a player who is told the count, instead of counting the cards."""
        return self
