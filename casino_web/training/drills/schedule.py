"""A missed situation comes back soon, and then later and later until it is mastered."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple, TypeVar

#: Questions to wait before asking again, after none, one and two right answers in a row.
GAPS = (3, 8, 20)
MASTERED = len(GAPS)
# How often a due situation is chosen over a fresh one, outside the weak-spots drill.
_REVIEW_SHARE = 0.6
_MASTERED_WEIGHT = 0.25
_NEW_AT_ONCE = 5

S = TypeVar("S")


class Skill(NamedTuple):
    """A skill is how the player stands with one situation."""

    #: How often its own move has been made since the last miss.
    streak: int = 0
    #: The drill's question count at which to ask again.
    due: int = 0
    misses: int = 0
    #: Summed over the misses, per bet.
    cost: float = 0
    #: The other right answers since the last miss.
    other_moves: int = 0

    @property
    def rights(self) -> int:
        return self.streak + self.other_moves

    @property
    def weak(self) -> bool:
        return bool(self.misses) and self.rights < MASTERED

    @property
    def mastery(self) -> str:
        if self.streak >= MASTERED:
            return "mastered"
        return "learning" if self.streak else "missed"

    def after(self, right: bool, cost: float, asked: int, masters: bool = True) -> "Skill":
        """Any right answer helps to clear a weak spot. Only one that `masters` goes further."""
        if not right:
            return Skill(0, asked + GAPS[0], self.misses + 1, self.cost + cost)
        due = asked + GAPS[min(self.rights + 1, MASTERED - 1)]
        if masters:
            return self._replace(streak=self.streak + 1, due=due)
        return self._replace(other_moves=self.other_moves + 1, due=due) if self.weak else self

    def after_table_mistake(self, cost: float) -> "Skill":
        return self.after(False, cost, 0)._replace(due=0)


def unlocked(best_first: Sequence[S], skills: Mapping[S, Skill]) -> list[S]:
    """Return all that have been met, and the most valuable few that are not mastered yet."""
    to_learn = [each for each in best_first if skills.get(each, Skill()).streak < MASTERED]
    return [each for each in best_first if each in skills or each in to_learn[:_NEW_AT_ONCE]]


def choose_next(
    frequencies: Mapping[S, float],
    skills: Mapping[S, Skill],
    asked: int,
    rng: Random,
    *,
    weak_only: bool = False,
) -> S:
    """Pick among situations, given how often each comes up in play."""
    weak = {each: skills[each] for each in frequencies if each in skills and skills[each].weak}
    due = {each: skill for each, skill in weak.items() if skill.due <= asked}
    fresh = [each for each in frequencies if each not in weak]
    if weak and (weak_only or not fresh):
        if not due:
            return min(weak, key=lambda each: weak[each].due)
    elif not due or rng.random() > _REVIEW_SHARE:
        # The square root keeps rare hands from being crowded out altogether.
        weights = [
            frequencies[each] ** 0.5
            * (_MASTERED_WEIGHT if skills.get(each, Skill()).streak >= MASTERED else 1)
            for each in fresh
        ]
        return rng.choices(fresh, weights)[0]
    losses = [frequencies[each] * max(s.cost / s.misses, 1e-6) for each, s in due.items()]
    return rng.choices(list(due), losses)[0]
