"""Every two-card hand against one up card, from a fresh shoe. Edges and charts sum these."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

from casino_web.engine.blackjack.round import Position, position_of
from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.blackjack.score import POINTS, Score
from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move
from casino_web.odds.solver.card_sets import Ints, fresh_shoe, next_card, sets_from, without
from casino_web.odds.solver.dealer import dealer_showing
from casino_web.odds.solver.hand import paid_against_blackjack, paid_at_deal
from casino_web.odds.solver.split import split_values
from casino_web.odds.solver.tree import Ranking, Tree, solve, tree_from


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
    shoe, dealer = without(fresh_shoe(rules), up), dealer_showing(rules, up)
    tree = whole_tree(rules, up)
    ranked = tree.preference(by) if by else None
    solution = solve(tree, dealer, shoe, None if ranked is None else tree.plan(ranked))
    preference = solution.values if ranked is None else ranked

    for hand, index, chance in two_card_hands(rules, up):
        position, card = position_of(hand, 1, up), hand[0]
        moves = (first_move(rules, position, by),) if by else rules.moves(position) or (Move.STAND,)
        values = {move: value for move, value in solution.at(index).items() if move in moves}
        if Move.SPLIT in moves:
            with_one = preference[sets_holding(card)]
            split = split_values(rules, dealer, without(shoe, *hand), card, with_one)
            values[Move.SPLIT] = split.always_resplit if by else max(split)
        goes_on = float(solution.goes_on[index])
        played, blackjack = max(values.values()), 1 - goes_on
        if (pays := paid_at_deal(rules, hand, up)) is not None:
            blackjack = dealer.blackjack(without(shoe, *hand))
            values, played = {}, pays * (1 - blackjack)
        yield Opening(
            hand,
            chance,
            goes_on,
            {move: value / goes_on for move, value in values.items()},
            played + blackjack * paid_against_blackjack(rules, hand),
        )


def whole_tree(rules: BlackjackRules, up: int | None) -> Tree:
    """Of a hand that has no card yet."""
    start = Position(Score(), against_ace=up == ACE)
    return tree_from(rules, start, dealer_showing(rules, up).results)


def sets_holding(card: int) -> Ints:
    """For each set that a hand of one card can draw, that hand's set in the whole tree."""
    return sets_from(0).after[: len(sets_from(card).counts), card - 1]


def two_card_hands(
    rules: BlackjackRules, up: int | None
) -> Iterator[tuple[tuple[int, int], int, float]]:
    """Each hand, its set, and the chance of being dealt it and the up card."""
    shoe, after = without(fresh_shoe(rules), up), sets_from(0).after
    counts, cards = shoe.tolist(), float(shoe.sum())
    per_way = chance_of_showing(rules, up) / (cards * (cards - 1))
    for low, high in combinations_with_replacement(POINTS, 2):
        ways = counts[low - 1] * (counts[high - 1] - 1 if low == high else 2 * counts[high - 1])
        yield (high, low), int(after[after[0, low - 1], high - 1]), ways * per_way


def chance_of_showing(rules: BlackjackRules, up: int | None) -> float:
    return float(next_card(fresh_shoe(rules))[up - 1]) if up else 1


def first_move(rules: BlackjackRules, position: Position, by: Ranking) -> Move:
    """What a ranking does with two cards. They are a pair to it only if they can be split."""
    legal = rules.moves(position)
    ranking = by(position._replace(pair=Move.SPLIT in legal))
    return next((move for move in ranking if move in legal), Move.STAND)
