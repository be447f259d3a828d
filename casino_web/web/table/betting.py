"""The bet form between rounds: the bet that is being built, and what dealing it would take."""

from typing import NamedTuple

from flask import request

from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR, dollars
from casino_web.engine.seat.seat import Seat
from casino_web.web.table.chips import Wager, stack_for


class Betting(NamedTuple):
    wager: Wager
    #: The largest bet, in dollars.
    most: int
    open: bool
    #: The bet as chips, unless the last round still has the circle.
    chips: list[int] | None
    #: What a deal would take, in words, and whether the player has less than that.
    outlay: str
    short: bool
    #: The query by which a bet that is being built outlives the table's other forms.
    kept: dict[str, str]


def bet_being_built() -> Wager | None:
    """The one that the address carries."""
    query = request.args
    return Wager.read(query["bet"], query.get("earlier", "")) if "bet" in query else None


def top_bet(seat: Seat, table: str) -> int:
    """The most dollars that can go on each spot."""
    return seat.layout_at(table).largest_bet(seat.bankroll) // DOLLAR


def betting_at(seat: Seat, table: str, built: Wager | None) -> Betting:
    """With no bet built it is the last one, which is never lowered for the player."""
    wager, layout = built or Wager(str(seat.last_bet // DOLLAR)), seat.layout_at(table)
    try:
        bet = wager.dollars() * DOLLAR
    except Refused:
        bet = 0
    is_open, cost = not (seat.open_table or seat.broke), layout.cost(bet)
    short = bool(bet) and cost > seat.bankroll
    outlay = f"The next deal stakes {dollars(cost)}"
    if cost != bet:
        side = f" + {dollars(layout.on_the_side)} in side bets" if layout.side_bets else ""
        spots = f" on each of {layout.spots} spots" if layout.spots > 1 else ""
        outlay += f": {dollars(bet)}{side}{spots}"
    outlay += f". You have only {dollars(seat.bankroll)}." if short else "."
    in_the_circle = is_open and (built or not seat.record_at(table))
    return Betting(
        wager,
        top_bet(seat, table),
        is_open,
        stack_for(bet) if in_the_circle else None,
        outlay if bet else "",
        short,
        built.query if built else {},
    )
