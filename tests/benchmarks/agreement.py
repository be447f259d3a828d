"""Long simulations beside the exact figures, which shows the effect of the cut card."""

from casino_web.engine.tables import TABLES
from casino_web.odds.edge import chart_return
from casino_web.odds.simulation import simulate
from tests.helpers import DOWNTOWN, STRIP

ROUNDS = 10_000_000


def figures():
    for table in (STRIP, DOWNTOWN):
        rules = TABLES[table].rules
        exact, tally = chart_return(rules), simulate(rules, ROUNDS, "1")
        simulated = f"{tally.mean_return:+.3%} ± {tally.standard_error:.3%}"
        yield f"{ROUNDS:,} rounds at {table}", f"{simulated}; exact {exact:+.3%}"
