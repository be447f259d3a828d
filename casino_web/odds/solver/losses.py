"""This module finds what one way of playing loses against another, hand by hand.

A hand's loss is how often it comes, times what a move gives up there. Three ways of playing take
part, and if the first and third are the same, the losses add up to exactly the gap in the returns.

    tested     makes the move that is priced.
    reference  makes the move that it is priced against, and plays the rest of the hand.
    reaching   says how often each hand comes.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np

from casino_web.engine.blackjack.rules import BlackjackRules, Position
from casino_web.engine.moves import Move
from casino_web.odds.solver.card_sets import Floats
from casino_web.odds.solver.hand import paid_at_deal
from casino_web.odds.solver.openings import UpCard
from casino_web.odds.solver.sequences import chances_of
from casino_web.odds.solver.tree import DOUBLE, HIT, Plan, Ranking, Tree, first_move, solve

Losses = Iterator[tuple[Position, float]]


def losses_against(
    rules: BlackjackRules, up: int | None, by: Ranking, instead_of: Ranking
) -> dict[Position, float]:
    """Return one up card's part of what play `by` a ranking loses, per bet, from a fresh shoe."""
    losses, tested = defaultdict[Position, float](float), UpCard(rules, up, by)
    for position, loss in _losses(tested, UpCard(rules, up, instead_of), tested):
        losses[position] += loss
    return losses


def losses_by_move(
    rules: BlackjackRules, up: int | None, by: Ranking
) -> Iterator[tuple[Position, Move, float]]:
    """Yield what each other move would lose, on a hand that comes as often as `by` brings it."""
    reference = UpCard(rules, up, by)
    for move in rules.all_moves():
        tested = UpCard(rules, up, partial(_with_first, move, by))
        yield from (
            (position, move, loss) for position, loss in _losses(tested, reference, reference)
        )


def _with_first(move: Move, by: Ranking, position: Position) -> tuple[Move, ...]:
    return move, *by(position)


def _losses(tested: UpCard, reference: UpCard, reaching: UpCard) -> Losses:
    """Yield what the tested moves lose, on the hands that `reaching` comes to."""
    assert tested.by and reference.by and reaching.by
    rules, tree = tested.rules, tested.tree(False)
    sets = tree.sets
    ways_to = {move: np.zeros(len(sets.counts)) for move in Move}
    for dealt in tested.dealt():
        position, card = dealt.position, dealt.hand[0]
        if paid_at_deal(rules, dealt.hand, tested.up) is not None:
            continue
        move, other, onward = (
            first_move(rules, position, by) for by in (tested.by, reference.by, reaching.by)
        )
        ways_to[onward][dealt.index_] += dealt.ways
        if move is not other:
            made, instead = (
                reference.split_value(card, by)
                if each is Move.SPLIT
                else reference.values(dealt)[each]
                for each, by in ((move, tested.by), (other, reference.by))
            )
            seen_as = position._replace(pair=Move.SPLIT in rules.moves(position))
            yield seen_as, dealt.chance * (instead - made)
        if onward is Move.SPLIT:
            after = _after_a_split(tested, reference, reaching, card, both_split=move is other)
            yield from ((at, dealt.chance * loss) for at, loss in after)

    undoubled, doubled = _ways(tree, reaching.plan(), sets.draw_one(ways_to[Move.HIT]))
    ways = np.stack([undoubled, doubled + sets.draw_one(ways_to[Move.DOUBLE])])
    chances = tested.showing * chances_of(sets.counts, tested.shoe, sets.counts[:1])
    given_up = _given_up(reference.solution(False).values, tested.plan(), reference.plan())
    yield from _by_position(tree, ways * chances * given_up)


def _after_a_split(
    tested: UpCard, reference: UpCard, reaching: UpCard, card: int, *, both_split: bool
) -> Losses:
    """Yield what the hands of a split lose, by resplitting otherwise and by their other moves."""
    assert tested.by and reference.by and reaching.by
    split = reference.split(card)
    resplit = split.resplit_by(reaching.by)
    if both_split and (differing := resplit ^ split.resplit_by(reference.by)):
        gap = reference.split_value(card, reference.by) - reference.split_value(card, tested.by)
        yield split.paired(min(differing)), gap
    for sort, tree in split.trees.items():
        plan, other, onward = (
            tree.plan(each.after_a_split(sort)) for each in (tested, reference, reaching)
        )
        ways = np.stack([_ways(tree, onward, tree.sets.only(start)) for start in split.starts])
        if not ways[:, np.not_equal(plan, other)].any():
            continue
        solutions = (solve(tree, split.dealer, split.shoe - gone, other) for gone in split.gone)
        given_up = np.stack([_given_up(each.values, plan, other) for each in solutions])
        chances = chances_of(tree.sets.counts, split.shoe, split.gone)
        lost = ways[:, None] * chances[:, None] * given_up
        amounts = {each: lost * (each == sort) for each in split.trees}
        yield from _by_position(tree, split.worth(amounts, resplit))


def _ways(tree: Tree, plan: Plan, started: Floats) -> Floats:
    """Return the ways in which a plan comes to each set: a row undoubled, and a row doubled."""
    ways = tree.sets.orderings(started, plan.move == HIT)
    return np.stack([ways, tree.sets.draw_one(ways * (plan.move == DOUBLE))])


def _given_up(values: Floats, plan: Plan, other: Plan) -> Floats:
    """Return how much less the plan's move is worth than the other's, undoubled and doubled."""
    each = np.arange(len(values))
    return values[each, np.array(other)] - values[each, np.array(plan)]


def _by_position(tree: Tree, rows: Floats) -> Losses:
    for doubled, of_sets in zip((False, True), rows, strict=True):
        of_kinds = zip(tree.positions, np.bincount(tree.sets.kind, of_sets).tolist(), strict=True)
        yield from ((at._replace(doubled=doubled), loss) for at, loss in of_kinds if loss)
