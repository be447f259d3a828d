"""A private address takes a game up in any browser."""

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from casino_web.web.pages import go_to, page
from casino_web.web.state.other_games import other_games
from casino_web.web.state.player import current_player, take_up
from casino_web.web.state.saved_game import keep_in_database, unseal
from casino_web.web.store import players
from casino_web.web.store.database import db

PATH = "/saved-game"

blueprint = Blueprint("saved_game", __name__, url_prefix=PATH)


@blueprint.get("")
def index() -> str:
    player = current_player()
    keep_in_database(player)  # an address must work even if it is noted before the first deal
    others = (players.summary(db(), other) for other in other_games())
    return page("lobby/saved_game.html", key=player.id, others=list(filter(None, others)))


@blueprint.route("/<key>", methods=["GET", "POST"])
def offer(key: str) -> ResponseReturnValue:
    # An address that was pasted from a message may have a full stop stuck to it.
    key, own = key.strip(" .,)").lower(), current_player().id
    state = players.latest(db(), key)
    game = state and unseal(state)
    if request.method == "POST" and state and game:
        if key != own:
            take_up(state)
        flash("This game is now yours in this browser.")
        if table := game.account.open_table:
            return go_to("tables.show", table=table)
        return go_to("saved_game.index" if other_games() else "lobby.menu")
    summary = players.summary(db(), key)
    text = page("lobby/offer.html", summary=summary, opens=bool(game), own=key == own)
    return text, 200 if summary else 404
