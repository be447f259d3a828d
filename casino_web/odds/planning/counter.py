"""This module says what a ramp earns and risks, and suggests one, all from a single simulation."""

from itertools import accumulate
from math import exp, log, sqrt
from typing import NamedTuple

import numpy as np

from casino_web.engine.money import DOLLAR, MAX_BET
from casino_web.odds.counting.ramp import Ramp
from casino_web.odds.simulation.results import (
    TENTHS,
    Estimate,
    Results,
    RoundStats,
    by_count,
    outcomes,
    summary_of,
)

# A count that comes less often than this has too few rounds to tell its own edge.
_WELL_KNOWN = 0.002
#: The bankroll and the rounds that SCORE is stated for.
_SCORE_DOLLARS, _SCORE_ROUNDS = 10_000, 100


class Prospects(NamedTuple):
    """A ramp's prospects are what it earns and risks, per round dealt and in base bets."""

    summary: RoundStats
    #: The risk of ruin falls by a factor of e for each 1 / decay base bets. 0 if the ramp loses.
    decay: float
    deviation_error: float

    @property
    def doubt(self) -> float:
        """Return the error of the mean, as a share of it."""
        return self.summary.error / self.summary.mean

    def win(self, base: int, rounds: int) -> Estimate:
        """Return the average win over some rounds, in the money of the base bet."""
        return Estimate(self.summary.mean * base * rounds, self.summary.error * base * rounds)

    def deviation(self, base: int, rounds: int) -> Estimate:
        scale = base * sqrt(rounds)
        return Estimate(self.summary.deviation * scale, self.deviation_error * scale)

    def ruin(self, bankroll: float) -> Estimate:
        """Return the chance of ever losing so many base bets, if the bets never change."""
        if not self.decay:
            return Estimate(1 if self.summary.deviation else 0, 0)
        risk = exp(-self.decay * bankroll)
        return Estimate(risk, min(risk * self.decay * bankroll * self.doubt, 0.5))

    def n0(self, pace: int = 1) -> Estimate:
        """Return the rounds, or the hours at a pace, until the mean win equals one deviation."""
        time = (self.summary.deviation / self.summary.mean) ** 2 / pace
        return Estimate(time, 2 * self.doubt * time)

    @property
    def score(self) -> Estimate:
        """Return the dollars won in 100 rounds by this ramp, at the best size for $10,000."""
        score = _SCORE_DOLLARS * _SCORE_ROUNDS / self.n0().value
        return Estimate(score, 2 * self.doubt * score)


class Suggestion(NamedTuple):
    ramp: Ramp
    #: The base bet in cents, or 0 if even the smallest bet risks too much.
    base: int
    #: The bankroll that a base bet of $1 needs, in cents.
    for_each_dollar: int


def prospects(results: Results, ramp: Ramp) -> Prospects:
    won = outcomes(results, ramp)
    summary = summary_of(won)
    amounts, chances = np.array(list(won)) / TENTHS, np.array(list(won.values())) / summary.rounds

    # The decay is the one at which exp(−decay × result) averages 1.
    low, high = 0.0, 4 * max(summary.mean, 0) / (summary.deviation**2 or 1)
    for _ in range(50):
        middle = (low + high) / 2
        below = chances @ np.expm1(np.minimum(-middle * amounts, 50)) < 0
        low, high = (middle, high) if below else (low, middle)

    fourth = float(chances @ (amounts - summary.mean) ** 4)
    variance_error = (max(fourth - summary.deviation**4, 0) / summary.rounds) ** 0.5
    deviation_error = variance_error / (2 * summary.deviation or 1)
    return Prospects(summary, low, deviation_error)


def suggest(
    results: Results, bankroll: int, spread: int, risk: float, sit_out_below: int | None = None
) -> Suggestion | None:
    """Suggest bets in proportion to the edge, at the best slope for the risk; None if all lose."""
    known = [each for each in by_count(results) if each.frequency >= _WELL_KNOWN]
    raw = (each.summary.mean / each.summary.deviation**2 for each in known)
    merits = dict(zip((each.count for each in known), accumulate(raw, max), strict=True))

    candidates = {Ramp()}
    for scale in np.geomspace(20, 400 * spread, 40).tolist():
        bets = {count: min(max(round(scale * merit), 1), spread) for count, merit in merits.items()}
        candidates.add(Ramp.of(bets))
    ramps = sorted(candidates, key=str)
    if sit_out_below is not None:
        ramps = [ramp.sitting_out_below(sit_out_below) for ramp in ramps]

    def merit_of(ramp: Ramp) -> float:
        summary = summary_of(outcomes(results, ramp))
        return summary.mean / (summary.deviation or 1)

    best = max(ramps, key=merit_of)
    if not (decay := prospects(results, best).decay):
        return None
    for_each_dollar = DOLLAR * -log(risk) / decay
    base = min(int(bankroll / for_each_dollar), MAX_BET // DOLLAR // spread)
    in_chips = base - base % (25 if base >= 100 else 5 if base >= 5 else 1)
    return Suggestion(best, in_chips * DOLLAR, round(for_each_dollar / DOLLAR + 0.5) * DOLLAR)
