"""Every two-card hand against one up card, from a fresh shoe. Edges and charts sum these."""

from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from casino_web.engine.blackjack.round import Position, position_of
from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.blackjack.score import POINTS, Score
from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move
from casino_web.odds.solver.card_sets import fresh_shoe, sets_from, without
from casino_web.odds.solver.dealer import dealer_showing
from casino_web.odds.solver.hand import paid_against_blackjack, paid_at_deal
from casino_web.odds.solver.split import split_values
from casino_web.odds.solver.tree import MOVES, solve, tree_from

#: A fixed way to play: a hand's moves, from the most wanted to the least.
Ranking = Callable[[Position], tuple[Move, ...]]


class Opening(NamedTuple):
    hand: tuple[int, int]
    #: The chance of being dealt this hand and this up card, and of the peek then finding nothing.
    chance: float
    goes_on: float
    #: Given that the peek found nothing. Empty if the hand is settled at the deal.
    values: dict[Move, float]
    #: Of the whole round, before the peek.
    expected: float


def return_against(rules: BlackjackRules, up: int | None, by: Ranking) -> float:
    """One up card's part of a table's return, when every hand is played by a ranking."""
    return sum(opening.chance * opening.expected for opening in openings(rules, up, by))


def openings(rules: BlackjackRules, up: int | None, by: Ranking | None = None) -> Iterator[Opening]:
    """Each two-card hand, valued with best play, or else with every hand played `by` a ranking."""
    fresh, dealer = fresh_shoe(rules), dealer_showing(rules, up)
    shoe = without(fresh, up)
    tree = tree_from(rules, Position(Score(), against_ace=up == ACE), dealer.results)
    sets = tree.sets
    if by:
        ranks = np.array([_ranks(by(Position(score))) for score in tree.scores])
        choice = np.where(tree.allowed, ranks, -np.inf).argmax(1)
        fixed = tree._replace(allowed=np.eye(len(MOVES), dtype=bool)[choice])
        solution = solve(fixed, dealer, shoe)
        preference = ranks[sets.kind]
    else:
        solution = solve(tree, dealer, shoe)
        preference = solution.values

    counts, cards = shoe.tolist(), float(shoe.sum())
    up_chance = float(fresh[up - 1] / fresh.sum()) if up else 1
    for low, high in combinations_with_replacement(POINTS, 2):
        hand, index = (high, low), sets.after[sets.after[0, low - 1], high - 1]
        ways = counts[low - 1] * (counts[high - 1] - 1 if low == high else 2 * counts[high - 1])
        goes_on = float(solution.goes_on[index])
        values, position = solution.at(index), position_of(hand, 1, up)
        if Move.SPLIT in rules.moves(position) and (not by or by(position)[0] is Move.SPLIT):
            with_one = sets.after[: len(sets_from(low).counts), low - 1]
            split = split_values(rules, dealer, without(shoe, *hand), low, preference[with_one])
            values = {Move.SPLIT: split.always_resplit} if by else values | {Move.SPLIT: max(split)}
        played, blackjack = max(values.values()), 1 - goes_on
        if (pays := paid_at_deal(rules, hand, up)) is not None:
            blackjack = dealer.blackjack(without(shoe, *hand))
            values, played = {}, pays * (1 - blackjack)
        yield Opening(
            hand,
            up_chance * ways / (cards * (cards - 1)),
            goes_on,
            {move: value / goes_on for move, value in values.items()},
            played + blackjack * paid_against_blackjack(rules, hand),
        )


def _ranks(ranking: tuple[Move, ...]) -> list[int]:
    return [-ranking.index(move) if move in ranking else -len(Move) for move in MOVES]
