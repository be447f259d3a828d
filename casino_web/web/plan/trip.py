"""This page says whether a bankroll will last a trip."""

from typing import Any

from flask import Blueprint

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.rules import Rules
from casino_web.odds.analysis import TableAnalysis, analysis_of
from casino_web.odds.planning import comparison
from casino_web.odds.planning.forecast import RISKS, Forecast, endings
from casino_web.odds.planning.trip import Trip
from casino_web.odds.strategy.card import Changes, StrategyCard
from casino_web.web.heavy import heavy, whole_chart
from casino_web.web.pages import page
from casino_web.web.parts.choices import AT_BLACKJACK, EVERY_TABLE
from casino_web.web.parts.plots import evenly, fans
from casino_web.web.parts.standing import report_at
from casino_web.web.parts.table_in_mind import chosen_table, in_mind
from casino_web.web.plan.fields import MOST_MISTAKES
from casino_web.web.plan.trip_form import TripForm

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
        "plan/trip.html", table=table, form=form, answer=answer, own_mistakes=own_mistakes()
    )


def _answer(form: TripForm, rules: Rules) -> dict[str, Any]:
    trip, pace, own = form.trip(rules), form.pace.data, form.card.data
    mistakes = form.mistakes_at(rules)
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


def own_mistakes() -> str:
    """Return the player's figure at the table in mind, in percent of the bets, if they have one."""
    report = report_at(in_mind(AT_BLACKJACK))
    return f"{min(100 * report.figure.cost, MOST_MISTAKES):.2f}" if report else ""
