"""Each request has one current player."""

import secrets
import sqlite3
from contextlib import suppress
from dataclasses import replace

from flask import flash, g, session

from casino_web.engine.account.account import Account
from casino_web.engine.errors import Refused
from casino_web.engine.money import STARTING_BANKROLL, dollars
from casino_web.web.state.cookie import brought_a_cookie
from casino_web.web.state.earlier_games import take_up_earliest_game
from casino_web.web.state.keys import change_the_lock, forget_the_player, keys_in
from casino_web.web.state.saved_game import (
    OpenedGame,
    Player,
    brought_up_to_date,
    keep_in_cookie,
    open_game,
    seal,
)
from casino_web.web.state.set_aside import any_set_aside
from casino_web.web.store import profiles
from casino_web.web.store.database import db, transaction

#: Up to release 1.2, these settings were kept in the cookie.
_ONCE_IN_THE_COOKIE = "coach", "advice", "counting", "system", "pace", "sound"
_UNREADABLE = (
    "Your saved game could not be read, so you are starting as a new player with "
    f"{dollars(STARTING_BANKROLL)}. If the casino's secret has changed, put the old one "
    "back and your game will return."
)
_ERASED = "The player who was playing here has been erased, so you are a guest now."
_SHUT_OUT = (
    "The game that was played here has been given a new address in another browser, so you are a "
    "guest now. If it is yours, tap the picture at the top, and then “Played here before?”"
)


def current_player() -> Player:
    if "player" not in g:
        game = open_game(dict(session))
        if "swapped" not in g and (not game or any_set_aside()):
            game = take_up_earliest_game(game)
        g.player = _let_in(game) if game else _stand_in(_UNREADABLE)
        g.setdefault("swapped", False)
    player: Player = g.player
    return player


def reload_player() -> None:
    g.pop("player", None)


def check_not_swapped() -> None:
    """Refuse a form if this request found another game than the one that its cookie was playing."""
    if g.get("swapped"):
        raise Refused("That page belonged to another game, so nothing was done.")


def new_player() -> Player:
    return Player(secrets.token_hex(16), 0, Account())


def change_settings(changes: dict[str, str]) -> None:
    g.player = _with_settings(current_player(), changes)


def _let_in(game: OpenedGame) -> Player:
    keys, needed = keys_in(session), game.player.profile.key
    if keys[game.player.id] < needed:
        return _stand_in(_ERASED if needed == profiles.ERASED else _SHUT_OUT)
    for player, key in keys.items():  # not just this one's, after a restore
        if key and key > profiles.get(db(), player).key:
            change_the_lock(player, key)
    return _with_old_settings(brought_up_to_date(game))


def _stand_in(why: str) -> Player:
    if brought_a_cookie():
        flash(why)
        forget_the_player()
        g.swapped = True
    keep_in_cookie(seal(player := new_player()))
    return player


def _with_old_settings(player: Player) -> Player:
    """Take over an older cookie's settings, but for those that the player has chosen since."""
    old = {name: session[name] for name in _ONCE_IN_THE_COOKIE if name in session}
    if not old:
        return player
    settings = old | player.profile.settings
    with suppress(sqlite3.Error):  # they stay in the cookie until the database can be written
        _with_settings(player, settings)
        for name in old:
            del session[name]
    return replace(player, profile=replace(player.profile, settings=settings))


def _with_settings(player: Player, settings: dict[str, str]) -> Player:
    stored = player.profile.settings
    if changes := dict(settings.items() - stored.items()):
        with transaction(db()):
            profiles.change_settings(db(), player.id, changes)
    return replace(player, profile=replace(player.profile, settings=stored | changes))
