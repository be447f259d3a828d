"""Starting and playing Full War. It has no money, and leaves the player's seat alone."""

from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import BadField, Refused, reading
from casino_web.engine.full_war import FullWar
from casino_web.engine.parsing.names import parse_name
from casino_web.engine.shuffle.fair import new_seed, shuffler_from
from casino_web.web.pages import go_to, page
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import set_posted_preferences
from casino_web.web.state.stored_games import Changed, advance
from casino_web.web.store import games
from casino_web.web.store.database import db
from casino_web.web.store.games import StoredWar
from casino_web.web.war.page import choices_of, war_page

blueprint = Blueprint("war", __name__)


@blueprint.get("/war/full")
def show() -> str:
    stored = _load()
    if not stored.inputs or "new" in request.args:
        return _start_page(stored)
    return war_page(stored, _replay(stored))


@blueprint.post("/war/full")
def act() -> ResponseReturnValue:
    if not set_posted_preferences():
        try:
            advance(_load, request.form.get("move"), _play)
        except BadField as error:
            return _start_page(_load(), error)
    return go_to("war.show")


def _start_page(stored: StoredWar, error: BadField | None = None) -> str:
    return page(
        "war/start.html",
        bankroll=None,
        revision=stored.turn,
        under_way=len(stored.inputs) > 1 and not _replay(stored).over,
        chosen=request.form or choices_of(stored),
        error=error,
    )


def _load() -> StoredWar:
    player = current_player().id
    return games.get(db(), StoredWar, player) or StoredWar(player, player)


def _replay(stored: StoredWar) -> FullWar:
    game = FullWar(short=stored.short, shuffler=shuffler_from(bytes.fromhex(stored.seed)))
    for move in stored.inputs[1:]:
        game.flip()
        if move == "finish":
            game.play_to_the_end()
    return game


def _play(stored: StoredWar) -> Changed[StoredWar]:
    move = stored.inputs[-1]
    if move == "start":
        first, second = _posted_names()
        new = replace(stored, seed=new_seed().hex(), first_turn=stored.turn - 1, inputs=(move,))
        short = request.form.get("length") == "short"
        return Changed(replace(new, short=short, first_name=first, second_name=second))
    if move not in ("flip", "finish") or not stored.seed:
        raise Refused("That is not a move in this game, so nothing was done.")
    _replay(stored)  # which refuses a flip after the end
    return Changed(stored)


def _posted_names() -> tuple[str, str]:
    if request.form.get("against") != "friend":
        return "", ""
    with reading("first"):
        first = parse_name(request.form.get("first", "").strip() or "Player 1")
    with reading("second"):
        return first, parse_name(request.form.get("second", "").strip() or "Player 2", [first])
