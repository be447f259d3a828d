"""This is the one way to change a player's account: once, and together with all that records it.

A move answers the cards on its page, so it is played only if the game still stands there. Any other
change, such as a new phrase, does not depend on them, and is made to the game as it is now. But one
that cannot be undone is asked about again.
"""

import hashlib
from collections.abc import Callable
from sqlite3 import Connection

from flask import request

from casino_web.engine.account.account import Account
from casino_web.engine.errors import Refused
from casino_web.web.state.coach import review_if_coached
from casino_web.web.state.player import check_not_swapped, current_player, reload_player
from casino_web.web.state.preferences import was_hinted
from casino_web.web.state.recording import record_round
from casino_web.web.state.saved_game import Player, keep_in_cookie, seal
from casino_web.web.store import players
from casino_web.web.store.database import db, transaction
from casino_web.web.store.history import shuffles

Change = Callable[[Account], None]
#: More to write in the same transaction, given the player's id.
Also = Callable[[Connection, str], None]

_ATTEMPTS = 20


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__("The game had moved on since that page, so nothing was played.")


class AskAgain(Refused):
    def __init__(self) -> None:
        super().__init__("The game has moved on since that page, so nothing was done yet.")


def commit_move(change: Change) -> None:
    """Play the posted move. A form that worked and is sent again does nothing, and is no error."""
    player = current_player()
    if not form_is_stale(player) and _store(player, change):
        return
    if _fingerprint() not in players.forms_that_worked(db(), current_player().id):
        raise Stale


def commit_change(change: Change, also: Also | None = None, *, is_final: bool = False) -> bool:
    """Make the posted change. Returns False if the same form has just made it."""
    for _ in range(_ATTEMPTS):
        player = current_player()
        latest = players.forms_that_worked(db(), player.id)[:1]
        if form_is_stale(player) and _fingerprint() in latest:
            return False
        if is_final and form_is_stale(player):
            raise AskAgain
        if _store(player, change, also):
            return True
    raise Refused("The game is being played in another tab, so nothing was done. Try again.")


def form_is_stale(player: Player) -> bool:
    check_not_swapped()
    return posted_turn() != str(player.revision)


def posted_turn() -> str:
    """Return where the form's game stood when its page was made."""
    if not (turn := request.form.get("turn")):
        raise Refused("That form was incomplete, so nothing was done. Please try again.")
    return turn


def _fingerprint() -> str:
    fields = sorted(field for field in request.form.items() if field[0] != "csrf_token")
    return hashlib.sha256(ascii([request.path, fields]).encode()).hexdigest()[:12]


def _store(player: Player, change: Change, also: Also | None = None) -> bool:
    """Make the change, unless another request has changed the game first."""
    account = player.account
    change(account)
    # Before the transaction, so that no lock is held while the solver runs.
    verdicts = (
        review_if_coached(account.record) if account.record and account.just_finished else None
    )
    revealed, hinted = account.reveal(), was_hinted(account.record)
    state, connection = seal(Player(player.id, player.revision + 1, account)), db()
    reload_player()
    with transaction(connection):
        if not players.advance(connection, state, _fingerprint()):
            return False
        if account.just_finished:
            record_round(connection, player.id, account, revealed, verdicts, hinted)
        for shuffle in revealed:
            shuffles.add(connection, player.id, shuffle)
        if also:
            also(connection, player.id)
    keep_in_cookie(state)
    return True
