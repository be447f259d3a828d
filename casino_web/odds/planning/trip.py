"""A trip: flat bets by the chart until the money, the goal or the time ends it."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, gcd
from typing import NamedTuple

import numpy as np

from casino_web.engine.errors import BadField, reading
from casino_web.engine.money import DOLLAR, check_bet, dollars
from casino_web.engine.parsing.numbers import parse_money
from casino_web.engine.rules import Rules
from casino_web.odds.planning.spread import FAR, Spread, walk
from casino_web.odds.progress import tracked
from casino_web.odds.simulation.results import TENTHS, Estimate, Results, outcomes, summary_of

MOST_ROUNDS = 20_000
_REPORT_EVERY = 1024
MOST_BETS = 10_000
SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)
_STOPS = 40
#: The risks of ruin for which a bankroll is worked out.
RISKS = (0.05, 0.01)

#: Each result of a round, in tenths of a bet, and its chance.
Chances = dict[int, float]


def parse_goal(text: str, bankroll: int) -> int:
    return parse_money(text, such_as=dollars(2 * bankroll))


@dataclass(frozen=True)
class Trip:
    """Amounts are in cents."""

    bankroll: int
    bet: int
    rounds: int
    goal: int | None = None

    def __post_init__(self) -> None:
        with reading("bet"):
            check_bet(self.bet, self.bankroll)
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise BadField(
                "rounds", f"A trip has 1 to {MOST_ROUNDS:,} rounds, not {self.rounds:,}."
            )
        if self.bankroll > MOST_BETS * self.bet:
            most = f"{MOST_BETS:,} bets at most, which is {dollars(MOST_BETS * self.bet)}"
            raise BadField("bankroll", f"A trip's bankroll is {most}.")
        if self.goal is not None and self.goal <= self.bankroll:
            held, twice = dollars(self.bankroll), dollars(2 * self.bankroll)
            raise BadField(
                "goal", f"The goal is a total to reach, so more than {held}, such as {twice}."
            )


class Ending(NamedTuple):
    #: In cents, from the first up to but not including the second.
    low: int
    high: int
    chance: float


class Forecast(NamedTuple):
    ruin: float
    ahead: float
    goal: float
    #: After some numbers of rounds, the bankroll at each of `SHARES`.
    bands: dict[int, tuple[int, ...]]
    endings: list[Ending]
    #: The bankroll that each of `RISKS` needs, in cents.
    needed: list[int]
    #: A round's return per bet; and, if it rests on a simulation, its error and the rounds dealt.
    mean: float
    mean_error: float = 0
    sampled: int = 0


def sampled_chances(run: Results, mean: float) -> Chances:
    """A run's results, with some wins of one bet turned to losses, or back, to give this mean."""
    won = outcomes(run)
    chances = {tenths: rounds / won.total() for tenths, rounds in won.items()}
    excess = summary_of(won).mean - mean
    chances[TENTHS] -= excess / 2
    chances[-TENTHS] += excess / 2
    return chances


def best_mean(rules: Rules, run: Results, exact: float) -> Estimate:
    """The exact return, moved towards a run's by as much of their gap as chance cannot explain.

    The exact figure leaves out the effect of the cut card, and the run is off by chance. The
    square of their gap estimates the square of that effect plus the square of the run's error.
    """
    if not (rules.has_cut_card and rules.cut_at):
        return Estimate(exact, 0)
    summary = summary_of(outcomes(run))
    gap = summary.mean - exact
    real_share = max(1 - summary.error**2 / gap**2, 0) if gap else 0
    return Estimate(exact + real_share * gap, summary.error)


def forecast(trip: Trip, chances: Chances) -> Forecast:
    step, cents = _in_steps(chances, trip.bet)
    floor = -((trip.bankroll - trip.bet) // cents)
    ceiling = FAR if trip.goal is None else min(-((trip.bankroll - trip.goal) // cents), FAR)
    stops = sorted({ceil(trip.rounds * stop / _STOPS) for stop in range(1, _STOPS + 1)})

    def money(steps: int) -> int:
        return max(trip.bankroll + steps * cents, 0)  # a loss never takes more than is left

    bands = {0: (trip.bankroll,) * len(SHARES)}
    spreads = walk(step, stops, floor, ceiling)
    for stop, spread in zip(tracked("Following the bankroll", stops), spreads, strict=True):
        bands[stop] = tuple(money(spread.quantile(share)) for share in SHARES)
    ruin, ahead, goal = spread.split(floor)[0], spread.split(1)[1], spread.split(ceiling)[1]
    endings = _endings(spread.split(floor)[1], trip, cents)
    needed = _bankrolls_needed(trip.bet, trip.rounds, chances)
    mean = sum(won * chance for won, chance in chances.items()) / TENTHS
    return Forecast(ruin.total, ahead.total, goal.total, bands, endings, needed, mean)


def _bankrolls_needed(bet: int, rounds: int, chances: Chances) -> list[int]:
    """The least whole dollars, in cents, with which each of `RISKS` is not exceeded.

    The deepest that a walk ever falls is spread like the end of its mirror image, resting on zero.
    """
    step, cents = _in_steps({-won: chance for won, chance in chances.items()}, bet)
    stops = [*range(_REPORT_EVERY, rounds, _REPORT_EVERY), rounds]
    spreads = walk(step, stops, 0, rests_on_floor=True)
    *_, (_, deepest) = zip(tracked("Finding the bankroll needed", stops), spreads, strict=True)
    return [ceil((bet + deepest.quantile(1 - risk) * cents) / DOLLAR) * DOLLAR for risk in RISKS]


def _in_steps(chances: Chances, bet: int) -> tuple[Spread, int]:
    """A round, in the largest steps that make every result whole; and the cents in one."""
    tenths = gcd(*chances)
    return Spread.of({won // tenths: chances[won] for won in chances}), bet * tenths // TENTHS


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
    ranges = (money // width).clip(first, last) - first
    chances = np.bincount(ranges.astype(np.intp), survivors.chances)
    edges = [int(money[0]), *(at * width for at in range(first + 1, last + 1)), int(money[-1]) + 1]
    ranges = zip(pairwise(edges), chances.tolist(), strict=True)
    return [Ending(start, end, chance) for (start, end), chance in ranges]
