"""How the dealer's hand ends, for many shoes at once."""

from functools import lru_cache

import numpy as np

from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.blackjack.score import BLACKJACK, POINTS, add_card, score_of
from casino_web.odds.solver.card_sets import Floats, draws_for, next_card
from casino_web.odds.solver.sequences import Sequences

#: The solver takes every dealer bust to be alike.
DEALER_BUST = BLACKJACK + 1
# Shoes at a time, so that the work stays in the processor's cache.
_BLOCK = 128
#: Stands for any two cards, on either side, that are not a blackjack.
ORDINARY_HAND = score_of([2, 3])


class Dealer:
    """The hands that a dealer can stand on from one up card. Bust is whatever chance is left."""

    def __init__(self, rules: BlackjackRules, up: int | None) -> None:
        self.score = score_of([up] if up else [])
        #: Hole cards that would have ended the round at the peek.
        self.peeked = np.array(
            [
                bool(up and rules.settled_at_deal(ORDINARY_HAND, add_card(self.score, hole)))
                for hole in POINTS
            ]
        )
        draws = draws_for(self.score.hard)
        scores = draws.scores(self.score)
        draws_on = np.array([rules.dealer_draws(score) for score in scores])[draws.kind]
        ways = draws.orderings(draws.only(draws.after[0, ~self.peeked]), draws_on)
        stands = np.flatnonzero(ways * ~draws_on)
        totals = np.array([score.total for score in scores])[draws.kind[stands]]
        standing_totals = np.unique(totals)
        self.totals: tuple[int, ...] = (*standing_totals.tolist(), DEALER_BUST)
        self._hands = Sequences(draws.counts[stands])
        self._ways = np.empty((len(standing_totals), len(stands)))
        self._ways[:, self._hands.rows] = ways[stands] * (totals == standing_totals[:, None])

    def play_goes_on(self, shoes: Floats) -> Floats:
        """The chance that the peek finds nothing."""
        chance: Floats = 1 - next_card(shoes) @ self.peeked
        return chance

    def finishes(self, shoes: Floats) -> Floats:
        """For each shoe, the chance that the peek finds nothing and the dealer makes each total."""
        chances = np.empty((len(shoes), len(self.totals)))
        for start in range(0, len(shoes), _BLOCK):
            block = slice(start, start + _BLOCK)
            chances[block, :-1] = (self._ways @ self._hands.chances(shoes[block])).T
        chances[:, -1] = self.play_goes_on(shoes) - chances[:, :-1].sum(1)
        return chances


@lru_cache(maxsize=64)
def dealer_showing(rules: BlackjackRules, up: int | None) -> Dealer:
    return Dealer(rules, up)


def up_cards(rules: BlackjackRules) -> tuple[int | None, ...]:
    """In the order of a strategy chart's columns."""
    return (None,) if rules.dealer_waits else (*POINTS[1:], POINTS[0])
