"""Each request has one current player."""

import secrets

from flask import flash, g, session

from casino_web.engine.account.account import Account
from casino_web.engine.money import STARTING_BANKROLL, dollars
from casino_web.web.state import saved_game
from casino_web.web.state.cookie import brought_a_cookie
from casino_web.web.state.other_games import (
    earliest_game,
    keep_if_played,
    list_as_other_games,
    other_games,
)
from casino_web.web.state.set_aside import any_set_aside
from casino_web.web.store.players import SealedState


def current_player() -> saved_game.Player:
    if "player" not in g:
        game = saved_game.open_game(dict(session))
        if "swapped" not in g and (not game or any_set_aside()):
            game = earliest_game(game)
        g.player = saved_game.brought_up_to_date(game) if game else _new_player()
        g.setdefault("swapped", False)
    player: saved_game.Player = g.player
    return player


def reload_player() -> None:
    g.pop("player", None)


def game_was_swapped() -> bool:
    """Tell whether this request found an earlier game, so that its form is from another."""
    return bool(g.get("swapped"))


def take_up(state: SealedState) -> None:
    """Make a stored game this browser's. The one that it displaces is listed among the others."""
    if keep_if_played(displaced := current_player()):
        list_as_other_games([displaced.id, *other_games()])
    saved_game.keep_in_cookie(state)
    session.pop("csrf_token", None)  # so that no open form of the other game is played in this one
    reload_player()


def _new_player() -> saved_game.Player:
    if brought_a_cookie():
        flash(
            "Your saved game could not be read, so you are starting as a new player with "
            f"{dollars(STARTING_BANKROLL)}. If the casino's secret has changed, put the old one "
            "back and your game will return."
        )
    player = saved_game.Player(secrets.token_hex(16), 0, Account())
    saved_game.keep_in_cookie(saved_game.seal(player))
    return player
