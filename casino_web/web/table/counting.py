"""Counting at the casino blackjack tables: shown, or asked for now and then."""

import hmac
from typing import NamedTuple

from casino_web.engine.cards import by_value
from casino_web.odds.counting.systems import HI_LO, Count
from casino_web.training.counts import TableQuestion
from casino_web.training.question import Grade
from casino_web.web.learn.drill import answered, mark
from casino_web.web.state.preferences import COUNTING
from casino_web.web.state.stored_game import Player

DRILL = "table-count"
_ONE_ROUND_IN = 4


class CountPanel(NamedTuple):
    mode: str
    shown: Count | None = None
    asking: bool = False
    grade: Grade | None = None


def count_panel(player: Player, table: str) -> CountPanel | None:
    if not player.seat.rules_at(table).countable:
        return None
    mode = COUNTING.get()
    if mode == "show":
        return CountPanel(mode, _count(player, table))
    if mode == "off" or not (ticket := _ticket(player, table)):
        return CountPanel(mode)
    if answer := answered(DRILL, ticket):
        return CountPanel(mode, grade=TableQuestion(**answer.question).grade(answer.text))
    return CountPanel(mode, asking=True)


def count_is_due(player: Player, table: str) -> bool:
    return _ticket(player, table) is not None


def answer_count(player: Player, table: str, text: str) -> None:
    if ticket := _ticket(player, table):
        mark(DRILL, ticket, TableQuestion(_count(player, table).running), text)


def _count(player: Player, table: str) -> Count:
    return HI_LO.count_from(by_value(player.seat.unseen(table)))


def _ticket(player: Player, table: str) -> str | None:
    """Names the pause after this round, if it is one at which to ask. A reload gets the same."""
    seat, record = player.seat, player.seat.record_at(table)
    if not record or seat.open_table or not seat.shoe.is_open_at(table):
        return None
    ticket = f"{record.shuffle}-{record.dealt}"
    lot = hmac.digest(player.id.encode(), ticket.encode(), "sha256")[0]
    return None if lot % _ONE_ROUND_IN else ticket
