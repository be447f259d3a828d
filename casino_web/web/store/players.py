"""Each player's latest game is stored, as their saved copy and against old cookies and races."""

import json
import time
from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple, Self

from casino_web.engine.account.saving import SavedAccount
from casino_web.web.store import matches, profiles
from casino_web.web.store.sealing import Sealer

_FORMS_LENGTH = 400
_PLAYED = "answers", "lessons", "games"
_STATES = "SELECT id, move, bankroll, deck, seat FROM players"
_SUMMARIES = """SELECT id, move, bankroll,
    (SELECT coalesce(max(number), 0) FROM rounds WHERE player = players.id),
    max(
        changed_at * (move > 0),
        (SELECT coalesce(max(answered_at), 0) FROM answers WHERE player = players.id),
        (SELECT coalesce(max(games.changed_at), 0) FROM games
            WHERE player = players.id OR instr(setup, players.id))
    ) AS last_played FROM players"""


class SealedState(NamedTuple):
    player: str
    revision: int
    bankroll: int
    deck: bytes
    account: bytes

    @classmethod
    def of(cls, player: str, revision: int, saved: SavedAccount, sealer: Sealer) -> Self:
        deck = sealer.seal(saved.deck, f"deck {player}")
        rest = sealer.seal(saved.rest, f"seat {player}")
        return cls(player, revision, saved.bankroll, deck, rest)

    def opened(self, sealer: Sealer) -> tuple[bytes, bytes]:
        """Return the deck and the rest of the account, or raise `BrokenSeal`."""
        deck = sealer.open(self.deck, f"deck {self.player}")
        return deck, sealer.open(self.account, f"seat {self.player}")


class Summary(NamedTuple):
    """A summary is what can be told of a game without the secret."""

    player: str
    revision: int
    bankroll: int
    rounds: int
    #: This is the time of their last play of any kind, or 0 if there has been none.
    played_at: float


def latest(db: Connection, player: str) -> SealedState | None:
    row = db.execute(f"{_STATES} WHERE id = ?", (player,)).fetchone()
    return SealedState(*row) if row else None


def advance(db: Connection, state: SealedState, form: str = "") -> bool:
    """Store the state if its revision is later than the stored one, and say whether it was.

    Any later one will do, not just the next: the database may be new, or from an older backup.
    `form` is the fingerprint of the form that made the change. An erased player stays erased.
    """
    cursor = db.execute(
        """INSERT INTO players SELECT ?, ?, ?, ?, ?, ?, ?
        WHERE NOT EXISTS (SELECT 1 FROM profiles WHERE (id, key) = (?, ?))
        ON CONFLICT (id) DO UPDATE SET move = excluded.move, bankroll = excluded.bankroll,
            deck = excluded.deck, seat = excluded.seat, changed_at = excluded.changed_at,
            forms = substr(excluded.forms || ' ' || forms, 1, ?)
        WHERE excluded.move > move""",
        (*state, time.time(), form, state.player, profiles.ERASED, _FORMS_LENGTH),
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
    """Return every game, the one that was played last first."""
    rows = db.execute(f"{_SUMMARIES} ORDER BY last_played DESC, rowid DESC")
    return list(map(Summary._make, rows))


def stored_among(db: Connection, ids: Sequence[str]) -> list[str]:
    """Return those of these players who have a stored game, the oldest first."""
    query = "SELECT id FROM players WHERE id IN (SELECT value FROM json_each(?)) ORDER BY rowid"
    return [player for (player,) in db.execute(query, (json.dumps(ids),))]


def changed_last(db: Connection) -> SealedState | None:
    row = db.execute(f"{_STATES} ORDER BY changed_at DESC, rowid DESC LIMIT 1").fetchone()
    return SealedState(*row) if row else None


def put_in_place(db: Connection, state: SealedState) -> None:
    """Overwrite a player's game, whatever its revision, if the database has one."""
    query = "UPDATE players SET move = ?, bankroll = ?, deck = ?, seat = ? WHERE id = ?"
    db.execute(query, (*state[1:], state.player))


def anyone_has_played(db: Connection) -> bool:
    return any(
        db.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone() for table in ("players", *_PLAYED)
    )


def has_stored_anything(db: Connection, player: str) -> bool:
    columns = {"players": "id", "profiles": "id"} | dict.fromkeys(_PLAYED, "player")
    queries = (f"SELECT 1 FROM {table} WHERE {column} = ?" for table, column in columns.items())
    found = any(db.execute(query, (player,)).fetchone() for query in queries)
    return found or bool(matches.of_player(db, player, most=1))
