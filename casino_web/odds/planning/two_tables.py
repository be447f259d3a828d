"""This module sets two tables side by side: their trips, their rules and their charts."""

from dataclasses import fields, replace
from itertools import groupby
from math import hypot, log
from typing import NamedTuple

from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.money import DOLLAR, dollars
from casino_web.engine.rules import Rules
from casino_web.engine.words import listed
from casino_web.odds.planning.forecast import Forecast
from casino_web.odds.strategy.chart import Chart, Code
from casino_web.odds.strategy.reasons import share
from casino_web.odds.strategy.situations import Row, points_name

#: A gap within so many standard errors may be the simulation's own doing.
_ERRORS = 2
#: Figures within this share of each other are alike.
_NEAR = 0.08
#: A ratio that is within this share of a round one takes its name.
_ROUNDING = 0.125
#: Smaller chances are shown as "under 1%", and make no ratio.
_LEAST_CHANCE = 0.005
_ROUND_RATIOS = {
    1 / 10: "a tenth",
    1 / 5: "a fifth",
    1 / 4: "a quarter",
    1 / 3: "a third",
    1 / 2: "half",
    2 / 3: "two thirds",
    2: "twice",
    3: "three times",
}


class Offer(NamedTuple):
    """An offer is a table's name, and how a trip at its minimum bet goes."""

    title: str
    forecast: Forecast

    def __str__(self) -> str:
        return f"{dollars(self.forecast.trip.bet)} at {self.title}"


class Difference(NamedTuple):
    row: Row
    #: The dealer's cards against which the two charts have these two codes.
    ups: list[int | None]
    codes: tuple[Code, Code]

    def __str__(self) -> str:
        against = [points_name(up) for up in self.ups if up]
        return f"{self.row} v {listed(against)}" if against else str(self.row)


def cheaper(one: Offer, other: Offer) -> Offer | None:
    """Return the offer that costs less, unless the figures cannot tell."""
    first, second = one.forecast, other.forecast
    errors = first.cost_error, second.cost_error
    # Under the same rules both rest on one simulation, and are off in the same direction.
    error = abs(errors[0] - errors[1]) if first.odds == second.odds else hypot(*errors)
    costs = first.end.cost, second.end.cost
    if abs(costs[0] - costs[1]) <= max(_ERRORS * error, _NEAR * max(map(abs, costs)), DOLLAR / 2):
        return None
    return one if costs[0] < costs[1] else other


def the_trade(one: Offer, other: Offer) -> str:
    """Say how the cheaper offer differs from the other in cost, and in the risk of going broke."""
    best = cheaper(one, other)
    first, second = (other, one) if best is other else (one, other)
    risk = _risk_in_words(first.forecast.end.ruin, second.forecast.end.ruin)
    if best:
        return f"{first} {_cost_in_words(first, second)}, and {risk or 'runs out about as often'}."
    if risk:
        return f"the figures cannot tell {first} from {second} in cost, but the first {risk}."
    return f"the figures cannot tell {first} from {second}, in cost or in the risk of running out."


def where_to_sit(one: Offer, other: Offer) -> str:
    """Say which table suits which wish, with the figures. It is "" if they are alike in both."""
    best = cheaper(one, other)
    safer, riskier = sorted((one, other), key=lambda offer: offer.forecast.end.ruin)
    risks = safer.forecast.end.ruin, riskier.forecast.end.ruin
    to_last = f"to go broke less often ({share(risks[0])} against {share(risks[1])})"
    if not _risk_in_words(*risks):
        return f"Take {best} to do better on average." if best else ""
    if best is not riskier:
        return f"Take {safer} {'to do better on average, and ' if best else ''}{to_last}."
    return f"Take {best} to do better on average, or {safer} {to_last}."


def _cost_in_words(best: Offer, other: Offer) -> str:
    less, more = best.forecast.end.cost, other.forecast.end.cost
    if less >= max(DOLLAR, _ERRORS * best.forecast.cost_error):
        return f"costs about {_times(less / more)} as much as {other}"
    return f"{_costs(less)} where {other} {_costs(more)}"


def _costs(cents: float) -> str:
    if not round(cents):
        return "costs nothing"
    return f"{'costs' if cents > 0 else 'earns'} about {dollars(abs(cents), padded=True)}"


def _risk_in_words(own: float, other: float) -> str:
    """Say how often one trip goes broke against another, or return "" if they are alike."""
    is_near = abs(own - other) <= max(_NEAR * max(own, other), _LEAST_CHANCE)
    if is_near or share(own) == share(other):
        return ""
    if min(own, other) < _LEAST_CHANCE:
        return f"runs out {share(own)} of the time, against {share(other)}"
    return f"runs out about {_times(own / other)} as often"


def _times(ratio: float) -> str:
    nearest = min(_ROUND_RATIOS, key=lambda each: abs(log(ratio / each)))
    if abs(log(ratio / nearest)) <= _ROUNDING:
        return _ROUND_RATIOS[nearest]
    return f"{100 * ratio:.2g}%" if ratio < 1 else f"{float(f'{ratio:.2g}'):g} times"


def rule_by_rule(first: Rules, second: Rules) -> dict[str, Rules]:
    """Return each rule that differs, with the table that it and the changes before it make.

    Only placards can be turned into each other so. Any other pair has no such steps. Nor has the
    cut card, which makes no difference to the first round after a shuffle.
    """
    steps: dict[str, Rules] = {}
    if type(first) is type(second) is CasinoRules:
        for name in (rule.name for rule in fields(second) if rule.name != "penetration"):
            if getattr(first, name) != getattr(second, name):
                steps[name] = first = replace(first, **{name: getattr(second, name)})
    return steps


def played_differently(one: Chart, other: Chart) -> list[Difference]:
    """Return the plain cells that both charts have and that differ, gathered by row."""
    theirs, found = other.codes(), []
    for row, cells in one.plain_rows().items():
        pairs = {c.situation.up: (c.code, theirs.get(c.situation, c.code)) for c in cells}
        for codes, ups in groupby(pairs, pairs.__getitem__):
            if codes[0] != codes[1]:
                found.append(Difference(row, list(ups), codes))
    return found
