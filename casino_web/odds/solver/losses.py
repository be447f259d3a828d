"""What one way of playing loses against another, hand by hand.

A hand's loss is how often the first way comes to it, times what its move gives up there if the
second way plays on. Those add up to exactly the gap between the two returns.
"""

from collections import defaultdict

import numpy as np

from casino_web.engine.blackjack.round import Position, position_of
from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.moves import Move
from casino_web.odds.solver.card_sets import Floats, Ints, fresh_shoe, without
from casino_web.odds.solver.dealer import Dealer, dealer_showing
from casino_web.odds.solver.hand import paid_at_deal
from casino_web.odds.solver.openings import (
    chance_of_showing,
    first_move,
    sets_holding,
    two_card_hands,
    whole_tree,
)
from casino_web.odds.solver.sequences import chances_of
from casino_web.odds.solver.split import Split, split_values
from casino_web.odds.solver.tree import HIT, Ranking, Tree, solve


def losses_against(
    rules: BlackjackRules, up: int | None, by: Ranking, instead_of: Ranking
) -> dict[Position, float]:
    """One up card's part of what playing `by` one ranking loses, per bet, from a fresh shoe."""
    shoe, dealer = without(fresh_shoe(rules), up), dealer_showing(rules, up)
    tree, losses = whole_tree(rules, up), defaultdict[Position, float](float)
    mine, theirs = tree.preference(by), tree.preference(instead_of)
    solution = solve(tree, dealer, shoe, tree.plan(theirs))
    sets, ways_to_hit = tree.sets, np.zeros(len(tree.sets.counts))

    def book(tree: Tree, of_sets: Floats) -> None:
        for score, loss in zip(tree.scores, np.bincount(tree.sets.kind, of_sets), strict=True):
            losses[Position(score)] += float(loss)

    for hand, index, chance in two_card_hands(rules, up):
        if paid_at_deal(rules, hand, up) is not None:
            continue
        position, card, left = position_of(hand, 1, up), hand[0], without(shoe, *hand)
        move, other = first_move(rules, position, by), first_move(rules, position, instead_of)
        if move is not other:
            values = solution.at(index)
            if Move.SPLIT in (move, other):
                split = split_values(rules, dealer, left, card, theirs[sets_holding(card)])
                values[Move.SPLIT] = split.always_resplit
            seen_as = position._replace(pair=Move.SPLIT in rules.moves(position))
            losses[seen_as] += chance * (values[other] - values[move])
        if move is Move.HIT:
            ways_to_hit[index] = 1 if position.pair else 2
        elif move is Move.SPLIT:
            hands, held = Split.of(rules, dealer, left, card), sets_holding(card)
            plans = hands.tree.plan(mine[held]), hands.tree.plan(theirs[held])
            book(hands.tree, chance * _after_a_split(hands, dealer, left, *plans))

    plan = tree.plan(mine)
    ways = sets.orderings(sets.draw_one(ways_to_hit), plan == HIT)
    (chances,) = chances_of(sets.counts, shoe, sets.counts[:1])
    given_up = _given_up(solution.values, plan, tree.plan(theirs))
    book(tree, chance_of_showing(rules, up) * ways * chances * given_up)
    return losses


def _after_a_split(split: Split, dealer: Dealer, shoe: Floats, plan: Ints, other: Ints) -> Floats:
    """What all the hands of a split lose on each set."""
    tree, sets = split.tree, split.tree.sets
    ways = np.stack([sets.orderings(sets.only(start), plan == HIT) for start in split.starts])
    if not ways[:, plan != other].any():
        return np.zeros(len(plan))
    values = (solve(tree, dealer, shoe - gone, other).values for gone in split.gone)
    given_up = np.stack([_given_up(each, plan, other) for each in values])
    one_hand = ways[:, None] * chances_of(sets.counts, shoe, split.gone) * given_up
    return split.worth(one_hand)(2, 2)


def _given_up(values: Floats, plan: Ints, other: Ints) -> Floats:
    """For each set, how much less the plan's move is worth than the other's."""
    each = np.arange(len(values))
    return values[each, other] - values[each, plan]
