"""Every move at a table is a POST, a redirect and a GET."""

from contextlib import suppress

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from casino_web.engine.account.account import Account
from casino_web.engine.errors import Refused, reading
from casino_web.engine.money import DOLLAR
from casino_web.engine.moves import parse_move
from casino_web.engine.tables import TABLES
from casino_web.odds.solver.assumptions import CannotPrice
from casino_web.web.forms import AnswerForm
from casino_web.web.lanes import TooBusy
from casino_web.web.pages import go_to
from casino_web.web.state.coach import players_policy
from casino_web.web.state.commit import commit_move, form_is_stale
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import ADVICE, COACH, SYSTEM, set_posted_preferences
from casino_web.web.table.betting import BetForm, Wager, keep_bet, top_bet
from casino_web.web.table.counting import answer_count, ticket_due
from casino_web.web.table.page import table_page

#: The panels that a phone shows as sheets, by their ids.
_SHEETS = ("coach", "counting", "settings")

blueprint = Blueprint("tables", __name__)


@blueprint.get("/<table:table>")
def show(table: str) -> ResponseReturnValue:
    account = current_player().account
    if account.cashed_out:
        return go_to("cashier.farewell")
    if account.open_table and account.open_table != table:
        flash(f"You have a round open at {TABLES[account.open_table].title}. Finish it first.")
        return go_to("tables.show", table=account.open_table)
    if COACH.get() != "off":
        players_policy(account.rules_at(table))  # so that it is worked out before a move needs it
    return table_page(table)


@blueprint.post("/<table:table>")
def act(table: str) -> ResponseReturnValue:
    sent, form = request.form, BetForm(request.form)
    wager = Wager.read(form.bet.text, sent.get("earlier", ""))
    if "bet" in sent:
        keep_bet(table, wager)  # until it is dealt, whatever refusal comes first
    with form.showing_refusals():
        if "chip" in sent:
            keep_bet(table, _after_chip(table, wager, sent["chip"]))
        else:
            commit_move(lambda account: _apply(account, table, sent.get("move"), form))
            if "bet" in sent:
                keep_bet(table, None)
        return go_to("tables.show", table=table)
    return table_page(table, bet_form=form)


@blueprint.post("/<table:table>/preferences")
def prefer(table: str) -> ResponseReturnValue:
    set_posted_preferences()
    if request.form.keys() & {ADVICE.name, SYSTEM.name}:
        with suppress(CannotPrice, TooBusy):  # waited for, so that the next page has its coach
            players_policy(current_player().account.rules_at(table), wait=True)
    sheet = request.form.get("sheet")
    return go_to("tables.show", table=table, _anchor=sheet if sheet in _SHEETS else None)


@blueprint.post("/<table:table>/count")
def count(table: str) -> ResponseReturnValue:
    player, form = current_player(), AnswerForm(request.form)
    if form_is_stale(player) or not (ticket := ticket_due(player, table)):
        raise Refused("The game had moved on since that question, so it was not marked.")
    with form.showing_refusals("answer"):
        answer_count(player, table, ticket, form.answer.text, form.true.text)
        return go_to("tables.show", table=table)
    return table_page(table, count_form=form)


def _apply(account: Account, table: str, move: str | None, form: BetForm) -> None:
    if move == "reset":
        account.reset(table)
    # A bet form can be sent without any button, and then it means Deal.
    elif move == "deal" or (move is None and "bet" in request.form):
        account.check_can_deal()
        with reading("bet"):
            account.deal(table, form.check().bet.data)
    elif move is None:
        raise Refused("No move was chosen, so nothing was done.")
    else:
        account.play(table, parse_move(move))


def _after_chip(table: str, wager: Wager, press: str) -> Wager:
    account = current_player().account
    account.check_can_deal()
    with reading("bet"):
        return wager.after(press, account.last_bet // DOLLAR, top_bet(account, table))
