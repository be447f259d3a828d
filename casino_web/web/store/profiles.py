"""A profile says who a player is, how they like to play, and what opens their game."""

import json
import time
from dataclasses import dataclass, field
from sqlite3 import Connection

from casino_web.web.store import phone_links

#: An erased player has this key, which no browser holds, so that no cookie brings them back.
ERASED = 2**62


@dataclass(frozen=True)
class Profile:
    name: str = ""
    picture: str = ""
    no_betting: bool = False
    settings: dict[str, str] = field(default_factory=dict)
    #: This rises with each new address. A browser that holds a lower one cannot open the game.
    key: int = 0


def get(db: Connection, player: str) -> Profile:
    query = "SELECT name, picture, no_betting, settings, key FROM profiles WHERE id = ?"
    if not (row := db.execute(query, (player,)).fetchone()):
        return Profile()
    name, picture, no_betting, settings, key = row
    return Profile(name, picture, bool(no_betting), json.loads(settings), key)


def describe(db: Connection, player: str, name: str, picture: str, *, no_betting: bool) -> None:
    _change(db, player, "name = ?, picture = ?, no_betting = ?", name, picture, no_betting)


def change_settings(db: Connection, player: str, changes: dict[str, str]) -> None:
    _change(db, player, "settings = json_patch(settings, ?)", json.dumps(changes))


def change_address(db: Connection, player: str, key: int, address: str) -> None:
    """Store a later key with its address, and end the links that would open the game on a phone."""
    if key > get(db, player).key:
        _change(db, player, "key = ?, address = ?", key, address)
        phone_links.end_all(db, player)


def changed_addresses(db: Connection) -> list[tuple[str, int, str]]:
    """Return the id, key and address of each player whose first address has been replaced."""
    return db.execute("SELECT id, key, address FROM profiles WHERE address NOT NULL").fetchall()


def address_of(db: Connection, player: str) -> str:
    """Return the last part of a player's private address, which is their id until it is changed."""
    row = db.execute("SELECT address FROM profiles WHERE id = ?", (player,)).fetchone()
    return str(row[0]) if row and row[0] else player


def player_at(db: Connection, address: str) -> str:
    """Return the id to which a private address leads, or "" if the address has been replaced."""
    row = db.execute("SELECT id FROM profiles WHERE address = ?", (address,)).fetchone()
    if row:
        return str(row[0])
    return "" if get(db, address).key else address


def note_history_erased(db: Connection, player: str) -> None:
    _change(db, player, "history_erased_at = ?", time.time())


def has_erased_since(db: Connection, player: str, moment: float) -> bool:
    """Tell whether a player, or their history, has been erased since then."""
    query = "SELECT 1 FROM profiles WHERE id = ? AND (key = ? OR history_erased_at > ?)"
    return bool(db.execute(query, (player, ERASED, moment)).fetchone())


def erase(db: Connection, player: str) -> None:
    db.execute("REPLACE INTO profiles (id, key) VALUES (?, ?)", (player, ERASED))


def _change(db: Connection, player: str, assignments: str, *values: object) -> None:
    db.execute("INSERT OR IGNORE INTO profiles (id) VALUES (?)", (player,))
    query = f"UPDATE profiles SET {assignments} WHERE id = ? AND key != {ERASED}"
    db.execute(query, (*values, player))
