"""An opening is two cards against an up card, from a fresh shoe. Edges and charts sum openings."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations_with_replacement
from math import inf
from typing import NamedTuple

import numpy as np

from casino_web.engine.blackjack.rules import BlackjackRules, Position, position_of
from casino_web.engine.blackjack.score import POINTS, Points, Score
from casino_web.engine.cards import ACE, SUITS, Card
from casino_web.engine.moves import Move
from casino_web.odds.solver.bonuses import bonuses_of, chance_of_suit
from casino_web.odds.solver.card_sets import (
    ONE_CARD,
    Floats,
    fresh_shoe,
    next_card,
    sets_from,
    sets_holding,
    without,
)
from casino_web.odds.solver.dealer import dealer_showing
from casino_web.odds.solver.hand import paid_against_blackjack, paid_at_deal
from casino_web.odds.solver.split import Amounts, ShortOfMoney, Split
from casino_web.odds.solver.tree import Plan, Ranking, Solution, Tree, first_move, solve, tree_of

#: As a position's suit, it stands for any of those that pay the least for being alike.
SUITED = "suited"


class Dealt(NamedTuple):
    hand: Points
    position: Position
    #: Its set, and the ways to be dealt that: 1 or 2, times the share of these suits.
    index_: int
    ways: float
    #: The chance of being dealt it and the up card.
    chance: float
    #: What its suits add to hitting, over the average hand of these points.
    suits_add: float = 0


class Opening(NamedTuple):
    hand: Points
    position: Position
    #: The chance of this hand and this up card, and of the peek then finding nothing.
    chance: float
    goes_on: float
    #: Each move's value if the peek finds nothing. There are none if the deal settles the hand.
    values: dict[Move, float]
    #: The expected return of the whole round, before the peek.
    expected: float = 0


class UpCard:
    """This values all the hands against one up card, with best play or else `by` a ranking.

    Each part is worked out once, for a hand on the player's stake or for a `free` one.
    """

    def __init__(self, rules: BlackjackRules, up: int | None, by: Ranking | None = None) -> None:
        self.rules, self.up, self.by = rules, up, by
        self.shoe, self.dealer = without(fresh_shoe(rules), up), dealer_showing(rules, up)
        self.showing = float(next_card(fresh_shoe(rules))[up - 1]) if up else 1
        self.tree, self.solution = cache(self._tree), cache(self._solution)
        self.preference, self.split = cache(self._preference), cache(self._split)
        self.amounts, self.dealt = cache(self._amounts), cache(lambda: list(self._dealt()))
        self._short_of_money = cache(self._find_short_of_money)

    def plan(self) -> Plan:
        return self.tree(False).plan(self.preference(False))

    def after_a_split(self, sort: Position) -> Floats:
        """Return a split hand's preference, which is that of the same cards unsplit."""
        return self.preference(sort.free)[sets_holding((sort.first_card,))]

    def _dealt(self) -> Iterator[Dealt]:
        """Yield each two-card hand, once for each way to be suited if a bonus is in reach."""
        after, counts, cards = sets_from(0).after, self.shoe.tolist(), float(self.shoe.sum())
        per_way = self.showing / (cards * (cards - 1))
        for low, high in combinations_with_replacement(POINTS, 2):
            hand, orders = (high, low), len({low, high})
            chance = per_way * orders * counts[low - 1] * (counts[high - 1] - (low == high))
            index, position = int(after[after[0, low - 1], high - 1]), position_of(hand, 1, self.up)
            for suit, share, adds in self._by_suit(hand):
                suited = position._replace(suit=suit)
                yield Dealt(hand, suited, index, orders * share, chance * share, adds)

    def values(self, dealt: Dealt, spare: float = inf) -> dict[Move, float]:
        """Return the value of every move but a split, joint with the peek having found nothing."""
        values = (self.solution(False) if spare else self._with_no_bet).at(dealt.index_)
        return (
            values | {Move.HIT: values[Move.HIT] + dealt.suits_add} if dealt.suits_add else values
        )

    def split_value(self, card: int, resplit_by: Ranking | None, spare: float = inf) -> float:
        """Return the value of splitting a pair that is resplit by a ranking, or else as is best."""
        split, amounts = self.split(card), self.amounts(card)
        short = self._short_of_money(card)._replace(spare=spare) if spare < inf else None
        if resplit_by:
            return float(split.worth(amounts, split.resplit_by(resplit_by), short=short))
        return max(split.values(amounts, short))

    def openings(self, spare: float = inf) -> Iterator[Opening]:
        rules, by = self.rules, self.by
        for dealt in self.dealt():
            hand, position = dealt.hand, dealt.position
            moves = rules.moves_paid_for(position, spare) or (Move.STAND,)
            moves = (first_move(rules, position, by, spare),) if by else moves
            values = {m: v for m, v in self.values(dealt, spare).items() if m in moves}
            if Move.SPLIT in moves:
                values[Move.SPLIT] = self.split_value(hand[0], by, spare)
            goes_on = float(self.solution(False).goes_on[dealt.index_])
            played, blackjack = max(values.values()), 1 - goes_on
            if (pays := paid_at_deal(rules, hand, self.up)) is not None:
                blackjack = self.dealer.blackjack(without(self.shoe, *hand))
                values, played = {}, pays * (1 - blackjack)
            given = {move: value / goes_on for move, value in values.items()}
            expected = played + blackjack * paid_against_blackjack(rules, hand)
            yield Opening(hand, position, dealt.chance, goes_on, given, expected)

    def expected(self, spare: float = inf) -> float:
        """Return this up card's part of the table's return."""
        return sum(each.chance * each.expected for each in self.openings(spare))

    def _tree(self, free: bool) -> Tree:
        """Return the tree of a hand that has no card yet."""
        start = Position(Score(), against_ace=self.up == ACE, free=free)
        return tree_of(self.rules, (), start, self.dealer, self.rules.full_shoe)

    def _preference(self, free: bool) -> Floats:
        return self.tree(free).preference(self.by) if self.by else self.solution(free).values

    def _solution(self, free: bool) -> Solution:
        return self._solve(self.tree(free), free)

    @cached_property
    def _with_no_bet(self) -> Solution:
        return self._solve(self.tree(False).with_no_bet_to_spare(), False)

    def _solve(self, tree: Tree, free: bool) -> Solution:
        plan = tree.plan(self.preference(free)) if self.by else None
        return solve(tree, self.dealer, self.shoe, plan)

    def _split(self, card: int) -> Split:
        pair = position_of((card, card))
        return Split(self.rules, self.dealer, without(self.shoe, card, card), pair)

    def _amounts(self, card: int) -> Amounts:
        return self.split(card).amounts(self.after_a_split)

    def _find_short_of_money(self, card: int) -> ShortOfMoney:
        by = self.after_a_split
        return self.split(card).short_of_money(0, self.amounts(card), by, by)

    def _by_suit(self, hand: Points) -> Iterator[tuple[str, float, float]]:
        """Yield each suiting of a hand that matters, its share, and what it adds to hitting."""
        bonuses, full = bonuses_of(self.rules), self.rules.full_shoe
        if not (in_reach := bonuses.suits_for(hand)):
            yield "", 1, 0
            return
        left, one_more = without(self.shoe, *hand), sets_from(0).after[0]
        one_more = one_more[one_more < len(sets_holding(hand))]
        chances = (next_card(left) * self.dealer.play_goes_on(left - ONE_CARD))[: len(one_more)]
        average = np.asarray(self.tree(False).bonus)[sets_holding(hand)]

        def adds(suit: str) -> float:
            held = [Card(points, suit) for points in hand] if suit else []
            gains = bonuses.after(hand, suit, full.without(held)) - average
            return float(chances @ gains[one_more])

        pays = {suit: [each[suit] for each in in_reach] for suit in SUITS}
        plain = [suit for suit in SUITS if pays[suit] == min(pays.values())]
        shares = {suit: chance_of_suit(suit, hand, full) for suit in SUITS}
        yield "", 1 - sum(shares.values()), adds("")
        yield SUITED, sum(shares[suit] for suit in plain), adds(plain[0])
        yield from ((suit, shares[suit], adds(suit)) for suit in SUITS if suit not in plain)


def return_against(rules: BlackjackRules, up: int | None, by: Ranking) -> float:
    """Return one up card's part of a table's mean win, when every hand plays by a ranking."""
    return UpCard(rules, up, by).expected()
