"""A drill asks what is due more often than not, and otherwise ranges over its hands."""

from collections.abc import Mapping, Sequence
from datetime import date
from random import Random
from typing import TypeVar

from casino_web.training.memory import Skill

#: A miss comes back once so many other questions have been asked.
COMES_BACK_AFTER = 3
_REVIEW_SHARE = 0.6
_KNOWN_WEIGHT = 0.25
_NEW_AT_ONCE = 5

S = TypeVar("S")


def unlocked(best_first: Sequence[S], skills: Mapping[S, Skill]) -> list[S]:
    """Return all that have been met, and the most valuable few that are not known yet."""
    to_learn = [each for each in best_first if not (each in skills and skills[each].known)]
    return [each for each in best_first if each in skills or each in to_learn[:_NEW_AT_ONCE]]


def choose_next(
    frequencies: Mapping[S, float],
    skills: Mapping[S, Skill],
    today: date,
    rng: Random,
    weak_only: bool = False,
) -> S:
    """Pick among some hands, given how often each comes up in play."""
    asked_at = {each: skill.trials[-1].number for each, skill in skills.items()}
    a_while_ago = max(asked_at.values(), default=0) - COMES_BACK_AFTER
    met = [each for each in frequencies if each in skills]
    weak = [each for each in met if skills[each].weak]
    if weak_only and weak:
        return min(weak, key=lambda each: (not skills[each].is_due(today), asked_at[each]))
    rested = [each for each in frequencies if asked_at.get(each, a_while_ago) <= a_while_ago]
    due = [each for each in rested if each in skills and skills[each].is_due(today)]
    if due and rng.random() < _REVIEW_SHARE:
        among = [each for each in due if skills[each].weak] or due
    else:
        among = rested or list(frequencies)
    known = {each for each in met if skills[each].known}
    # The square root keeps rare hands from being crowded out altogether.
    weights = [frequencies[each] ** 0.5 * (_KNOWN_WEIGHT if each in known else 1) for each in among]
    return rng.choices(among, weights)[0]
