"""A player's record against each opponent is kept here, with their past matches."""

from flask import Blueprint

from casino_web.web.pages import page
from casino_web.web.parts.past_matches import past_matches
from casino_web.web.state.household import under_todays_names
from casino_web.web.state.player import current_player
from casino_web.web.store import results
from casino_web.web.store.database import db

blueprint = Blueprint("wins", __name__)


@blueprint.get("/matches")
def index() -> str:
    player = current_player().id
    return page(
        "records/wins.html",
        in_matches=under_todays_names(results.of_player(db(), player, "match")),
        at_war=under_todays_names(results.of_player(db(), player, "war")),
        past=past_matches(player),
    )
