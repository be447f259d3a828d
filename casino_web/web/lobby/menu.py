"""The menu has two doors, and the tables behind each."""

from datetime import date

from flask import Blueprint, url_for

from casino_web.engine.errors import SavedByNewerRelease
from casino_web.engine.tables import CUSTOM, TABLES, Table
from casino_web.odds.analysis import analysis_of
from casino_web.training.course import next_lesson
from casino_web.training.drills.habits import Habit, habits_from
from casino_web.web.heavy import heavy
from casino_web.web.pages import page
from casino_web.web.state.player import current_player
from casino_web.web.store import games, matches, progress, totals
from casino_web.web.store.database import db

blueprint = Blueprint("lobby", __name__)


@blueprint.get("/")
def menu() -> str:
    player = current_player()
    seat, done = player.seat, progress.lessons(db(), player.id)
    latest = matches.of_player(db(), player.id, most=1)
    today = date.today()
    return page(
        "lobby/menu.html",
        lesson=next_lesson(done),
        course_begun=bool(done),
        way_to=_way_to,
        last_table=TABLES.get(seat.record.table if seat.record else seat.shoe.table),
        in_a_match=any(match.started and not match.chips for match in latest),
        cashed_out=seat.cashed_out,
        todays_score=games.daily_scores(db(), player.id, today, today).get(today),
        habit=_costliest_habit(player.id),
    )


@blueprint.get("/<any(war, blackjack):game>")
def door(game: str) -> str:
    seat = current_player().seat
    edges = {
        table: heavy().if_ready(analysis_of(seat.rules_at(name)).expected_return)
        for name, table in TABLES.items()
        if table.game == game
    }
    return page(
        "lobby/door.html",
        game=game,
        edges=edges,
        way_to=_way_to,
        last_table=seat.record and seat.record.table,
        is_new=not seat.shoe.shuffles_made,
    )


def _costliest_habit(player: str) -> Habit | None:
    try:
        return next(iter(habits_from(totals.mistakes(db(), player))), None)
    except SavedByNewerRelease:  # which must not shut the menu
        return None


def _way_to(table: Table) -> str:
    """Your Rules is only Strip until some have been set, so it leads to its placard first."""
    seat = current_player().seat
    if table.name == CUSTOM and not (seat.rules_chosen or seat.record_at(CUSTOM)):
        return url_for("placard.edit")
    return url_for("tables.show", table=table.name)
