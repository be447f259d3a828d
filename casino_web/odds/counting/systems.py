"""The Hi-Lo count."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from casino_web.engine.cards import Card
from casino_web.engine.rules import Rules
from casino_web.odds.solver.card_sets import by_points

#: For ace, 2, 3 and so on to ten.
TAGS = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)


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


def running_count(cards: Iterable[Card]) -> int:
    return sum(TAGS[card.points - 1] for card in cards)


def count_from(unseen: tuple[int, ...]) -> Count:
    # A whole shoe counts to zero, so what has been seen is the opposite of what has not.
    running = -sum(tag * count for tag, count in zip(TAGS, by_points(unseen), strict=True))
    return Count.of(running, sum(unseen))


def typical_shoe(rules: Rules, true_count: float) -> tuple[float, ...]:
    """Half of the shoe at this true count, with removals spread evenly within each Hi-Lo group."""
    running = true_count * rules.decks / 2
    # Each group is 20 cards of a deck, and carries half of the running count.
    return tuple(
        count / 2 - tag * running / 2 * count / (20 * rules.decks)
        for tag, count in zip(TAGS, by_points(rules.full_shoe), strict=True)
    )


def signed(count: int) -> str:
    return f"{count:+}".replace("-", "−") if count else "0"
