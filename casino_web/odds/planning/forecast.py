"""How a trip goes: the chance of every bankroll, until the money, the goal or the time ends it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, gcd
from typing import NamedTuple

import numpy as np

from casino_web.engine.money import DOLLAR
from casino_web.engine.rules import Rules
from casino_web.odds.planning.progression import chance_of_a_run, follow
from casino_web.odds.planning.spread import FAR, Spread, Stage, walk
from casino_web.odds.planning.trip import Trip
from casino_web.odds.progress import tracked
from casino_web.odds.simulation.results import TENTHS, Estimate, Results, outcomes, summary_of

_REPORT_EVERY = 1024
SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)
_STOPS = 40
#: The risks of ruin for which a bankroll is worked out.
RISKS = (0.05, 0.01)

#: Each result of a round, in tenths of a bet, and its chance.
Chances = dict[int, float]


class Standing(NamedTuple):
    """How a trip stands after some rounds. Amounts are in cents."""

    ruin: float
    ahead: float
    goal: float
    behind: float
    #: The middle win of the trips that are ahead, and the middle loss of those that are behind.
    usual_win: int
    usual_loss: int
    #: The bankroll at each of `SHARES`.
    bands: tuple[int, ...]
    #: On average, counting each round's first bet alone.
    staked: float


class Forecast(NamedTuple):
    trip: Trip
    #: After some numbers of rounds, of which the last is the end.
    standings: dict[int, Standing]
    #: What the trips that do not go broke have won by the end, in units of so many cents.
    survivors: Spread
    cents: int
    chances: Chances
    #: The bankroll that each of `RISKS` needs, in cents, for flat bets alone.
    needed: list[int]
    #: If the chances rest on a simulation: the error of their mean, and the rounds dealt.
    mean_error: float = 0
    sampled: int = 0

    @property
    def end(self) -> Standing:
        return self.standings[self.trip.rounds]

    @property
    def bands(self) -> dict[int, tuple[int, ...]]:
        start = {0: (self.trip.bankroll,) * len(SHARES)}
        return start | {rounds: each.bands for rounds, each in self.standings.items()}

    @property
    def mean(self) -> float:
        """A round's return, per bet."""
        return sum(won * chance for won, chance in self.chances.items()) / TENTHS

    @property
    def cost(self) -> float:
        """On average, in cents: the edge times what is staked."""
        return -self.mean * self.end.staked

    def chance_of_a_run(self, losses: int) -> float:
        win = sum(chance for won, chance in self.chances.items() if won > 0)
        loss = sum(chance for won, chance in self.chances.items() if won < 0)
        return chance_of_a_run(losses, self.trip.rounds, win, loss)


class Ending(NamedTuple):
    #: In cents, from the first up to but not including the second.
    low: int
    high: int
    #: One for each forecast.
    chances: tuple[float, ...]


def sampled_chances(run: Results, mean: float) -> Chances:
    """A run's results, with some wins of one bet turned to losses, or back, to give this mean."""
    won = outcomes(run)
    chances = {tenths: rounds / won.total() for tenths, rounds in won.items()}
    wins, losses = chances.get(TENTHS, 0), chances.get(-TENTHS, 0)
    turned = min(max((summary_of(won).mean - mean) / 2, -losses), wins)
    return chances | {TENTHS: wins - turned, -TENTHS: losses + turned}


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

    def stages() -> Iterator[Stage]:
        if trip.is_flat:
            return walk(step, stops, floor, ceiling)  # which takes many rounds at a time
        start = trip.bankroll // cents
        return follow(trip.as_played, step, trip.bet // cents, stops, start, start + ceiling)

    def money(spread: Spread, share: float) -> int:
        won = spread.quantile(share * spread.total) if spread else 0
        return max(trip.bankroll + won * cents, 0)  # a loss never takes more than is left

    standings = {}
    for stop, (spread, bets) in zip(
        tracked("Following the bankroll", stops), stages(), strict=True
    ):
        behind, ahead = spread.split(0)[0], spread.split(1)[1]
        standings[stop] = Standing(
            ruin=spread.split(floor)[0].total,
            ahead=ahead.total,
            goal=spread.split(ceiling)[1].total,
            behind=behind.total,
            usual_win=money(ahead, 0.5) - trip.bankroll,
            usual_loss=trip.bankroll - money(behind, 0.5),
            bands=tuple(money(spread, share) for share in SHARES),
            staked=bets * trip.bet,
        )
    needed = _bankrolls_needed(trip.bet, trip.rounds, chances) if trip.is_flat else []
    return Forecast(trip, standings, spread.split(floor)[1], cents, chances, needed)


def _bankrolls_needed(bet: int, rounds: int, chances: Chances) -> list[int]:
    """The least whole dollars, in cents, with which each of `RISKS` is not exceeded.

    The deepest that a walk ever falls is spread like the end of its mirror image, resting on zero.
    """
    step, cents = _in_steps({-won: chance for won, chance in chances.items()}, bet)
    stops = [*range(_REPORT_EVERY, rounds, _REPORT_EVERY), rounds]
    stages = walk(step, stops, 0, rests_on_floor=True)
    *_, (_, (deepest, _)) = zip(tracked("Finding the bankroll needed", stops), stages, strict=True)
    return [ceil((bet + deepest.quantile(1 - risk) * cents) / DOLLAR) * DOLLAR for risk in RISKS]


def _in_steps(chances: Chances, bet: int) -> tuple[Spread, int]:
    """A round, in the largest steps that make every result whole; and the cents in one."""
    tenths = gcd(TENTHS, *chances)
    return Spread.of({won // tenths: chances[won] for won in chances}), bet * tenths // TENTHS


def endings(forecasts: Sequence[Forecast]) -> list[Ending]:
    """Of the trips that do not go broke, in a dozen or so ranges of a round width.

    The forecasts differ in their system alone, and the outermost ranges take in the long tails.
    """
    trip, cents = forecasts[0].trip, forecasts[0].cents
    every = sum((each.survivors for each in forecasts), Spread())
    if every.total < 1e-4:
        return []
    least, most = (trip.bankroll + cents * won for won in (every.low, every.end - 1))
    low, high = (trip.bankroll + cents * every.quantile(q * every.total) for q in (0.002, 0.998))
    widths = (digit * 10**power * DOLLAR for power in range(12) for digit in (1, 2, 5))
    width = next(each for each in widths if each >= max((high - low) / 14, trip.bet))
    inner = range((low // width + 1) * width, high + 1, width)

    def in_ranges(won: Spread) -> list[float]:
        ranges = np.searchsorted(inner, trip.bankroll + won.values * cents, side="right")
        return list(np.bincount(ranges, won.chances, len(inner) + 1).tolist())

    chances = zip(*(in_ranges(each.survivors) for each in forecasts), strict=True)
    edges = pairwise([least, *inner, most + 1])
    return [Ending(*edge, its) for edge, its in zip(edges, chances, strict=True)]
