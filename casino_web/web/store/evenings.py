"""Each player's evenings."""

from sqlite3 import Connection

from casino_web.training.evenings import Evening

_COLUMNS = ", ".join(Evening._fields)


def every(db: Connection, player: str) -> dict[int, Evening]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM evenings WHERE player = ?", (player,))
    return {evening.start: evening for evening in map(Evening._make, rows)}


def one(db: Connection, player: str, start: int) -> Evening | None:
    query = f"SELECT {_COLUMNS} FROM evenings WHERE (player, start) = (?, ?)"
    row = db.execute(query, (player, start)).fetchone()
    return Evening(*row) if row else None


def save(db: Connection, player: str, evening: Evening) -> None:
    marks = ", ".join("?" * len(evening))
    query = f"REPLACE INTO evenings (player, {_COLUMNS}) VALUES (?, {marks})"
    db.execute(query, (player, *evening))
