"""Odds and counts are all worked out from the cards that a player has not seen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import add, sub

from casino_web.engine.cards import PACK, RANKS, Card


@dataclass(frozen=True)
class Unseen:
    """These are some cards in no known order, kept as a count of each."""

    #: How many there are of each card, in the order of `PACK`.
    by_card: tuple[int, ...] = (0,) * len(PACK)

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "Unseen":
        counts = [0] * len(PACK)
        for card in cards:
            counts[card.code] += 1
        return cls(tuple(counts))

    @classmethod
    def of_values(cls, counts: Sequence[int]) -> "Unseen":
        """Make the cards from counts of aces, twos and so on, where the suits do not matter."""
        return cls((*counts, *[0] * (len(PACK) - len(counts))))

    @cached_property
    def by_value(self) -> tuple[int, ...]:
        """Return thirteen counts, from aces to kings."""
        suits = [self.by_card[at : at + len(RANKS)] for at in range(0, len(PACK), len(RANKS))]
        return tuple(map(sum, zip(*suits, strict=True)))

    @property
    def by_points(self) -> tuple[int, ...]:
        """Return ten counts, from aces to all the cards that count ten."""
        return (*self.by_value[:9], sum(self.by_value[9:]))

    @property
    def total(self) -> int:
        return sum(self.by_card)

    def of_suit(self, suit: str) -> "Unseen":
        counts = zip(PACK, self.by_card, strict=True)
        return Unseen(tuple([count if card.suit == suit else 0 for card, count in counts]))

    def without(self, cards: Iterable[Card]) -> "Unseen":
        counts = list(self.by_card)
        for card in cards:
            counts[card.code] -= 1
        return Unseen(tuple(counts))

    def __add__(self, other: "Unseen") -> "Unseen":
        return Unseen(tuple(map(add, self.by_card, other.by_card)))

    def __sub__(self, other: "Unseen") -> "Unseen":
        return Unseen(tuple(map(sub, self.by_card, other.by_card)))
