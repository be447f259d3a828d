"""A tree is one hand and all that it can become. It is valued from the highest totals down.

Values here are joint with "the peek found nothing". Dividing by that chance only at the end is
what conditions the player's own draws on it.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from math import inf
from typing import NamedTuple

import numpy as np

from casino_web.engine.blackjack.rules import BlackjackRules, Position
from casino_web.engine.blackjack.score import DealerResult, Points, Score
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import SURRENDERED
from casino_web.engine.unseen import Unseen
from casino_web.odds.solver.assumptions import PLAYER_BUST
from casino_web.odds.solver.bonuses import bonuses_of
from casino_web.odds.solver.card_sets import CardSets, Flags, Floats, Ints, next_card, sets_from
from casino_web.odds.solver.dealer import Dealer
from casino_web.odds.solver.sequences import Halves, halves_of

#: The columns of every table of moves. The last two are those of a hand that has come to its
#: cards by doubling. Splitting is valued apart.
_UNDOUBLED = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER)
_DOUBLED = (Move.STAND, Move.SURRENDER)
STAND, HIT, DOUBLE, SURRENDER, KEEP, RESCUE = range(len(_UNDOUBLED + _DOUBLED))
# Added to a row of values, each of these rules out every move but one.
_ALL_BUT = np.where(np.eye(len(_UNDOUBLED)), 0, -np.inf)

#: A fixed way to play: a hand's moves, from the most wanted to the least.
Ranking = Callable[[Position], tuple[Move, ...]]


def first_move(rules: BlackjackRules, position: Position, by: Ranking, spare: float = inf) -> Move:
    """Return a ranking's move for two cards. They count as a pair only if they can be split."""
    legal = rules.moves_paid_for(position, spare)
    ranking = by(position._replace(pair=Move.SPLIT in legal))
    return next((move for move in ranking if move in legal), Move.STAND)


class Plan(NamedTuple):
    """A plan gives each set the column of its move, and that of its move after a double."""

    move: Ints
    after_doubling: Ints


class Payoffs(NamedTuple):
    """The payoffs are what one stake wins on each kind of hand."""

    #: What busting wins against each dealer result, and how much more standing does.
    bust_pays: Floats
    standing_gains: Floats
    #: Most kinds gain alike, so each has only the number of its row in `standing_gains`.
    row: Ints

    def returns(
        self, dealer: Dealer, shoe: Floats, gone: Halves, held: Ints
    ) -> tuple[Floats, Floats]:
        """Return what busting wins, and how much more standing does, for the kinds `held`."""
        busting = dealer.returns(shoe, gone, self.bust_pays[None], np.zeros_like(held))
        return busting, dealer.returns(shoe, gone, self.standing_gains, self.row[held])


class Tree(NamedTuple):
    sets: CardSets
    positions: list[Position]
    allowed: Flags
    #: The hand's first stake, which is the player's or the house's; and the other one's stake,
    #: if a double can add that, with the sets on which it does.
    stake: Payoffs
    other_stake: Payoffs | None
    adds_other: Flags
    #: For each kind, whether the player would have to pay for its double.
    double_is_paid: Flags
    #: For each set, what its very cards add to standing.
    bonus: Floats | float = 0

    def with_no_bet_to_spare(self) -> "Tree":
        allowed = self.allowed.copy()
        allowed[self.double_is_paid, DOUBLE] = False
        return self._replace(allowed=allowed)

    def preference(self, by: Ranking) -> Floats:
        """Return how much a ranking wants each move, for each set."""
        rescues = self.allowed[:, RESCUE].tolist()
        ranks = [
            _ranks(by(each), by(each._replace(doubled=True)) if may_rescue else ())
            for each, may_rescue in zip(self.positions, rescues, strict=True)
        ]
        return np.array(ranks)[self.sets.kind]

    def plan(self, preference: Floats) -> Plan:
        """Return the plan that makes, for each set, the allowed move that is wanted most."""
        wanted = np.where(self.allowed[self.sets.kind], preference, -np.inf)
        return Plan(wanted[:, :KEEP].argmax(1), KEEP + (wanted[:, RESCUE] > wanted[:, KEEP]))


@cache
def _ranks(undoubled: tuple[Move, ...], doubled: tuple[Move, ...]) -> list[int]:
    return [
        -ranking.index(move) if move in ranking else -len(Move)
        for ranking, moves in ((undoubled, _UNDOUBLED), (doubled, _DOUBLED))
        for move in moves
    ]


def tree_of(
    rules: BlackjackRules, hand: Points, start: Position, dealer: Dealer, unseen: Unseen
) -> Tree:
    """Return a hand's tree, with its bonuses. The unseen cards matter only for their suits."""
    tree, bonuses = tree_from(rules, start._replace(suit=""), dealer.results), bonuses_of(rules)
    return tree._replace(bonus=bonuses.after(hand, start.suit, unseen)) if bonuses.exist() else tree


@lru_cache(maxsize=512)
def tree_from(rules: BlackjackRules, start: Position, results: tuple[DealerResult, ...]) -> Tree:
    sets = sets_from(start.score.hard)
    positions = [Position(score, False, *start[2:]) for score in sets.scores(start.score)]
    *allowed, is_paid = np.array([_answers(rules, each) for each in positions]).T
    adds_other = allowed[DOUBLE] & (is_paid == start.free)

    def stake(free: bool) -> Payoffs:
        pays, rows = _pays_against(rules, results, free), dict[tuple[float, ...], int]()
        row = np.array([rows.setdefault(pays(each.score), len(rows)) for each in positions])
        return Payoffs(np.array(pays(PLAYER_BUST)), np.array([*rows]) - pays(PLAYER_BUST), row)

    other = stake(not start.free) if adds_other.any() else None
    seen_as = _as_ranked(start.score, start.hands, start.free)
    columns = np.array(allowed).T
    return Tree(sets, seen_as, columns, stake(start.free), other, adds_other[sets.kind], is_paid)


@lru_cache(maxsize=512)
def _as_ranked(start: Score, hands: int, free: bool) -> list[Position]:
    """Return each kind's position without a first card, which a ranking would take as dealt."""
    return [Position(each, hands=hands, free=free) for each in sets_from(start.hard).scores(start)]


def _answers(rules: BlackjackRules, position: Position) -> tuple[bool, ...]:
    """Return whether each column's move is allowed; and last, whether a double would take a bet."""
    moves = (Move.HIT,) if position.score.cards < 2 else rules.moves(position) or (Move.STAND,)
    doubled = rules.moves(position._replace(doubled=True)) if position.score.cards > 2 else ()
    is_paid = rules.takes_a_bet(Move.DOUBLE, position)
    return *(move in moves for move in _UNDOUBLED), True, Move.SURRENDER in doubled, is_paid


@lru_cache(maxsize=32)
def _pays_against(
    rules: BlackjackRules, results: tuple[DealerResult, ...], free: bool
) -> Callable[[Score], tuple[float, ...]]:
    """Return a cached function for what a score wins against each result. Trees share it."""
    least = 0 if free else -np.inf  # the house's stake is never lost
    return cache(
        lambda score: tuple(max(float(rules.outcome(score, each).pays), least) for each in results)
    )


class Solution(NamedTuple):
    #: For each set of drawn cards, the value of each move; minus infinity where it is not allowed.
    values: Floats
    goes_on: Floats

    def at(self, index: int, doubled: bool = False) -> dict[Move, float]:
        row = self.values[index].tolist()
        values = zip(*((_DOUBLED, row[KEEP:]) if doubled else (_UNDOUBLED, row)), strict=False)
        return {move: value for move, value in values if value > -np.inf}


def solve(tree: Tree, dealer: Dealer, shoe: Floats, plan: Plan | None = None) -> Solution:
    """Value every move of every hand in the tree, with best play afterwards, or else by a plan.

    Each value is worked out as a gain over busting. A bust then adds nothing, so the busted
    hands need no place in the tree, even at a table where they can still tie.
    """
    sets = tree.sets
    shoes = shoe - sets.counts
    busting, standing = tree.stake.returns(dealer, shoe, _halves(len(shoes)), sets.kind)
    chances, goes_on = next_card(shoes), dealer.play_goes_on(shoes)

    def after_a_card(of_sets: Floats) -> Floats:
        average: Floats = np.vecdot(chances, np.append(of_sets, 0)[sets.after])
        return average

    gains = np.where(tree.allowed[sets.kind], 0, -np.inf)
    gains[:, STAND] += standing + tree.bonus * goes_on
    gains[:, KEEP] += standing
    for column in (SURRENDER, RESCUE):
        gains[:, column] += float(SURRENDERED.pays) * goes_on - busting

    # A double's first stake is counted as bust already, and its second is not.
    rescues = plan.after_doubling == RESCUE if plan else gains[:, RESCUE] > standing
    first = after_a_card(np.where(rescues, gains[:, RESCUE], standing))
    second = busting + first
    if tree.other_stake:
        lost, kept = tree.other_stake.returns(dealer, shoe, _halves(len(shoes)), sets.kind)
        second = np.where(tree.adds_other, lost + after_a_card(kept), second)
    gains[:, DOUBLE] += first + second

    off_plan = _ALL_BUT[plan.move] if plan else np.zeros((len(gains), KEEP))
    best = np.append((gains[:, :KEEP] + off_plan)[:, [STAND, DOUBLE, SURRENDER]].max(1), 0)
    hitting, not_hitting = gains[:, HIT], off_plan[:, HIT]
    for level in reversed(sets.levels):
        hitting[level] += np.vecdot(chances[level], best[sets.after[level]])
        np.maximum(best[level], hitting[level] + not_hitting[level], out=best[level])
    values = gains + busting[:, None]
    values[:, KEEP:] *= 2
    return Solution(values, goes_on)


@cache
def _halves(sets: int) -> Halves:
    return halves_of(sets_from(0).counts[:sets])
