"""Progress is each drill's tally, how the player stands with each hand, and the lessons done."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from casino_web.engine.tables import Table
from casino_web.training.codecs import skill_key
from casino_web.training.drills.schedule import Skill
from casino_web.training.question import Grade, Subject

S = TypeVar("S", bound=Subject)


class Tally(NamedTuple):
    asked: int = 0
    correct: int = 0
    streak: int = 0
    best_seconds: float | None = None


def add_drilled(
    db: Connection, player: str, drill: str, grade: Grade, seconds: float | None
) -> None:
    asked = add_to_tally(db, player, drill, grade.right, seconds).asked
    if grade.skill:
        old = skill(db, player, *grade.skill)
        if (new := old.after(grade.right, grade.cost_per_bet, asked, grade.masters)) != old:
            set_skill(db, player, *grade.skill, new)


def tallies(db: Connection, player: str) -> dict[str, Tally]:
    query = "SELECT drill, asked, correct, streak, best_seconds FROM drills WHERE player = ?"
    return {drill: Tally(*tally) for drill, *tally in db.execute(query, (player,))}


def tally(db: Connection, player: str, drill: str) -> Tally:
    return tallies(db, player).get(drill, Tally())


def add_to_tally(
    db: Connection, player: str, drill: str, right: bool, seconds: float | None = None
) -> Tally:
    asked, correct, streak, best = tally(db, player, drill)
    best = min(filter(None, (best, seconds if right else None)), default=None)
    new = Tally(asked + 1, correct + right, streak + 1 if right else 0, best)
    db.execute("REPLACE INTO drills VALUES (?, ?, ?, ?, ?, ?)", (player, drill, *new))
    return new


def skills(db: Connection, player: str, table: Table, subjects: Iterable[S]) -> dict[S, Skill]:
    """Return how the player stands with each of these subjects that they have met."""
    query = f"SELECT {', '.join(Skill._fields)} FROM skills WHERE (player, topic, spot) = (?, ?, ?)"
    rows = ((s, db.execute(query, (player, *skill_key(table, s))).fetchone()) for s in subjects)
    return {subject: Skill(*row) for subject, row in rows if row}


def skill(db: Connection, player: str, table: Table, subject: Subject) -> Skill:
    return skills(db, player, table, [subject]).get(subject, Skill())


def set_skill(db: Connection, player: str, table: Table, subject: Subject, new: Skill) -> None:
    row = player, *skill_key(table, subject), *new
    db.execute("REPLACE INTO skills VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def add_miss(db: Connection, player: str, table: Table, subject: Subject, cost: float) -> None:
    """Note a mistake that was made outside the drills, which then bring its hand back."""
    set_skill(
        db, player, table, subject, skill(db, player, table, subject).after_table_mistake(cost)
    )


def lessons(db: Connection, player: str) -> dict[str, int]:
    return dict(db.execute("SELECT lesson, steps FROM lessons WHERE player = ?", (player,)))


def finish_step(db: Connection, player: str, lesson: str, number: int) -> None:
    """A step counts only after all those before it, since an address or Back can lead to any."""
    if lessons(db, player).get(lesson, 0) == number - 1:
        db.execute("REPLACE INTO lessons VALUES (?, ?, ?)", (player, lesson, number))
