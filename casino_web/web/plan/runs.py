"""The simulation behind the page of bet ramps: a first run, and a long one in the background."""

from typing import NamedTuple

from casino_web.odds import analysis as analyses
from casino_web.odds.analysis import TableAnalysis
from casino_web.odds.counting.plays import Plays
from casino_web.odds.counting.systems import CountSystem
from casino_web.odds.simulation.results import Results
from casino_web.odds.simulation.run import batch_size
from casino_web.web.heavy import heavy


class Run(NamedTuple):
    results: Results
    #: The rounds that are being dealt towards in the background, if any.
    aim: int
    is_long: bool
    #: Whether the results are those of insurance alone, while the other plays are worked out.
    stands_in: bool = False


def run_for(analysis: TableAnalysis, system: CountSystem, plays: Plays) -> Run:
    """Deriving the count plays takes too long for a first answer, so that is not waited for."""
    batch = batch_size(analysis.rules)
    long_run = analyses.LONG_BATCHES * batch
    # Asked first, or a run that ends just now would be shown short and finished.
    is_dealing = heavy().repeating == (analysis.extend_run, system, plays)
    if plays is Plays.ALL and heavy().if_ready(analysis.run, system, plays) is None:
        meanwhile = heavy().wait_for(analysis.run, system, Plays.INSURANCE)
        return Run(meanwhile, analyses.FIRST_BATCHES * batch, is_long=False, stands_in=True)
    results = heavy().wait_for(analysis.run, system, plays)
    return Run(results, long_run if is_dealing else 0, results.total() >= long_run)
