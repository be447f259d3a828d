"""Each player's attempts at the ten of a day."""

from datetime import date
from sqlite3 import Connection

from casino_web.engine.moves import Move
from casino_web.training.daily import Attempt


def get(db: Connection, player: str, day: date) -> Attempt:
    """One with no input yet, if that day has not been played."""
    query = "SELECT moves, inputs FROM dailies WHERE (player, day) = (?, ?)"
    moves, inputs = db.execute(query, (player, str(day))).fetchone() or ("", 0)
    return Attempt(day, tuple(map(Move, moves.split())), inputs)


def advance(db: Connection, player: str, attempt: Attempt, score: int | None) -> bool:
    """Store an attempt unless as much of it is stored already, and say whether it was stored."""
    cursor = db.execute(
        """INSERT INTO dailies VALUES (?, ?, ?, ?, ?) ON CONFLICT (player, day) DO UPDATE
        SET moves = excluded.moves, inputs = excluded.inputs, score = excluded.score
        WHERE excluded.inputs > inputs""",
        (player, str(attempt.day), " ".join(attempt.moves), attempt.inputs, score),
    )
    return cursor.rowcount == 1


def scores(db: Connection, player: str, first: date, last: date) -> dict[date, int | None]:
    """Of the days that were begun, from the first to the last. An unfinished one has None."""
    query = "SELECT day, score FROM dailies WHERE player = ? AND day BETWEEN ? AND ?"
    rows = db.execute(query, (player, str(first), str(last)))
    return {date.fromisoformat(day): score for day, score in rows}
