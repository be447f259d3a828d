"""A round kept as its inputs, so that no game needs a serializer of its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from casino_web.engine.cards import Card, pack_cards, unpack_cards
from casino_web.engine.deck import Deck
from casino_web.engine.errors import Refused
from casino_web.engine.round import Move, Round
from casino_web.engine.rules import Rules
from casino_web.engine.tables import TABLES

_MOVES = {move.letter: move for move in Move}


class Run(NamedTuple):
    """Cards that one round drew in a row from one shuffle."""

    shuffle: int
    #: How many cards of that shuffle had been dealt before.
    start: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class RoundLog:
    table: str
    rules: Rules
    bet: int
    #: Before the bet.
    bankroll: int
    #: Counts by value, Ace to King, of the cards that the player had not seen before the deal.
    unseen: tuple[int, ...]
    #: The shuffle in use at the deal, and how many of its cards were dealt and left.
    shuffle: int
    dealt: int
    left: int
    cards: tuple[Card, ...] = ()
    moves: tuple[Move, ...] = ()

    def steps(self) -> Iterator[Round]:
        """Play it again, yielding the same round after the deal and after each move."""
        round_ = self.rules.deal(Deck.stacked(self.cards).draw_next_card, self.bet, self.bankroll)
        yield round_
        for move in self.moves:
            round_.play(move)
            yield round_

    def replay(self) -> Round | None:
        """The round as it was left, or None if a rule has since been corrected from under it."""
        try:
            *_, round_ = self.steps()
        except Refused:
            return None
        return round_ if len(round_.cards) == len(self.cards) else None

    @property
    def reached_cut_card(self) -> bool:
        return self.rules.cut_card_is_out(self.left - len(self.cards))

    @property
    def recycled(self) -> bool:
        """Whether the deck ran out, so that the discards were shuffled."""
        return len(self.cards) > self.left

    def runs(self) -> list[Run]:
        before = Run(self.shuffle, self.dealt, self.cards[: self.left])
        after = Run(self.shuffle + 1, 0, self.cards[self.left :])
        return [run for run in (before, after) if run.cards]

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {
            "rules": vars(self.rules),
            "cards": pack_cards(self.cards).hex(),
            "moves": "".join([move.letter for move in self.moves]),
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        rebuilt: dict[str, Any] = {
            "rules": rules_from_dict(data["table"], data["rules"]),
            "unseen": tuple(data["unseen"]),
            "cards": tuple(unpack_cards(bytes.fromhex(data["cards"]))),
            "moves": tuple([_MOVES[letter] for letter in data["moves"]]),
        }
        return cls(**data | rebuilt)


def rules_from_dict(table: str, fields: dict[str, Any]) -> Rules:
    """A field that was not stored takes its class's default, not what the table has today."""
    rules = TABLES[table].rules
    return rules if vars(rules) == fields else type(rules)(**fields)
