"""Long simulations beside the exact figures, which shows the effect of the cut card."""

from casino_web.engine.tables import TABLES
from casino_web.odds.edge import chart_return
from casino_web.odds.simulation.results import outcomes, summary_of
from casino_web.odds.simulation.run import Strategy, simulate
from tests.helpers import DOWNTOWN, STRIP

ROUNDS = 200_000_000


def figures():
    for table in (STRIP, DOWNTOWN):
        rules = TABLES[table].rules
        exact, tally = (
            chart_return(rules),
            summary_of(outcomes(simulate(Strategy(rules), ROUNDS, "1"))),
        )
        simulated = f"{tally.mean:+.3%} ± {tally.error:.3%}"
        yield f"{ROUNDS:,} rounds at {table}", f"{simulated}; exact {exact:+.3%}"
