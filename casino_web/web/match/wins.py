"""A player's record against each opponent is kept here, with their past matches."""

from flask import Blueprint

from casino_web.web.match.words import voices_of
from casino_web.web.pages import page
from casino_web.web.state.household import under_todays_names
from casino_web.web.state.player import current_player
from casino_web.web.store import matches, results
from casino_web.web.store.database import db

blueprint = Blueprint("wins", __name__)


@blueprint.get("/matches")
def index() -> str:
    player = current_player().id
    return page(
        "match/wins.html",
        in_matches=under_todays_names(results.of_player(db(), player, "match")),
        at_war=under_todays_names(results.of_player(db(), player, "war")),
        past=voices_of(matches.of_player(db(), player), player),
    )
