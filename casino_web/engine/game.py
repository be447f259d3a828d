"""Round after round from one shoe. Whoever deals, discards and the cut card are minded here."""

from casino_web.engine.money import check_bet
from casino_web.engine.moves import Move
from casino_web.engine.round import Round
from casino_web.engine.rules import Rules
from casino_web.engine.shuffle.shoe import Shoe


class Game:
    def __init__(self, rules: Rules, shoe: Shoe) -> None:
        self.rules, self.shoe = rules, shoe
        #: The latest round, open or finished, and the cards that the deck had before it.
        self.round: Round | None = None
        self._cards_before = 0

    def deal(self, bet: int, bankroll: int) -> Round:
        check_bet(bet, bankroll)
        deck = self.shoe.open(self.rules.decks)
        self._cards_before = len(deck)
        self.round = self.rules.deal(deck.draw_next_card, bet, bankroll)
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
