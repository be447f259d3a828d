"""A blackjack hand is scored by the points of its cards, with one ace as 11 where that fits."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from casino_web.engine.cards import ACE, Card

BLACKJACK = 21
POINTS = range(1, 11)

#: A hand as the points of its cards, such as (10, 6).
Points = tuple[int, ...]


class Score(NamedTuple):
    """A score is a hand's best total. It is soft while one of its aces counts 11."""

    total: int = 0
    soft: bool = False
    cards: int = 0

    @property
    def hard(self) -> int:
        """Return the total with every ace as 1."""
        return self.total - 10 if self.soft else self.total

    @property
    def bust(self) -> bool:
        return self.total > BLACKJACK

    @property
    def natural(self) -> bool:
        return self.total == BLACKJACK and self.cards == 2

    def __str__(self) -> str:
        return f"soft {self.total}" if self.soft and self.total < BLACKJACK else str(self.total)


class DealerResult(NamedTuple):
    """A dealer's result is how her hand ended, which is all that a showdown may know of it."""

    total: int
    blackjack: bool = False

    @classmethod
    def of(cls, score: Score) -> Self:
        return cls(score.total, score.natural)

    @property
    def bust(self) -> bool:
        return self.total > BLACKJACK


@lru_cache(maxsize=1024)  # there are few scores, and a round asks for several
def score_from(hard: int, has_ace: bool, cards: int) -> Score:
    soft = has_ace and hard + 10 <= BLACKJACK
    return Score(hard + 10 if soft else hard, soft, cards)


def add_card(score: Score, points: int) -> Score:
    return score_from(score.hard + points, score.soft or points == ACE, score.cards + 1)


def score_of(points: Sequence[int]) -> Score:
    return score_from(sum(points), ACE in points, len(points))


def hand_score(cards: Iterable[Card]) -> Score:
    return score_of([card.points for card in cards])


NATURAL = score_of([ACE, 10])
