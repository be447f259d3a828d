"""This module works out how the dealer's hand ends, for many shoes at once."""

from functools import lru_cache

import numpy as np

from casino_web.engine.blackjack.rules import BlackjackRules, is_blackjack
from casino_web.engine.blackjack.score import POINTS, DealerResult, Score, add_card, score_of
from casino_web.engine.cards import ACE
from casino_web.engine.rules import Rules
from casino_web.odds.solver.assumptions import (
    ANY_DEALER_BUST,
    ORDINARY_HAND,
    check_assumptions,
    totals_apart,
)
from casino_web.odds.solver.card_sets import Floats, Ints, next_card, sets_from
from casino_web.odds.solver.sequences import Halves, Sequences, halves_of

#: The up cards, in the order of a printed chart.
UP_CARDS = (*POINTS[1:], ACE)


class Dealer:
    """A dealer holds every hand that her cards so far can end on, but for the plain busts."""

    def __init__(self, rules: BlackjackRules, score: Score) -> None:
        self.score = score
        has_hole_card = score.cards == 1 and rules.has_hole_card
        #: Second cards that make her a blackjack.
        self._naturals = np.array([add_card(score, card).natural for card in POINTS])
        #: Hole cards that would have ended the round at the peek.
        self.peeked = np.array(
            [
                bool(has_hole_card and rules.settled_at_deal(ORDINARY_HAND, add_card(score, hole)))
                for hole in POINTS
            ]
        )
        sets = sets_from(self.score.hard)
        scores = sets.scores(self.score)
        hits = np.array([rules.dealer_draws(score) for score in scores])[sets.kind]
        start = sets.only(sets.after[0, ~self.peeked] if has_hole_card else 0)
        ways = sets.orderings(start, hits)
        stands = np.flatnonzero(ways * ~hits)
        kinds, of_hand = np.unique(sets.kind[stands], return_inverse=True)
        ending = [DealerResult.of(scores[kind]) for kind in kinds.tolist()]
        standing = sorted({*ending, *map(DealerResult, totals_apart(rules))})
        #: The columns of `finishes`. Blackjack has one only if no peek has ruled it out.
        self.results = (*standing, ANY_DEALER_BUST)
        column = np.array([standing.index(result) for result in ending])[of_hand]
        hands, weights = [sets.counts[stands]], [np.eye(len(standing))[column] * ways[stands, None]]
        for total in totals_apart(rules):
            counts, orders = sets.going_over(ways * hits, total - score.hard)
            hands.append(counts)
            weights.append(np.outer(orders, [result.total == total for result in standing]))
        self._hands = Sequences(np.vstack(hands), np.vstack(weights))
        self._nothing_gone = halves_of(sets.counts[[0] * len(self.results)])

    def play_goes_on(self, shoes: Floats) -> Floats:
        """Return the chance that the peek finds nothing."""
        chance: Floats = 1 - next_card(shoes) @ self.peeked
        return chance

    def blackjack(self, shoe: Floats) -> float:
        """Return the chance of a dealer blackjack, before any peek."""
        return float(next_card(shoe) @ self._naturals)

    def returns(self, shoe: Floats, gone: Halves, pays: Floats, row: Ints) -> Floats:
        """Return a hand's mean win for each set gone, joint with the peek finding nothing.

        Each row of `pays` is what some hands win against each result, and `row` is each set's.
        """
        on_a_bust = pays[:, -1]
        returns: Floats = on_a_bust[row] * self.play_goes_on(shoe - gone.counts)
        if (otherwise := pays[:, :-1] - on_a_bust[:, None]).any():
            returns += self._hands.sums(shoe, gone, otherwise, row)
        return returns

    def finishes(self, shoe: Floats) -> Floats:
        """Return the chance that the peek finds nothing and the dealer ends on each result."""
        bets = len(self.results)  # each wins 1 on a result of its own
        return self.returns(shoe, self._nothing_gone, np.eye(bets), np.arange(bets))


def dealer_showing(rules: BlackjackRules, up: int | None) -> Dealer:
    return dealer_holding(rules, score_of([up] if up else []))


@lru_cache(maxsize=128)
def dealer_holding(rules: BlackjackRules, score: Score) -> Dealer:
    check_assumptions(rules)
    return Dealer(rules, score)


def up_cards(rules: Rules) -> tuple[int | None, ...]:
    """Return the columns of a table's chart. There is just one, None, if no up card matters."""
    shows_a_card = is_blackjack(rules) and not rules.dealer_waits
    return UP_CARDS if shows_a_card else (None,)
