"""One hand and all that it can become, valued from the highest totals down.

Values here are joint with "the peek found nothing". Dividing by that chance only at the end is
what conditions the player's own draws on it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from casino_web.engine.blackjack.round import Position
from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.blackjack.score import BLACKJACK, Score
from casino_web.engine.round import SURRENDERED, Move
from casino_web.odds.solver.card_sets import Draws, Flags, Floats, draws_for, next_card
from casino_web.odds.solver.dealer import Dealer

#: The columns of every table of moves. Splitting is valued apart.
MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER)
STAND, HIT, DOUBLE, SURRENDER = range(len(MOVES))


class Tree(NamedTuple):
    """What the rules say of each kind of hand that grows from one start."""

    draws: Draws
    scores: list[Score]
    allowed: Flags
    #: What busting wins against each dealer total, and how much more standing does.
    bust_pays: Floats
    standing_gains: Floats
    reachable: Flags


@lru_cache(maxsize=512)
def tree_from(rules: BlackjackRules, start: Position, dealer_totals: tuple[int, ...]) -> Tree:
    def moves(score: Score) -> tuple[Move, ...]:
        if score.cards < 2:
            return (Move.HIT,)
        return rules.moves(Position(score, False, start.hands, start.first_card)) or (Move.STAND,)

    def pays(score: Score) -> list[float]:
        alone = rules.settled_alone(score)
        return [float((alone or rules.showdown(score, total)).pays) for total in dealer_totals]

    draws = draws_for(start.score.hard)
    scores = draws.scores(start.score)
    allowed = np.array([[move in legal for move in MOVES] for legal in map(moves, scores)])
    bust_pays = np.array(pays(Score(BLACKJACK + 1, cards=3)))
    standing_gains = np.array([pays(score) for score in scores]) - bust_pays
    reachable = draws.orderings(draws.only(0), allowed[draws.kind, HIT]) > 0
    return Tree(draws, scores, allowed, bust_pays, standing_gains, reachable)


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
    draws = tree.draws
    shoes = shoe - draws.counts
    possible = tree.reachable & (shoes > -1).all(1)
    finishes = np.zeros((len(shoes), len(dealer.totals)))
    finishes[possible] = dealer.finishes(shoes[possible])
    busting = finishes @ tree.bust_pays
    chances = next_card(shoes)

    gains = np.where(tree.allowed[draws.kind], 0, -np.inf)
    standing = np.append((finishes * tree.standing_gains[draws.kind]).sum(1), 0)
    gains[:, STAND] += standing[:-1]
    gains[:, DOUBLE] += busting + 2 * np.vecdot(chances, standing[draws.after])
    gains[:, SURRENDER] += float(SURRENDERED.pays) * finishes.sum(1) - busting

    best = np.append(gains[:, [STAND, DOUBLE, SURRENDER]].max(1), 0)
    hitting = gains[:, HIT]
    for level in reversed(draws.levels):
        hitting[level] += np.vecdot(chances[level], best[draws.after[level]])
        np.maximum(best[level], hitting[level], out=best[level])
    return Solution(gains + busting[:, None], finishes)
