"""A player's memory of a hand or a rule follows from their latest answers to it, day by day.

Clocks jump. So answers go in the order of their numbers, and the time between two is a distance,
whichever of them the clock puts first.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import groupby, takewhile
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

#: So many answers are remembered for each hand, so that no page slows as the log grows.
KEPT = 10
#: Answers on either side of a midnight are on different days only if so many seconds apart.
_A_NIGHT = 4 * 3600
# There are no steps within a day, since a set brings its own misses back.
_FSRS = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=60, enable_fuzzing=False)


class Mark(StrEnum):
    RIGHT = "right"
    MISSED = "missed"
    #: This is no mistake, but not the chart's move either, such as one by the short rules.
    EXCUSED = "excused"


class Trial(NamedTuple):
    """A trial is what is remembered of one answer."""

    #: This counts the player's answers.
    number: int
    #: These are the date's ordinal and the time, by the clock and the time zone of that moment.
    day: int
    at: float
    mark: Mark
    #: This is empty, and the day is long ago, in what was learnt before answers had a time.
    move: str
    #: If its rule was on the page, a right answer shows nothing.
    told: bool = False

    def is_a_day_from(self, other: "Trial") -> bool:
        return self.day != other.day and abs(self.at - other.at) >= _A_NIGHT


@dataclass(frozen=True)
class Skill:
    """A skill is how the player stands with one hand, or with all the hands of a rule."""

    trials: tuple[Trial, ...] = ()

    @classmethod
    def of_all(cls, skills: Iterable["Skill"]) -> "Skill":
        return cls(tuple(sorted(trial for skill in skills for trial in skill.trials)))

    def after(self, trial: Trial) -> "Skill":
        """Add a trial. The same mark again on one day adds nothing, so it replaces the last."""
        *earlier, last = self.trials or (trial,)
        is_the_same = (last.day, last.mark, last.told) == (trial.day, trial.mark, trial.told)
        return Skill((*(earlier if is_the_same else self.trials), trial)[-KEPT:])

    def has(self, mark: Mark) -> bool:
        return any(trial.mark is mark for trial in self.trials)

    @cached_property
    def known(self) -> bool:
        """Tell whether it has been right on two different days since its last miss."""
        rights = self._rights
        return any(each.is_a_day_from(rights[0]) for each in rights)

    @cached_property
    def weak(self) -> bool:
        """Tell whether it has been missed, and has not passed on a later day since."""
        since = self._since_a_miss
        if len(since) == len(self.trials):
            return False
        miss = self.trials[-len(since) - 1]
        return not any(not each.told and each.is_a_day_from(miss) for each in since)

    @property
    def just_missed(self) -> bool:
        return bool(self.trials) and self.trials[-1].mark is Mark.MISSED

    @property
    def mastery(self) -> str:
        if self.weak and not self._rights:
            return "missed"
        return "mastered" if self.known else "learning" if self._rights else "new"

    def is_due(self, today: date) -> bool:
        """Tell whether to ask it again. Until it is known, that is on any other day."""
        if not self.trials:
            return False
        days = abs(today.toordinal() - self.trials[-1].day)
        return self.just_missed or days >= (1 if self.weak or not self.known else self._interval)

    @cached_property
    def firsts(self) -> list[Trial]:
        """Return the first trial of each day, if that was unaided. The rest follow a verdict."""
        firsts = (next(its) for _, its in groupby(self.trials, lambda trial: trial.day))
        return [each for each in firsts if each.move and not each.told]

    @cached_property
    def _since_a_miss(self) -> list[Trial]:
        """Return the trials after the last miss, the latest first."""
        return list(takewhile(lambda trial: trial.mark is not Mark.MISSED, reversed(self.trials)))

    @property
    def _rights(self) -> list[Trial]:
        return [
            trial for trial in self._since_a_miss if trial.mark is Mark.RIGHT and not trial.told
        ]

    @cached_property
    def _interval(self) -> int:
        by_day = groupby(self.trials, lambda trial: trial.day)
        days = [(day, all(each.mark is not Mark.MISSED for each in its)) for day, its in by_day]
        return _days_until_due(tuple(days[-KEPT:]))


@lru_cache(maxsize=4096)
def _days_until_due(days: tuple[tuple[int, bool], ...]) -> int:
    """Give FSRS one review for each day, good if the day had no miss."""
    now, before = datetime.fromtimestamp(0, UTC), days[0][0]
    card = Card(card_id=1, due=now)  # without an id, it sleeps for a millisecond to make one
    for day, is_good in days:
        now, before = now + timedelta(min(abs(day - before), 3650)), day
        card, _ = _FSRS.review_card(card, Rating.Good if is_good else Rating.Again, now)
    return (card.due - now).days
