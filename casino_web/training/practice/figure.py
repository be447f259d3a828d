"""The figure is what a player's mistakes would take from each bet, judged from their answers.

Practice asks weak hands far more often than a table deals them, so an average of the answers would
be wrong. The figure is a sum over the chart instead: each wrong move's chance, times its price.
A miss in the evidence is one of three kinds:

    habit  The play was right neither the time before nor the time after, so the miss will be made
           again. A play that has not been asked goes with most of those near it, or a beginner.
    lapse  The play is otherwise right. Its chance is the recent share of such misses near it,
           since its rule was taught.
    slip   This is a lapse that is a blunder, once the move is settled. It could have been any
           move on any hand, so it has one chance for the whole chart.

These arrays have a row for each play, and a column for each move:

    trust    How much of its latest answer has not faded, from 0 to 1. It has one column.
    support  The trust of all the plays near it that offer that move.
    nearby   The share of that support which has the move as a habit.
    doubt    How far its cost could be from the estimate. It has no columns.

The weights below were chosen on simulated players. `tests/training/test_figure.py` tries others.

Prices add up exactly only for mistakes that do not lead to each other. For someone who plays as the
dealer does at Strip, they sum to an eighth too little, and the figure is about a seventh too low.
"""

from collections.abc import Iterable
from datetime import date
from functools import cached_property
from math import hypot, sqrt
from typing import NamedTuple

import numpy as np

from casino_web.odds.solver.card_sets import Floats
from casino_web.odds.strategy.prices import ChartPlay
from casino_web.training.practice.evidence import Evidence
from casino_web.training.practice.price_list import price_list

#: Evidence fades by half in so many days. A slip does so sooner, and a lapse beside newer answers.
_HALF_LIFE, _SLIPS_HALF_LIFE, _LAPSES_HALF_LIFE = 30, 10, 3
#: These are a beginner's chances of a blunder, and of another wrong move.
_BEGINNERS = 0.002, 0.2
#: What is assumed of a play before any answer weighs this much, beside one answer to it.
_ASSUMED = 0.02
#: However well the plays near it went, a wrong move keeps this variance.
_LEAST_VARIANCE = 0.01
#: So much evidence on the plays near it halves a play's variance.
_HALVES_THE_VARIANCE = 0.1
#: Every player is taken to have passed up so many blunders already.
_FIRST_CHANCES = 20
#: So many deviations either way would hold nine cases in ten, if all this were exact.
_DEVIATIONS = 1.645
#: In choosing a question, doubt counts this much beside what the player stands to lose.
_DOUBTS_WORTH = 0.3
#: A play that has been answered today is worth this much, since it can give no more evidence.
_AGAIN_TODAY = 0.1


class Figure(NamedTuple):
    """The figure and the ends of its range are each a share of the bet."""

    cost: float
    low: float
    high: float


class Estimate:
    def __init__(self, evidence: Evidence, today: date) -> None:
        self._evidence, self._list = evidence, price_list(evidence.rules)
        self._ages = abs(today.toordinal() - evidence.answers.day)
        self._offered = self._list.prices != 0
        self._trust, habits = self._habits()
        self._support = self._list.nearness @ (self._trust * self._offered)
        beginners = _ASSUMED * np.where(self._list.is_blunder, *_BEGINNERS)
        self._nearby = (self._list.nearness @ habits + beginners) / (self._support + _ASSUMED)
        # A play is mostly known or not, so this leans to whichever most of its neighbours are.
        if_unasked = self._nearby**2 / (self._nearby**2 + (1 - self._nearby) ** 2)
        habits += (1 - self._trust) * if_unasked
        self._lapses = (1 - habits) * self._lapses_near()
        #: This is what each play's habits and lapses cost.
        self.costs = self._by_play(((habits + self._lapses) * self._list.prices).sum(1))

    def figure(self) -> Figure:
        slips, chances = self._slips()
        per_slip = float(self._list.prices.sum()) / chances
        # The square root of a count has a deviation of a half.
        fewer = slips - max(sqrt(slips) - _DEVIATIONS / 2, 0) ** 2
        more = (sqrt(slips + 0.5) + _DEVIATIONS / 2) ** 2 - slips
        doubt = self._doubt(self._support)
        spread = _DEVIATIONS * sqrt(doubt @ self._list.nearness @ doubt)
        cost = max(sum(self.costs.values()), 0) + slips * per_slip
        low = max(cost - hypot(spread, fewer * per_slip), 0)
        return Figure(cost, low, cost + hypot(spread, more * per_slip))

    def worth_asking(self, asked: Iterable[ChartPlay]) -> dict[ChartPlay, float]:
        """Return what each play has to teach the player and the figure, once those are answered."""
        rows, near = [self._list.rows[play] for play in asked], self._list.nearness
        doubt = self._doubt(self._support + near[:, rows].sum(1, keepdims=True))
        worth = self._at_risk + _DOUBTS_WORTH * np.sqrt(doubt * (near @ doubt))
        worth[self._evidence.answers.row[self._ages == 0]] *= _AGAIN_TODAY
        worth[rows] = -1
        return self._by_play(worth)

    @cached_property
    def _at_risk(self) -> Floats:
        """Return what each play would lose by the misses made near it. Asking wears that down."""
        evidence, fresh = self._evidence, 0.5 ** (self._ages / _HALF_LIFE)
        is_a_slip = evidence.otherwise_right & evidence.blunder
        missed = np.minimum(self._by_move(fresh * (evidence.answers.missed & ~is_a_slip)), 1)
        near = self._list.nearness @ missed / (self._support + _ASSUMED)
        at_risk: Floats = (near * self._list.prices / (1 + self._by_row(fresh))).sum(1)
        return at_risk

    def _habits(self) -> tuple[Floats, Floats]:
        """Return how far each play's latest answer is trusted, and the habit that it shows."""
        answers, latest = self._evidence.answers, np.full(len(self._offered), -1)
        np.maximum.at(latest, answers.row, answers.number)
        fresh = 0.5 ** (self._ages / _HALF_LIFE) * (answers.number == latest[answers.row])
        is_a_habit = answers.missed & ~self._evidence.otherwise_right
        return self._by_row(fresh), self._by_move(fresh * is_a_habit)

    def _lapses_near(self) -> Floats:
        """Return the chance of each wrong move that is no blunder, on a play with no habit."""
        evidence, newest = self._evidence, min(self._ages, default=0)
        weights = 0.5 ** ((self._ages - newest) / _LAPSES_HALF_LIFE)
        weights *= evidence.otherwise_right & ~evidence.before_teaching
        asked, lapses = self._by_row(weights), self._by_move(weights * evidence.answers.missed)
        plain, near = self._offered & ~self._list.is_blunder, self._list.nearness
        chances: Floats = plain * (near @ (lapses * plain)) / (near @ (asked * plain) + _ASSUMED)
        return chances

    def _slips(self) -> tuple[float, float]:
        """Return how many slips there were, and how many blunders could have been made."""
        evidence = self._evidence
        weights = 0.5 ** (self._ages / _SLIPS_HALF_LIFE) * (
            evidence.otherwise_right & evidence.settled
        )
        on_offer = self._list.is_blunder.sum(1)[evidence.answers.row]
        return float(weights @ evidence.blunder), float(weights @ on_offer) + _FIRST_CHANCES

    def _doubt(self, support: Floats) -> Floats:
        unasked = (self._nearby * (1 - self._nearby) + _LEAST_VARIANCE) * (1 - self._trust)
        variance = (unasked + self._lapses) / (1 + support / _HALVES_THE_VARIANCE)
        doubt: Floats = (abs(self._list.prices) * np.sqrt(variance)).sum(1)
        return doubt

    def _by_row(self, of_answers: Floats) -> Floats:
        """Add up something of each answer by its play, into an array of one column."""
        sums = np.zeros((len(self._offered), 1))
        np.add.at(sums, (self._evidence.answers.row, 0), of_answers)
        return sums

    def _by_move(self, of_answers: Floats) -> Floats:
        """Add up something of each answer by its play and its move, if that is a wrong one here."""
        sums, answers = np.zeros(self._offered.shape), self._evidence.answers
        np.add.at(sums, (answers.row, answers.column), of_answers)
        return np.where(self._offered, sums, 0)

    def _by_play(self, values: Floats) -> dict[ChartPlay, float]:
        return dict(zip(self._list.rows, values.tolist(), strict=True))
