"""Today's card says what there is to do, and marks the days practised."""

import time
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from itertools import count, takewhile
from typing import NamedTuple, Self

from casino_web.engine.tables import TABLES
from casino_web.training.course import Lesson, next_lesson
from casino_web.training.drills.sets import SET_SIZE
from casino_web.web.state.player import current_player
from casino_web.web.store import games
from casino_web.web.store.database import db
from casino_web.web.store.games import StoredPractice
from casino_web.web.store.history import rounds
from casino_web.web.store.learning import answers, progress

_DAYS_MARKED = 7
#: A set that is under way at midnight goes on, unless it has been left for so many seconds.
_A_BREAK = 3600


class Days(NamedTuple):
    """These are the latest days, each with whether something was done on it."""

    today: date
    was_done: Callable[[date], bool]

    @property
    def marks(self) -> dict[date, bool]:
        days = (self.today - timedelta(ago) for ago in reversed(range(_DAYS_MARKED)))
        return {day: self.was_done(day) for day in days}

    @property
    def running(self) -> int:
        """Return how many days in a row it was done, up to today or, so far, to yesterday."""
        earlier = (self.today - timedelta(ago) for ago in count(1))
        return len([*takewhile(self.was_done, earlier)]) + self.was_done(self.today)


class Today(NamedTuple):
    #: This is the day's set, if one has been begun.
    begun: StoredPractice | None
    #: This is the lesson that a beginner is offered first.
    lesson: Lesson | None
    days: Days
    #: A trip counts until its day is over.
    trip: date | None

    @classmethod
    def of_the_player(cls) -> Self:
        player, today = current_player().id, date.today()
        latest, trip = games.get(db(), StoredPractice, player), progress.trip(db(), player)
        return cls(
            latest if latest and (is_under_way(latest) or _was_played_today(latest)) else None,
            None if latest else _first_lesson(player),
            Days(today, partial(answers.practised_on, db(), player)),
            trip if trip and trip >= today else None,
        )

    @property
    def countdown(self) -> str:
        if not self.trip:
            return ""
        days = (self.trip - self.days.today).days
        return "Your trip is " + {0: "today", 1: "tomorrow"}.get(days, f"in {days:,} days")

    @property
    def is_done(self) -> bool:
        return bool(self.begun) and not self.hands_left

    @property
    def hands_left(self) -> int:
        return SET_SIZE - len(self.begun.inputs) // 2 if self.begun else 0


def is_under_way(stored: StoredPractice) -> bool:
    is_recent = abs(time.time() - stored.changed_at) < _A_BREAK
    return len(stored.inputs) < 2 * len(stored.plan) and (is_recent or _was_played_today(stored))


def _was_played_today(stored: StoredPractice) -> bool:
    return date.fromtimestamp(stored.changed_at) == date.today()


def _first_lesson(player: str) -> Lesson | None:
    """Return the next lesson, for someone who is on the course or has never played blackjack."""
    played = (TABLES[name].game for name in rounds.tables_played(db(), player) if name in TABLES)
    done = progress.lessons(db(), player)
    return next_lesson(done) if done or "blackjack" not in played else None
