"""A browser may hold several games, or have left some, and it plays one of them."""

from flask import flash, g, session

from casino_web.web.state.cookie import sessions
from casino_web.web.state.saved_game import OpenedGame, Player, open_game, seal
from casino_web.web.state.set_aside import held_cookies, set_aside
from casino_web.web.store import players
from casino_web.web.store.database import db

_MOST_OTHER_GAMES = 8


def other_games() -> list[str]:
    """Return the ids of games that this browser has left for another, the latest first."""
    return [other for other in session.get("other_games", []) if other != session["player"]]


def earliest_game(current: OpenedGame | None) -> OpenedGame | None:
    """Of the games that the browser holds, take up the first that opens. Lose none of the rest."""
    opened, locked = [], []
    for cookie in held_cookies():
        fields = sessions().read(cookie.value)
        if game := open_game(fields):
            opened.append((fields, game))
        else:
            locked.append(cookie)
    later_games = [game.player.id for _, game in opened[1:] if keep_if_played(game.player)]
    set_aside(locked)
    others = [*later_games, *session.get("other_games", [])]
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
    list_as_other_games(others)
    return current


def keep_if_played(player: Player) -> bool:
    played = bool(player.revision) or players.has_played_away_from_the_tables(db(), player.id)
    if played:
        players.advance(db(), seal(player))
    return played


def list_as_other_games(ids: list[str]) -> None:
    listed = list(dict.fromkeys(ids))[:_MOST_OTHER_GAMES]
    if listed != session.get("other_games", []):
        session["other_games"] = listed
