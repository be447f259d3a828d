"""Choosing spots, other players and side bets. All are off until they are asked for."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import BadField, Refused, reading
from casino_web.engine.money import DOLLAR, MIN_BET, dollars
from casino_web.engine.parsing.numbers import parse_amount, parse_integer, parse_side_stake
from casino_web.engine.play.layout import MOST_OWN_SPOTS, Layout
from casino_web.engine.play.side_bets import MAX_SIDE_BET, SideGame, side_game_named
from casino_web.engine.rules import Rules
from casino_web.engine.seat.seat import Seat
from casino_web.odds.side_bets import SideOdds, side_odds
from casino_web.web.pages import go_to, page
from casino_web.web.state.commit import commit_change
from casino_web.web.state.player import current_player

_SIDE = "side-"

blueprint = Blueprint("layout", __name__)


class PricedBet(NamedTuple):
    game: SideGame
    fresh: SideOdds
    for_the_cards_left: SideOdds

    @property
    def field(self) -> str:
        return _SIDE + self.game.name


def layout_title(rules: Rules) -> str:
    """Empty where there is nothing to choose."""
    if rules.most_spots > 1:
        return "Spots, players and side bets" if rules.side_games else "Spots and players"
    return "Side bet" if rules.side_games else ""


def priced_side_bets(seat: Seat, table: str, names: Collection[str]) -> list[PricedBet]:
    rules = seat.rules_at(table)
    if not (games := [game for game in rules.side_games if game.name in names]):
        return []
    fresh, unseen = rules.full_shoe, seat.unseen(table)
    # A round can use up the shoe, and the next deal is then from a new one.
    left = unseen if not rules.ends_the_deck(unseen.total) else fresh
    return [PricedBet(game, side_odds(game, fresh), side_odds(game, left)) for game in games]


@blueprint.route("/<table:table>/layout", methods=["GET", "POST"])
def edit(table: str) -> ResponseReturnValue:
    seat = current_player().seat
    rules, layout, error = seat.rules_at(table), seat.layout_at(table), None
    typed = {"spots": str(layout.spots), "others": str(layout.others)}
    typed |= {_SIDE + name: str(stake // DOLLAR) for name, stake in layout.side_bets}
    if request.method == "POST":
        typed = request.form.to_dict()
        try:
            chosen = _read(typed, rules)
            commit_change(lambda seat: seat.set_layout(table, chosen))
            return go_to("tables.show", table=table)
        except Refused as refusal:
            if not layout_title(rules):
                raise
            error = refusal if isinstance(refusal, BadField) else BadField("layout", str(refusal))
    elif not layout_title(rules):
        abort(404)
    return page(
        "table/layout.html",
        table=seat.table(table),
        title=layout_title(rules),
        spots={str(number): number for number in range(1, MOST_OWN_SPOTS + 1)},
        others={str(number): number or "None" for number in range(rules.most_spots)},
        limits=f"{dollars(MIN_BET)} to {dollars(MAX_SIDE_BET)}, or empty for none",
        side_bets=priced_side_bets(seat, table, [game.name for game in rules.side_games]),
        typed=typed,
        error=error,
    )


def _read(fields: Mapping[str, str], rules: Rules) -> Layout:
    side_bets = []
    for field, text in fields.items():
        with reading(field):
            if field.startswith(_SIDE) and text.strip("$ ") and parse_amount(text):
                game = side_game_named(field.removeprefix(_SIDE), rules.side_games)
                side_bets.append((game.name, parse_side_stake(game, text)))
    spots, others = fields.get("spots", "1"), fields.get("others", "0")
    return Layout(parse_integer(spots), parse_integer(others), tuple(side_bets))
