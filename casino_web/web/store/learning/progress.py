"""Progress is each drill's tally, the lessons done, and the date of the trip that it is all for."""

from datetime import date
from sqlite3 import Connection
from typing import NamedTuple


class Tally(NamedTuple):
    asked: int = 0
    correct: int = 0
    streak: int = 0
    best_seconds: float | None = None


def tallies(db: Connection, player: str) -> dict[str, Tally]:
    query = "SELECT drill, asked, correct, streak, best_seconds FROM drills WHERE player = ?"
    return {drill: Tally(*tally) for drill, *tally in db.execute(query, (player,))}


def tally(db: Connection, player: str, drill: str) -> Tally:
    return tallies(db, player).get(drill, Tally())


def add_to_tally(
    db: Connection, player: str, drill: str, right: bool, seconds: float | None = None
) -> None:
    asked, correct, streak, best = tally(db, player, drill)
    best = min(filter(None, (best, seconds if right else None)), default=None)
    new = Tally(asked + 1, correct + right, streak + 1 if right else 0, best)
    db.execute("REPLACE INTO drills VALUES (?, ?, ?, ?, ?, ?)", (player, drill, *new))


def lessons(db: Connection, player: str) -> dict[str, int]:
    return dict(db.execute("SELECT lesson, steps FROM lessons WHERE player = ?", (player,)))


def finish_step(db: Connection, player: str, lesson: str, number: int) -> None:
    """A step counts only after all those before it, since an address or Back can lead to any."""
    if lessons(db, player).get(lesson, 0) == number - 1:
        db.execute("REPLACE INTO lessons VALUES (?, ?, ?)", (player, lesson, number))


def trip(db: Connection, player: str) -> date | None:
    row = db.execute("SELECT day FROM trips WHERE player = ?", (player,)).fetchone()
    return date.fromisoformat(row[0]) if row else None


def set_trip(db: Connection, player: str, day: date | None) -> None:
    db.execute("DELETE FROM trips WHERE player = ?", (player,))
    if day:
        db.execute("INSERT INTO trips VALUES (?, ?)", (player, day.isoformat()))
