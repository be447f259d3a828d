"""Full War is started and played here. It has no money, and leaves the player's account alone."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import Refused
from casino_web.engine.full_war import FullWar
from casino_web.engine.parsing.names import parse_name
from casino_web.engine.shuffle.fair import SeededShuffler, new_seed
from casino_web.web.forms import Form, ParsedField
from casino_web.web.pages import go_to, page
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import set_posted_preferences
from casino_web.web.state.stored_games import Changed, advance
from casino_web.web.store import games
from casino_web.web.store.database import db
from casino_web.web.store.games import StoredWar
from casino_web.web.war.page import choices_of, war_page

blueprint = Blueprint("war", __name__)


class WarForm(Form):
    against = ParsedField(
        "Against",
        choices={"antonella": "Antonella", "friend": "A friend, on this screen"},
        default="antonella",
    )
    first = ParsedField("Player 1", hint="Name, if you like")
    second = ParsedField("Player 2", hint="Name, if you like")
    length = ParsedField(
        "Length",
        choices={"whole": "The whole game", "short": "The short game"},
        default="whole",
        hint="The whole game usually takes some 200 flips. "
        "The short one goes once through the cards, in 26 or fewer.",
    )

    def validate_first(self, field: ParsedField) -> None:
        self._read_name(field)

    def validate_second(self, field: ParsedField) -> None:
        self._read_name(field, self.first.data)

    def _read_name(self, field: ParsedField, *taken: str) -> None:
        typed = field.text.strip() or str(field.label.text)
        field.data = parse_name(typed, taken) if self.against.data == "friend" else ""


@blueprint.get("/war/full")
def show() -> str:
    stored = _load()
    if not stored.inputs or "new" in request.args:
        return _start_page(stored, WarForm(**choices_of(stored)))
    return war_page(stored, _replay(stored))


@blueprint.post("/war/full")
def act() -> ResponseReturnValue:
    with (form := WarForm(request.form)).showing_refusals():
        if not set_posted_preferences():
            advance(_load, request.form.get("move"), partial(_play, form))
        return go_to("war.show")
    return _start_page(_load(), form)


def _start_page(stored: StoredWar, form: WarForm) -> str:
    return page(
        "war/start.html",
        bankroll=None,
        revision=stored.turn,
        under_way=len(stored.inputs) > 1 and not _replay(stored).over,
        form=form,
    )


def _load() -> StoredWar:
    player = current_player().id
    return games.get(db(), StoredWar, player) or StoredWar(player, player)


def _replay(stored: StoredWar) -> FullWar:
    game = FullWar(short=stored.short, shuffler=SeededShuffler(bytes.fromhex(stored.seed)))
    for move in stored.inputs[1:]:
        game.flip()
        if move == "finish":
            game.play_to_the_end()
    return game


def _play(form: WarForm, stored: StoredWar, move: str | None) -> Changed[StoredWar]:
    if move == "start":
        first, second = form.check().first.data, form.second.data
        new = replace(stored, seed=new_seed().hex(), first_turn=stored.turn, inputs=(move,))
        short = form.length.data == "short"
        return Changed(replace(new, short=short, first_name=first, second_name=second))
    if move not in ("flip", "finish") or not stored.seed:
        raise Refused("That is not a move in this game, so nothing was done.")
    _replay(stored := stored.with_input(move))  # which refuses a flip after the end
    return Changed(stored)
