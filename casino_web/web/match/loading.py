"""These functions find a request's match, and the player whose seats it may play."""

from flask import abort

from casino_web.web.state import household
from casino_web.web.state.player import current_player
from casino_web.web.store import games
from casino_web.web.store.database import db
from casino_web.web.store.matches import StoredMatch


def load_match(match_id: str) -> StoredMatch:
    return games.get(db(), StoredMatch, match_id) or abort(404)


def latest_after(match_id: str) -> StoredMatch:
    """Return the last of a match's rematches, or else the match itself."""
    stored = load_match(match_id)
    while again := games.get(db(), StoredMatch, stored.rematch):
        stored = again
    return stored


def viewer_of(stored: StoredMatch) -> str:
    """Return the current player's id, or that of the one at this screen who seated them."""
    player = current_player().id
    for seat in stored.everyone:
        if seat.player == player and seat.seated_by and household.has(seat.seated_by):
            return seat.seated_by
    return player
