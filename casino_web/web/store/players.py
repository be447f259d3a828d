"""Each player's latest game is stored, as their saved copy and against old cookies and races."""

import time
from sqlite3 import Connection
from typing import NamedTuple

from casino_web.web.store import matches, migrations
from casino_web.web.store.sealing import Sealer

_FORMS_LENGTH = 400
_PLAYED = "answers", "lessons", "games"
_SUMMARIES = """SELECT id, bankroll, changed_at,
    (SELECT coalesce(max(number), 0) FROM rounds WHERE player = players.id) FROM players"""


class SealedState(NamedTuple):
    player: str
    revision: int
    bankroll: int
    deck: bytes
    account: bytes

    def opened(self, sealer: Sealer) -> tuple[bytes, bytes]:
        """Return the deck and the rest of the account, or raise `BrokenSeal`."""
        deck = sealer.open(self.deck, f"deck {self.player}")
        return deck, sealer.open(self.account, f"seat {self.player}")


class Summary(NamedTuple):
    """A summary is what can be told of a game without the secret."""

    player: str
    bankroll: int
    changed_at: float
    rounds: int


def latest(db: Connection, player: str) -> SealedState | None:
    query = "SELECT id, move, bankroll, deck, seat FROM players WHERE id = ?"
    row = db.execute(query, (player,)).fetchone()
    return SealedState(*row) if row else None


def advance(db: Connection, state: SealedState, form: str = "") -> bool:
    """Store the state if its revision is later than the stored one, and say whether it was.

    Any later one will do, not just the next: the database may be new, or from an older backup.
    `form` is the fingerprint of the form that made the change.
    """
    cursor = db.execute(
        """INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET move = excluded.move, bankroll = excluded.bankroll,
            deck = excluded.deck, seat = excluded.seat, changed_at = excluded.changed_at,
            forms = substr(excluded.forms || ' ' || forms, 1, ?)
        WHERE excluded.move > move""",
        (*state, time.time(), form, _FORMS_LENGTH),
    )
    return cursor.rowcount == 1


def forms_that_worked(db: Connection, player: str) -> list[str]:
    """Return the fingerprints of the latest few forms that worked, newest first."""
    row = db.execute("SELECT forms FROM players WHERE id = ?", (player,)).fetchone()
    return str(row[0]).split() if row else []


def summary(db: Connection, player: str) -> Summary | None:
    row = db.execute(f"{_SUMMARIES} WHERE id = ?", (player,)).fetchone()
    return Summary(*row) if row else None


def summaries(db: Connection) -> list[Summary]:
    """Return every game, the one that changed last first."""
    rows = db.execute(f"{_SUMMARIES} ORDER BY changed_at DESC, rowid DESC")
    return list(map(Summary._make, rows))


def erase_history(db: Connection, player: str) -> None:
    """Delete all of a player's but their game and any link to a phone, at any version."""
    query = """SELECT tables.name
        FROM sqlite_master AS tables, pragma_table_info(tables.name) AS its
        WHERE tables.type = 'table' AND its.name = 'player' AND tables.name != 'phone_links'"""
    tables = [table for (table,) in db.execute(query)]
    # Matches go first, since those that friends keep pass to one of them.
    if "games" in tables:
        matches.erase(db, player)
    elif "match_seats" in tables:
        migrations.erase_from_old_matches(db, player)
    for table in tables:
        db.execute(f'DELETE FROM "{table}" WHERE player = ?', (player,))


def put_in_place(db: Connection, state: SealedState) -> None:
    """Overwrite a player's game, whatever its revision, if the database has one."""
    query = "UPDATE players SET move = ?, bankroll = ?, deck = ?, seat = ? WHERE id = ?"
    db.execute(query, (*state[1:], state.player))


def anyone_has_played(db: Connection) -> bool:
    return any(
        db.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone() for table in ("players", *_PLAYED)
    )


def has_played_away_from_the_tables(db: Connection, player: str) -> bool:
    rows = (db.execute(f"SELECT 1 FROM {table} WHERE player = ?", (player,)) for table in _PLAYED)
    return any(each.fetchone() for each in rows) or bool(matches.of_player(db, player, most=1))
