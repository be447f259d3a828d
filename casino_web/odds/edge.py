"""What a table returns per bet, on the first round after a shuffle, without insurance."""

from functools import lru_cache, partial

from casino_web.engine.blackjack.round import Position
from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.money import DOLLAR, dollars
from casino_web.engine.round import Move
from casino_web.engine.rules import Rules
from casino_web.engine.war import WarRules
from casino_web.odds.chart import ranking, row_of
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.openings import best_openings, openings
from casino_web.odds.war import war_return


@lru_cache(maxsize=2048)
def expected_return(rules: Rules) -> float:
    """With best play. The house edge is this with its sign turned."""
    if isinstance(rules, WarRules):
        return war_return(rules)
    assert isinstance(rules, BlackjackRules)
    return sum(o.chance * o.expected for up in up_cards(rules) for o in best_openings(rules, up))


def chart_return(rules: Rules) -> float:
    """Playing by the chart, which sees totals and not the cards that make them."""
    if not isinstance(rules, BlackjackRules):
        return expected_return(rules)

    def by_chart(up: int | None, position: Position) -> tuple[Move, ...]:
        return ranking(rules, up, row_of(position, position.pair))

    return sum(
        opening.chance * opening.expected
        for up in up_cards(rules)
        for opening in openings(rules, up, partial(by_chart, up))
    )


def edge_in_figures(expected: float) -> str:
    return f"{'Player' if expected > 0 else 'House'} edge {abs(expected):.2%}"


def edge_in_words(expected: float) -> str:
    cents = round(abs(expected) * 100 * DOLLAR)
    if not cents:
        return "costs nothing in the long run"
    amount = f"{cents}¢" if cents < DOLLAR else dollars(cents)
    return f"{'earns' if expected > 0 else 'costs'} about {amount} per $100 bet"
