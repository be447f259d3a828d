"""A phone link opens a player's game in another browser: once, and within a few minutes."""

import secrets
import time
from sqlite3 import Connection

MINUTES = 5
_LASTS = MINUTES * 60
_MOST_EACH = 3


def make(db: Connection, player: str) -> str:
    """Return a new link's key. The last few stay good, since one may be on its way to a phone."""
    key, now = secrets.token_urlsafe(16), time.time()
    db.execute("INSERT INTO phone_links VALUES (?, ?, ?)", (key, player, now))
    db.execute(
        """DELETE FROM phone_links WHERE made_at < ? OR key IN (
            SELECT key FROM phone_links WHERE player = ? ORDER BY made_at DESC LIMIT -1 OFFSET ?
        )""",
        (now - _LASTS, player, _MOST_EACH),
    )
    return key


def use(db: Connection, key: str) -> str | None:
    """Spend a link, in a transaction, and return its player if it was still good."""
    query = "SELECT player FROM phone_links WHERE key = ? AND abs(? - made_at) <= ?"
    row = db.execute(query, (key, time.time(), _LASTS)).fetchone()
    db.execute("DELETE FROM phone_links WHERE key = ?", (key,))
    return str(row[0]) if row else None


def end_all(db: Connection, player: str) -> None:
    db.execute("DELETE FROM phone_links WHERE player = ?", (player,))
