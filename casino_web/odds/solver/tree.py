"""One hand and all that it can become, valued from the highest totals down.

Values here are joint with "the peek found nothing". Dividing by that chance only at the end is
what conditions the player's own draws on it.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from casino_web.engine.blackjack.round import Position
from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.blackjack.score import DealerResult, Score
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import SURRENDERED
from casino_web.odds.solver.assumptions import PLAYER_BUST
from casino_web.odds.solver.card_sets import CardSets, Flags, Floats, Ints, next_card, sets_from
from casino_web.odds.solver.dealer import Dealer
from casino_web.odds.solver.sequences import Halves, halves_of

#: The columns of every table of moves. Splitting is valued apart.
MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER)
STAND, HIT, DOUBLE, SURRENDER = range(len(MOVES))
# Added to a row of values, each of these rules out every move but one.
_ALL_BUT = np.where(np.eye(len(MOVES)), 0, -np.inf)

#: A fixed way to play: a hand's moves, from the most wanted to the least.
Ranking = Callable[[Position], tuple[Move, ...]]


class Tree(NamedTuple):
    """What the rules say of each kind of hand that grows from one start."""

    sets: CardSets
    scores: list[Score]
    allowed: Flags
    #: What busting wins against each dealer result, and how much more standing does.
    bust_pays: Floats
    standing_gains: Floats
    #: Most kinds gain alike, so each has only the number of its row in `standing_gains`.
    row: Ints

    def returns(
        self, dealer: Dealer, shoe: Floats, gone: Halves, held: Ints
    ) -> tuple[Floats, Floats]:
        """What busting returns, and how much more standing does, for hands of the kinds `held`."""
        busting = dealer.returns(shoe, gone, self.bust_pays[None], np.zeros_like(held))
        return busting, dealer.returns(shoe, gone, self.standing_gains, self.row[held])

    def preference(self, by: Ranking) -> Floats:
        """For each set, how much a ranking wants each move."""
        return np.array([_ranks(by(Position(score))) for score in self.scores])[self.sets.kind]

    def plan(self, preference: Floats) -> Ints:
        """For each set, the allowed move that is wanted most."""
        plan: Ints = np.where(self.allowed[self.sets.kind], preference, -np.inf).argmax(1)
        return plan


@cache
def _ranks(ranking: tuple[Move, ...]) -> list[int]:
    return [-ranking.index(move) if move in ranking else -len(Move) for move in MOVES]


@lru_cache(maxsize=512)
def tree_from(rules: BlackjackRules, start: Position, results: tuple[DealerResult, ...]) -> Tree:
    def moves(score: Score) -> tuple[Move, ...]:
        if score.cards < 2:
            return (Move.HIT,)
        return rules.moves(Position(score, False, *start[2:])) or (Move.STAND,)

    pays = _pays_against(rules, results)
    sets = sets_from(start.score.hard)
    scores = sets.scores(start.score)
    allowed = np.array([[move in legal for move in MOVES] for legal in map(moves, scores)])
    bust_pays = np.array(pays(PLAYER_BUST))
    rows: dict[tuple[float, ...], int] = {}
    row = np.array([rows.setdefault(pays(score), len(rows)) for score in scores])
    return Tree(sets, scores, allowed, bust_pays, np.array([*rows]) - bust_pays, row)


@lru_cache(maxsize=16)
def _pays_against(
    rules: BlackjackRules, results: tuple[DealerResult, ...]
) -> Callable[[Score], tuple[float, ...]]:
    """What a score wins against each result. A table's trees all meet the same few scores."""
    return cache(lambda score: tuple(float(rules.outcome(score, each).pays) for each in results))


class Solution(NamedTuple):
    #: For each set of drawn cards, the value of each move; minus infinity where it is not allowed.
    values: Floats
    goes_on: Floats

    def at(self, index: int) -> dict[Move, float]:
        values = zip(MOVES, self.values[index].tolist(), strict=True)
        return {move: value for move, value in values if value > -np.inf}


def solve(tree: Tree, dealer: Dealer, shoe: Floats, plan: Ints | None = None) -> Solution:
    """Value every move of every hand in the tree, with best play afterwards, or else by a plan.

    Each value is worked out as a gain over busting. A bust then adds nothing, so the busted
    hands need no place in the tree, even at a table where they can still tie.
    """
    sets = tree.sets
    shoes = shoe - sets.counts
    busting, standing = tree.returns(dealer, shoe, _halves(len(shoes)), sets.kind)
    chances, goes_on = next_card(shoes), dealer.play_goes_on(shoes)

    gains = np.where(tree.allowed[sets.kind], 0, -np.inf)
    standing = np.append(standing, 0)
    gains[:, STAND] += standing[:-1]
    gains[:, DOUBLE] += busting + 2 * np.vecdot(chances, standing[sets.after])
    gains[:, SURRENDER] += float(SURRENDERED.pays) * goes_on - busting

    off_plan = np.zeros_like(gains) if plan is None else _ALL_BUT[plan]
    best = np.append((gains + off_plan)[:, [STAND, DOUBLE, SURRENDER]].max(1), 0)
    hitting, not_hitting = gains[:, HIT], off_plan[:, HIT]
    for level in reversed(sets.levels):
        hitting[level] += np.vecdot(chances[level], best[sets.after[level]])
        np.maximum(best[level], hitting[level] + not_hitting[level], out=best[level])
    return Solution(gains + busting[:, None], goes_on)


@cache
def _halves(sets: int) -> Halves:
    """Of so many sets from the start of the table."""
    return halves_of(sets_from(0).counts[:sets])
