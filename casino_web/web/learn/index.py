"""The list of drills."""

from typing import NamedTuple

from flask import Blueprint

from casino_web.training.codecs import with_system
from casino_web.web.learn import checkout, count_drills, move_drills
from casino_web.web.pages import page
from casino_web.web.parts.choices import chosen_system
from casino_web.web.state.player import current_player
from casino_web.web.store import progress
from casino_web.web.store.database import db
from casino_web.web.table import counting

blueprint = Blueprint("learn", __name__)


class Listing(NamedTuple):
    drill: str
    endpoint: str
    title: str
    #: The cards on its tile.
    emblem: str
    blurb: str


DRILLS = (
    Listing(
        move_drills.STRATEGY.name,
        "move_drills.strategy",
        "Strategy",
        "TS 6H",
        "Pick the right move. Missed hands come back, the expensive ones first.",
    ),
    Listing(
        count_drills.RUNNING.name,
        "count_drills.running",
        "Running count",
        "5D KC 8H",
        "Keep the count as cards go by, singly or in pairs.",
    ),
    Listing(
        count_drills.COUNTDOWN.name,
        "count_drills.countdown",
        "Deck countdown",
        "AS 2H 3C",
        "Count down a deck against the clock, with a few cards held back.",
    ),
    Listing(
        count_drills.TRUE_COUNT.name,
        "count_drills.true_count",
        "True count",
        "4S 9D",
        "Judge the discard tray, divide, and round down.",
    ),
    Listing(
        move_drills.PLAYS.name,
        "move_drills.plays",
        "Insurance and count plays",
        "AH QS",
        "Learn when the count changes the right move.",
    ),
    Listing(
        checkout.DRILL,
        "checkout.index",
        "Checkout",
        "7C AD 5H",
        "One whole shoe at a full table, with only the discard tray to help.",
    ),
)


@blueprint.get("/train")
def index() -> str:
    tallies = progress.tallies(db(), current_player().id)
    system = chosen_system()

    def tally(drill: str) -> progress.Tally | None:
        counted = drill != move_drills.STRATEGY.name
        return tallies.get(with_system(drill, system) if counted else drill)

    idle = () if system.balanced else (count_drills.TRUE_COUNT.name,)
    return page(
        "learn/drills/index.html",
        system=system,
        drills=[(each, tally(each.drill)) for each in DRILLS if each.drill not in idle],
        in_pairs=tally(count_drills.COUNTDOWN_IN_PAIRS),
        at_tables=tally(counting.DRILL),
    )
