"""A decision is what the player knew at a choice. It is all that a policy or the coach is given."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle
from math import inf
from typing import NamedTuple, Self

from casino_web.engine.account.record import Record
from casino_web.engine.blackjack.rules import Position, is_blackjack, position_of
from casino_web.engine.blackjack.score import Score
from casino_web.engine.cards import SUITS, Card, suit_of
from casino_web.engine.moves import Move, label_of
from casino_web.engine.play.round import Round
from casino_web.engine.rules import Rules
from casino_web.engine.unseen import Unseen


class Decision(NamedTuple):
    rules: Rules
    hand: tuple[Card, ...]
    up: Card | None
    legal_moves: tuple[Move, ...]
    #: The cards not seen since the shuffle, with the hole card and burned cards among them.
    unseen: Unseen = Unseen()
    #: What would be shuffled and dealt if the unseen cards ran out.
    discards: Unseen = Unseen()
    #: How many hands the spot has, and how many of them still wait for a second card.
    hands: int = 1
    waiting: int = 0
    #: The two cards on each of the player's spots that is still to be played.
    later: tuple[tuple[Card, ...], ...] = ()
    #: Whether the hand began with the house's stake, and whether it has been doubled.
    free: bool = False
    doubled: bool = False
    #: Where the suits of the unseen cards are not all known, cards that they are a sample of.
    drawn_from: Unseen | None = None
    #: The money that is not at stake, in bets. Doubles and splits to come are paid from it.
    spare: float = inf

    @property
    def points(self) -> tuple[int, ...]:
        return tuple([card.points for card in self.hand])

    @property
    def up_points(self) -> int | None:
        return self.up.points if self.up else None

    @property
    def position(self) -> Position:
        """Return the position as a chart sees it: two cards are a pair only if they can split."""
        position = position_of(self.points, self.hands, self.up_points, self.free, self.doubled)
        return position._replace(pair=Move.SPLIT in self.legal_moves, suit=suit_of(self.hand))

    def is_free(self, move: Move) -> bool:
        return is_blackjack(self.rules) and self.rules.is_free(move, self.position)

    def label(self, move: Move) -> str:
        return label_of(move, doubled=self.doubled)

    def from_a_full_shoe(self) -> Self:
        """Return this decision with every card unseen but the hand and the up card."""
        seen = (*self.hand, self.up) if self.up else self.hand
        return self._replace(unseen=self.rules.full_shoe.without(seen))


def decision_for(
    rules: Rules,
    hand: Sequence[int],
    up: int | None,
    legal_moves: tuple[Move, ...],
    at: Position | None = None,
) -> Decision:
    """Return the decision for a hand that is known by its points, and perhaps its position.

    Their suits are mixed, unless that position has one.
    """
    at = at or Position(Score())
    suits = cycle([at.suit] if at.suit else SUITS)
    cards = tuple([_card_of(points, next(suits)) for points in hand])
    shown = _card_of(up, SUITS[-1]) if up else None
    return Decision(
        rules, cards, shown, legal_moves, hands=at.hands, free=at.free, doubled=at.doubled
    )


@cache
def _card_of(points: int, suit: str) -> Card:
    """Return a card of these points. A ten is a king, since every pack has those."""
    return Card(points if points < 10 else 13, suit)


def decisions_of(record: Record) -> list[Decision]:
    """Return a decision for each move of a round, and one more if the round is still open."""
    open_steps = (round_ for round_ in record.steps() if not round_.over)
    return [decision_in(round_, record.unseen, record.left) for round_ in open_steps]


def unseen_and_discards(
    rules: Rules, before: Unseen, left: int, cards: Sequence[Card | None]
) -> tuple[Unseen, Unseen]:
    """Return the unseen cards during a round, and those that would be dealt if they ran out.

    `before` was unseen before the deal, when the deck had `left` cards. `cards` are the round's,
    with None for each that is face down.
    """
    off_the_table = rules.full_shoe.without(filter(None, cards))
    # Once the deck has run out, the discards are unseen too: unless the hole card came before that.
    if len(cards) > left and all(cards[:left]):
        return off_the_table, Unseen()
    unseen = before.without(filter(None, cards[:left]))
    return unseen, off_the_table - unseen


def decision_in(round_: Round, before: Unseen, left: int) -> Decision:
    """Return an open round's decision, given the unseen cards and deck length before the deal."""
    unseen, discards = unseen_and_discards(round_.rules, before, left, round_.cards_as_seen)
    spot, own = round_.spot, round_.own_spots
    later = own[own.index(spot) + 1 :]
    return hand_to_play(round_)._replace(
        unseen=unseen,
        discards=discards,
        waiting=len(spot.hands) - round_.active - 1,
        later=tuple(tuple(each.hands[0].cards) for each in later),
        spare=spot.purse.left / spot.bet,
    )


def hand_to_play(round_: Round) -> Decision:
    """Return an open round's decision for someone who sees only their hand and the up card."""
    hand = round_.hand_in_play
    return Decision(
        round_.rules,
        tuple(hand.cards),
        round_.up_card,
        round_.legal_moves,
        hands=len(round_.spot.hands),
        free=hand.free,
        doubled=hand.doubled,
    )
