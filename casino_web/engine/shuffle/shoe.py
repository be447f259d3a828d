"""A shoe gives a game its cards, from one deck after another, shuffled plainly or checkably."""

import hmac

from casino_web.engine.cards import Card, in_order, shoe_without
from casino_web.engine.deck import Deck, OutOfCards, Shuffler
from casino_web.engine.play.round import NoCardsAnywhere, Round
from casino_web.engine.rules import Rules
from casino_web.engine.shuffle.fair import Shuffle, commit_to, fair_shuffle
from casino_web.engine.unseen import Unseen


class Shoe:
    def __init__(self, shuffler: Shuffler) -> None:
        self._shuffler = shuffler
        self.deck: Deck | None = None
        self.packs = 0
        #: Discards that the player has not seen.
        self.burned: list[Card] = []

    def open(self, rules: Rules) -> Deck:
        """Return the deck in use, which is a new one if the last was put away."""
        if self.deck is None:
            self.packs = rules.decks
            cards = in_order(rules.pack * rules.decks)
            self.deck = Deck.stacked(cards, shuffler=self.shuffle_cards)
            self.deck.shuffle()
        return self.deck

    def next_card(self) -> Card:
        assert self.deck is not None
        try:
            return self.deck.draw_next_card()
        except OutOfCards:
            raise NoCardsAnywhere from None

    def unseen(self, rules: Rules) -> Unseen:
        """Return the cards that the player has not seen since the shuffle. Ask between rounds."""
        return rules.full_shoe if self.deck is None else Unseen.of([*self.deck, *self.burned])

    def shuffle_cards(self, cards: list[Card]) -> None:
        self.burned = []
        self._shuffler(cards)

    def clear_away(self, round_: Round, cards_before: int) -> None:
        """Discard a round that began with `cards_before` in the deck, and mind the cut card."""
        assert self.deck is not None
        self.deck.discard_all(round_.cards)
        self.burned += round_.hidden_cards
        if round_.rules.ends_the_deck(cards_before - len(round_.cards)):
            self.put_away()

    def put_away(self) -> None:
        self.deck, self.burned = None, []


class FairShoe(Shoe):
    """A fair shoe is a player's own. Each shuffle has a number, a seed and in time a proof."""

    def __init__(self, key: bytes) -> None:
        super().__init__(self._shuffle_fairly)
        #: The key is never revealed. All seeds come from it, so each is fixed before any phrase.
        self.key = key
        #: The phrase and the table of the shuffles that are still to come.
        self.phrase = self.table = ""
        self.shuffles_made = 0
        self.shuffle: Shuffle | None = None
        #: Shuffles that no more cards will come from.
        self.retired: list[Shuffle] = []

    def seed(self, number: int) -> bytes:
        """Return a shuffle's seed. It is an HMAC, so a revealed seed says nothing of another."""
        return hmac.digest(self.key, number.to_bytes(8, "big"), "sha256")

    def commitment(self, number: int) -> str:
        return commit_to(self.seed(number))

    def is_open_at(self, table: str) -> bool:
        return self.shuffle is not None and self.shuffle.table == table

    def deck_for(self, table: str, rules: Rules) -> tuple[Deck, Shuffle]:
        """Return this table's deck and its shuffle. A deck in use elsewhere is put away."""
        if not self.is_open_at(table):
            self.put_away()
        self.table = table
        deck = self.open(rules)
        assert self.shuffle is not None
        return deck, self.shuffle

    def take_up(self, shuffle: Shuffle, deck: bytes) -> None:
        self.shuffle, self.table, self.packs = shuffle, shuffle.table, shuffle.packs
        self.deck = Deck.from_bytes(deck, shuffler=self.shuffle_cards)

    def put_away(self) -> None:
        self._retire_shuffle()
        super().put_away()

    def _shuffle_fairly(self, cards: list[Card]) -> None:
        self._retire_shuffle()
        number = self.shuffles_made = self.shuffles_made + 1
        seed, left_out = self.seed(number), tuple(shoe_without(self.packs, cards))
        self.shuffle = Shuffle(number, self.table, seed, self.phrase, self.packs, left_out)
        fair_shuffle(cards, seed, self.phrase)

    def _retire_shuffle(self) -> None:
        if self.shuffle:
            self.retired.append(self.shuffle)
        self.shuffle = None
