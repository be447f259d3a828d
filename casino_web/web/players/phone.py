"""The page "Play on my phone" shows a QR code that opens this player's game there."""

from flask import Blueprint, flash, request, url_for
from flask.typing import ResponseReturnValue

from casino_web.web.pages import go_to, page
from casino_web.web.parts.phone import address_for_phones, invitation
from casino_web.web.state.household import has, take_up
from casino_web.web.state.player import current_player
from casino_web.web.state.saved_game import keep_in_database, unseal
from casino_web.web.store import phone_links, players
from casino_web.web.store.database import db, transaction

_SPENT = (
    f"A link works once, within {phone_links.MINUTES} minutes. For a new one, press “Play on my "
    "phone” where the game is. If you have used it in this browser, your game is here already."
)

blueprint = Blueprint("phone", __name__, url_prefix="/phone")


@blueprint.get("")
def index() -> str:
    player, invited = current_player(), None
    if address_for_phones():
        with transaction(db()):
            keep_in_database(player)
            invited = invitation(url_for("phone.arrive", key=phone_links.make(db(), player.id)))
    return page("players/phone.html", invitation=invited, minutes=phone_links.MINUTES)


@blueprint.get("/<key>")
def arrive(key: str) -> ResponseReturnValue:
    """Scanning is the one step, so this takes the game up with no form. The phone's own is kept."""
    if request.method == "HEAD":  # a look at the link, which must not use it up
        return ""
    own = current_player().id
    with transaction(db()):
        player = phone_links.use(db(), key)
    state = players.latest(db(), player) if player else None
    if not state or not unseal(state):
        return page("error.html", title="This link no longer works", why=_SPENT), 410
    take_up(state.player)
    is_kept = own != state.player and has(own)
    kept = " The one that you had here is kept, behind the picture at the top." if is_kept else ""
    flash(f"Your game is here now, and stays where it was too.{kept}")
    return go_to("lobby.menu")
