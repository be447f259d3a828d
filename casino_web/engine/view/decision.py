"""What the player knew at each choice. This is all that a policy or the coach is given."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from casino_web.engine.cards import PACK, Card
from casino_web.engine.moves import Move
from casino_web.engine.play.round import Round
from casino_web.engine.rules import Rules
from casino_web.engine.seat.record import Record
from casino_web.engine.unseen import Unseen


class Decision(NamedTuple):
    rules: Rules
    hand: tuple[Card, ...]
    up: Card | None
    legal_moves: tuple[Move, ...]
    #: The hole card and burned cards are among these.
    unseen: Unseen = Unseen()
    #: What would be shuffled and dealt if the unseen cards ran out.
    discards: Unseen = Unseen()
    #: How many hands the spot has, and how many of them still wait for a second card.
    hands: int = 1
    waiting: int = 0
    #: The two cards on each of the player's spots that is still to be played.
    later: tuple[tuple[Card, ...], ...] = ()

    @property
    def points(self) -> tuple[int, ...]:
        return tuple([card.points for card in self.hand])

    @property
    def up_points(self) -> int | None:
        return self.up.points if self.up else None

    def from_a_full_shoe(self) -> Self:
        """With every card unseen but the hand and the up card."""
        seen = (*self.hand, self.up) if self.up else self.hand
        return self._replace(unseen=self.rules.full_shoe.without(seen))


def decision_for(
    rules: Rules, hand: Sequence[int], up: int | None, legal_moves: tuple[Move, ...]
) -> Decision:
    """The decision of a hand and an up card that are known only by their points."""
    cards = tuple([PACK[points - 1] for points in hand])
    return Decision(rules, cards, PACK[up - 1] if up else None, legal_moves)


def decisions_of(record: Record) -> list[Decision]:
    """One for each move made, and one more while the round is open."""
    open_steps = (round_ for round_ in record.steps() if not round_.over)
    return [decision_in(round_, record.unseen, record.left) for round_ in open_steps]


def decision_in(round_: Round, unseen: Unseen, left: int) -> Decision:
    """An open round's decision, given the unseen cards and the deck's length before the deal."""
    shown = {at: card for at, card in enumerate(round_.cards) if at not in round_.face_down}
    off_the_table = round_.rules.full_shoe.without(shown.values())
    # Once the deck has run out, the discards are unseen too: unless the hole card came before that.
    if len(round_.cards) <= left or any(at < left for at in round_.face_down):
        unseen = unseen.without(card for at, card in shown.items() if at < left)
    else:
        unseen = off_the_table
    spot, own = round_.spot, round_.own_spots
    later = own[own.index(spot) + 1 :]
    return hand_to_play(round_)._replace(
        unseen=unseen,
        discards=off_the_table - unseen,
        hands=len(spot.hands),
        waiting=len(spot.hands) - round_.active - 1,
        later=tuple(tuple(each.hands[0].cards) for each in later),
    )


def hand_to_play(round_: Round) -> Decision:
    """An open round's decision for someone who sees their hand and the up card, and no more."""
    hand = tuple(round_.hand_in_play.cards)
    return Decision(round_.rules, hand, round_.up_card, round_.legal_moves)
