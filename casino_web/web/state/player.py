"""Who is playing, and where their game stands: the later of the cookie and the database."""

import secrets
import sqlite3
from contextlib import suppress
from dataclasses import dataclass

from flask import flash, g, session

from casino_web.engine.errors import SavedByNewerRelease
from casino_web.engine.money import STARTING_BANKROLL, dollars
from casino_web.engine.seat.saving import SavedSeat, load_seat, save_seat
from casino_web.engine.seat.seat import Seat
from casino_web.web.state.sealing import BrokenSeal, sealer
from casino_web.web.store import players
from casino_web.web.store.database import db
from casino_web.web.store.players import SealedState

SESSION_VERSION = 2
#: The session's name for each field of a `SealedState`, in order.
_STORED_AS = ("player", "move", "bankroll", "deck", "seat")
_KINDS = (str, int, int, bytes, bytes)


@dataclass(frozen=True)
class Player:
    id: str
    #: How many times the game has changed. Each form carries it, so that no move is made twice.
    revision: int
    seat: Seat


def current_player() -> Player:
    player: Player | None = g.get("player")
    if player is None:
        player = g.player = _returning_player() or _new_player()
    return player


def seal(player: Player) -> SealedState:
    saved, seal_ = save_seat(player.seat), sealer().seal
    deck, rest = seal_(saved.deck, f"deck {player.id}"), seal_(saved.rest, f"seat {player.id}")
    return SealedState(player.id, player.revision, saved.bankroll, deck, rest)


def keep_in_cookie(state: SealedState) -> None:
    session.permanent = True
    session.update(zip(_STORED_AS, state, strict=True), version=SESSION_VERSION)


def _unseal(state: SealedState) -> SavedSeat | None:
    open_ = sealer().open
    try:
        deck = open_(state.deck, f"deck {state.player}")
        return SavedSeat(state.bankroll, deck, open_(state.seat, f"seat {state.player}"))
    except BrokenSeal:
        return None


def _returning_player() -> Player | None:
    fields = dict(session)
    version = fields.get("version")
    if isinstance(version, int) and version > SESSION_VERSION:
        raise SavedByNewerRelease
    state = SealedState._make(map(fields.get, _STORED_AS))
    saved = _unseal(state) if tuple(map(type, state)) == _KINDS else None
    if saved is None:
        return None
    stored = players.latest(db(), state.player)
    # On equal numbers the database wins, or a player could race two moves and keep the better.
    if stored and stored.revision >= state.revision and stored != state:
        if later := _unseal(stored):
            state, saved = stored, later
        else:
            flash("The database's copy of your game cannot be read, so your browser's is used.")
            state = state._replace(revision=stored.revision + 1)
        keep_in_cookie(state)
    elif state.revision > (stored.revision if stored else 0):
        # The database is new or restored. If it cannot be written, the next move will say so.
        with suppress(sqlite3.Error):
            players.advance(db(), state)
    return Player(state.player, state.revision, load_seat(saved))


def _new_player() -> Player:
    if "player" in session or g.get("unreadable_cookie"):
        session.clear()
        flash(
            "Your saved game could not be read, so you are starting as a new player with "
            f"{dollars(STARTING_BANKROLL)}."
        )
    player = Player(secrets.token_hex(16), 0, Seat())
    keep_in_cookie(seal(player))
    return player
