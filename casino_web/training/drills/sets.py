"""A drill comes in sets, each of which ends with a score."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from casino_web.engine.tables import Table
from casino_web.odds.strategy.prices import ChartPlay
from casino_web.training.memory import Skill
from casino_web.training.question import Grade, Subject

SET_SIZE = 20


class SetScore(NamedTuple):
    right: int
    asked: int
    #: The names of the hands that it asked, by how the player now stands with them.
    mastered: list[str]
    learning: list[str]
    weak: list[str]

    @classmethod
    def of(cls, grades: Sequence[Grade], skill_at: Callable[[Table, Subject], Skill]) -> Self:
        asked = [each.skill for each in grades if each.skill]
        # A cell with two plays has one name, which goes by the one that was missed.
        named = ((_name(subject), skill_at(table, subject)) for table, subject in asked)
        skills = dict(sorted(named, key=lambda each: each[1].weak))
        return cls(
            sum(grade.right for grade in grades),
            len(grades),
            [name for name, skill in skills.items() if skill.mastery == "mastered"],
            [name for name, s in skills.items() if s.mastery == "learning" and not s.weak],
            [name for name, skill in skills.items() if skill.weak],
        )


def _name(subject: Subject) -> str:
    return str(subject.situation) if isinstance(subject, ChartPlay) else subject.cards
