"""A forecast has the chance of every bankroll, until the money, goal or time ends the trip."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy as np

from casino_web.engine.money import DOLLAR
from casino_web.odds.planning.base_bet import BaseBet
from casino_web.odds.planning.flat import bankroll_needed, follow_flat
from casino_web.odds.planning.progression import chance_of_a_run, follow
from casino_web.odds.planning.round_odds import RoundOdds
from casino_web.odds.planning.spread import FAR, Spread
from casino_web.odds.planning.trip import Trip
from casino_web.odds.progress import tracked

SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)
_STOPS = 40
#: The risks of ruin for which a bankroll is worked out.
RISKS = (0.05, 0.01)


class TripSoFar(NamedTuple):
    """This says how a trip has gone after some rounds. Amounts are in cents."""

    ruin: float
    ahead: float
    goal: float
    behind: float
    #: The middle win of the trips that are ahead, and the middle loss of those that are behind.
    usual_win: int
    usual_loss: int
    #: The bankroll at each of `SHARES`.
    bands: tuple[int, ...]
    #: The average amount staked, counting each round's first bet alone.
    staked: float
    #: The bankroll at the start, less its mean now.
    cost: float


class Forecast(NamedTuple):
    trip: Trip
    #: The standing after some numbers of rounds, of which the last is the end.
    standings: dict[int, TripSoFar]
    #: What the trips that do not go broke have won by the end, in units of so many cents.
    survivors: Spread
    cents: int
    odds: RoundOdds
    #: The bankroll that each of `RISKS` needs, in cents, for flat bets alone.
    needed: list[int]

    @property
    def end(self) -> TripSoFar:
        return self.standings[self.trip.rounds]

    @property
    def cost_error(self) -> float:
        """This is the standard error of the cost, in cents, if the odds rest on a simulation."""
        return self.odds.mean_error * self.end.staked

    @property
    def bands(self) -> dict[int, tuple[int, ...]]:
        start = {0: (self.trip.bankroll,) * len(SHARES)}
        return start | {rounds: each.bands for rounds, each in self.standings.items()}

    def chance_of_a_run(self, losses: int) -> float:
        chances = self.odds.by_spare[-1].items()
        win = sum(chance for won, chance in chances if won > 0)
        loss = sum(chance for won, chance in chances if won < 0)
        return chance_of_a_run(losses, self.trip.rounds, win, loss)


class FinalRange(NamedTuple):
    #: The range in cents, from `low` up to but not including `high`.
    low: int
    high: int
    #: The chance of ending in this range, for each forecast.
    chances: tuple[float, ...]


def forecasts(trip: Trip, odds: RoundOdds) -> list[Forecast]:
    """Return how a trip goes with flat bets, and then with its system if it has one."""
    return [forecast(each, odds) for each in dict.fromkeys([trip.flat(), trip])]


def forecast(trip: Trip, odds: RoundOdds) -> Forecast:
    base = BaseBet.of(odds)
    cents = trip.bet // base.units
    start = trip.bankroll // cents
    floor = base.units - start
    ceiling = FAR if trip.goal is None else min(-((trip.bankroll - trip.goal) // cents), FAR)
    stops = sorted({ceil(trip.rounds * stop / _STOPS) for stop in range(1, _STOPS + 1)})
    follow_it = follow_flat if trip.is_flat else partial(follow, trip.as_played)
    stages = follow_it(base, stops, start, start + ceiling)

    def money(won: Spread, share: float) -> int:
        return trip.bankroll + (won.quantile(share * won.total) * cents if won else 0)

    standings = {}
    for stop, (held, bets) in zip(tracked("Following the bankroll", stops), stages, strict=True):
        won = Spread(held.low - start, held.chances)
        behind, ahead = won.split(0)[0], won.split(1)[1]
        standings[stop] = TripSoFar(
            ruin=won.split(floor)[0].total,
            ahead=ahead.total,
            goal=won.split(ceiling)[1].total,
            behind=behind.total,
            usual_win=money(ahead, 0.5) - trip.bankroll,
            usual_loss=trip.bankroll - money(behind, 0.5),
            bands=tuple(money(won, share) for share in SHARES),
            staked=bets * trip.bet,
            cost=round(-float(won.values @ won.chances) * cents, 4) + 0.0,  # 0 at a fair game
        )
    needed = []
    if trip.is_flat:
        units = bankroll_needed(base, trip.rounds)
        needed = [ceil(units.quantile(1 - risk) * cents / DOLLAR) * DOLLAR for risk in RISKS]
    return Forecast(trip, standings, won.split(floor)[1], cents, odds, needed)


def endings(forecasts: Sequence[Forecast]) -> list[FinalRange]:
    """Sort the trips that do not go broke into a dozen or so ranges of a round width.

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
    return [FinalRange(*edge, its) for edge, its in zip(edges, chances, strict=True)]
