"""A deck is one pack or several, with a discard pile."""

from collections.abc import Callable, Iterable, Iterator
from typing import Self

from casino_web.engine.cards import PACK, Card, in_order, pack_cards, unpack_cards
from casino_web.engine.errors import Refused
from casino_web.engine.shuffle.fair import fair_shuffle, new_seed

#: Reorders a list in place, as `random.Random(7).shuffle` does.
Shuffler = Callable[[list[Card]], None]

MAX_PACKS = 8
_DIVIDER = b"\xff"


class OutOfCards(Refused):
    """A card was needed, and both the deck and the discard pile were empty."""


def shuffle_securely(cards: list[Card]) -> None:
    fair_shuffle(cards, new_seed())


class Deck:
    """A deck has shuffled cards and a discard pile. `Deck()` is one pack, and `Deck(6)` a shoe.

    A `shuffler` reorders a list in place, as `random.Random(7).shuffle` does. Without one, the
    shuffle is secure. `len(deck)` is the number of undrawn cards.
    """

    def __init__(self, packs: int = 1, *, shuffler: Shuffler = shuffle_securely) -> None:
        if type(packs) is not int or not 1 <= packs <= MAX_PACKS:
            raise Refused(f"A deck holds 1 to {MAX_PACKS} packs, not {packs!r}.")
        self._cards = list(PACK * packs)
        self._discards: list[Card] = []
        self._shuffler = shuffler
        self.shuffle()

    @classmethod
    def stacked(cls, cards: Iterable[Card], *, shuffler: Shuffler = shuffle_securely) -> Self:
        """Return a deck of just these cards, to be drawn in this order."""
        deck = cls.__new__(cls)
        deck._cards, deck._discards, deck._shuffler = list(cards), [], shuffler
        return deck

    def shuffle(self) -> None:
        """Shuffle the undrawn cards. The discards stay where they are."""
        self._shuffler(self._cards)

    def draw_next_card(self) -> Card:
        """Take the top card. If there is none, the discards are shuffled into a new deck first."""
        if not self._cards:
            if not self._discards:
                raise OutOfCards("There are no cards left to draw.")
            # Sorted, so that the new order depends on the shuffle alone and can be checked.
            self._cards, self._discards = in_order(self._discards), []
            self.shuffle()
        return self._cards.pop(0)

    def discard(self, card: Card) -> None:
        """Put a drawn card on the discard pile."""
        if not isinstance(card, Card):
            raise TypeError(f"Only a Card can be discarded, not {card!r}.")
        self._discards.append(card)

    def discard_all(self, cards: Iterable[Card]) -> None:
        """Put cards on the discard pile, as in `deck.discard_all(round.cards)`."""
        self._discards += cards

    @property
    def discards(self) -> tuple[Card, ...]:
        """Return the discard pile, oldest first."""
        return tuple(self._discards)

    def to_bytes(self) -> bytes:
        """Return the undrawn cards and then the discards, at one byte a card."""
        return pack_cards(self._cards) + _DIVIDER + pack_cards(self._discards)

    @classmethod
    def from_bytes(cls, data: bytes, *, shuffler: Shuffler = shuffle_securely) -> Self:
        """Return the deck that `to_bytes` wrote. Other bytes raise `Refused`."""
        try:
            cards, discards = map(unpack_cards, data.split(_DIVIDER))
        except (IndexError, ValueError):
            raise Refused("These bytes are not a serialized deck.") from None
        deck = cls.stacked(cards, shuffler=shuffler)
        deck._discards = discards
        return deck

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        """Iterate over the undrawn cards from the top down, without drawing them."""
        return iter(self._cards)

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} cards, {len(self._discards)} discarded>"
