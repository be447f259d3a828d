"""One player's supply of cards: the deck in use, and the seeds of this shuffle and the next."""

import hmac

from casino_web.engine.cards import Card, shoe_without
from casino_web.engine.deck import Deck
from casino_web.engine.shuffle.fair import Shuffle, commit_to, fair_shuffle


class Shoe:
    def __init__(self, key: bytes) -> None:
        #: Never revealed. Every seed comes from it, so each is fixed before any phrase is chosen.
        self.key = key
        #: For shuffles still to come.
        self.phrase = ""
        self.shuffles_made = 0
        self.deck: Deck | None = None
        self.shuffle: Shuffle | None = None
        #: Discards that the player has not seen.
        self.burned: list[Card] = []
        #: Shuffles that no more cards will come from.
        self.retired: list[Shuffle] = []

    def seed(self, number: int) -> bytes:
        return hmac.digest(self.key, number.to_bytes(8, "big"), "sha256")

    def commitment(self, number: int) -> str:
        return commit_to(self.seed(number))

    def is_open_at(self, table: str) -> bool:
        return self.shuffle is not None and self.shuffle.table == table

    def deck_for(self, table: str, packs: int) -> tuple[Deck, Shuffle]:
        """The deck in use at this table, opening a new one if need be."""
        if self.deck is None or self.shuffle is None or self.shuffle.table != table:
            self.shuffle = self._next_shuffle(table, packs)
            self.deck = Deck.stacked(self.shuffle.order(), shuffler=self.recycle)
        return self.deck, self.shuffle

    def recycle(self, discards: list[Card]) -> None:
        """The deck's shuffler: recycled discards are a shuffle of their own."""
        assert self.shuffle is not None
        table, packs = self.shuffle.table, self.shuffle.packs
        self.shuffle = self._next_shuffle(table, packs, tuple(shoe_without(packs, discards)))
        fair_shuffle(discards, self.shuffle.seed, self.shuffle.phrase)

    def put_away(self) -> None:
        """Retire the deck. The next deal opens a new one."""
        self._retire_shuffle()
        self.deck = None

    def _next_shuffle(self, table: str, packs: int, left_out: tuple[Card, ...] = ()) -> Shuffle:
        self._retire_shuffle()
        self.shuffles_made += 1
        seed = self.seed(self.shuffles_made)
        return Shuffle(self.shuffles_made, table, seed, self.phrase, packs, left_out)

    def _retire_shuffle(self) -> None:
        if self.shuffle:
            self.retired.append(self.shuffle)
        self.shuffle, self.burned = None, []
