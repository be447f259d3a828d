"""Anyone can repeat a fair shuffle from its seed and phrase. See docs/fair-shuffles.md."""

import hashlib
import hmac
import secrets
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from casino_web.engine.cards import Card, shoe_without

SEED_BYTES = 32
MAX_PHRASE = 64  # characters; the phrase has to fit in the cookie beside eight decks


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def commit_to(seed: bytes) -> str:
    """Return the hash that binds the house to a seed without giving it away."""
    return hashlib.sha256(seed).hexdigest()


def fair_shuffle(cards: list[Card], seed: bytes, phrase: str = "") -> None:
    """Shuffle in place by Fisher-Yates, with every choice fixed by the seed and the phrase."""
    words = _words(seed, phrase)
    for last in range(len(cards) - 1, 0, -1):
        other = _below(last + 1, words)
        cards[last], cards[other] = cards[other], cards[last]


@dataclass
class SeededShuffler:
    """Its shuffles are the same in every release, so that stored games replay."""

    seed: bytes
    shuffles: int = 0

    def __call__(self, cards: list[Card]) -> None:
        self.shuffles += 1
        fair_shuffle(cards, self.seed, str(self.shuffles))


def _words(seed: bytes, phrase: str) -> Iterator[int]:
    for block in count():
        message = block.to_bytes(4, "big") + phrase.encode()
        yield from struct.unpack(">8I", hmac.digest(seed, message, "sha256"))


def _below(bound: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of the bound would favour low numbers.
    limit = 2**32 - 2**32 % bound
    while (word := next(words)) >= limit:
        pass
    return word % bound


@dataclass(frozen=True)
class Shuffle:
    number: int
    table: str
    seed: bytes
    phrase: str
    packs: int
    #: Cards that the table's packs lack, and any that lay out when the discards were recycled.
    left_out: tuple[Card, ...] = ()

    @property
    def commitment(self) -> str:
        return commit_to(self.seed)

    @property
    def size(self) -> int:
        return 52 * self.packs - len(self.left_out)

    def order(self) -> list[Card]:
        """Return the cards from the top of the deck down."""
        cards = shoe_without(self.packs, self.left_out)
        fair_shuffle(cards, self.seed, self.phrase)
        return cards


class Run(NamedTuple):
    """A run is the cards that one round drew in a row from one shuffle."""

    shuffle: int
    #: How many cards of that shuffle had been dealt before.
    start: int
    cards: tuple[Card, ...]
