"""This page says whether a bankroll will last a trip."""

from typing import Any

from flask import Blueprint

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.rules import Rules
from casino_web.engine.tables import TABLES
from casino_web.odds.analysis import TableAnalysis, analysis_of
from casino_web.odds.planning import comparison
from casino_web.odds.planning.forecast import RISKS, Forecast, endings
from casino_web.odds.planning.trip import Trip
from casino_web.odds.strategy.card import Changes, StrategyCard
from casino_web.web.heavy import heavy, whole_chart
from casino_web.web.pages import page
from casino_web.web.parts.choices import EVERY_TABLE
from casino_web.web.parts.plots import evenly, fans
from casino_web.web.parts.table_in_mind import chosen_table
from casino_web.web.plan.trip_form import MOST_MISTAKES, TripForm
from casino_web.web.state.player import current_player
from casino_web.web.store.database import db
from casino_web.web.store.history import totals

#: Fewer coached rounds say little of a player's mistakes.
_ENOUGH_ROUNDS = 20
#: A flat trip of so many rounds is worked out in less time than a worker takes to start.
_LIGHT_ROUNDS = 1_000

blueprint = Blueprint("trip", __name__)


@blueprint.get("/plan")
def plan() -> str:
    table = chosen_table(EVERY_TABLE)
    form, answer = TripForm(), None
    if form.given.keys() - {"card"}:
        with form.showing_refusals():
            answer = _answer(form, table.rules)
    return page(
        "plan/trip.html", table=table, form=form, answer=answer, own_mistakes=_own_mistakes()
    )


def _answer(form: TripForm, rules: Rules) -> dict[str, Any]:
    trip, pace, own = form.trip(rules), form.pace.data, form.card.data
    mistakes = (form.mistakes.data or 0) if rules.game == "blackjack" else 0
    card = StrategyCard.of(whole_chart(rules), own) if own and is_blackjack(rules) else None
    forecasts = forecasts_for(analysis_of(rules), trip, mistakes, card.changes if card else ())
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


def forecasts_for(
    analysis: TableAnalysis, trip: Trip, mistakes: float = 0, changes: Changes = ()
) -> list[Forecast]:
    if is_blackjack(analysis.rules) and not changes:
        heavy().wait_for(analysis.round_odds)
    if trip.rounds <= _LIGHT_ROUNDS and trip.is_flat and not changes:
        return analysis.forecasts(trip, mistakes)
    return heavy().wait_for(analysis.forecasts, trip, mistakes, changes)


def _own_mistakes() -> str:
    """Return what the coach has seen mistakes cost at blackjack, in percent of the bets."""
    player = current_player().id
    tables = [t for t in totals.by_table(db(), player) if TABLES[t.table].game == "blackjack"]
    bet = sum(each.bet for each in totals.stakes(db(), player) if each.rules.game == "blackjack")
    if not bet or sum(table.coached for table in tables) < _ENOUGH_ROUNDS:
        return ""
    return f"{min(100 * sum(table.cost for table in tables) / bet, MOST_MISTAKES):.2f}"
