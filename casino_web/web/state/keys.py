"""A browser holds a key to each of its players, in the signed session.

A key is a number, and opens a game unless the database has a higher one. It is 0 until someone
asks for a new address. That only raises the key in their cookie, and the database follows when the
cookie comes back. So no lost answer or double click can shut out the very browser that asked.
"""

import hmac
import time
from collections.abc import Mapping
from struct import Struct
from typing import Any

from flask import current_app, session
from itsdangerous import want_bytes

from casino_web.web.store import profiles
from casino_web.web.store.database import db, transaction

MOST_PLAYERS = 8
#: These are the fields that a session keeps when its player changes. All else is that player's own.
_THE_BROWSERS = "keys", "other_games", "generation", "_flashes"
#: Each id and its key are packed, since as text they would overfill the largest cookie.
_PACKED = Struct(">16sQ")


def keys_in(fields: Mapping[str, Any]) -> dict[str, int]:
    """Return the key to each player that a cookie holds, by id."""
    # Up to release 1.2, a cookie listed its other players by their ids alone.
    ids = [each for each in (fields.get("player"), *fields.get("other_games", ())) if each]
    packed = _PACKED.iter_unpack(fields.get("keys", b""))
    return dict.fromkeys(ids, 0) | {player.hex(): key for player, key in packed}


def hold(keys: Mapping[str, int]) -> None:
    """Make these the browser's keys. If they are too many for its cookie, the last are dropped."""
    playing = session.get("player")
    others = [each for each in keys if each != playing][:MOST_PLAYERS]
    kept = [playing, *others] if playing and keys.get(playing) else others
    packed = b"".join(_PACKED.pack(bytes.fromhex(each), keys[each]) for each in kept)
    if packed != session.get("keys", b"") or "other_games" in session:
        session["keys"] = packed
        session.pop("other_games", None)


def forget_the_player() -> None:
    """Clear the session for another player. No open form works after this, as its token is gone."""
    for name in session.keys() - _THE_BROWSERS:
        del session[name]


def raise_key(player: str) -> None:
    """Raise this browser's key to the time now, which beats any that another has held back."""
    keys = keys_in(session)
    hold(keys | {player: max(keys[player] + 1, time.time_ns() // 10**6)})


def change_the_lock(player: str, key: int) -> None:
    """Store a key. Its address follows from it, and so comes back the same after a restore."""
    secret = want_bytes(current_app.config["SECRET_KEY"])
    address = hmac.digest(secret, f"address {player} {key}".encode(), "sha256")[:16].hex()
    with transaction(db()):
        profiles.change_address(db(), player, key, address)
