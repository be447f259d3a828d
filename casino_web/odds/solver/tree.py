"""One hand and all that it can become, valued from the highest totals down.

Values here are joint with "the peek found nothing". Dividing by that chance only at the end is
what conditions the player's own draws on it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from casino_web.engine.blackjack.round import Position
from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.blackjack.score import DealerResult, Score
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import SURRENDERED
from casino_web.odds.solver.assumptions import PLAYER_BUST
from casino_web.odds.solver.card_sets import CardSets, Flags, Floats, next_card, sets_from
from casino_web.odds.solver.dealer import Dealer

#: The columns of every table of moves. Splitting is valued apart.
MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER)
STAND, HIT, DOUBLE, SURRENDER = range(len(MOVES))


class Tree(NamedTuple):
    """What the rules say of each kind of hand that grows from one start."""

    sets: CardSets
    scores: list[Score]
    allowed: Flags
    #: What busting wins against each dealer result, and how much more standing does.
    bust_pays: Floats
    standing_gains: Floats
    reachable: Flags


@lru_cache(maxsize=512)
def tree_from(rules: BlackjackRules, start: Position, results: tuple[DealerResult, ...]) -> Tree:
    def moves(score: Score) -> tuple[Move, ...]:
        if score.cards < 2:
            return (Move.HIT,)
        return rules.moves(start._replace(score=score, pair=False)) or (Move.STAND,)

    def pays(score: Score) -> list[float]:
        return [float(rules.outcome(score, result).pays) for result in results]

    sets = sets_from(start.score.hard)
    scores = sets.scores(start.score)
    allowed = np.array([[move in legal for move in MOVES] for legal in map(moves, scores)])
    bust_pays = np.array(pays(PLAYER_BUST))
    standing_gains = np.array([pays(score) for score in scores]) - bust_pays
    reachable = sets.orderings(sets.only(0), allowed[sets.kind, HIT]) > 0
    return Tree(sets, scores, allowed, bust_pays, standing_gains, reachable)


class Solution(NamedTuple):
    #: For each set of drawn cards, the value of each move; minus infinity where it is not allowed.
    values: Floats
    finishes: Floats

    def at(self, index: int) -> dict[Move, float]:
        values = zip(MOVES, self.values[index].tolist(), strict=True)
        return {move: value for move, value in values if value > -np.inf}


def solve(tree: Tree, dealer: Dealer, shoe: Floats) -> Solution:
    """Value every move of every hand in the tree, with the best allowed play afterwards.

    Each value is worked out as a gain over busting. A bust then adds nothing, so the busted
    hands need no place in the tree, even at a table where they can still tie.
    """
    sets = tree.sets
    shoes = shoe - sets.counts
    possible = tree.reachable & (shoes > -1).all(1)
    finishes = np.zeros((len(shoes), len(dealer.results)))
    finishes[possible] = dealer.finishes(shoes[possible])
    busting = finishes @ tree.bust_pays
    chances = next_card(shoes)

    gains = np.where(tree.allowed[sets.kind], 0, -np.inf)
    standing = np.append((finishes * tree.standing_gains[sets.kind]).sum(1), 0)
    gains[:, STAND] += standing[:-1]
    gains[:, DOUBLE] += busting + 2 * np.vecdot(chances, standing[sets.after])
    gains[:, SURRENDER] += float(SURRENDERED.pays) * finishes.sum(1) - busting

    best = np.append(gains[:, [STAND, DOUBLE, SURRENDER]].max(1), 0)
    hitting = gains[:, HIT]
    for level in reversed(sets.levels):
        hitting[level] += np.vecdot(chances[level], best[sets.after[level]])
        np.maximum(best[level], hitting[level], out=best[level])
    return Solution(gains + busting[:, None], finishes)
