"""This module finds the chance of each result of a round, for each number of bets to spare.

A double, a split or a war that cannot be paid for is not made. War's chances are exact, from a
fresh shuffle. At blackjack a simulation gives the shape, and the solver gives the mean, to which
`_cut_card_effect` is added.
"""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import NamedTuple

import numpy as np

from casino_web.engine.blackjack.rules import BlackjackRules, is_blackjack
from casino_web.engine.blackjack.score import POINTS
from casino_web.engine.moves import Move
from casino_web.engine.rules import Rules
from casino_web.engine.war import WarRules
from casino_web.odds.progress import tracked
from casino_web.odds.simulation.results import TENTHS, Estimate, Results, outcomes, summary_of
from casino_web.odds.simulation.run import Simulator, batch_size
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.hand import most_further_bets
from casino_web.odds.solver.openings import UpCard
from casino_web.odds.strategy.chart import Chart
from casino_web.odds.strategy.situations import TIE
from casino_web.odds.war import round_results

#: A run with few bets to spare gives only a shape, since its mean is known. It is part of a batch.
_SHORT_RUNS_IN_A_BATCH = 8

#: Each result of a round, in tenths of a bet, and its chance.
Chances = dict[int, float]


class RoundOdds(NamedTuple):
    #: The chances with no bet to spare, with one, and so on. The last are for money enough.
    by_spare: tuple[Chances, ...]
    #: If they rest on a simulation: the error of their means, and the rounds dealt.
    mean_error: float = 0
    sampled: int = 0
    #: This much of each mean is the effect of the cut card.
    cut_card: float = 0

    @property
    def mean(self) -> float:
        """Return what a round wins on average, per bet, for a player with money enough."""
        return _mean_of(self.by_spare[-1])

    def less(self, cost: float) -> "RoundOdds":
        """Return the odds of a player whose mistakes cost so much a bet."""
        lowered = (_with_mean(each, _mean_of(each) - cost) for each in self.by_spare)
        return self._replace(by_spare=tuple(lowered)) if cost else self


def round_odds(card: Chart, batches: int, cores: int | None = 1) -> RoundOdds:
    """Return the odds of play by a chart or a card. Blackjack takes a run of so many batches."""
    rules = card.rules
    if isinstance(rules, WarRules):
        return RoundOdds(tuple(_at_war(rules, card)))
    assert is_blackjack(rules)
    simulator, size = Simulator(rules, card, seed="planner", minds_money=True), batch_size(rules)
    run = simulator.play(batches * size, cores)
    too_few = range(_most_further_bets(rules))
    short_run = partial(simulator.batch, batches, size // _SHORT_RUNS_IN_A_BATCH)
    runs = [*map(short_run, tracked("Dealing rounds with little money", too_few)), run]

    exact = np.zeros(len(runs))
    for up in tracked("Valuing those rounds", up_cards(rules)):
        against = UpCard(rules, up, partial(card.ranking_against, up))
        exact += [against.expected(spare) for spare in (*too_few, inf)]
    effect = _cut_card_effect(rules, run, float(exact[-1]))
    by_spare = map(_with_mean, map(_chances_in, runs), (exact + effect.value).tolist())
    return RoundOdds(tuple(by_spare), effect.error, run.total(), effect.value)


def _at_war(rules: WarRules, card: Chart) -> Iterator[Chances]:
    for on_a_tie in (Move.SURRENDER, card.code(TIE).move):
        results = round_results(rules, on_a_tie).items()
        yield {round(TENTHS * won): chance for won, chance in results if chance}


def _most_further_bets(rules: BlackjackRules) -> int:
    if {Move.DOUBLE, Move.SPLIT}.isdisjoint(rules.all_moves()):
        return 0
    return max(most_further_bets(rules, (card, card)) for card in POINTS)


def _cut_card_effect(rules: Rules, run: Results, exact: float) -> Estimate:
    """Return as much of the gap between a run and the exact return as chance cannot explain.

    The exact figure leaves out the effect of the cut card, and the run is off by chance. The
    square of their gap estimates the square of that effect plus the square of the run's error.
    """
    if not (rules.has_cut_card and rules.cut_at):
        return Estimate(0, 0)
    summary = summary_of(outcomes(run))
    gap = summary.mean - exact
    real_share = max(1 - summary.error**2 / gap**2, 0) if gap else 0
    return Estimate(real_share * gap, summary.error)


def _chances_in(run: Results) -> Chances:
    return {tenths: rounds / run.total() for tenths, rounds in outcomes(run).items()}


def _mean_of(chances: Chances) -> float:
    return sum(won * chance for won, chance in chances.items()) / TENTHS


def _with_mean(chances: Chances, mean: float) -> Chances:
    """Turn some wins of one bet into losses, or back, to give this mean."""
    wins, losses = chances.get(TENTHS, 0), chances.get(-TENTHS, 0)
    turned = min(max((_mean_of(chances) - mean) / 2, -losses), wins)
    return chances | {TENTHS: wins - turned, -TENTHS: losses + turned}
