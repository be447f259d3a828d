"""What the player knew at each choice. This is all that the coach is given."""

from collections.abc import Iterable
from dataclasses import dataclass

from casino_web.engine.cards import Card, by_value, count_values
from casino_web.engine.moves import Move
from casino_web.engine.play.round import Round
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
    #: What is dealt, shuffled, once the unseen cards are gone.
    discards: tuple[int, ...] = (0,) * 13
    #: The spot's hands, and how many of them still wait for a second card.
    hands: int = 1
    waiting: int = 0
    #: The two cards on each of the player's spots that are still to be played.
    later: tuple[tuple[Card, ...], ...] = ()


def decisions_of(record: Record) -> list[Decision]:
    """One for each move made, and one more while the round is open."""
    before = record.rules, by_value(record.unseen), record.left
    return [decision_in(round_, *before) for round_ in record.steps() if not round_.over]


def decision_in(round_: Round, rules: Rules, unseen: tuple[int, ...], left: int) -> Decision:
    """Given what was unseen before the deal, and how many cards the deck then had."""
    shown = [(at, card) for at, card in enumerate(round_.cards) if at not in round_.face_down]
    off_the_table = _less(rules.full_shoe, (card for _, card in shown))
    # A hole card from a deck that has run out is all that is unseen of that deck.
    if len(round_.cards) <= left or any(at < left for at in round_.face_down):
        unseen = _less(unseen, (card for at, card in shown if at < left))
    else:
        unseen = off_the_table
    later = round_.spots[round_.spots.index(round_.spot) + 1 :]
    return Decision(
        rules,
        tuple(round_.hand_in_play.cards),
        round_.up_card,
        unseen=unseen,
        legal_moves=round_.legal_moves,
        discards=tuple(all_ - some for all_, some in zip(off_the_table, unseen, strict=True)),
        hands=len(round_.spot.hands),
        waiting=len(round_.spot.hands) - round_.active - 1,
        later=tuple(tuple(spot.hands[0].cards) for spot in later),
    )


def _less(counts: tuple[int, ...], cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple(had - gone for had, gone in zip(counts, count_values(cards), strict=True))
