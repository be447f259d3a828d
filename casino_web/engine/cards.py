"""A playing card has a value and a suit, and is stored as one byte."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from casino_web.engine.errors import Refused

SUITS = ("Hearts", "Diamonds", "Spades", "Clubs")
RANKS = "A23456789TJQK"
ACE = 1
#: Where aces are high, one ranks as if it had this value.
HIGH_ACE = 14

_NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}


@dataclass(frozen=True, slots=True)
class Card:
    """A card has a value from 1 (Ace) to 13 (King) and a suit, as in `Card(12, "Hearts")`.

    The suit is Hearts, Diamonds, Spades or Clubs; anything else raises `Refused`. It prints as
    "Queen of Hearts", and `points` is what it counts at blackjack, with an ace as 1.
    """

    value: int
    suit: str
    points: int = field(init=False, repr=False, compare=False)
    #: Its place in a sorted pack, 0 to 51.
    code: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if type(self.value) is not int or not 1 <= self.value <= 13:
            raise Refused(f"A card's value is a whole number from 1 to 13, not {self.value!r}.")
        if self.suit not in SUITS:
            raise Refused(f"A card's suit is one of {', '.join(SUITS)}, not {self.suit!r}.")
        object.__setattr__(self, "points", min(self.value, 10))
        object.__setattr__(self, "code", SUITS.index(self.suit) * 13 + self.value - 1)

    @property
    def color(self) -> str:
        return "red" if self.suit in SUITS[:2] else "black"

    @property
    def rank(self) -> str:
        """Return what is printed in the corner: A, 2 to 10, J, Q or K."""
        return "10" if self.value == 10 else RANKS[self.value - 1]

    @property
    def name(self) -> str:
        return _NAMES.get(self.value, str(self.value))

    @property
    def marked(self) -> str:
        """Return the rank with the suit's symbol, such as 10♥."""
        return self.rank + "♥♦♠♣"[SUITS.index(self.suit)]

    @property
    def short(self) -> str:
        return RANKS[self.value - 1] + self.suit[0]

    def __str__(self) -> str:
        return f"{self.name} of {self.suit}"

    def __deepcopy__(self, memo: object) -> "Card":
        return self  # it cannot change, and a shoe has hundreds


PACK = tuple(Card(value, suit) for suit in SUITS for value in range(1, 14))


def suit_of(cards: Iterable[Card]) -> str:
    """Return the suit that all the cards have, or "" if they are mixed."""
    suit, *others = {card.suit for card in cards}
    return "" if others else suit


def pack_cards(cards: Iterable[Card]) -> bytes:
    return bytes([card.code for card in cards])


def unpack_cards(data: bytes) -> list[Card]:
    return [PACK[code] for code in data]


def in_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: card.code)


def shoe_without(packs: int, cards: Iterable[Card]) -> list[Card]:
    return list((Counter(dict.fromkeys(PACK, packs)) - Counter(cards)).elements())
