"""A side bet looks at the first few cards, and pays by the best line that they fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from casino_web.engine.cards import Card
from casino_web.engine.errors import Refused, quote
from casino_web.engine.money import DOLLAR

MAX_SIDE_BET = 100 * DOLLAR
_STRAIGHTS = [{low, low + 1, low + 2} for low in range(1, 12)] + [{12, 13, 1}]


@dataclass(frozen=True)
class Line:
    words: str
    #: What it wins for each unit staked.
    pays: int
    fits: Callable[[Sequence[Card]], bool]


@dataclass(frozen=True)
class SideGame:
    name: str
    title: str
    looks_at: str
    #: How many cards it looks at.
    cards: int
    #: Its pay table, with the best line first.
    lines: tuple[Line, ...]
    reads_suits: bool = True

    def line_for(self, cards: Sequence[Card]) -> Line | None:
        return next((line for line in self.lines if line.fits(cards)), None)


def _one_rank(cards: Sequence[Card]) -> bool:
    return len({card.value for card in cards}) == 1


def _one_suit(cards: Sequence[Card]) -> bool:
    return len({card.suit for card in cards}) == 1


def _one_colour(cards: Sequence[Card]) -> bool:
    return len({card.color for card in cards}) == 1


def _in_a_row(cards: Sequence[Card]) -> bool:
    return {card.value for card in cards} in _STRAIGHTS


PAIRS = SideGame(
    "pairs",
    "Perfect Pairs",
    "your first two cards",
    2,
    (
        Line("Perfect pair", 25, lambda cards: _one_rank(cards) and _one_suit(cards)),
        Line("Coloured pair", 12, lambda cards: _one_rank(cards) and _one_colour(cards)),
        Line("Mixed pair", 6, _one_rank),
    ),
)
TWENTY_ONE_PLUS_THREE = SideGame(
    "21+3",
    "21+3",
    "your first two cards and the dealer's up card",
    3,
    (
        Line("Suited three of a kind", 100, lambda cards: _one_rank(cards) and _one_suit(cards)),
        Line("Straight flush", 40, lambda cards: _in_a_row(cards) and _one_suit(cards)),
        Line("Three of a kind", 30, _one_rank),
        Line("Straight", 10, _in_a_row),
        Line("Flush", 5, _one_suit),
    ),
)
TIE_BET = SideGame(
    "tie", "Tie bet", "your card and the dealer's", 2, (Line("Tie", 10, _one_rank),), False
)
SIDE_GAMES = {game.name: game for game in (PAIRS, TWENTY_ONE_PLUS_THREE, TIE_BET)}


def side_game_named(name: str, offered: Sequence[SideGame]) -> SideGame:
    """Return the side game with this name or title, in any case, if the table offers it."""
    wanted = " ".join(name.lower().split())
    game = next((g for g in SIDE_GAMES.values() if wanted in (g.name, g.title.lower())), None)
    if not game:
        raise Refused(f"There is no side bet {quote(name)}. They are {', '.join(SIDE_GAMES)}.")
    if game not in offered:
        has = " and ".join(each.name for each in offered) or "no side bets"
        raise Refused(f"{game.title} is not offered at this table, which has {has}.")
    return game
