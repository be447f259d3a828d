"""A counting system gives each card a tag, and adds up the tags of the cards that are seen."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from casino_web.engine.cards import Card
from casino_web.engine.errors import Refused, quote
from casino_web.engine.unseen import Unseen
from casino_web.engine.words import signed

Running = TypeVar("Running", int, NDArray[np.signedinteger[Any]])


def true_count(running: Running, cards_left: int) -> Running:
    """Return the running count for each deck left, rounded down, so that −1.5 is −2."""
    return 2 * running // _half_decks(cards_left)


def _half_decks(cards: int) -> int:
    return max(1, (cards + 13) // 26)


class Count(NamedTuple):
    running: int
    cards_left: int

    @property
    def decks_left(self) -> float:
        """Return the decks that are left, to the nearest half, and never less than a half."""
        return _half_decks(self.cards_left) / 2

    @property
    def true(self) -> int:
        return true_count(self.running, self.cards_left)


@dataclass(frozen=True)
class CountSystem:
    name: str
    #: What each card adds to the running count: ace, 2, 3 and so on to ten.
    tags: tuple[int, ...]

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def pack_total(self) -> int:
        return 4 * (sum(self.tags) + 3 * self.tags[-1])

    @property
    def balanced(self) -> bool:
        """Return whether a pack's tags sum to 0. If not, the system has no true count."""
        return not self.pack_total

    @property
    def count_name(self) -> str:
        return "true count" if self.balanced else "running count"

    def tag(self, card: Card) -> int:
        return self.tags[card.points - 1]

    def running(self, seen: Iterable[Card]) -> int:
        return sum(map(self.tag, seen))

    def start(self, decks: int) -> int:
        """Return the running count of a fresh shoe. Any shoe ends on the total of one pack."""
        return self.pack_total * (1 - decks)

    def count_from(self, unseen: Unseen) -> Count:
        """Return the count, worked back from where the shoe will end."""
        left = zip(self.tags, unseen.by_points, strict=True)
        return Count(self.pack_total - sum(tag * count for tag, count in left), unseen.total)

    def acted_on(self, running: Running, cards_left: int) -> Running:
        """Return the count that decides bets and plays."""
        return true_count(running, cards_left) if self.balanced else running

    def count_at(self, unseen: Unseen) -> int:
        return self.acted_on(self.count_from(unseen).running, unseen.total)

    def likely_counts(self, decks: int) -> range:
        if not self.balanced:
            return range(self.start(decks) - 8, self.pack_total + 11)
        level = max(map(abs, self.tags))
        return range(-6, 11) if level == 1 else range(-10, 17)

    @property
    def in_words(self) -> str:
        names = ("aces", *(f"{points}s" for points in range(2, 10)), "tens")
        groups: dict[int, list[str]] = {tag: [] for tag in sorted(self.tags, reverse=True)}
        for name, tag in zip(names, self.tags, strict=True):
            groups[tag].append(name)
        return "; ".join(f"{signed(tag)} for {', '.join(its)}" for tag, its in groups.items())


HI_LO = CountSystem("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1))
KO = CountSystem("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1))
ZEN = CountSystem("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2))
SYSTEMS = {system.key: system for system in (HI_LO, KO, ZEN)}


def system_named(name: str) -> CountSystem:
    wanted = "".join(filter(str.isalpha, name.lower()))
    for system in SYSTEMS.values():
        if wanted == system.key.replace("-", ""):
            return system
    raise Refused(f"There is no count {quote(name)}. The systems are {', '.join(SYSTEMS)}.")
