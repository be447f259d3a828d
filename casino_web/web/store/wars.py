"""Each player's game of Full War, kept as its seed and how many flips have been made."""

from sqlite3 import Connection
from typing import NamedTuple


class StoredWar(NamedTuple):
    #: One more for each flip and each new game.
    revision: int
    seed: bytes
    short: bool
    #: Both are empty in a game against Antonella.
    first_name: str = ""
    second_name: str = ""
    flips: int = 0


def get(db: Connection, player: str) -> StoredWar | None:
    query = f"SELECT {', '.join(StoredWar._fields)} FROM wars WHERE player = ?"
    row = db.execute(query, (player,)).fetchone()
    return StoredWar(*row) if row else None


def save(db: Connection, player: str, war: StoredWar) -> None:
    db.execute("REPLACE INTO wars VALUES (?, ?, ?, ?, ?, ?, ?)", (player, *war))
