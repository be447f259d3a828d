"""Starting and playing Full War. It has no money, and leaves the player's seat alone."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import BadField, Refused, reading
from casino_web.engine.full_war import FullWar
from casino_web.engine.parsing.names import parse_name
from casino_web.engine.shuffle.fair import new_seed, shuffler_from
from casino_web.web.pages import go_to, page
from casino_web.web.state.commit import posted_turn
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import set_posted_preferences
from casino_web.web.store import wars
from casino_web.web.store.database import db, transaction
from casino_web.web.store.wars import StoredWar
from casino_web.web.war.page import choices_of, war_page

blueprint = Blueprint("war", __name__)


@blueprint.get("/war/full")
def show() -> str:
    stored = wars.get(db(), current_player().id)
    if not stored or "new" in request.args:
        return _start_page(stored)
    return war_page(stored, _replay(stored))


@blueprint.post("/war/full")
def act() -> ResponseReturnValue:
    if set_posted_preferences():
        return go_to("war.show")
    player = current_player().id
    try:
        with transaction(db()):
            stored = wars.get(db(), player)
            # A form that the game has left behind does nothing, and there is nothing to explain.
            if posted_turn() == str(_revision(stored)):
                wars.save(db(), player, _after(stored, request.form.get("move", "")))
    except BadField as error:
        return _start_page(stored, error)
    return go_to("war.show")


def _start_page(stored: StoredWar | None, error: BadField | None = None) -> str:
    under_way = bool(stored and stored.flips and not _replay(stored).over)
    return page(
        "war/start.html",
        bankroll=None,
        revision=_revision(stored),
        under_way=under_way,
        chosen=request.form or (choices_of(stored) if stored else {}),
        error=error,
    )


def _revision(stored: StoredWar | None) -> int:
    return stored.revision if stored else 0


def _replay(stored: StoredWar) -> FullWar:
    game = FullWar(short=bool(stored.short), shuffler=shuffler_from(stored.seed))
    for _ in range(stored.flips):
        game.flip()
    return game


def _after(stored: StoredWar | None, move: str) -> StoredWar:
    if move == "start":
        short = request.form.get("length") == "short"
        return StoredWar(_revision(stored) + 1, new_seed(), short, *_posted_names())
    if not stored or move not in ("flip", "finish"):
        raise Refused("That is not a move in this game, so nothing was done.")
    game = _replay(stored)
    game.flip()
    if move == "finish":
        game.play_to_the_end()
    flips = len(game.battles)
    return stored._replace(revision=stored.revision + flips - stored.flips, flips=flips)


def _posted_names() -> tuple[str, str]:
    if request.form.get("against") != "friend":
        return "", ""
    with reading("first"):
        first = parse_name(request.form.get("first", "").strip() or "Player 1")
    with reading("second"):
        return first, parse_name(request.form.get("second", "").strip() or "Player 2", [first])
