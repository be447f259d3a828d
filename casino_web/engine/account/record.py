"""A record keeps a round as its inputs, so that no game needs a serializer of its own."""

from collections.abc import Iterator
from dataclasses import dataclass

from casino_web.engine.cards import Card
from casino_web.engine.deck import Deck
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move
from casino_web.engine.play.layout import ALONE, Layout
from casino_web.engine.play.round import Chooser, NextCard, NoCardsAnywhere, Round
from casino_web.engine.rules import Rules
from casino_web.engine.shuffle.fair import Run
from casino_web.engine.tables import start_round
from casino_web.engine.unseen import Unseen


@dataclass(frozen=True)
class Record:
    table: str
    rules: Rules
    bet: int
    #: The player's money before the bet.
    bankroll: int
    #: The cards that were unseen before the deal.
    unseen: Unseen
    #: The shuffle in use at the deal, and how many of its cards were dealt and left.
    shuffle: int
    dealt: int
    left: int
    cards: tuple[Card, ...] = ()
    moves: tuple[Move, ...] = ()
    layout: Layout = ALONE
    others_moves: tuple[Move, ...] = ()
    called_off: bool = False

    def steps(
        self, draw_more: NextCard | None = None, others_choose: Chooser | None = None
    ) -> Iterator[Round]:
        """Play the round again, and yield it after the deal and after each move.

        Once its own cards and the others' moves are used up, it goes on with the two functions.
        """
        own, others_moves = Deck.stacked(self.cards), iter(self.others_moves)

        def next_card() -> Card:
            if not len(own) and self.called_off:
                raise NoCardsAnywhere
            return own.draw_next_card() if len(own) or not draw_more else draw_more()

        def as_recorded(round_: Round) -> Move:
            if move := next(others_moves, None):
                return move
            if not others_choose:
                raise Refused("Another player's move is missing from the record.")
            return others_choose(round_)

        round_ = start_round(
            self.rules, next_card, self.bet, self.bankroll, self.layout, as_recorded
        )
        yield round_
        for move in self.moves:
            round_.play(move)
            yield round_

    def replay(
        self, draw_more: NextCard | None = None, others_choose: Chooser | None = None
    ) -> Round | None:
        """Return the round as it was left, or None if today's rules cannot replay it."""
        try:
            *_, round_ = self.steps(draw_more, others_choose)
        except Refused:
            return None
        return round_ if len(round_.cards) == len(self.cards) else None

    @property
    def ends_the_deck(self) -> bool:
        return self.rules.ends_the_deck(self.left - len(self.cards))

    @property
    def recycled(self) -> bool:
        """Return whether the deck ran out, so that the discards were shuffled."""
        return len(self.cards) > self.left

    def runs(self) -> list[Run]:
        before = Run(self.shuffle, self.dealt, self.cards[: self.left])
        after = Run(self.shuffle + 1, 0, self.cards[self.left :])
        return [run for run in (before, after) if run.cards]
