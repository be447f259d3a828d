"""Before any room's view runs, the player is known, and is one who may be there."""

from flask import flash, request
from flask.typing import ResponseReturnValue

from casino_web.web.pages import go_to
from casino_web.web.state.player import check_not_swapped, current_player

#: A player who is set to no betting has these blueprints and pages, and no others.
_WITHOUT_BETTING = {"lobby.menu", "war", "wins", "players", "saved_game", "phone"}
#: These are asked for often, and tell nothing of a player.
_WITHOUT_A_PLAYER = {None, "static", "match.revision"}


def admit() -> ResponseReturnValue | None:
    if request.endpoint in _WITHOUT_A_PLAYER:
        return None
    profile = current_player().profile
    if request.method == "POST":
        check_not_swapped()
    if profile.no_betting and not _WITHOUT_BETTING & {request.endpoint, request.blueprint}:
        flash("That page is about betting, which is switched off for this player.")
        return go_to("lobby.menu")
    return None
