"""A cookie that was set aside may open again, and then its game comes back."""

from flask import flash, g, session

from casino_web.web.state.cookie import sessions
from casino_web.web.state.keys import hold, keys_in
from casino_web.web.state.saved_game import OpenedGame, keep_if_played, open_game
from casino_web.web.state.set_aside import held_cookies, set_aside


def take_up_earliest_game(current: OpenedGame | None) -> OpenedGame | None:
    """Return the earliest game that opens among the browser's cookies, and make it the session's.

    The other players of those cookies stay on the browser's list, and a cookie that does not open
    is set aside.
    """
    opened, locked = [], []
    for cookie in held_cookies():
        fields = sessions().read(cookie.value)
        if game := open_game(fields):
            opened.append((fields, game))
        else:
            locked.append(cookie)
    set_aside(locked)
    keys = keys_in(session if current else dict(session, player=None))
    for fields, _ in opened:
        keys |= {each: max(key, keys.get(each, 0)) for each, key in keys_in(fields).items()}
    games = [game for _, game in opened]  # the earliest first
    for later in games[1:]:
        if later.player.id != games[0].player.id and not keep_if_played(later.player):
            keys.pop(later.player.id, None)
    if games and (not current or games[0].state != current.state):
        fields, current = opened[0]
        session.clear()
        session.update(fields)
        g.swapped = True
        flash("Your saved game is back.")
    elif not current:
        session.clear()
        session["generation"] = max((cookie.generation + 1 for cookie in locked), default=0)
    hold(keys)
    return current
