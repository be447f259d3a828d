"""Cashing out, going broke and starting again, with the story of the evening that has ended."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from casino_web.engine.money import STARTING_BANKROLL
from casino_web.engine.seat.seat import Seat
from casino_web.web.pages import go_to, page
from casino_web.web.parts.plots import evenly, plot
from casino_web.web.state.commit import commit_change
from casino_web.web.state.player import current_player
from casino_web.web.store import evenings, rounds, totals
from casino_web.web.store.database import db

_SAMPLES = 120

blueprint = Blueprint("cashier", __name__)


@blueprint.post("/cash-out")
def cash_out() -> ResponseReturnValue:
    commit_change(Seat.cash_out)
    return go_to("cashier.farewell")


@blueprint.post("/start-again")
def start_again() -> ResponseReturnValue:
    commit_change(Seat.start_again)
    return go_to("cashier.fresh_start")


@blueprint.get("/farewell")
def farewell() -> ResponseReturnValue:
    return _page_if(current_player().seat.cashed_out, "lobby/farewell.html")


@blueprint.get("/broke")
def broke() -> ResponseReturnValue:
    return _page_if(current_player().seat.broke, "lobby/farewell.html")


@blueprint.get("/fresh-start")
def fresh_start() -> ResponseReturnValue:
    seat = current_player().seat
    untouched = seat.bankroll == STARTING_BANKROLL and not (seat.record or seat.cashed_out)
    return _page_if(untouched, "lobby/fresh_start.html")


def _page_if(true_now: bool, template: str) -> ResponseReturnValue:
    return page(template, **_story()) if true_now else go_to("lobby.menu")


def _story() -> dict[str, Any]:
    """The evening, beside the earlier ones. It is empty if no round was played."""
    player = current_player()
    earlier = evenings.every(db(), player.id)
    if not (evening := earlier.pop(player.seat.start, None)):
        return {}
    before = evening.first_round - 1
    numbers = [before + step for step in evenly(evening.rounds, _SAMPLES)]
    samples = totals.samples(db(), player.id, numbers)
    points = [(before, evening.opening), *((each.number, each.bankroll) for each in samples)]
    best = evening.best_round and rounds.after(db(), player.id, "", evening.best_round - 1, 1)
    return {"evening": evening, "curve": plot(points), "best": best and best[0], "earlier": earlier}
