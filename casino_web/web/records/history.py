"""The player's own rounds are listed, replayed, exported and erased here."""

from functools import partial
from itertools import chain
from sqlite3 import Connection

from flask import Blueprint, Response, abort, flash, request
from flask.typing import ResponseReturnValue

from casino_web.engine.account.account import Account
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.tables import TABLES
from casino_web.engine.view.view import RoundView, view_of
from casino_web.odds.strategy.comments import Comment
from casino_web.web.felt.rounds import at_rest, lay_out
from casino_web.web.pages import go_to, option, page, position
from casino_web.web.records.export import csv_chunks
from casino_web.web.state.coach import comments_on
from casino_web.web.state.commit import commit_change
from casino_web.web.state.player import current_player
from casino_web.web.state.traces import wipe_traces
from casino_web.web.store import players, profiles
from casino_web.web.store.database import database, db
from casino_web.web.store.erasing import erase_history
from casino_web.web.store.history import rounds, shuffles
from casino_web.web.store.players import SealedState

PAGE = 25

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
def index() -> str:
    player, table = current_player(), option("table", TABLES, "")
    before = position("before", rounds.LAST)
    found = rounds.before(db(), player.id, table, before, PAGE + 1)
    newer = rounds.after(db(), player.id, table, before - 1, PAGE)
    # A new start is marked above a round if the one above it, or else the account, started later.
    starts = [newer[0].start if newer else player.account.start, *(each.start for each in found)]
    listed = zip(found[:PAGE], starts, strict=False)
    return page(
        "records/history.html",
        table=table,
        rounds=[(each, each.start != later) for each, later in listed],
        older=found[PAGE - 1].number if len(found) > PAGE else None,
        newer=newer[-1].number + 1 if newer else None,
    )


@blueprint.get(f"/history/<int(max={rounds.LAST}):round_id>")
def replay(round_id: int) -> str:
    player = current_player().id
    stored = rounds.get(db(), player, round_id) or abort(404)
    record, commitments = stored.record, [commitment for commitment, _ in stored.ending.shuffles]
    revealed = [shuffles.get(db(), player, commitment) is not None for commitment in commitments]
    steps: list[tuple[RoundView, Comment | None]] = []
    # If today's rules would make something else of it, the page shows the stored ending alone.
    if (again := record.replay()) and again.net == stored.net:
        views = [view_of(step, show_burned=all(revealed)) for step in record.steps()]
        steps += zip(views, [None, *comments_on(record)], strict=True)
    table, ending = TABLES[record.table], stored.ending
    dealers, *hands = map(parse_cards, [ending.dealer, *ending.hands])
    return page(
        "records/replay.html",
        round=stored,
        steps=[(view, lay_out(table, view), comment) for view, comment in steps],
        ending=at_rest(table, dealers, *hands),
        table=table,
        runs=zip(record.runs(), commitments, revealed, strict=True),
    )


@blueprint.get("/history.csv")
def export() -> Response:
    # A download outlasts its request, and so cannot use the request's connection.
    batches = rounds.every(database().connect, current_player().id)
    first = next(batches, [])  # read now, while trouble can still be answered with a page
    return Response(
        csv_chunks(chain([first], batches)),
        mimetype="text/csv",
        headers={"Content-Disposition": "attachment; filename=casino-history.csv"},
    )


@blueprint.route("/history/erase", methods=["GET", "POST"])
def erase() -> ResponseReturnValue:
    if request.method != "POST":
        return page("records/erase.html")
    if commit_change(_forget_history_and_phrase, also=_erase_from_the_database, is_final=True):
        flash("Your history and training progress are erased.")
        state = players.latest(db(), current_player().id)
        assert state
        wipe_traces(partial(_erase_from_a_backup, state))
    return go_to("history.index")


def _erase_from_the_database(connection: Connection, player: str) -> None:
    erase_history(connection, player)
    profiles.note_history_erased(connection, player)


def _erase_from_a_backup(state: SealedState, backup: Connection) -> None:
    """Erase a history, and replace the sealed game, which holds a phrase and a round too."""
    erase_history(backup, state.player)
    players.put_in_place(backup, state)


def _forget_history_and_phrase(account: Account) -> None:
    account.forget_history()
    account.set_phrase("")
