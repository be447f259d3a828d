"""A side bet's exact odds come from counting every way to draw its cards from those unseen."""

from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np

from casino_web.engine.cards import PACK
from casino_web.engine.errors import Refused
from casino_web.engine.play.side_bets import SIDE_GAMES, Line, SideGame
from casino_web.engine.unseen import Unseen
from casino_web.odds.solver.card_sets import Ints


class SideOdds(NamedTuple):
    #: The chance that each line is the one that is paid.
    chances: dict[Line, float]

    @property
    def expected(self) -> float:
        """Return what the side bet wins on average for each unit staked."""
        return sum(chance * (line.pays + 1) for line, chance in self.chances.items()) - 1


def side_odds(game: SideGame, unseen: Unseen) -> SideOdds:
    if unseen.total < game.cards:
        raise Refused(
            f"{game.title} looks at {game.cards} cards, and there are not that many left."
        )
    draws, copies_before, lines = _winning_draws(game)
    # The second copy of a card has one fewer to come from, and either copy could be the first.
    left = np.maximum(np.array(unseen.by_card)[draws] - copies_before, 0)
    ways = (left / (copies_before + 1)).prod(1)
    chances = np.bincount(lines, ways, len(game.lines)) / comb(unseen.total, game.cards)
    return SideOdds(dict(zip(game.lines, chances.tolist(), strict=True)))


@lru_cache(maxsize=len(SIDE_GAMES))
def _winning_draws(game: SideGame) -> tuple[Ints, Ints, Ints]:
    """Return each winning draw's cards, the copies of each card before it, and its pay line."""
    draws, copies_before, lines = [], [], []
    for cards in combinations_with_replacement(PACK, game.cards):
        if line := game.line_for(cards):
            draws.append([card.code for card in cards])
            copies_before.append([cards[:at].count(card) for at, card in enumerate(cards)])
            lines.append(game.lines.index(line))
    return np.array(draws), np.array(copies_before), np.array(lines)
