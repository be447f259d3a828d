"""Planning a trip: will this bankroll last?"""

from functools import partial
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.errors import BadField, reading
from casino_web.engine.money import DOLLAR, MAX_BET
from casino_web.engine.parsing.numbers import parse_bet, parse_decimal, parse_money
from casino_web.engine.rules import Rules
from casino_web.engine.tables import TABLES
from casino_web.odds.analysis import TableAnalysis, analysis_of
from casino_web.odds.planning import comparison
from casino_web.odds.planning.betting_systems import (
    BETTING_SYSTEMS,
    BettingSystem,
    betting_system_named,
    own_system,
    parse_result,
    parse_steps,
)
from casino_web.odds.planning.forecast import RISKS, Forecast, endings
from casino_web.odds.planning.trip import MOST_ROUNDS, Trip, parse_goal
from casino_web.odds.strategy.card import Changes, StrategyCard
from casino_web.training.card_codec import read_codes
from casino_web.web.heavy import heavy, whole_chart
from casino_web.web.pages import go_to, page
from casino_web.web.parts.choices import (
    EVERY_TABLE,
    address_of,
    can_be_shared,
    shared_table,
)
from casino_web.web.parts.fields import (
    PACE_FIELD,
    Asked,
    Field,
    percent_from,
    read_bankroll,
    read_pace,
)
from casino_web.web.parts.plots import evenly, fans
from casino_web.web.state.player import current_player
from casino_web.web.store import totals
from casino_web.web.store.database import db

FIELDS = {
    "bankroll": Field("Bankroll", "what you bring", "500", is_money=True),
    "bet": Field("Bet", "each round", "15", is_money=True),
    "hours": Field("Hours", "at the table", "4"),
    "pace": PACE_FIELD,
    "goal": Field("Goal", "stop at this total, if any", is_money=True),
    "mistakes": Field("Mistakes", "% of each bet"),
    "system": Field("Betting system", "", "flat", is_number=False),
    "steps": Field("Your steps", "times your bet, such as 1,2,4", is_number=False),
    "after": Field("Move on after", "", "loss", is_number=False),
    "table_max": Field(
        "Table maximum", "the most for a bet", f"{MAX_BET // DOLLAR:,}", is_money=True
    ),
    "card": Field("Your card", "", is_number=False),
}
_OWN = "own"
_SYSTEMS = {name: system.title for name, system in BETTING_SYSTEMS.items()} | {_OWN: "My own steps"}
_MOST_MISTAKES = 40
#: Fewer coached rounds say little of a player's mistakes.
_ENOUGH_ROUNDS = 20
#: A flat trip of so many rounds is worked out in less time than a worker takes to start.
_LIGHT_ROUNDS = 1_000

blueprint = Blueprint("trip", __name__)


@blueprint.get("/plan")
def plan() -> ResponseReturnValue:
    table, asked = shared_table(EVERY_TABLE), Asked(FIELDS)
    if not can_be_shared():
        return go_to("trip.plan", **asked.given, **address_of(table))
    answer, error = None, None
    if asked.given.keys() - {"card"}:
        try:
            answer = _answer(asked, table.rules)
        except BadField as refusal:
            error = asked.labelled(refusal)
    return page(
        "plan/trip.html",
        table=table,
        asked=asked,
        error=error,
        answer=answer,
        own_mistakes=_own_mistakes(),
        systems=_SYSTEMS,
        in_brief=" ".join(each.in_brief for each in BETTING_SYSTEMS.values()).strip(),
        system=_system_chosen(asked),
    )


def _answer(asked: Asked, rules: Rules) -> dict[str, Any]:
    trip, pace = _read(asked, rules), read_pace(asked)
    mistakes = asked.read_if_given("mistakes", percent_from(0, _MOST_MISTAKES, "1.5")) or 0
    mistakes = mistakes if rules.game == "blackjack" else 0
    own = asked.read_if_given("card", read_codes)
    card = StrategyCard.of(whole_chart(rules), own) if own and is_blackjack(rules) else None
    forecasts = _forecasts(analysis_of(rules), trip, mistakes, card.changes if card else ())
    found = forecasts[-1]
    stops = list(found.bands)
    return {
        "trip": trip,
        "pace": pace,
        "forecast": found,
        "forecasts": forecasts,
        "by_card": card and any(map(card.allowed, card.own)),
        "mistakes": mistakes,
        "cost": comparison.cost_of_the_trip(found),
        "hourly": round(found.odds.mean * trip.bet * pace),
        "needed": zip(RISKS, found.needed, strict=True),
        "fans": fans([each.bands for each in forecasts]),
        "endings": endings(forecasts),
        "milestones": [stops[at] for at in evenly(len(stops) - 1, 8)],
    } | ({} if trip.is_flat else _beside_flat(*forecasts))


def _beside_flat(flat: Forecast, own: Forecast) -> dict[str, Any]:
    return {
        "how": comparison.how_it_bets(own.trip),
        "figures": comparison.figures_compared([flat, own]),
        "costs": comparison.what_it_costs(flat, own),
        "tempts": comparison.why_it_tempts(own),
        "catch": comparison.the_catch(own),
    }


def _forecasts(
    analysis: TableAnalysis, trip: Trip, mistakes: float, changes: Changes
) -> list[Forecast]:
    if is_blackjack(analysis.rules) and not changes:
        heavy().wait_for(analysis.round_odds)
    if trip.rounds <= _LIGHT_ROUNDS and trip.is_flat and not changes:
        return analysis.forecasts(trip, mistakes)
    return heavy().wait_for(analysis.forecasts, trip, mistakes, changes)


def _read(asked: Asked, rules: Rules) -> Trip:
    bankroll = read_bankroll(asked)
    bet = asked.read("bet", partial(parse_bet, bankroll=bankroll))
    usual, pace = FIELDS["hours"].default, read_pace(asked)
    hours = asked.read("hours", partial(parse_decimal, such_as=usual, unit="(?:h|hrs?|hours?)$"))
    if not 1 <= (rounds := round(hours * pace)) <= MOST_ROUNDS:
        raise BadField(
            "hours",
            f"At {pace:,} an hour that is {rounds:,} rounds, and a trip has 1 to {MOST_ROUNDS:,} "
            f"rounds. Type a time such as {usual}.",
        )
    goal = asked.read_if_given("goal", partial(parse_goal, bankroll=bankroll))
    table_max = asked.read_if_given("table_max", parse_money)
    trip = Trip(
        bankroll,
        bet,
        rounds,
        goal,
        _read_system(asked),
        MAX_BET if table_max is None else table_max,
    )
    try:
        trip.check_work(rules, by_a_card=bool(asked.typed["card"]))
    except BadField as refusal:
        raise BadField("hours", str(refusal)) from None
    return trip


def _system_chosen(asked: Asked) -> str:
    """An address that gives steps need not say that they are its system."""
    implied = _OWN if asked.typed["steps"].strip() else FIELDS["system"].default
    return request.args.get("system", "").strip().lower() or implied


def _read_system(asked: Asked) -> BettingSystem:
    if (name := _system_chosen(asked)) == _OWN:
        return own_system(asked.read("steps", parse_steps), asked.read("after", parse_result))
    with reading("system"):
        return betting_system_named(name)


def _own_mistakes() -> str:
    """What the coach has seen them cost at blackjack, in percent of the bets."""
    player = current_player().id
    tables = [t for t in totals.by_table(db(), player) if TABLES[t.table].game == "blackjack"]
    bet = sum(each.bet for each in totals.stakes(db(), player) if each.rules.game == "blackjack")
    if not bet or sum(table.coached for table in tables) < _ENOUGH_ROUNDS:
        return ""
    return f"{min(100 * sum(table.cost for table in tables) / bet, _MOST_MISTAKES):.2f}"
