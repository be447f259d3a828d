"""What a table returns per bet, on the first round after a shuffle, without insurance."""

from functools import lru_cache

from casino_web.engine.money import DOLLAR, dollars
from casino_web.engine.rules import Rules
from casino_web.odds.games import analyst_for


@lru_cache(maxsize=2048)
def expected_return(rules: Rules) -> float:
    """What a table returns on average for each unit bet, given its rules from `table_rules`.

    It is exact, for best play on the first round after a shuffle, with no insurance. The house
    edge is this with its sign turned.

    >>> round(expected_return(table_rules("blackjack/strip")), 6)
    -0.003303
    """
    return analyst_for(rules).expected_return()


@lru_cache(maxsize=64)
def chart_return(rules: Rules) -> float:
    """Playing by the chart, which sees totals and not the cards that make them."""
    return analyst_for(rules).chart_return()


def edge_in_figures(expected: float) -> str:
    return f"{'Player' if expected > 0 else 'House'} edge {abs(expected):.2%}"


def edge_in_words(expected: float) -> str:
    cents = round(abs(expected) * 100 * DOLLAR)
    if not cents:
        return "costs nothing in the long run"
    amount = dollars(cents, small=True, padded=True)
    return f"{'earns' if expected > 0 else 'costs'} about {amount} per $100 bet"
