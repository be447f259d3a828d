"""What every table's rules can be asked."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from casino_web.engine.deck import MAX_PACKS
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move
from casino_web.engine.round import NextCard, Round


@dataclass(frozen=True)
class Rules(ABC):
    """Fields are plain values, because they are stored with every round."""

    decks: int = 1

    #: "war" or "blackjack".
    game: ClassVar[str]
    #: Without one, the deck is dealt to its last card.
    has_cut_card: ClassVar[bool] = False
    #: Whether the house teaches counting at such a table.
    countable: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if not 1 <= self.decks <= MAX_PACKS:
            raise Refused(f"A table uses 1 to {MAX_PACKS} decks, not {self.decks}.")

    @abstractmethod
    def deal(self, next_card: NextCard, bet: int, bankroll: int) -> Round:
        """Start a round."""

    @abstractmethod
    def placard(self) -> tuple[str, ...]:
        """The rules in brief, the most important first."""

    def printed_on_the_felt(self) -> tuple[str, ...]:
        return self.placard()[:3]

    @abstractmethod
    def all_moves(self) -> tuple[Move, ...]:
        """Every move that can come up at this table."""

    def ends_the_deck(self, cards_left: int) -> bool:
        """Whether a round that leaves so many cards is the last before a whole new shuffle.

        The cut card lies three quarters deep in a shoe, and half way down a single deck. Fewer
        than no cards are left by a round that went on into the recycled discards.
        """
        if not self.has_cut_card:
            return cards_left == 0
        return cards_left <= (26 if self.decks == 1 else 13 * self.decks)

    @property
    def size(self) -> int:
        return 52 * self.decks

    @property
    def full_shoe(self) -> tuple[int, ...]:
        """How many cards there are of each value, Ace to King."""
        return (4 * self.decks,) * 13

    @property
    def decks_in_words(self) -> str:
        return "1 deck" if self.decks == 1 else f"{self.decks} decks"
