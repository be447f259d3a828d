"""The menu."""

from flask import Blueprint

from casino_web.engine.tables import TABLES
from casino_web.odds.edge import expected_return
from casino_web.web.pages import page
from casino_web.web.state.player import current_player
from casino_web.web.workshop import WORKSHOP

blueprint = Blueprint("lobby", __name__)


@blueprint.get("/", defaults={"game": None})
@blueprint.get("/<any(war, blackjack):game>")
def menu(game: str | None) -> str:
    seat = current_player().seat
    tables = [table for table in TABLES.values() if game in (None, table.game)]
    return page(
        "lobby/menu.html",
        game=game,
        tables=tables,
        returns={
            table.name: WORKSHOP.if_ready(expected_return, seat.rules_at(table.name))
            for table in tables
        },
        open_table=seat.open_table,
        last_table=seat.record and seat.record.table,
        broke=seat.broke,
        cashed_out=seat.cashed_out,
    )
