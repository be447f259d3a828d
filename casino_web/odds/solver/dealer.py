"""How the dealer's hand ends, for many shoes at once."""

from functools import lru_cache

import numpy as np

from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.blackjack.score import POINTS, DealerResult, Score, add_card, score_of
from casino_web.odds.solver.assumptions import DEALER_BUST, ORDINARY_HAND, check_assumptions
from casino_web.odds.solver.card_sets import Floats, next_card, sets_from
from casino_web.odds.solver.sequences import Sequences

# Shoes at a time, so that the work stays in the processor's cache.
_BLOCK = 256
# A shoe's counts as the digits of one number. A split can take a count below zero.
_PLACE_VALUES = 64 ** np.arange(len(POINTS), dtype=np.int64)
_ROOM_BELOW_ZERO = 8


class Dealer:
    """The hands that a dealer can stand on from her cards so far. Bust is the chance left."""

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
        #: Dealers who peek and draw alike are equal, whatever else differs at their tables.
        self._habits = score, self.peeked.tobytes(), hits.tobytes()
        start = sets.only(sets.after[0, ~self.peeked] if has_hole_card else 0)
        ways = sets.orderings(start, hits)
        stands = np.flatnonzero(ways * ~hits)
        kinds, of_hand = np.unique(sets.kind[stands], return_inverse=True)
        ending = [DealerResult.of(scores[kind]) for kind in kinds.tolist()]
        standing = sorted(set(ending))
        #: The columns of every table of finishes. Blackjack has one if play can go on to meet it.
        self.results = (*standing, DEALER_BUST)
        column = np.array([standing.index(result) for result in ending])[of_hand]
        self._hands = Sequences(sets.counts[stands])
        self._ways = np.zeros((len(standing), len(stands)))
        self._ways[column, self._hands.rows] = ways[stands]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dealer) and self._habits == other._habits

    def __hash__(self) -> int:
        return hash(self._habits)

    def play_goes_on(self, shoes: Floats) -> Floats:
        """The chance that the peek finds nothing."""
        chance: Floats = 1 - next_card(shoes) @ self.peeked
        return chance

    def blackjack(self, shoe: Floats) -> float:
        """The chance of one, before any peek."""
        return float(next_card(shoe) @ self._naturals)

    def finishes(self, shoes: Floats) -> Floats:
        """For each shoe, the chance of each dealer result, with the peek finding nothing."""
        chances = np.empty((len(shoes), len(self.results)))
        for start in range(0, len(shoes), _BLOCK):
            block = slice(start, start + _BLOCK)
            chances[block, :-1] = (self._ways @ self._hands.chances(shoes[block])).T
        chances[:, -1] = self.play_goes_on(shoes) - chances[:, :-1].sum(1)
        return chances


class RememberingDealer(Dealer):
    """For shoes of whole cards, which come up again and again among the hands of one fresh shoe."""

    def __init__(self, dealer: Dealer) -> None:
        vars(self).update(vars(dealer))
        #: The shoes so far in order, the row of each, and the rows.
        self._known = np.empty(0, np.int64), np.empty(0, np.intp), np.empty((0, len(self.results)))

    def finishes(self, shoes: Floats) -> Floats:
        keys, rows, chances = self._known
        wanted = (shoes.astype(np.int64) + _ROOM_BELOW_ZERO) @ _PLACE_VALUES
        distinct, first, which = np.unique(wanted, return_index=True, return_inverse=True)
        at = np.searchsorted(keys, distinct)
        if (new := np.append(keys, -1)[at] != distinct).any():
            keys = np.insert(keys, at[new], distinct[new])
            rows = np.insert(rows, at[new], len(chances) + np.arange(new.sum()))
            chances = np.vstack([chances, super().finishes(shoes[first[new]])])
            self._known = keys, rows, chances  # in one step, since threads share it
        found: Floats = chances[rows[np.searchsorted(keys, distinct)][which]]
        return found


@lru_cache(maxsize=20)
def remembering(dealer: Dealer, decks: int) -> Dealer:
    """One for each size of shoe, so that none keeps what will not be asked again."""
    return RememberingDealer(dealer)


def dealer_showing(rules: BlackjackRules, up: int | None) -> Dealer:
    return dealer_holding(rules, score_of([up] if up else []))


@lru_cache(maxsize=128)
def dealer_holding(rules: BlackjackRules, score: Score) -> Dealer:
    check_assumptions(rules)
    return Dealer(rules, score)


def up_cards(rules: BlackjackRules) -> tuple[int | None, ...]:
    """In the order of a strategy chart's columns."""
    return (None,) if rules.dealer_waits else (*POINTS[1:], POINTS[0])
