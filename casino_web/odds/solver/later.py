"""Some tables' charts have rows for hands that come after the first move. These are those hands.

Each has the chance that best play brings it. Hands after a split are left out, but for free ones.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import numpy as np

from casino_web.engine.blackjack.rules import BlackjackRules, position_of
from casino_web.engine.blackjack.score import POINTS, Points, Score
from casino_web.engine.moves import Move
from casino_web.odds.solver.bonuses import bonuses_of
from casino_web.odds.solver.card_sets import Floats, next_card, points_in, sets_from, sets_holding
from casino_web.odds.solver.openings import Opening, UpCard
from casino_web.odds.solver.sequences import chances_of
from casino_web.odds.solver.tree import DOUBLE, HIT, RESCUE

#: Longer hands are too rare to have rows.
MOST_CARDS = 6
# So that a hand which best play never brings still has a row.
_ASTRAY = 1e-6


def later_hands(against: UpCard) -> Iterator[Opening]:
    yield from _free_hands(against)
    tree, rules = against.tree(False), against.rules
    allowed, cards = tree.allowed[tree.sets.kind], tree.sets.counts.sum(1)
    if pays_by_the_cards(rules):
        yield from _valued(against, _ways(against, HIT) * allowed[:, HIT] * (cards <= MOST_CARDS))
    if allowed[:, RESCUE].any():
        # After a double only the total matters, so hands of three cards stand for them all.
        ways = _ways(against, DOUBLE) * allowed[:, RESCUE] * (cards == 3)
        yield from _valued(against, ways, doubled=True)


@lru_cache(maxsize=64)
def pays_by_the_cards(rules: BlackjackRules) -> bool:
    """Return whether what a total wins can depend on how many cards make it."""
    scores = [score for score in sets_from(0).scores(Score()) if score.cards > 2]
    outcomes = {(score.total, rules.settled_alone(score)) for score in scores}
    return bonuses_of(rules).exist() or len(outcomes) > len({score.total for score in scores})


def _ways(against: UpCard, last_move: int) -> Floats:
    """Return the ways to come to each set of three cards or more by this move."""
    tree, plan = against.tree(False), against.plan().move
    sets, allowed = tree.sets, tree.allowed[tree.sets.kind]
    dealt = sets.draw_one(sets.draw_one(sets.only(0)))
    at_best = sets.orderings(dealt, plan == HIT) * (plan == last_move)
    at_all = sets.orderings(dealt, allowed[:, HIT]) * allowed[:, last_move]
    return sets.draw_one(at_best + _ASTRAY * at_all)


def _valued(against: UpCard, ways: Floats, doubled: bool = False) -> Iterator[Opening]:
    counts, solution = sets_from(0).counts, against.solution(False)
    (chances,) = against.showing * ways * chances_of(counts, against.shoe, counts[:1])
    for index in np.flatnonzero(chances).tolist():
        hand, goes_on = _hand_of(index), float(solution.goes_on[index])
        values = {move: each / goes_on for move, each in solution.at(index, doubled).items()}
        position = position_of(hand, 1, against.up, doubled=doubled)
        yield Opening(hand, position, float(chances[index]), goes_on, values)


@lru_cache(maxsize=4096)
def _hand_of(index: int) -> Points:
    return points_in(sets_from(0).counts[index])[::-1]


def _free_hands(against: UpCard) -> Iterator[Opening]:
    """Yield each two-card hand that the house can stake, as often as if every free pair split."""
    rules, up = against.rules, against.up
    pairs = {
        dealt.hand[0]: dealt.chance
        for dealt in against.dealt()
        if Move.SPLIT in rules.moves(dealt.position) and rules.is_free(Move.SPLIT, dealt.position)
    }
    for card, second in product(pairs, POINTS):
        hand, split, solution = (card, second), against.split(card), against.solution(True)
        index, position = int(sets_holding(hand)[0]), position_of(hand, 2, up, free=True)
        values, moves = solution.at(index), rules.moves(position)
        if Move.SPLIT in moves:
            both = split.further, split.further
            values[Move.SPLIT] = float(split.worth(against.amounts(card), split.trees, both, 3))
        goes_on = float(solution.goes_on[index])
        chance = pairs[card] * float(next_card(split.shoe)[second - 1])
        yield Opening(hand, position, chance, goes_on, {m: values[m] / goes_on for m in moves})
