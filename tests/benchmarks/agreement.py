"""Long simulations beside the exact figures, which shows the effect of the cut card."""

from casino_web.engine.tables import TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.simulation.results import outcomes, summary_of
from casino_web.odds.simulation.run import Simulator
from tests.helpers import DOWNTOWN, FREE_BET, SPANISH, STRIP

ROUNDS = 200_000_000


def figures():
    for table in (STRIP, DOWNTOWN, SPANISH, FREE_BET):
        rules = TABLES[table].rules
        exact, tally = (
            analysis_of(rules).chart_return(),
            summary_of(outcomes(Simulator(rules, analysis_of(rules).chart, seed="1").play(ROUNDS))),
        )
        simulated = f"{tally.mean:+.3%} ± {tally.error:.3%}"
        yield f"{ROUNDS:,} rounds at {table}", f"{simulated}; exact {exact:+.3%}"
