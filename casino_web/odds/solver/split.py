"""What a split is worth, by Eric Farmer's method. See docs/odds.md.

Each hand plays its cards as they would be played unsplit. Under such a fixed plan the cards
drawn to the other hands average out, except for which of the second cards were pair cards.
"""

from functools import cache
from typing import NamedTuple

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
    limit = most_hands(rules, card, hands)
    # Each further hand takes a pair card out of the shoe, and so may each finished hand.
    most_gone = 2 * (limit - hands - 1) + waiting
    gone = np.outer(range(min(most_gone, int(shoe[card - 1])) + 1), ONE_CARD[card - 1])
    tree = tree_from(rules, position_of((card,), hands + 1), dealer.results)
    paired, unpaired = _one_hand(tree, dealer, shoe, gone, card, preference).tolist()
    pair_chance = next_card(shoe - gone)[:, card - 1].tolist()

    @cache
    def worth(to_play: int, in_all: int, gone: int) -> float:
        """All the one-card hands left to play, always resplitting, with pair cards gone."""
        if not to_play or gone >= len(paired):
            return 0
        if in_all >= limit:
            return float(to_play * (paired[gone] + unpaired[gone]))
        # After a second card that is not a pair card: after any card, less after a pair card.
        chance = pair_chance[gone]
        rest = worth(to_play - 1, in_all, gone) - chance * worth(to_play - 1, in_all, gone + 1)
        return float(chance * worth(to_play + 1, in_all + 1, gone + 1) + unpaired[gone] + rest)

    never = worth(waiting + 2, limit, 0)
    always = worth(waiting + 2, hands + 1, 0)
    # Waiting hands are played either way, so only what the split changes for them counts.
    regardless = max(worth(waiting, limit, 0), worth(waiting, hands, 0))
    return SplitValues(never - regardless, always - regardless)


def _one_hand(
    tree: Tree, dealer: Dealer, shoe: Floats, gone: Ints, card: int, preference: Floats
) -> Floats:
    """One split hand's value in each shoe, in two parts: a pair card comes second, or another."""
    sets = tree.sets
    plan = np.where(tree.allowed[sets.kind], preference, -np.inf).argmax(1)
    second = sets.after[0]
    parts = second[card - 1 : card], np.delete(second, card - 1)
    stakes = np.stack([_stakes(tree, plan, part) for part in parts])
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
