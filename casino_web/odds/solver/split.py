"""This module values a split by Eric Farmer's method. See docs/odds.md.

Each hand is played by a fixed plan, which looks at its own cards alone. The cards drawn to the
other hands then average out, except for which of the second cards were pair cards. So one hand is
valued in a few shoes (`_one_hand`), and a short recursion over the resplits adds them up (`worth`).

A plan never resplits, or always does. It plays each hand by the chart, or as the same cards would
be played unsplit, which Farmer calls CDZ. Neither is always better: at one deck, with doubles on
9-11 and two hands, 2,2 v 6 is worth 0.258650 by CDZ and 0.265594 by the chart. So a move's value
takes the best plan. House edges, charts and count plays use CDZ alone, as published figures do,
and average a split's bonuses over the pair's suits.

A player who is short of money pays for doubles and resplits in the order in which they come.
Whether one hand doubles is then taken to be independent of the next hand's cards. For two hands
with one bet between them, that moves a value by up to about 0.0002 at six decks, and 0.002 at one.

    pair card  A card of the points that were split. As a second card, it allows a resplit.
    sort       The position of a one-card hand. Sorts differ only by a free stake, or by suit.
    starts     The two ways in which a hand begins: with a pair card second, or with another.
    gone       How many more pair cards have left the shoe. Each number has a shoe of its own.
    amounts    For each sort, an array by start and by `gone`: mostly the value of one such hand.
    spare      The bets that the player has left.
"""

from collections.abc import Callable, Collection, Mapping
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np

from casino_web.engine.blackjack.rules import BlackjackRules, Position, position_of
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import SURRENDERED
from casino_web.engine.unseen import Unseen
from casino_web.odds.solver.bonuses import bonuses_of
from casino_web.odds.solver.card_sets import ONE_CARD, Floats, Ints, next_card
from casino_web.odds.solver.dealer import Dealer
from casino_web.odds.solver.sequences import chances_of, halves_of
from casino_web.odds.solver.tree import (
    DOUBLE,
    HIT,
    RESCUE,
    STAND,
    Plan,
    Ranking,
    Tree,
    first_move,
    tree_of,
)

#: For each sort of hand that a split makes, an amount by its two `starts` and by shoe. It is
#: whatever is to be added up over the split's hands: a value, a chance of doubling or a loss.
Amounts = Mapping[Position, Floats]
#: How a sort of hand ranks the moves, with each set of drawn cards.
Preference = Callable[[Position], Floats]


class SplitValues(NamedTuple):
    never_resplit: float
    always_resplit: float


class ShortOfMoney(NamedTuple):
    """This is what else a split's value depends on, when the player cannot pay for every bet."""

    #: The bets that are left before the split.
    spare: float
    #: The chance that a hand pays for a double if it can, and the hand's value if it cannot.
    doubles: Amounts
    with_no_bet: Amounts


def most_hands(rules: BlackjackRules, card: int, hands: int) -> int:
    """Return how many hands there are once this card's pairs are split as often as allowed."""
    while Move.SPLIT in rules.moves(position_of((card, card), hands)):
        hands += 1
    return hands


class Split:
    def __init__(
        self,
        rules: BlackjackRules,
        dealer: Dealer,
        shoe: Floats,
        pair: Position,
        waiting: int = 0,
        suits: tuple[str, ...] = (),
        unseen: Unseen | None = None,
    ) -> None:
        """Split a pair, with `waiting` more hands to play after it, and its `suits` if known."""
        self.rules, self.dealer, self.shoe = rules, dealer, shoe
        self.card = card = pair.first_card
        self.hands, self.limit = pair.hands, most_hands(rules, card, pair.hands)
        # Each further hand takes a pair card out of the shoe, and so may each finished hand.
        most_gone = 2 * (self.limit - self.hands - 1) + waiting
        #: The further pair cards that each shoe lacks, and its chance of dealing another.
        self.gone = np.outer(range(min(most_gone, int(shoe[card - 1])) + 1), ONE_CARD[card - 1])
        self._pair_chance = next_card(shoe - self.gone)[:, card - 1].tolist()

        #: The sort of any hand that is split off later.
        self.further = position_of((card,), self.hands + 1, free=rules.is_free(Move.SPLIT, pair))
        first, second = suits if suits and bonuses_of(rules).suits_for((card,)) else ("", "")
        self.halves = (
            self.further._replace(free=pair.free, suit=first),
            self.further._replace(suit=second),
        )
        self.waiting = (self.further,) * waiting
        self.trees = {
            sort: tree_of(rules, (card,), sort, dealer, unseen or rules.full_shoe)
            for sort in dict.fromkeys([*self.halves, self.further])
        }

    @property
    def starts(self) -> tuple[Ints, Ints]:
        """Return the sets that a hand holds with a pair card second, and with any other."""
        second = self.trees[self.further].sets.after[0]
        return second[self.card - 1 : self.card], np.delete(second, self.card - 1)

    def paired(self, sort: Position) -> Position:
        """Return the position of a hand of this sort once it has drawn a pair card."""
        return position_of((self.card, self.card), sort.hands, free=sort.free)

    def resplit_by(self, by: Ranking) -> set[Position]:
        """Return the sorts of hand that a ranking splits again."""
        moves = {sort: first_move(self.rules, self.paired(sort), by) for sort in self.trees}
        return {sort for sort, move in moves.items() if move is Move.SPLIT}

    def amounts(self, preference: Preference) -> Amounts:
        trees = self.trees.items()
        return {sort: self._one_hand(tree, tree.plan(preference(sort))) for sort, tree in trees}

    def short_of_money(
        self, spare: float, amounts: Amounts, ample: Preference, poor: Preference
    ) -> ShortOfMoney:
        """Return a `ShortOfMoney`. A hand plays by `ample` if it can pay, and else by `poor`."""
        doubles, with_no_bet = {}, dict(amounts)
        for sort, tree in self.trees.items():
            doubles[sort] = self._chance_of_paying(tree, tree.plan(ample(sort)))
            if doubles[sort].any():
                with_no_bet[sort] = self._one_hand(
                    tree, tree.with_no_bet_to_spare().plan(poor(sort))
                )
        return ShortOfMoney(spare, doubles, with_no_bet)

    def values(self, amounts: Amounts, short: ShortOfMoney | None = None) -> SplitValues:
        resplits = (), self.trees  # no sort is resplit, or every sort is
        never, always = (float(self.worth(amounts, each, short=short)) for each in resplits)
        # Waiting hands are played either way, so only what the split changes for them counts.
        waiting = (self.worth(amounts, each, self.waiting, self.hands, short) for each in resplits)
        regardless = max(map(float, waiting))
        return SplitValues(never - regardless, always - regardless)

    def worth(
        self,
        amounts: Amounts,
        resplit: Collection[Position],
        to_play: tuple[Position, ...] | None = None,
        in_all: int = 0,
        short: ShortOfMoney | None = None,
    ) -> Floats:
        """Return the summed amounts of all the hands of this split, if some sorts are `resplit`.

        Given `to_play`, sum those one-card hands instead, on a spot that has `in_all` hands.
        """
        nothing = np.zeros(amounts[self.further].shape[2:])
        price = 0 if self.further.free else 1

        @cache
        def from_here(
            to_play: tuple[Position, ...], in_all: int, gone: int, spare: float
        ) -> Floats:
            """Return the first hand's amount plus the rest's, by what its second card is."""
            if not to_play or gone >= len(self.gone):
                return nothing
            hand, rest = to_play[0], to_play[1:]
            others = from_here(rest, in_all, gone, spare)
            own = (short.with_no_bet if short and not spare else amounts)[hand][:, gone]
            if short and spare:  # a double is charged what the others lose by having a bet less
                cost_to_others = others - from_here(rest, in_all, gone, spare - 1)
                own = own - short.doubles[hand][:, gone] * cost_to_others
            paired, unpaired = own
            if in_all >= self.limit or hand not in resplit or spare < price:
                return np.asarray(paired + unpaired + others)
            # An unknown card changes nothing for the others, so their amount after a card that is
            # no pair card is their amount now, less the part in which a pair card came.
            chance = self._pair_chance[gone]
            others_if_unpaired = others - chance * from_here(rest, in_all, gone + 1, spare)
            if_resplit = from_here((hand, self.further, *rest), in_all + 1, gone + 1, spare - price)
            return np.asarray(chance * if_resplit + unpaired + others_if_unpaired)

        spare = short.spare if short else inf
        if to_play is None:
            return from_here(self.halves + self.waiting, self.hands + 1, 0, spare - price)
        return from_here(to_play, in_all, 0, spare)

    def _chance_of_paying(self, tree: Tree, plan: Plan) -> Floats:
        """Return the chance of each of a hand's two `starts` and then a paid double, by shoe."""
        sets, hits = tree.sets, plan.move == HIT
        pays = np.flatnonzero((plan.move == DOUBLE) & tree.double_is_paid[sets.kind])
        ways = np.stack([sets.orderings(sets.only(start), hits)[pays] for start in self.starts])
        return ways @ chances_of(sets.counts[pays], self.shoe, self.gone).T

    def _one_hand(self, tree: Tree, plan: Plan) -> Floats:
        """Return one split hand's value, for each of its two `starts`, in each shoe."""
        dealer, shoe, gone, sets = self.dealer, self.shoe, self.gone, tree.sets
        weights = np.stack([_weights(tree, plan, start) for start in self.starts])
        # Only the few hands that the plan can end on need the dealer's odds.
        ends = np.flatnonzero(weights.any((0, 1)))
        ends = ends[(sets.counts[ends] < shoe + 1).all(1)]
        held, kinds = sets.counts[ends], np.tile(sets.kind[ends], len(gone))
        all_gone = halves_of((gone[:, None] + held).reshape(-1, len(shoe)))
        returns = [dealer.play_goes_on(shoe - all_gone.counts)]
        for stake in filter(None, (tree.stake, tree.other_stake)):
            returns += stake.returns(dealer, shoe, all_gone, kinds)
        weighed = np.reshape(returns, (-1, len(gone), len(ends))) * chances_of(held, shoe, gone)
        values: Floats = np.tensordot(weights[:, :, ends], weighed, ([1, 2], [0, 2]))
        return values


def _weights(tree: Tree, plan: Plan, starts: Ints) -> Floats:
    """Return some amounts on each set of cards, each times the ways to hold that set.

    First is what it wins whatever the dealer does. Then come what is staked on it and what stands
    on it, for the hand's first stake and for any other. As in `solve`, every stake is counted as
    bust, and a hand that stands gains on that.
    """
    sets = tree.sets
    started = sets.only(starts)
    ways = sets.orderings(started, plan.move == HIT)
    stands, doubles = ways * (plan.move == STAND), ways * (plan.move == DOUBLE)
    other = doubles * tree.adds_other  # doubles whose second stake is not of the first's kind
    doubled = sets.draw_one(2 * doubles - other)  # stakes of the first kind, after the one card
    rescued = doubled * (plan.after_doubling == RESCUE)
    sure = stands * tree.bonus + rescued * float(SURRENDERED.pays)
    staked, standing = started + doubles - other - rescued, stands + doubled - rescued
    other_stake = [other, sets.draw_one(other)] if tree.other_stake else []
    return np.stack([sure, staked, standing, *other_stake])
