"""A trip: flat bets by the chart until the money, the goal or the time ends it."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, gcd
from typing import NamedTuple

import numpy as np

from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR, check_bet, dollars
from casino_web.engine.rules import Rules
from casino_web.engine.war import WarRules
from casino_web.odds.edge import chart_return
from casino_web.odds.games.war import WarAnalyst
from casino_web.odds.planning.spread import FAR, Spread, walk
from casino_web.odds.simulation.results import TENTHS, Estimate, Results, outcomes, summary_of

MOST_ROUNDS = 20_000
MOST_BETS = 10_000
SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)
_STOPS = 40
#: Roughly its size at one deck, per bet. It only weighs two estimates, and is added to neither.
_CUT_CARD_EFFECT = 0.0012

#: Each result of a round, in tenths of a bet, and its chance.
Chances = tuple[tuple[int, float], ...]


@dataclass(frozen=True)
class Trip:
    """Amounts are in cents."""

    bankroll: int
    bet: int
    rounds: int
    goal: int | None = None

    def __post_init__(self) -> None:
        check_bet(self.bet, self.bankroll)
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise Refused(f"A trip has 1 to {MOST_ROUNDS:,} rounds, not {self.rounds:,}.")
        if self.bankroll > MOST_BETS * self.bet:
            most = dollars(MOST_BETS * self.bet)
            raise Refused(f"A trip's bankroll is {MOST_BETS:,} bets at most, which is {most}.")
        if self.goal is not None and self.goal <= self.bankroll:
            raise Refused(f"The goal is a total to reach, so more than {dollars(self.bankroll)}.")


class Ending(NamedTuple):
    #: In cents, from the first up to but not including the second.
    low: int
    high: int
    chance: float


class Outlook(NamedTuple):
    ruin: float
    ahead: float
    goal: float
    #: After some numbers of rounds, the bankroll at each of `SHARES`.
    bands: dict[int, tuple[int, ...]]
    endings: list[Ending]


def needs_a_run(rules: Rules) -> bool:
    return not isinstance(rules, WarRules)


def round_chances(rules: Rules, results: Results, mistakes: float = 0) -> Chances:
    """Exact at War, and from a run's results elsewhere. `mistakes` is their cost per bet."""
    if isinstance(rules, WarRules):
        exact = WarAnalyst(rules).results()
        return tuple((round(TENTHS * won), exact[won]) for won in sorted(exact) if exact[won])
    won = outcomes(results)
    chances = {tenths: rounds / won.total() for tenths, rounds in won.items()}
    # The mean is put right by turning some wins of one bet into losses, or the reverse.
    excess = summary_of(won).mean - best_mean(rules, results).value + mistakes
    chances[TENTHS] -= excess / 2
    chances[-TENTHS] += excess / 2
    return tuple(sorted(chances.items()))


def best_mean(rules: Rules, results: Results) -> Estimate:
    """The run's mean and the solver's, each trusted by how far off it is likely to be.

    A run is off by chance, and the solver by the effect of the cut card, which it leaves out.
    """
    run = summary_of(outcomes(results))
    cut_card = _CUT_CARD_EFFECT / rules.decks if rules.has_cut_card and rules.cut_at else 0
    trust = cut_card**2 / (cut_card**2 + run.error**2)
    return Estimate(trust * run.mean + (1 - trust) * chart_return(rules), run.error * trust**0.5)


def mean_of(chances: Chances) -> float:
    return sum(won * chance for won, chance in chances) / TENTHS


def outlook(trip: Trip, chances: Chances) -> Outlook:
    step, cents = _in_steps(chances, trip.bet)
    floor = -((trip.bankroll - trip.bet) // cents)
    ceiling = FAR if trip.goal is None else min(-((trip.bankroll - trip.goal) // cents), FAR)
    stops = sorted({ceil(trip.rounds * stop / _STOPS) for stop in range(1, _STOPS + 1)})

    def money(steps: int) -> int:
        return max(trip.bankroll + steps * cents, 0)  # a loss never takes more than is left

    bands = {0: (trip.bankroll,) * len(SHARES)}
    for stop, spread in zip(stops, walk(step, stops, floor, ceiling), strict=True):
        bands[stop] = tuple(money(spread.quantile(share)) for share in SHARES)
    ruin, ahead, goal = spread.split(floor)[0], spread.split(1)[1], spread.split(ceiling)[1]
    endings = _endings(spread.split(floor)[1], trip, cents)
    return Outlook(ruin.total, ahead.total, goal.total, bands, endings)


def bankrolls_needed(
    bet: int, rounds: int, chances: Chances, risks: tuple[float, ...]
) -> list[int]:
    """The least whole dollars, in cents, with which each risk of ruin is not exceeded.

    The deepest that a walk ever falls is spread like the end of its mirror image, resting on zero.
    """
    step, cents = _in_steps(tuple((-won, chance) for won, chance in chances), bet)
    (deepest,) = walk(step, [rounds], 0, rests_on_floor=True)
    return [ceil((bet + deepest.quantile(1 - risk) * cents) / DOLLAR) * DOLLAR for risk in risks]


def _in_steps(chances: Chances, bet: int) -> tuple[Spread, int]:
    """A round, in the largest steps that make every result whole; and the cents in one."""
    tenths = gcd(*(won for won, _ in chances))
    return Spread.of({won // tenths: chance for won, chance in chances}), bet * tenths // TENTHS


def _endings(survivors: Spread, trip: Trip, cents: int) -> list[Ending]:
    """In a dozen or so ranges of a round width, of which the outermost take in the long tails."""
    if survivors.total < 1e-4:
        return []
    money = trip.bankroll + survivors.values * cents
    low, high = (
        trip.bankroll + cents * survivors.quantile(share * survivors.total)
        for share in (0.002, 0.998)
    )
    widths = (digit * 10**power * DOLLAR for power in range(12) for digit in (1, 2, 5))
    width = next(each for each in widths if each >= max((high - low) / 14, trip.bet))
    first, last = low // width, high // width
    chances = np.bincount((money // width).clip(first, last) - first, survivors.chances)
    edges = [int(money[0]), *(at * width for at in range(first + 1, last + 1)), int(money[-1]) + 1]
    ranges = zip(pairwise(edges), chances.tolist(), strict=True)
    return [Ending(start, end, chance) for (start, end), chance in ranges]
