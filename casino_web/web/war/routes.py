"""Full War is started and played here. It has no money, and leaves the player's account alone."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import Refused
from casino_web.engine.full_war import FullWar
from casino_web.engine.parsing.names import as_it_looks, parse_name
from casino_web.engine.shuffle.fair import SeededShuffler, new_seed
from casino_web.web.forms import Form, ParsedField
from casino_web.web.pages import go_to, page
from casino_web.web.state import household
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import set_posted_preferences
from casino_web.web.state.stored_games import Changed, advance
from casino_web.web.store import games, results
from casino_web.web.store.database import db
from casino_web.web.store.games import StoredWar
from casino_web.web.war.page import choices_of, sides_of, war_page

blueprint = Blueprint("war", __name__)


class WarForm(Form):
    against = ParsedField("Against", choices={"antonella": "Antonella"}, default="antonella")
    first = ParsedField("Player 1", hint="Name, if you like")
    second = ParsedField("Player 2", hint="Name, if you like")
    length = ParsedField(
        "Length",
        choices={"whole": "The whole game", "short": "The short game"},
        default="whole",
        hint="The whole game usually takes some 200 flips. "
        "The short one goes once through the cards, in 26 or fewer.",
    )

    def __init__(self, **shown: object) -> None:
        super().__init__(request.form, **shown)
        self.others = {member.handle: member.name for member in household.others()}
        friend = "Someone else" if self.others else "A friend, on this screen"
        self.against.choices = {"antonella": "Antonella", **self.others, "friend": friend}
        if not request.form and self.against.text not in self.against.choices:
            self.against.text = "antonella"  # the last opponent has left this browser

    def validate_first(self, field: ParsedField) -> None:
        field.data = household.playing().name if self.against.data in self.others else ""
        if self.against.data == "friend":
            field.data = parse_name(field.text.strip() or str(field.label.text))

    def validate_second(self, field: ParsedField) -> None:
        field.data = self.others.get(self.against.data, "")
        if self.against.data == "friend":
            field.data = parse_name(field.text.strip() or str(field.label.text), [self.first.data])


@blueprint.get("/war/full")
def show() -> str:
    stored = _load()
    if not stored.inputs or "new" in request.args:
        shown, profile = choices_of(stored), current_player().profile
        shown |= {"length": "short"} if profile.no_betting else {}
        return _start_page(stored, WarForm(**shown | {"first": shown["first"] or profile.name}))
    return war_page(stored, _replay(stored))


@blueprint.post("/war/full")
def act() -> ResponseReturnValue:
    if set_posted_preferences():
        return go_to("war.show")
    if (move := request.form.get("move")) != "start":
        advance(_load, move, _flip)
        return go_to("war.show")
    with (form := WarForm()).showing_refusals():
        advance(_load, move, lambda stored, _: Changed(_started(stored, form.check())))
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


def _flip(stored: StoredWar, move: str | None) -> Changed[StoredWar]:
    if move not in ("flip", "finish") or not stored.seed:
        raise Refused("That is not a move in this game, so nothing was done.")
    game = _replay(stored := stored.with_input(move))  # which refuses a flip after the end
    record = partial(results.add, db(), stored.kind, sides_of(stored, game))
    return Changed(stored, record if game.over else None)


def _started(stored: StoredWar, form: WarForm) -> StoredWar:
    """Return a new game in the old one's place. A player's name in it stands for that player."""
    first, second, own = form.first.data, form.second.data, current_player().profile.name
    other, was_typed = household.other_called(second), form.against.data == "friend"
    return replace(
        stored,
        seed=new_seed().hex(),
        first_turn=stored.turn,
        inputs=("start",),
        short=form.length.data == "short",
        first_name=first,
        second_name=second,
        is_lent=bool(was_typed and own and as_it_looks(own) != as_it_looks(first)),
        second_player=other.id if other else "",
    )
