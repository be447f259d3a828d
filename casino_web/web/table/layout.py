"""Spots, other players and side bets are chosen here. All are off until they are asked for."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from casino_web.engine.account.account import Account
from casino_web.engine.money import DOLLAR, MIN_BET, dollars
from casino_web.engine.parsing.numbers import parse_amount, parse_integer, parse_side_stake
from casino_web.engine.play.layout import MOST_OWN_SPOTS, Layout
from casino_web.engine.play.side_bets import MAX_SIDE_BET, SideGame, side_game_named
from casino_web.engine.rules import Rules
from casino_web.odds.side_bets import SideOdds, side_odds
from casino_web.web.forms import Form, ParsedField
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
    """Return the title of the page of choices, or nothing where there are none."""
    if rules.most_spots > 1:
        return "Spots, players and side bets" if rules.side_games else "Spots and players"
    return "Side bet" if rules.side_games else ""


def priced_side_bets(account: Account, table: str, names: Collection[str]) -> list[PricedBet]:
    rules = account.rules_at(table)
    if not (games := [game for game in rules.side_games if game.name in names]):
        return []
    fresh, unseen = rules.full_shoe, account.unseen(table)
    # A round can use up the shoe, and the next deal is then from a new one.
    left = unseen if not rules.ends_the_deck(unseen.total) else fresh
    return [PricedBet(game, side_odds(game, fresh), side_odds(game, left)) for game in games]


@blueprint.route("/<table:table>/layout", methods=["GET", "POST"])
def edit(table: str) -> ResponseReturnValue:
    account = current_player().account
    rules, layout = account.rules_at(table), account.layout_at(table)
    if not layout_title(rules):
        abort(404)
    form = _form_for(rules)(request.form)
    if request.method == "POST":
        with form.showing_refusals(""):
            chosen = _layout_in(form.check(), rules)
            commit_change(lambda account: account.set_layout(table, chosen))
            return go_to("tables.show", table=table)
    else:
        stakes = {_SIDE + name: stake // DOLLAR for name, stake in layout.side_bets}
        form.process(data=stakes | {"spots": layout.spots, "others": layout.others})
    return page(
        "table/layout.html",
        table=account.table(table),
        title=layout_title(rules),
        side_bets=priced_side_bets(account, table, [game.name for game in rules.side_games]),
        form=form,
    )


def _form_for(rules: Rules) -> type[Form]:
    class LayoutForm(Form):
        spots = ParsedField(
            "Your spots",
            parse_integer,
            choices={number: str(number) for number in range(1, MOST_OWN_SPOTS + 1)},
            default="1",
            hint="Each is a hand of its own, with the same bets.",
        )
        others = ParsedField(
            "Other players",
            parse_integer,
            choices={number: str(number or "None") for number in range(rules.most_spots)},
            default="0",
            hint="They play first, by the chart, and you see their cards. "
            f"Theirs and yours make {rules.most_spots} spots at most.",
        )

    limits = f"{dollars(MIN_BET)} to {dollars(MAX_SIDE_BET)}, or empty for none"
    for number, game in enumerate(rules.side_games, 1):
        label, parse = f"Stake on {game.title}", partial(_parse_stake, game)
        stake = ParsedField(label, parse, hint=limits, id=f"side-{number}")
        setattr(LayoutForm, _SIDE + game.name, stake)
    return LayoutForm


def _parse_stake(game: SideGame, text: str) -> int:
    return parse_side_stake(game, text) if text.strip("$ ") and parse_amount(text) else 0


def _layout_in(form: Form, rules: Rules) -> Layout:
    sent = (name for name, text in request.form.items() if name.startswith(_SIDE) and text)
    games = [side_game_named(name.removeprefix(_SIDE), rules.side_games) for name in sent]
    stakes = ((game.name, form.data[_SIDE + game.name]) for game in games)
    return Layout(form.data["spots"], form.data["others"], tuple(bet for bet in stakes if bet[1]))
