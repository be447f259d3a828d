"""The list of drills."""

from flask import Blueprint

from casino_web.training.codecs import with_system
from casino_web.web.pages import page
from casino_web.web.parts.choices import chosen_system
from casino_web.web.state.player import current_player
from casino_web.web.store import progress
from casino_web.web.store.database import db

blueprint = Blueprint("learn", __name__)


@blueprint.get("/train")
def index() -> str:
    tallies, system = progress.tallies(db(), current_player().id), chosen_system()
    return page(
        "learn/drills/index.html",
        system=system,
        strategy=tallies.get("strategy"),
        tally=lambda drill: tallies.get(with_system(drill, system)),
    )
