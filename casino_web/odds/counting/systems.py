"""Counting systems, and the count that each makes of some cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from casino_web.engine.cards import Card
from casino_web.odds.solver.card_sets import by_points


class Count(NamedTuple):
    running: int
    half_decks_left: int

    @classmethod
    def of(cls, running: int, cards_left: int) -> Self:
        """With the cards left judged to the nearest half deck."""
        return cls(running, max(1, (cards_left + 13) // 26))

    @property
    def decks_left(self) -> float:
        return self.half_decks_left / 2

    @property
    def true(self) -> int:
        """Rounded down, so that −1.5 is −2."""
        return 2 * self.running // self.half_decks_left


@dataclass(frozen=True)
class CountSystem:
    name: str
    #: What each card adds to the running count: ace, 2, 3 and so on to ten.
    tags: tuple[int, ...]

    def tag(self, card: Card) -> int:
        return self.tags[card.points - 1]

    def running(self, seen: Iterable[Card]) -> int:
        return sum(map(self.tag, seen))

    def count_from(self, unseen: tuple[int, ...]) -> Count:
        """From counts by value. A whole shoe counts to zero, so the seen cards are the opposite."""
        left = zip(self.tags, by_points(unseen), strict=True)
        return Count.of(-sum(tag * count for tag, count in left), sum(unseen))


HI_LO = CountSystem("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1))


def signed(count: int) -> str:
    return f"{count:+}".replace("-", "−") if count else "0"
