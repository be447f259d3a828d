"""In the real game of War each side has half the deck, and whoever takes the cards wins.

A side is 0 or 1, and each has a `Deck`. Cards that it wins go to that deck's discards, which are
shuffled when it runs out, so no game can go round in a loop.
"""

from dataclasses import dataclass

from casino_web.engine.cards import ACE, HIGH_ACE, Card
from casino_web.engine.deck import Deck, Shuffler, shuffle_securely
from casino_web.engine.errors import Refused

SIDES = (0, 1)
FACE_DOWN = 3


@dataclass(frozen=True)
class Clash:
    """A clash is what both sides lay down at once. Each turns its last card, and no other."""

    cards: tuple[list[Card], ...]

    @property
    def winner(self) -> int | None:
        return higher(*(strength(cards[-1]) for cards in self.cards))


@dataclass(frozen=True)
class Battle:
    """A battle is one clash, and one more for each war that follows."""

    clashes: list[Clash]
    #: The side that takes the cards, or None if they go to nobody.
    winner: int | None

    @property
    def cards(self) -> list[Card]:
        return [card for clash in self.clashes for cards in clash.cards for card in cards]


def strength(card: Card) -> int:
    return HIGH_ACE if card.value == ACE else card.value


def higher(first: int, second: int) -> int | None:
    """Return the side with the higher number, or None for a tie."""
    if first == second:
        return None
    return 0 if first > second else 1


class FullWar:
    """This is one game. In a `short` one nobody picks up discards, and the larger pile wins."""

    def __init__(self, *, short: bool = False, shuffler: Shuffler = shuffle_securely) -> None:
        cards = list(Deck(shuffler=shuffler))
        self.decks = [Deck.stacked(cards[side::2], shuffler=shuffler) for side in SIDES]
        self.short = short
        self.battles: list[Battle] = []
        #: Both piles at the start, and after each battle.
        self.history = [self.piles]

    @property
    def piles(self) -> list[int]:
        """Return how many cards each side has, deck and discards together."""
        return [len(deck) + len(deck.discards) for deck in self.decks]

    @property
    def playable(self) -> list[int]:
        return [len(deck) for deck in self.decks] if self.short else self.piles

    @property
    def over(self) -> bool:
        return not all(self.playable)

    @property
    def leader(self) -> int | None:
        """Return the side with more cards, which at the end is the winner."""
        return higher(*self.piles)

    def flip(self) -> Battle:
        """Fight one battle, with all its wars, and give the cards to whoever wins it."""
        if self.over:
            raise Refused("The game is over.")
        clashes = [self._clash(face_down=0)]
        while clashes[-1].winner is None and not self.over:
            clashes.append(self._clash(FACE_DOWN))
        winner = clashes[-1].winner
        if winner is None:  # one who has no card to turn loses
            winner = higher(*self.playable)
        battle = Battle(clashes, winner)
        if winner is not None:
            self.decks[winner].discard_all(battle.cards)
        self.battles.append(battle)
        self.history.append(self.piles)
        return battle

    def play_to_the_end(self) -> None:
        while not self.over:
            self.flip()

    def _clash(self, face_down: int) -> Clash:
        """Lay down each side's cards. One that is short lays what it has, and turns the last."""
        laid = (
            [deck.draw_next_card() for _ in range(min(face_down + 1, left))]
            for deck, left in zip(self.decks, self.playable, strict=True)
        )
        return Clash(tuple(laid))
