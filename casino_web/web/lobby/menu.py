"""The menu: two doors, and the tables behind each."""

from typing import NamedTuple

from flask import Blueprint, url_for

from casino_web.engine.tables import CUSTOM, TABLES, Table
from casino_web.odds.analysis import analysis_of
from casino_web.training.course import next_lesson
from casino_web.web.heavy import heavy
from casino_web.web.pages import page
from casino_web.web.state.player import current_player
from casino_web.web.store import progress
from casino_web.web.store.database import db

blueprint = Blueprint("lobby", __name__)


class Door(NamedTuple):
    game: str
    title: str
    blurb: str
    #: The cards that stand for it.
    emblem: str

    @property
    def tables(self) -> list[Table]:
        """The classic ones first."""
        behind = (table for table in TABLES.values() if table.game == self.game)
        return sorted(behind, key=lambda table: not table.classic)


class Tile(NamedTuple):
    table: Table
    emblem: str
    expected: float | None
    flag: str
    address: str


DOORS = {
    "war": Door("war", "War", "One card each. The higher one wins.", "KS 7H"),
    "blackjack": Door("blackjack", "Blackjack", "Get closer to 21 than the dealer.", "AS QH"),
}
_EMBLEMS = {
    "war/simple": "KS 7H",
    "war/even": "8H 8S",
    "war/casino": "AD KC",
    "blackjack/five-card": "2C 3H 4S 5D 7C",
    "blackjack/quick": "7D 4C TH",
    "blackjack/strip": "AS JH",
    "blackjack/downtown": "8C 8D",
    "blackjack/european": "9C 2D",
    "blackjack/custom": "QD 9S",
}
_SIMPLEST = ("war/simple", "blackjack/quick")


@blueprint.get("/")
def menu() -> str:
    player = current_player()
    seat, done = player.seat, progress.lessons(db(), player.id)
    return page(
        "lobby/menu.html",
        lesson=next_lesson(done),
        course_begun=bool(done),
        doors=DOORS.values(),
        way_to=_way_to,
        open_table=seat.open_table,
        last_table=TABLES.get(seat.record.table if seat.record else seat.shoe.table),
        broke=seat.broke,
        cashed_out=seat.cashed_out,
    )


@blueprint.get("/<any(war, blackjack):game>")
def door(game: str) -> str:
    tiles = list(map(_tile, DOORS[game].tables))
    return page(
        "lobby/door.html",
        door=DOORS[game],
        classic=[tile for tile in tiles if tile.table.classic],
        casino=[tile for tile in tiles if not tile.table.classic],
    )


def _tile(table: Table) -> Tile:
    seat, flag = current_player().seat, ""
    if seat.record_at(table.name):
        flag = "Round open" if seat.open_table else "Last played"
    elif not seat.shoe.shuffles_made and table.name in _SIMPLEST:
        flag = "Simplest"
    expected = heavy().if_ready(analysis_of(seat.rules_at(table.name)).expected_return)
    return Tile(
        table, _EMBLEMS.get(table.name, DOORS[table.game].emblem), expected, flag, _way_to(table)
    )


def _way_to(table: Table) -> str:
    """Your Rules is only Strip until some have been set, so it leads to its placard first."""
    seat = current_player().seat
    if table.name == CUSTOM and not (seat.rules_chosen or seat.record_at(CUSTOM)):
        return url_for("placard.edit")
    return url_for("tables.show", table=table.name)
