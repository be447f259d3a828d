"""`Rules` has the questions that every table answers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from casino_web.engine.cards import PACK, Card
from casino_web.engine.deck import MAX_PACKS
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move
from casino_web.engine.play.side_bets import SideGame
from casino_web.engine.unseen import Unseen
from casino_web.engine.words import counted

_FEWEST_BEHIND = 18


@dataclass(frozen=True)
class Rules(ABC):
    """These are a table's rules. The fields are plain values, since every round stores them."""

    decks: int = 1

    #: "war" or "blackjack".
    game: ClassVar[str]
    #: The cards of each of its decks.
    pack: ClassVar[tuple[Card, ...]] = PACK
    #: Without a cut card, the deck is dealt to its last card.
    has_cut_card: ClassVar[bool] = False
    #: Whether the house teaches counting at such a table.
    countable: ClassVar[bool] = False
    side_games: ClassVar[tuple[SideGame, ...]] = ()

    def __post_init__(self) -> None:
        if not 1 <= self.decks <= MAX_PACKS:
            raise Refused(f"A table uses 1 to {MAX_PACKS} decks, not {self.decks}.")

    @abstractmethod
    def placard(self) -> tuple[str, ...]:
        """Return the rules in brief, the most important first."""

    def printed_on_the_felt(self) -> tuple[str, ...]:
        return self.placard()[:3]

    @abstractmethod
    def all_moves(self) -> tuple[Move, ...]:
        """Return every move that can come up at this table."""

    def ends_the_deck(self, cards_left: int) -> bool:
        """Return whether a round that leaves so many cards is the last before a new shuffle.

        `cards_left` is negative after a round that went on into the recycled discards.
        """
        if not self.has_cut_card:
            return cards_left == 0
        return cards_left <= max(round(self.size * (100 - self.cut_at) / 100), _FEWEST_BEHIND)

    @property
    def cut_at(self) -> int:
        """Return how deep the cut card lies, in percent. At 0 every round has a new shuffle."""
        return 50 if self.decks == 1 else 75

    @property
    def most_spots(self) -> int:
        return 1

    @property
    def size(self) -> int:
        return len(self.pack) * self.decks

    @cached_property
    def full_shoe(self) -> Unseen:
        return Unseen.of(self.pack * self.decks)

    @property
    def decks_in_words(self) -> str:
        return counted(self.decks, "deck")
