"""The one way to change a player's game: once, and together with all that records it."""

from collections.abc import Callable
from sqlite3 import Connection

from flask import request

from casino_web.engine.errors import Refused
from casino_web.engine.seat.seat import Seat
from casino_web.web.state.player import Player, current_player, keep_in_cookie, seal
from casino_web.web.state.preferences import COACH
from casino_web.web.state.recording import finished_round, record_round
from casino_web.web.store import players, shuffles
from casino_web.web.store.database import db, transaction


def commit(
    change: Callable[[Seat], None], also: Callable[[Connection, str], None] | None = None
) -> bool:
    """Apply a change from the posted form, and say whether it took effect.

    A form from before the latest move does nothing and is no error: it is usually the twin of
    one that worked.
    """
    player, turn = current_player(), request.form.get("turn")
    if not turn:
        raise Refused("That form was incomplete, so nothing was done. Please try again.")
    if turn != str(player.revision):
        return False
    seat = player.seat
    change(seat)
    finished = finished_round(seat, COACH.get() != "off")
    revealed = seat.reveal()
    state, connection = seal(Player(player.id, player.revision + 1, seat)), db()
    with transaction(connection):
        first = players.advance(connection, state)
        if first:
            if finished:
                record_round(connection, player.id, finished)
            for shuffle in revealed:
                shuffles.add(connection, player.id, shuffle)
            if also:
                also(connection, player.id)
        else:
            state = players.latest(connection, player.id) or state
    keep_in_cookie(state)
    return first
