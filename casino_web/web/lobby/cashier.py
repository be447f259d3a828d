"""The cashier ends an evening, tells its story, and starts the next."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from casino_web.engine.account.account import Account
from casino_web.engine.money import STARTING_BANKROLL
from casino_web.web.pages import go_to, page
from casino_web.web.state.commit import commit_change
from casino_web.web.state.player import current_player
from casino_web.web.store.database import db
from casino_web.web.store.history import evenings

blueprint = Blueprint("cashier", __name__)


@blueprint.get("/cash-out")
def ask() -> ResponseReturnValue:
    account = current_player().account
    if account.cashed_out or account.broke:
        return go_to("cashier.farewell" if account.cashed_out else "cashier.broke")
    return page("lobby/cash_out.html")


@blueprint.post("/cash-out")
def cash_out() -> ResponseReturnValue:
    if "sure" not in request.form:
        return go_to("cashier.ask")
    commit_change(Account.cash_out, is_final=True)
    return go_to("cashier.farewell")


@blueprint.post("/start-again")
def start_again() -> ResponseReturnValue:
    commit_change(Account.start_again)
    return go_to("cashier.fresh_start")


@blueprint.get("/farewell")
def farewell() -> ResponseReturnValue:
    return _farewell_if(current_player().account.cashed_out)


@blueprint.get("/broke")
def broke() -> ResponseReturnValue:
    return _farewell_if(current_player().account.broke)


@blueprint.get("/fresh-start")
def fresh_start() -> ResponseReturnValue:
    account = current_player().account
    untouched = account.bankroll == STARTING_BANKROLL and not (account.record or account.cashed_out)
    return page("lobby/fresh_start.html") if untouched else go_to("lobby.menu")


def _farewell_if(true_now: bool) -> ResponseReturnValue:
    if not true_now:
        return go_to("lobby.menu")
    player = current_player()
    return page("lobby/farewell.html", story=evenings.story(db(), player.id, player.account.start))
