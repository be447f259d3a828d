"""A player's game is sealed in the cookie and in the database. The later of the two is played.

    older cookie    It is moved forward to the database's row, so replaying it gains nothing.
    equal numbers   The row wins.
    newer cookie    The cookie wins, as after a restore. The history then has a gap, so the
                    bankroll is never derived from the history.
    unreadable row  The cookie replaces it. If the row is the later, it is kept instead, and a new
                    player stands in.

Each seal is bound to its player's id. `commit.py` deals with old forms and with racing requests.
"""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from flask import flash, session

from casino_web.engine.account.account import Account
from casino_web.engine.account.saving import SavedAccount, load_account, save_account
from casino_web.engine.errors import SavedByNewerRelease
from casino_web.odds.bots import others_choose
from casino_web.web.store import players, profiles
from casino_web.web.store.database import db
from casino_web.web.store.players import SealedState
from casino_web.web.store.profiles import Profile
from casino_web.web.store.sealing import BrokenSeal, sealer

SESSION_VERSION = 2
#: The session's name and type for each field of a `SealedState`, in order.
_IN_SESSION = {"player": str, "move": int, "bankroll": int, "deck": bytes, "seat": bytes}


@dataclass(frozen=True)
class Player:
    #: This is random. It is also the first private address, and so is on no other page.
    id: str
    #: How many times the game has changed. Each form carries it, so that no move is made twice.
    revision: int
    account: Account
    profile: Profile = field(default_factory=Profile)


def seal(player: Player) -> SealedState:
    return SealedState.of(player.id, player.revision, save_account(player.account), sealer())


def unseal(state: SealedState) -> Player | None:
    """Open a game, or return None if it was altered or this casino lacks its secret."""
    try:
        deck, rest = state.opened(sealer())
    except BrokenSeal:
        return None
    account = load_account(SavedAccount(state.bankroll, deck, rest), others_choose)
    return Player(state.player, state.revision, account)


def from_session(fields: Mapping[str, Any]) -> SealedState | None:
    if type(version := fields.get("version")) is int and version > SESSION_VERSION:
        raise SavedByNewerRelease
    whole = all(type(fields.get(name)) is kind for name, kind in _IN_SESSION.items())
    return SealedState._make(fields[name] for name in _IN_SESSION) if whole else None


def keep_in_cookie(state: SealedState) -> None:
    session.permanent = True
    session.update(zip(_IN_SESSION, state, strict=True), version=SESSION_VERSION)


def keep_in_database(player: Player) -> None:
    """Store a game that has no copy yet. Unlike a move, this changes nothing in it."""
    if not players.latest(db(), player.id):
        players.advance(db(), seal(player))


def keep_if_played(player: Player) -> bool:
    """Store a player's game, unless they have done nothing that they could come back to."""
    played = bool(player.revision) or players.has_stored_anything(db(), player.id)
    if played:
        players.advance(db(), seal(player))
    return played


class OpenedGame(NamedTuple):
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
    return OpenedGame(state, replace(player, profile=profiles.get(db(), player.id)), stored)


def brought_up_to_date(game: OpenedGame) -> Player:
    state, player, stored = game
    # On equal numbers the database wins, or a player could race two moves and keep the better.
    if stored and stored.revision >= state.revision and stored != state:
        if later := unseal(stored):
            keep_in_cookie(stored)
            return replace(later, profile=player.profile)
        flash("The database's copy of your game cannot be read, so your browser's is used.")
        keep_in_cookie(state._replace(revision=stored.revision + 1))
        return replace(player, revision=stored.revision + 1)
    if state.revision > (stored.revision if stored else 0):
        if not stored:
            flash(
                "Your game was not in the casino's database, which is new or has been replaced. "
                "Your bankroll carries on. A backup may have your earlier rounds."
            )
        # The database is new or restored. If it cannot be written, the next move will say so.
        with suppress(sqlite3.Error):
            players.advance(db(), state)
    elif not stored:
        # One who has only drilled or played a match must be found again too, if the cookie is lost.
        with suppress(sqlite3.Error):
            keep_if_played(player)
    return player
