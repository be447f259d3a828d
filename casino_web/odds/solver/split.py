"""What a split is worth, by Eric Farmer's method. See docs/odds.md.

Each hand is played by a fixed plan, which looks at its own cards alone. The cards drawn to the
other hands then average out, except for which of the second cards were pair cards.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from casino_web.engine.blackjack.round import position_of
from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.moves import Move
from casino_web.odds.solver.card_sets import ONE_CARD, Floats, Ints, next_card
from casino_web.odds.solver.dealer import Dealer
from casino_web.odds.solver.sequences import chances_of, halves_of
from casino_web.odds.solver.tree import DOUBLE, HIT, STAND, Tree, tree_from


class SplitValues(NamedTuple):
    never_resplit: float
    always_resplit: float


def most_hands(rules: BlackjackRules, card: int, hands: int) -> int:
    """How many hands there are once pairs of this card have been split as often as allowed."""
    while Move.SPLIT in rules.moves(position_of((card, card), hands)):
        hands += 1
    return hands


class Split(NamedTuple):
    """A split, as one of its hands in a few shoes."""

    card: int
    limit: int
    #: Of a hand that holds one card of the pair.
    tree: Tree
    #: The further pair cards that each shoe lacks, and its chance of dealing another.
    gone: Ints
    pair_chance: list[float]

    @classmethod
    def of(
        cls,
        rules: BlackjackRules,
        dealer: Dealer,
        shoe: Floats,
        card: int,
        hands: int = 1,
        waiting: int = 0,
    ) -> Self:
        limit = most_hands(rules, card, hands)
        # Each further hand takes a pair card out of the shoe, and so may each finished hand.
        most_gone = 2 * (limit - hands - 1) + waiting
        gone = np.outer(range(min(most_gone, int(shoe[card - 1])) + 1), ONE_CARD[card - 1])
        tree = tree_from(rules, position_of((card,), hands + 1), dealer.results)
        return cls(card, limit, tree, gone, next_card(shoe - gone)[:, card - 1].tolist())

    @property
    def starts(self) -> tuple[Ints, Ints]:
        """The hand's sets when a pair card comes second, and when another does."""
        second = self.tree.sets.after[0]
        return second[self.card - 1 : self.card], np.delete(second, self.card - 1)

    def worth(self, one_hand: Floats) -> Callable[[int, int], Floats]:
        """From one hand's amounts by start and shoe: those of so many hands, of so many in all."""
        paired, unpaired = one_hand

        @cache
        def worth(to_play: int, in_all: int, gone: int = 0) -> Floats:
            """All the one-card hands left to play, always resplitting, with pair cards gone."""
            if not to_play or gone >= len(paired):
                return np.zeros(paired[0].shape)
            if in_all >= self.limit:
                return np.asarray(to_play * (paired[gone] + unpaired[gone]))
            # After a second card that is not a pair card: after any card, less after a pair card.
            chance = self.pair_chance[gone]
            rest = worth(to_play - 1, in_all, gone) - chance * worth(to_play - 1, in_all, gone + 1)
            resplit = chance * worth(to_play + 1, in_all + 1, gone + 1)
            return np.asarray(resplit + unpaired[gone] + rest)

        return worth


def split_values(
    rules: BlackjackRules,
    dealer: Dealer,
    shoe: Floats,
    card: int,
    preference: Floats,
    hands: int = 1,
    waiting: int = 0,
) -> SplitValues:
    """Split a pair of `card`, one of `hands` hands, with `waiting` more still to be played.

    `preference` ranks the moves for one `card` with each set of drawn cards.
    """
    split = Split.of(rules, dealer, shoe, card, hands, waiting)
    worth = split.worth(_one_hand(split, dealer, shoe, preference))
    never, always = worth(waiting + 2, split.limit), worth(waiting + 2, hands + 1)
    # Waiting hands are played either way, so only what the split changes for them counts.
    regardless = max(float(worth(waiting, in_all)) for in_all in (split.limit, hands))
    return SplitValues(float(never) - regardless, float(always) - regardless)


def _one_hand(split: Split, dealer: Dealer, shoe: Floats, preference: Floats) -> Floats:
    """One split hand's value, for each of its two `starts`, in each shoe."""
    tree, gone, sets = split.tree, split.gone, split.tree.sets
    plan = tree.plan(preference)
    stakes = np.stack([_stakes(tree, plan, start) for start in split.starts])
    # Only the few hands that the plan can end on need the dealer's odds.
    ends = np.flatnonzero(stakes.any((0, 1)))
    ends = ends[(sets.counts[ends] < shoe + 1).all(1)]
    held = sets.counts[ends]
    all_gone = halves_of((gone[:, None] + held).reshape(-1, len(shoe)))
    returns = tree.returns(dealer, shoe, all_gone, np.tile(sets.kind[ends], len(gone)))
    weighed = np.reshape(returns, (2, len(gone), len(ends))) * chances_of(held, shoe, gone)
    values: Floats = np.tensordot(stakes[:, :, ends], weighed, ([1, 2], [0, 2]))
    return values


def _stakes(tree: Tree, plan: Ints, starts: Ints) -> Floats:
    """What is staked on each set of cards, and what stands on it, times the ways to hold it.

    As in `solve`, every stake is counted as bust, and a hand that stands gains on that.
    """
    sets = tree.sets
    started = sets.only(starts)
    ways = sets.orderings(started, plan == HIT)
    doubled = ways * (plan == DOUBLE)
    standing = ways * (plan == STAND) + 2 * sets.draw_one(doubled)
    return np.stack([started + doubled, standing])
