"""Cashing out, going broke and starting again."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from casino_web.engine.money import STARTING_BANKROLL
from casino_web.engine.seat.seat import Seat
from casino_web.web.lobby.story import story_of
from casino_web.web.pages import go_to, page
from casino_web.web.state.commit import commit_change
from casino_web.web.state.player import current_player
from casino_web.web.store.database import db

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
    if not true_now:
        return go_to("lobby.menu")
    player = current_player()
    return page(template, story=story_of(db(), player.id, player.seat.start))
