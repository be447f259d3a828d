"""A player's game in the sealed form that the cookie and the database both hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from flask import session

from casino_web.engine.errors import SavedByNewerRelease
from casino_web.engine.seat.saving import SavedSeat, load_seat, save_seat
from casino_web.engine.seat.seat import Seat
from casino_web.odds.bots import others_choose
from casino_web.web.state.sealing import BrokenSeal, sealer
from casino_web.web.store import players
from casino_web.web.store.database import db
from casino_web.web.store.players import SealedState

SESSION_VERSION = 2
#: The session's name and type for each field of a `SealedState`, in order.
_IN_SESSION = {"player": str, "move": int, "bankroll": int, "deck": bytes, "seat": bytes}


@dataclass(frozen=True)
class Player:
    #: Random, and the key to the game: it is in the private address and on no other page.
    id: str
    #: How many times the game has changed. Each form carries it, so that no move is made twice.
    revision: int
    seat: Seat


def seal(player: Player) -> SealedState:
    saved, seal_ = save_seat(player.seat), sealer().seal
    deck, rest = seal_(saved.deck, f"deck {player.id}"), seal_(saved.rest, f"seat {player.id}")
    return SealedState(player.id, player.revision, saved.bankroll, deck, rest)


def unseal(state: SealedState) -> Player | None:
    """None if it was altered, or sealed under a secret that this casino does not have."""
    try:
        deck = sealer().open(state.deck, f"deck {state.player}")
        rest = sealer().open(state.seat, f"seat {state.player}")
    except BrokenSeal:
        return None
    seat = load_seat(SavedSeat(state.bankroll, deck, rest), others_choose)
    return Player(state.player, state.revision, seat)


def to_session(state: SealedState) -> dict[str, Any]:
    return dict(zip(_IN_SESSION, state, strict=True)) | {"version": SESSION_VERSION}


def from_session(fields: Mapping[str, Any]) -> SealedState | None:
    if type(version := fields.get("version")) is int and version > SESSION_VERSION:
        raise SavedByNewerRelease
    whole = all(type(fields.get(name)) is kind for name, kind in _IN_SESSION.items())
    return SealedState._make(fields[name] for name in _IN_SESSION) if whole else None


def keep_in_cookie(state: SealedState) -> None:
    session.permanent = True
    session.update(to_session(state))


def keep_in_database(player: Player) -> None:
    """Store a game that has no copy yet. Unlike a move, this changes nothing in it."""
    if not players.summary(db(), player.id):
        players.advance(db(), seal(player))
