"""A betting system, round by round: the chance of every bankroll at every step.

Money is counted in units, the largest amount that makes a base bet and each of its results whole.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from math import sqrt

import numpy as np

from casino_web.odds.planning.betting_systems import BettingSystem, Result
from casino_web.odds.planning.spread import Spread, Stage

#: The most work that a trip may be, in additions. That many take ten seconds or so.
_MOST_WORK = 10**10
#: What handling one step in one round costs besides, in the same measure.
_OVERHEAD = 100_000


def follow(
    system: BettingSystem, round_: Spread, base: int, stops: list[int], start: int, ceiling: int
) -> Iterator[Stage]:
    """As `walk`, for a bankroll that ends at the ceiling, or below a bet of `base` units."""
    losses, rest = round_.split(0)
    results = dict(zip(Result, (losses, *rest.split(1)), strict=True))
    at_step, ended, staked = {0: Spread.of({start: 1})}, Spread(), 0.0
    for played in range(1, stops[-1] + 1):
        following = defaultdict[int, Spread](Spread)
        for step, money in at_step.items():
            bet = system.steps[step]
            short, covered = money.split(bet * base)
            staked += bet * covered.total + float(short.values // base @ short.chances)
            for result, won in results.items():
                moved = _after_a_bet(covered, won, bet) + _after_all_in(short, won, base)
                following[system.step_after(step, result)] += moved
        for step, money in following.items():
            broke, rest = money.trimmed().split(base)
            following[step], at_the_goal = rest.split(ceiling)
            ended = ended + broke + at_the_goal
        at_step = {step: money for step, money in following.items() if money}
        if played in stops:
            everyone = sum(at_step.values(), ended)
            yield Stage(Spread(everyone.low - start, everyone.chances), staked)


def _after_a_bet(money: Spread, won: Spread, bet: int) -> Spread:
    if not (money and won):
        return Spread()
    size = len(money.chances)
    chances = np.zeros(size + bet * (len(won.chances) - 1))
    for at in np.flatnonzero(won.chances).tolist():
        chances[bet * at : bet * at + size] += won.chances[at] * money.chances
    return Spread(money.low + bet * won.low, chances)


def _after_all_in(money: Spread, won: Spread, base: int) -> Spread:
    """After staking all the whole base bets that are left. A loss takes no more than there is."""
    if not (money and won):
        return Spread()
    possible = np.flatnonzero(won.chances)
    after = np.maximum(money.values + np.outer(won.low + possible, money.values // base), 0)
    chances = np.bincount(after.ravel(), np.outer(won.chances[possible], money.chances).ravel())
    return Spread(0, np.asarray(chances, float))


def most_rounds(system: BettingSystem, results: int, base: int, bankroll: int, most: int) -> int:
    """How many rounds can be followed in good time, by a generous guess at the work.

    A round has so many `results`, and the bankroll is in base bets.
    """
    # Each step is come to about half as often as the one before.
    variance = sum(bet**2 / 2 ** (step + 1) for step, bet in enumerate(system.steps))

    def work(rounds: int) -> int:
        swing = round(8 * sqrt(rounds * variance))
        width = base * (min(swing, bankroll) + swing + 4 * max(system.steps))
        return rounds * len(system.steps) * (results * width + _OVERHEAD)

    return bisect(range(1, most + 1), _MOST_WORK, key=work)


def chance_of_a_run(losses: int, rounds: int, win: float, loss: float) -> float:
    """Of so many losses with no win between them, at some time in so many rounds."""
    moves = np.eye(losses + 1) * (1 - win - loss) + np.eye(losses + 1, k=1) * loss
    moves[:, 0] += win
    moves[-1] = np.eye(losses + 1)[-1]  # once it has happened, it has happened
    return float(np.linalg.matrix_power(moves, rounds)[0, -1])
