"""The guard against old cookies and racing requests."""

from sqlite3 import Connection
from typing import NamedTuple


class SealedState(NamedTuple):
    """A player's game, as the cookie and the database both hold it."""

    player: str
    revision: int
    bankroll: int
    deck: bytes
    seat: bytes


def latest(db: Connection, player: str) -> SealedState | None:
    query = "SELECT id, move, bankroll, deck, seat FROM players WHERE id = ?"
    row = db.execute(query, (player,)).fetchone()
    return SealedState(*row) if row else None


def advance(db: Connection, state: SealedState) -> bool:
    """Store the state if its revision is later than the stored one, and say whether it was.

    Any later one will do, not just the next: the database may be new, or from an older backup.
    """
    cursor = db.execute(
        """INSERT INTO players VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET move = excluded.move, bankroll = excluded.bankroll,
            deck = excluded.deck, seat = excluded.seat
        WHERE excluded.move > move""",
        state,
    )
    return cursor.rowcount == 1


def erase_history(db: Connection, player: str) -> None:
    """Everything of the player's but the guard row."""
    for table in ("rounds", "shuffles", "totals", "habits", "skills", "answers", "drills"):
        db.execute(f"DELETE FROM {table} WHERE player = ?", (player,))
