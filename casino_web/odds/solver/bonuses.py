"""A bonus adds to a win for the very cards of a hand, such as three sevens of one suit.

The solver knows cards by their points. Suits come in here alone, as the chance that cards of
given points are all of one suit.
"""

from collections import Counter
from functools import lru_cache
from math import perm, prod
from typing import NamedTuple

import numpy as np

from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.blackjack.score import Points, Score
from casino_web.engine.cards import SUITS
from casino_web.engine.unseen import Unseen
from casino_web.odds.solver.assumptions import assumed
from casino_web.odds.solver.card_sets import Floats, points_in, sets_from, sets_holding


class Bonuses(NamedTuple):
    #: For each set, what it adds to a win in mixed suits.
    mixed: Floats
    #: For the few hands whose suits matter, their set and what each suit adds to that.
    suited: dict[Points, tuple[int, dict[str, float]]]

    def exist(self) -> bool:
        return bool(self.suited or self.mixed.any())

    def suits_for(self, hand: Points) -> list[dict[str, float]]:
        """Return what each suit adds, for each bonus that these cards could still make."""
        suited = self.suited.items()
        return [adds for whole, (_, adds) in suited if Counter(hand) <= Counter(whole)]

    def after(self, hand: Points, suit: str, unseen: Unseen) -> Floats:
        """Return the average bonus for each set that a hand can draw.

        With no `suit`, two cards or more are mixed, and one card is any of those unseen.
        """
        adds = self.mixed.copy()
        for whole, (index, by_suit) in self.suited.items() if suit or len(hand) < 2 else ():
            drawn = tuple((Counter(whole) - Counter(hand if suit else ())).elements())
            suits = [suit] if suit else SUITS
            adds[index] += sum(
                by_suit[each] * chance_of_suit(each, drawn, unseen) for each in suits
            )
        return adds[sets_holding(hand)]


def chance_of_suit(suit: str, drawn: Points, unseen: Unseen) -> float:
    """Return the chance that unseen cards of the points `drawn` are all of this suit."""
    of_suit, of_any = unseen.of_suit(suit).by_points, unseen.by_points
    return prod(
        perm(max(of_suit[card - 1], 0), cards) / max(perm(of_any[card - 1], cards), 1)
        for card, cards in Counter(drawn).items()
    )


@lru_cache(maxsize=64)
def bonuses_of(rules: BlackjackRules) -> Bonuses:
    sets = sets_from(0)
    outcomes = map(rules.settled_alone, sets.scores(Score()))
    wins = np.array([float(outcome.pays) if outcome else 0 for outcome in outcomes])[sets.kind]
    found = Bonuses(np.zeros(len(wins)), {})
    for index in np.flatnonzero(wins > 0).tolist():
        hand = points_in(sets.counts[index])
        bonuses = (rules.bonus(hand, suit) for suit in ("", *SUITS))
        mixed, *suited = (float(bonus.pays) if bonus else wins[index] for bonus in bonuses)
        found.mixed[index] = mixed - wins[index]
        if set(suited) != {mixed}:
            if len(hand) != 3:
                raise assumed("suits matter to hands of three cards alone")
            found.suited[hand] = index, {s: p - mixed for s, p in zip(SUITS, suited, strict=True)}
    return found
