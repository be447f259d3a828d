"""This page says which of two tables to sit at, for one bankroll and one evening."""

from itertools import pairwise
from math import hypot
from typing import Any

from flask import Blueprint, request

from casino_web.engine.rules import Rules
from casino_web.engine.tables import Table
from casino_web.odds.analysis import analysis_of, as_priced
from casino_web.odds.planning import two_tables
from casino_web.odds.planning.round_odds import RoundOdds
from casino_web.odds.planning.trip import Trip
from casino_web.odds.solver.dealer import up_cards
from casino_web.web.heavy import heavy, whole_chart
from casino_web.web.pages import page
from casino_web.web.parts.choices import EVERY_TABLE, table_called
from casino_web.web.parts.table_in_mind import in_mind, remembered, table_named_by
from casino_web.web.plan.fields import MoneyField, TimedForm
from casino_web.web.plan.trip import forecasts_for, own_mistakes

#: These are the two tables that a traveller most often has to choose between.
_CHEAP_SEAT, _GOOD_GAME = "vegas-6-5", "vegas-3-2"

blueprint = Blueprint("compare", __name__)


class CompareForm(TimedForm):
    a_bet = MoneyField("First minimum", default="15")
    b_bet = MoneyField("Second minimum", default="25")

    validate_a_bet = validate_b_bet = TimedForm.validate_bet

    def trips(self) -> list[Trip]:
        bets = self.check().a_bet.data, self.b_bet.data
        return [Trip(self.bankroll.data, bet, self.rounds) for bet in bets]


@blueprint.get("/compare")
def tables() -> str:
    others = {name: title for name, title in EVERY_TABLE.items() if name != _CHEAP_SEAT}
    usual = table_called(_GOOD_GAME) if request.args else in_mind(others, _GOOD_GAME)
    rival = _GOOD_GAME if request.args.get("b") == _CHEAP_SEAT else _CHEAP_SEAT
    first = table_named_by("a", EVERY_TABLE, table_called(rival))
    second = table_named_by("b", EVERY_TABLE, usual)
    form, answer = CompareForm(), None
    if request.args:
        with form.showing_refusals():
            answer = _answer(form, first, second)
    return page(
        "plan/compare.html",
        tables=(first, second),
        own=remembered(),
        form=form,
        answer=answer,
        own_mistakes=own_mistakes(),
    )


def _answer(form: CompareForm, first: Table, second: Table) -> dict[str, Any]:
    trips, titles = form.trips(), (first.title, second.title)
    if first.title == second.title and first != second:
        titles = "the first table", "the second table"
    offers = [
        two_tables.Offer(
            title, forecasts_for(analysis_of(table.rules), trip, form.mistakes_at(table.rules))[0]
        )
        for title, table, trip in zip(titles, (first, second), trips, strict=True)
    ]
    differences = None
    if first.game == second.game == "blackjack" and up_cards(first.rules) == up_cards(second.rules):
        charts = whole_chart(first.rules), whole_chart(second.rules)
        differences = two_tables.played_differently(*charts)
    return {
        "offers": offers,
        "trade": two_tables.the_trade(*offers),
        "advice": two_tables.where_to_sit(*offers),
        "savings": _savings(first.rules, second.rules),
        "cut_card": _cut_card_saving(*(offer.forecast.odds for offer in offers)),
        "differences": differences,
    }


def _savings(first: Rules, second: Rules) -> dict[str, float]:
    """Return what each of the second table's rules adds to the return of a bet. They add up."""
    if not (steps := two_tables.rule_by_rule(first, second)):
        return {}
    work = [analysis_of(as_priced(rules)).edge for rules in (first, *steps.values())]
    edges = pairwise(heavy().wait_for_each("Pricing each rule", work))
    return {name: after - before for name, (before, after) in zip(steps, edges, strict=True)}


def _cut_card_saving(first: RoundOdds, second: RoundOdds) -> float:
    """Return what the second table's cut card adds to the return, if the simulation can tell."""
    saving = second.cut_card - first.cut_card
    return saving if abs(saving) > hypot(first.mean_error, second.mean_error) else 0
