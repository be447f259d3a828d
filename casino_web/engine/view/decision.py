"""What the player knew at each choice. This is all that the coach is given."""

from dataclasses import dataclass

from casino_web.engine.cards import Card, by_value, count_values
from casino_web.engine.moves import Move
from casino_web.engine.round import Round
from casino_web.engine.rules import Rules
from casino_web.engine.seat.record import Record


@dataclass(frozen=True)
class Decision:
    rules: Rules
    hand: tuple[Card, ...]
    up: Card | None
    #: Counts by value, Ace to King. The hole card and burned cards are among the unseen.
    #: At blackjack, ten counts will do, with all ten-point cards in the last.
    unseen: tuple[int, ...]
    legal_moves: tuple[Move, ...]
    #: What would be shuffled in if the deck ran out.
    discards: tuple[int, ...] = (0,) * 13
    #: The player's hands, and how many of them still wait for a second card.
    hands: int = 1
    waiting: int = 0
    #: Whether the hole card came from a deck that has since run out.
    hole_is_from_old_deck: bool = False


def decisions_of(record: Record) -> list[Decision]:
    """One for each move made, and one more while the round is open."""
    return [_decision(record, round_) for round_ in record.steps() if not round_.over]


def _decision(record: Record, round_: Round) -> Decision:
    shown = count_values(c for place, c in enumerate(round_.cards) if place not in round_.face_down)
    full = record.rules.full_shoe
    recycled = len(round_.cards) > record.left
    stock = full if recycled else by_value(record.unseen)
    return Decision(
        record.rules,
        tuple(round_.hand_in_play.cards),
        round_.up_card,
        unseen=tuple(had - gone for had, gone in zip(stock, shown, strict=True)),
        legal_moves=round_.legal_moves,
        discards=tuple(all_ - had for all_, had in zip(full, stock, strict=True)),
        hands=len(round_.hands),
        waiting=len(round_.hands) - round_.active - 1,
        hole_is_from_old_deck=recycled and any(place < record.left for place in round_.face_down),
    )
