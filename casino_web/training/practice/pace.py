"""The pace is how many new rules a set teaches. A trip's date spreads them over the days left."""

from datetime import date
from math import ceil
from typing import NamedTuple, Self

from casino_web.engine.words import counted
from casino_web.training.practice.standing import Standing

#: A set teaches so many blocks if there is no trip, and has room for so many.
_USUAL, MOST_A_SET = 2, 3


class Pace(NamedTuple):
    #: So many short rules are still to be taught.
    rules: int
    #: These are the days before the trip, or one on its own day. Without a trip there are none.
    days: int = 0
    #: The first set teaches nothing.
    first_set: bool = False

    @classmethod
    def of(cls, standing: Standing, trip: date | None) -> Self:
        days = max((trip - standing.today).days, 1) if trip else 0
        rules = sum(bool(block.number) for block in standing.to_teach)
        return cls(rules, days, standing.figure is None)

    @property
    def is_the_eve(self) -> bool:
        return self.days == 1

    @property
    def new(self) -> int:
        """Return how many blocks a set teaches today."""
        if self.first_set or self.is_the_eve:
            return 0
        return max(min(self._a_day, MOST_A_SET), 1) if self.days else _USUAL

    @property
    def advice(self) -> str:
        """Say how the rules fit into the days before the trip."""
        left, room = counted(self.rules, "new rule"), MOST_A_SET * self._teaching_days
        if not self.rules:
            return "No rule is left to teach, so the days until then are for review."
        if self.rules <= room:
            return (
                f"That leaves {left} to learn in {counted(self._teaching_days, 'day')}, up to "
                f"{self._a_day} a day. The last day is kept for review."
            )
        short = f"Five minutes a day will not do: you have {left} to learn, and "
        if not room:
            return f"{short}no day left for that."
        sets = ceil(self._a_day / MOST_A_SET)
        return (
            f"{short}time for {room}. You get the most valuable first. "
            f"All of them would take {sets} sets a day."
        )

    @property
    def _teaching_days(self) -> int:
        return max(self.days - 1 - self.first_set, 0)

    @property
    def _a_day(self) -> int:
        return ceil(self.rules / max(self._teaching_days, 1))
