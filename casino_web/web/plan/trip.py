"""Planning a trip: will this bankroll last?"""

from functools import partial
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import BadField, reading
from casino_web.engine.parsing.numbers import parse_bet, parse_decimal, parse_money
from casino_web.engine.rules import Rules
from casino_web.engine.tables import TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.planning.trip import RISKS, Trip, check_length
from casino_web.web.heavy import heavy
from casino_web.web.pages import go_to, page
from casino_web.web.parts.choices import EVERY_TABLE, can_be_shared, shared_table, spelt_out
from casino_web.web.parts.fields import PACE_FIELD, Asked, Field, percent_from, read_pace
from casino_web.web.parts.plots import evenly, fan
from casino_web.web.state.player import current_player
from casino_web.web.store import totals
from casino_web.web.store.database import db

FIELDS = {
    "bankroll": Field("Bankroll", "what you bring", "500"),
    "bet": Field("Bet", "each round", "15"),
    "hours": Field("Hours", "at the table", "4"),
    "pace": PACE_FIELD,
    "goal": Field("Goal", "stop at this total, if any"),
    "mistakes": Field("Mistakes", "% of each bet"),
}
_MOST_MISTAKES = 40
#: Fewer coached rounds say little of a player's mistakes.
_ENOUGH_ROUNDS = 20

blueprint = Blueprint("trip", __name__)


@blueprint.get("/plan")
def plan() -> ResponseReturnValue:
    table, asked = shared_table(EVERY_TABLE), Asked(FIELDS)
    answer, error = None, None
    if request.args.keys() & FIELDS.keys():
        if not can_be_shared(table):
            return go_to("trip.plan", **asked.typed, table=table.name, **spelt_out(table))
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
    )


def _answer(asked: Asked, rules: Rules) -> dict[str, Any]:
    trip, pace = _read(asked), read_pace(asked)
    mistakes = asked.read_if_given("mistakes", percent_from(0, _MOST_MISTAKES)) or 0
    mistakes = mistakes if rules.game == "blackjack" else 0
    found = heavy().wait_for(analysis_of(rules).forecast, trip, mistakes)
    stops = list(found.bands)
    return {
        "trip": trip,
        "forecast": found,
        "mistakes": mistakes,
        "hourly": round(found.mean * trip.bet * pace),
        "hourly_error": round(found.mean_error * trip.bet * pace),
        "needed": zip(RISKS, found.needed, strict=True),
        "fan": fan(found.bands),
        "milestones": [stops[at] for at in evenly(len(stops) - 1, 8)],
    }


def _read(asked: Asked) -> Trip:
    bankroll = asked.read("bankroll", parse_money)
    bet = asked.read("bet", partial(parse_bet, bankroll=bankroll))
    hours, pace = asked.read("hours", parse_decimal), read_pace(asked)
    with reading("hours"):
        rounds = check_length(round(hours * pace))
    return Trip(bankroll, bet, rounds, asked.read_if_given("goal", parse_money))


def _own_mistakes() -> str:
    """What the coach has seen them cost at blackjack, in percent of the bets."""
    player = current_player().id
    tables = [t for t in totals.by_table(db(), player) if TABLES[t.table].game == "blackjack"]
    bet = sum(each.bet for each in totals.stakes(db(), player) if each.rules.game == "blackjack")
    if not bet or sum(table.coached for table in tables) < _ENOUGH_ROUNDS:
        return ""
    return f"{min(100 * sum(table.cost for table in tables) / bet, _MOST_MISTAKES):.2f}"
