"""A betting system is followed round by round, with the chance of every bankroll at every step.

Money is in the units of a `BaseBet`. A bankroll that is short of a step bets all the whole base
bets that it has. Large steps spread the chances widely, so `most_rounds` limits the work.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

import numpy as np

from casino_web.odds.planning.base_bet import BaseBet
from casino_web.odds.planning.betting_systems import BettingSystem, NetSign
from casino_web.odds.planning.spread import Spread, Stage

#: The most work that a trip may be, in additions. That many take about ten seconds.
MOST_WORK = 14 * 10**9
#: The most bankrolls that are followed at one step, for speed, and at all steps, for memory.
MOST_BANKROLLS, _MOST_IN_ALL = 10**6, 10**7
#: What else a step costs in each round, in the same measure: for each bankroll, and once.
_FOR_EACH, _OVERHEAD = 8, 100_000


class RoundSize(NamedTuple):
    """This is what is known of a round before any is dealt, for a generous guess at the work."""

    units: int
    results: int
    #: The variance of a round with one bet.
    variance: float


def follow(
    system: BettingSystem, base: BaseBet, stops: list[int], start: int, goal: int
) -> Iterator[Stage]:
    """Yield how a trip stands after each of some rising numbers of rounds."""
    results = {result: base.only(result) for result in NetSign}
    at_step, ended, staked = {0: Spread.of({start: 1})}, Spread(), 0.0
    for played in range(1, stops[-1] + 1):
        following = defaultdict[int, Spread](Spread)
        for step, money in at_step.items():
            bets = system.steps[step]
            short, covered = money.split(bets * base.units)
            staked += bets * covered.total + float(short.values // base.units @ short.chances)
            for result, its in results.items():
                moved = its.staked_from(covered, bets) + its.all_in_from(short)
                following[system.step_after(step, result)] += moved
        for step, money in following.items():
            broke, rest = money.trimmed().split(base.units)
            following[step], at_the_goal = rest.split(goal)
            ended = ended + broke + at_the_goal
        at_step = {step: money for step, money in following.items() if money}
        if played in stops:
            yield Stage(sum(at_step.values(), ended), staked)


def most_rounds(system: BettingSystem, round_: RoundSize, bankroll: int, most: int) -> int:
    """Return how many rounds can be followed in good time, from a bankroll in base bets."""
    # Each step is come to about half as often as the one before.
    shares = [2**-step for step in range(len(system.steps))]
    variance = round_.variance * float(np.average(np.square(system.steps), weights=shares))

    def bankrolls_after(rounds: float) -> float:
        swing = 8 * sqrt(rounds * variance)
        rare_wins = 6 * max(system.steps)
        return round_.units * (min(swing, bankroll) + swing + rare_wins)

    def is_too_much(rounds: int) -> bool:
        a_step = (round_.results + _FOR_EACH) * bankrolls_after(rounds / 2) + _OVERHEAD
        work = rounds * len(system.steps) * a_step
        room = min(MOST_BANKROLLS, _MOST_IN_ALL / len(system.steps))
        return work > MOST_WORK or bankrolls_after(rounds) > room

    return bisect(range(1, most + 1), False, key=is_too_much)


def chance_of_a_run(losses: int, rounds: int, win: float, loss: float) -> float:
    """Return the chance of so many losses with no win between them, within so many rounds."""
    moves = np.eye(losses + 1) * (1 - win - loss) + np.eye(losses + 1, k=1) * loss
    moves[:, 0] += win
    moves[-1] = np.eye(losses + 1)[-1]  # once it has happened, it has happened
    return float(np.linalg.matrix_power(moves, rounds)[0, -1])
