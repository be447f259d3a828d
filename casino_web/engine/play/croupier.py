"""Round after round from one shoe. Whoever deals, discards and the cut card are minded here."""

from casino_web.engine.moves import Move
from casino_web.engine.play.layout import ALONE, Layout
from casino_web.engine.play.round import Chooser, Round, Setup
from casino_web.engine.rules import Rules
from casino_web.engine.shuffle.shoe import Shoe


class Croupier:
    def __init__(self, rules: Rules, shoe: Shoe, others_choose: Chooser | None = None) -> None:
        self.rules, self.shoe, self._others_choose = rules, shoe, others_choose
        #: The latest round, open or finished, and the cards that the deck had before it.
        self.round: Round | None = None
        self._cards_before = 0

    def deal(self, bet: int, bankroll: int, layout: Layout = ALONE) -> Round:
        self.rules.check_deal(bet, bankroll, layout)
        self._cards_before = len(self.shoe.open(self.rules.decks))
        setup = Setup(self.shoe.next_card, bet, bankroll, layout, self._others_choose)
        self.round = self.rules.new_round(setup)
        self._clear_if_over(self.round)
        return self.round

    def play(self, move: Move) -> Round:
        assert self.round is not None
        self.round.play(move)
        self._clear_if_over(self.round)
        return self.round

    def resume(self, round_: Round, cards_before: int) -> None:
        """Take up a round that was dealt earlier from this shoe."""
        self.round, self._cards_before = round_, cards_before

    def _clear_if_over(self, round_: Round) -> None:
        if not round_.over:
            return
        self.shoe.discard(round_.cards, unseen=round_.hidden_cards)
        if self.rules.ends_the_deck(self._cards_before - len(round_.cards)):
            self.shoe.put_away()
