"""Opening a cookie's game. The database has a copy of it, and the later of the two is played."""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from flask import flash

from casino_web.web.state.stored_game import Player, from_session, keep_in_cookie, unseal
from casino_web.web.store import players
from casino_web.web.store.database import db
from casino_web.web.store.players import SealedState


class OpenedGame(NamedTuple):
    """A cookie's game, beside the database's copy."""

    state: SealedState
    player: Player
    stored: SealedState | None


def open_game(fields: Mapping[str, Any]) -> OpenedGame | None:
    state = from_session(fields)
    player = state and unseal(state)
    if not state or not player:
        return None
    stored = players.latest(db(), player.id)
    if stored and stored.revision > state.revision and not unseal(stored):
        return None  # it was played on in another browser, under a secret that is missing now
    return OpenedGame(state, player, stored)


def brought_up_to_date(game: OpenedGame) -> Player:
    state, player, stored = game
    # On equal numbers the database wins, or a player could race two moves and keep the better.
    if stored and stored.revision >= state.revision and stored != state:
        if later := unseal(stored):
            keep_in_cookie(stored)
            return later
        flash("The database's copy of your game cannot be read, so your browser's is used.")
        keep_in_cookie(state._replace(revision=stored.revision + 1))
        return replace(player, revision=stored.revision + 1)
    if state.revision > (stored.revision if stored else 0):
        # The database is new or restored. If it cannot be written, the next move will say so.
        with suppress(sqlite3.Error):
            players.advance(db(), state)
    return player
