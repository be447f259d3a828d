"""The menu offers War, Blackjack and Cash out. Behind each game's door are its tables."""

from datetime import date

from flask import Blueprint, url_for

from casino_web.engine.account.account import Account
from casino_web.engine.errors import SavedByNewerRelease
from casino_web.engine.tables import CUSTOM, TABLES, Table
from casino_web.odds.analysis import analysis_of
from casino_web.training.course import next_lesson
from casino_web.training.drills.habits import Habit, habits_from
from casino_web.web.heavy import heavy
from casino_web.web.pages import page
from casino_web.web.parts.today import Today
from casino_web.web.state.household import others
from casino_web.web.state.player import current_player
from casino_web.web.store import games, matches, players
from casino_web.web.store.database import db
from casino_web.web.store.history import rounds, totals
from casino_web.web.store.learning import progress

blueprint = Blueprint("lobby", __name__)


@blueprint.get("/")
def menu() -> str:
    player = current_player()
    if player.profile.no_betting:
        return page("lobby/no_betting.html")
    account, done = player.account, progress.lessons(db(), player.id)
    today = date.today()
    return page(
        "lobby/menu.html",
        today=Today.of_the_player(),
        lesson=next_lesson(done),
        course_begun=bool(done),
        last_tables=_last_tables(player.id, account),
        is_new=not (players.latest(db(), player.id) or others()),
        in_a_match=bool(matches.to_go_back_to(db(), player.id)),
        cashed_out=account.cashed_out,
        todays_score=games.daily_scores(db(), player.id, today, today).get(today),
        habit=_costliest_habit(player.id),
    )


@blueprint.get("/<any(war, blackjack):game>")
def door(game: str) -> str:
    account = current_player().account
    edges = {
        table: heavy().if_ready(analysis_of(account.rules_at(name)).expected_return)
        for name, table in TABLES.items()
        if table.game == game
    }
    return page(
        "lobby/door.html",
        game=game,
        edges=edges,
        way_to=_way_to,
        last_table=account.latest_table,
        is_new=not account.shoe.shuffles_made,
    )


def _last_tables(player: str, account: Account) -> dict[str, Table]:
    """Return the table that was last played at each game."""
    played = [*rounds.tables_played(db(), player), account.latest_table]
    return {TABLES[name].game: TABLES[name] for name in played if name in TABLES}


def _costliest_habit(player: str) -> Habit | None:
    try:
        return next(iter(habits_from(totals.mistakes(db(), player))), None)
    except SavedByNewerRelease:  # which must not shut the menu
        return None


def _way_to(table: Table) -> str:
    """Your Rules is only Strip until some have been set, so it leads to its placard first."""
    account = current_player().account
    if table.name == CUSTOM and not (account.rules_chosen or account.record_at(CUSTOM)):
        return url_for("placard.edit")
    return url_for("tables.show", table=table.name)
