"""A private address takes a game up in any browser, until it is replaced by a new one."""

import re

from flask import Blueprint, flash, request, url_for
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import Refused
from casino_web.web.forms import WORDS, Form, ParsedField
from casino_web.web.pages import go_to, page
from casino_web.web.parts.phone import Invitation, invitation
from casino_web.web.state.household import take_up
from casino_web.web.state.keys import raise_key
from casino_web.web.state.player import current_player
from casino_web.web.state.saved_game import keep_in_database, unseal
from casino_web.web.store import players, profiles
from casino_web.web.store.database import db, transaction

PATH = "/saved-game"

blueprint = Blueprint("saved_game", __name__)


def _last_part(address: str) -> str:
    """Return the last part of a pasted private address, whose host may be out of date."""
    found = re.findall(r"(?<![0-9a-z])[0-9a-f]{32}(?![0-9a-z])", address.lower())
    if len(set(found)) != 1:
        raise Refused(
            f"That is not one whole private address. It ends in {PATH}/ and 32 characters."
        )
    return str(found[0])


class AddressForm(Form):
    address = ParsedField("Your private address", _last_part, render_kw=WORDS)


def private_address(player: str) -> Invitation:
    return invitation(url_for("saved_game.offer", address=profiles.address_of(db(), player)))


def play_as(player: str) -> ResponseReturnValue:
    """Switch to a player, and go to the hand that waits for them, or else to the menu."""
    table = take_up(player)
    return go_to("tables.show", table=table) if table else go_to("lobby.menu")


@blueprint.get(PATH)
def index() -> str:
    player = current_player()
    keep_in_database(player)  # an address must work even if it is noted before the first deal
    return page("players/saved_game.html", invitation=private_address(player.id))


@blueprint.post(PATH)
def new_address() -> ResponseReturnValue:
    with transaction(db()):  # the next request stores the key, so first see that it will be able to
        keep_in_database(player := current_player())
    raise_key(player.id)
    flash("This is your new address. The old one, and any other browser, no longer open your game.")
    return go_to("saved_game.index")


@blueprint.route(f"{PATH}/<address>", methods=["GET", "POST"])
def offer(address: str) -> ResponseReturnValue:
    # An address that was pasted from a message may have a full stop stuck to it.
    player = profiles.player_at(db(), address.strip(" .,)").lower())
    state, its = players.latest(db(), player), profiles.get(db(), player)
    opens = bool(state and unseal(state))
    if request.method == "POST" and opens:
        onward = play_as(player)
        flash("This game is now yours in this browser.")
        return onward
    summary, own = players.summary(db(), player), player == current_player().id
    text = page("players/offer.html", summary=summary, its=its, opens=opens, own=own)
    return text, 200 if summary else 404


@blueprint.route("/played-before", methods=["GET", "POST"])
def find() -> ResponseReturnValue:
    form = AddressForm(request.form)
    if request.method == "POST" and form.validate():
        return go_to("saved_game.offer", address=form.address.data)
    return page("players/played_before.html", form=form)
