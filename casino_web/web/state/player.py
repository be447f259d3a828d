"""Who is playing, and where their game stands: the later of the cookie and the database."""

import secrets
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from flask import flash, g, session

from casino_web.engine.money import STARTING_BANKROLL, dollars
from casino_web.engine.seat.seat import Seat
from casino_web.web.state.cookie import brought_a_cookie, sessions
from casino_web.web.state.set_aside import any_set_aside, held_cookies, set_aside
from casino_web.web.state.stored_game import Player, from_session, seal, to_session, unseal
from casino_web.web.store import players, progress
from casino_web.web.store.database import db
from casino_web.web.store.players import SealedState

_MOST_OTHER_GAMES = 8


class _Opened(NamedTuple):
    """A cookie's game, beside the database's copy."""

    state: SealedState
    player: Player
    stored: SealedState | None


def current_player() -> Player:
    if "player" not in g:
        game = _open(dict(session))
        if "swapped" not in g and (not game or any_set_aside()):
            game = _most_senior(game)
        g.player = _brought_up_to_date(game) if game else _new_player()
        g.setdefault("swapped", False)
    player: Player = g.player
    return player


def reload_player() -> None:
    """Have the next `current_player` read the game afresh."""
    g.pop("player", None)


def game_was_swapped() -> bool:
    """Whether this request found an earlier game, so that its form is from another."""
    return bool(g.get("swapped"))


def keep_in_cookie(state: SealedState) -> None:
    session.permanent = True
    session.update(to_session(state))


def other_games() -> list[str]:
    """The ids of games that this browser has left for another, the latest first."""
    return [other for other in session.get("other_games", []) if other != session["player"]]


def take_up(state: SealedState) -> None:
    """Make a stored game this browser's. The one that it displaces is listed among the others."""
    if _keep_if_played(displaced := current_player()):
        _list_as_other_games([displaced.id, *other_games()])
    keep_in_cookie(state)
    session.pop("csrf_token", None)  # so that no open form of the other game is played in this one
    reload_player()


def keep_in_database(player: Player) -> None:
    """Store a game that has no copy yet. Unlike a move, this changes nothing in it."""
    if not players.summary(db(), player.id):
        players.advance(db(), seal(player))


def _open(fields: Mapping[str, Any]) -> _Opened | None:
    state = from_session(fields)
    player = state and unseal(state)
    if not state or not player:
        return None
    stored = players.latest(db(), player.id)
    if stored and stored.revision > state.revision and not unseal(stored):
        return None  # it was played on in another browser, under a secret that is missing now
    return _Opened(state, player, stored)


def _most_senior(current: _Opened | None) -> _Opened | None:
    """Of the games that the browser holds, take up the first that opens. Lose none of the rest."""
    opened, locked = [], []
    for cookie in held_cookies():
        fields = sessions().read(cookie.value)
        if game := _open(fields):
            opened.append((fields, game))
        else:
            locked.append(cookie)
    juniors = [game.player.id for _, game in opened[1:] if _keep_if_played(game.player)]
    set_aside(locked)
    others = [*juniors, *session.get("other_games", [])]
    if opened and (not current or opened[0][1].state != current.state):
        fields, current = opened[0]
        others += fields.get("other_games", [])
        session.clear()
        session.update(fields)
        g.swapped = True
        flash("Your saved game is back.")
    elif not current:
        session.clear()
        session["generation"] = max((cookie.generation + 1 for cookie in locked), default=0)
    _list_as_other_games(others)
    return current


def _keep_if_played(player: Player) -> bool:
    trained = progress.tallies(db(), player.id) or progress.lessons(db(), player.id)
    played = bool(player.revision or trained)
    if played:
        players.advance(db(), seal(player))
    return played


def _list_as_other_games(ids: list[str]) -> None:
    listed = list(dict.fromkeys(ids))[:_MOST_OTHER_GAMES]
    if listed != session.get("other_games", []):
        session["other_games"] = listed


def _brought_up_to_date(game: _Opened) -> Player:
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


def _new_player() -> Player:
    if brought_a_cookie():
        flash(
            "Your saved game could not be read, so you are starting as a new player with "
            f"{dollars(STARTING_BANKROLL)}. If the casino's secret has changed, put the old one "
            "back and your game will return."
        )
    player = Player(secrets.token_hex(16), 0, Seat())
    keep_in_cookie(seal(player))
    return player
