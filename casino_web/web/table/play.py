"""Playing at a table. Every move is a POST, a redirect and a GET."""

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR, largest_bet
from casino_web.engine.moves import Move, parse_move
from casino_web.engine.parsing import MAX_LENGTH
from casino_web.engine.seat.seat import Scoreboard, Seat
from casino_web.engine.tables import TABLES
from casino_web.engine.view.view import view_of
from casino_web.odds.edge import expected_return
from casino_web.web.forms import BetForm
from casino_web.web.pages import go_to, page
from casino_web.web.state.commit import Stale, commit_move, form_is_stale
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import COACH, COUNTING
from casino_web.web.table.announcing import announcement
from casino_web.web.table.chips import add_chip
from casino_web.web.table.coaching import coach_at_table
from casino_web.web.table.counting import answer_count, count_is_due, count_panel
from casino_web.web.workshop import WORKSHOP

blueprint = Blueprint("tables", __name__)


class BetRefused(Refused):
    """Shown beside the field, with the text kept."""


@blueprint.get("/<table:table>")
def show(table: str) -> ResponseReturnValue:
    seat = current_player().seat
    if seat.cashed_out:
        return go_to("cashier.farewell")
    if seat.open_table and seat.open_table != table:
        flash(f"You have a round open at {TABLES[seat.open_table].title}. Finish it first.")
        return go_to("tables.show", table=seat.open_table)
    if "bet" in request.args:
        return _table_page(table, bet=request.args["bet"])
    return _table_page(table)


@blueprint.post("/<table:table>")
def act(table: str) -> ResponseReturnValue:
    form = request.form
    try:
        if "chip" in form:
            bet = _built_bet(form.get("bet", ""), form["chip"])
            return go_to("tables.show", table=table, bet=bet or "")
        commit_move(lambda seat: _apply(seat, table, form.get("move")))
    except BetRefused as refusal:
        return _table_page(table, bet=form.get("bet", ""), bet_error=str(refusal))
    except Stale as refusal:
        flash(str(refusal))
        return go_to("tables.show", table=table, bet=form.get("bet", "")[:MAX_LENGTH] or None)
    return go_to("tables.show", table=table)


@blueprint.post("/<table:table>/preferences")
def prefer(table: str) -> ResponseReturnValue:
    for preference in (COACH, COUNTING):
        if preference.name in request.form:
            preference.set(request.form[preference.name])
    return go_to("tables.show", table=table)


@blueprint.post("/<table:table>/count")
def count(table: str) -> ResponseReturnValue:
    player, typed = current_player(), request.form.get("answer", "")
    if form_is_stale(player) or not count_is_due(player, table):
        raise Refused("The game had moved on since that question, so it was not marked.")
    try:
        answer_count(player, table, typed)
    except Refused as refusal:
        return _table_page(table, typed_count=typed, count_error=str(refusal))
    return go_to("tables.show", table=table)


def _apply(seat: Seat, table: str, move: str | None) -> None:
    if move == "reset":
        seat.reset(table)
    # A bet form can be sent without any button, and then it means Deal.
    elif move == "deal" or (move is None and "bet" in request.form):
        seat.check_can_deal()
        form = BetForm(seat.bankroll)
        if not form.validate():
            raise BetRefused(*form.bet.errors)
        seat.deal(table, form.bet.data)
    elif move is None:
        raise Refused("No move was chosen, so nothing was done.")
    else:
        seat.play(table, parse_move(move))


def _built_bet(typed: str, chip: str) -> int:
    seat = current_player().seat
    seat.check_can_deal()
    try:
        return add_chip(typed, chip, seat.bankroll)
    except Refused as refusal:
        raise BetRefused(refusal) from None


def _first_choice(legal: tuple[Move, ...]) -> Move | None:
    """Where the focus goes: never to insurance, which a stray Enter should not buy."""
    return next((move for move in legal if move is not Move.INSURE), None)


def _table_page(table: str, **typed: str) -> str:
    """`typed` is what the player has entered but not played, and what is wrong with it."""
    player = current_player()
    seat, rules = player.seat, player.seat.rules_at(table)
    record = seat.record_at(table)
    most = largest_bet(seat.bankroll) // DOLLAR
    usual_bet = seat.last_bet // DOLLAR if seat.open_table else min(seat.last_bet // DOLLAR, most)
    coach = COACH.get() if rules.all_moves() else None
    view = view_of(seat.round) if record and seat.round else None
    coaching = coach_at_table(record, coach) if record and coach else None
    counting = count_panel(player, table)
    return page(
        "table/table.html",
        table=TABLES[table],
        rules=rules,
        expected=WORKSHOP.if_ready(expected_return, rules),
        view=view,
        announcement=announcement(seat, view, coaching, counting),
        first_choice=_first_choice(view.legal_moves) if view else None,
        still=bool(typed),
        between_rounds=not seat.open_table,
        broke=seat.broke,
        score=seat.scores.get(table, Scoreboard()),
        cards_left=seat.cards_left(table),
        shuffle_note=seat.shuffle_note(table),
        most=most,
        coach=coach,
        coaching=coaching,
        counting=counting,
        COACH=COACH,
        COUNTING=COUNTING,
        **{"bet": str(usual_bet)} | typed,
    )
