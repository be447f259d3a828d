"""At War the player and the dealer get a card each, and the higher one wins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from casino_web.engine.cards import ACE, HIGH_ACE, Card
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import SURRENDERED, Moment, Outcome
from casino_web.engine.play.round import Round
from casino_web.engine.play.side_bets import TIE_BET
from casino_web.engine.rules import Rules

HIGHER = Outcome("Win", 1, "Your {you} beats the dealer's {dealer}.")
LOWER = Outcome("Loss", -1, "The dealer's {dealer} beats your {you}.")
TIE = Outcome("Tie", 0, "Your {you} ties the dealer's {dealer}.")
TIE_LOSES = Outcome("Loss", -1, "Your {you} ties the dealer's {dealer}, and ties go to the dealer.")

# At war the stake is two bets.
WAR_WON = Outcome(
    "Win",
    Fraction(1, 2),
    "Your {you} beats the dealer's {dealer} and wins the war, which pays one of your two bets.",
    Moment.WAR_WON,
)
WAR_LOST = Outcome(
    "Loss", -1, "The dealer's {dealer} beats your {you} and wins the war.", Moment.WAR_LOST
)
WAR_TIED = Outcome(
    "Win", 1, "Your {you} ties again, and a second tie wins two bets.", Moment.WAR_WON
)

BURNED_CARDS = 3


@dataclass(frozen=True)
class WarRules(Rules):
    ace_high: bool = False
    dealer_wins_ties: bool = False

    game = "war"

    def all_moves(self) -> tuple[Move, ...]:
        return ()

    def battle(self, player: int, dealer: int) -> Outcome:
        if player == dealer:
            return TIE_LOSES if self.dealer_wins_ties else TIE
        return HIGHER if self._strength(player) > self._strength(dealer) else LOWER

    def _strength(self, value: int) -> int:
        return HIGH_ACE if value == ACE and self.ace_high else value

    def placard(self) -> tuple[str, ...]:
        aces = "Aces are high" if self.ace_high else "Aces are low"
        return "High card wins 1 to 1", aces, *self._ties_in_words(), self.decks_in_words

    def _ties_in_words(self) -> tuple[str, ...]:
        return ("Ties go to the dealer" if self.dealer_wins_ties else "A tie returns your bet",)


@dataclass(frozen=True)
class CasinoWarRules(WarRules):
    has_cut_card = True
    side_games = (TIE_BET,)

    def all_moves(self) -> tuple[Move, ...]:
        return Move.WAR, Move.SURRENDER

    def war(self, player: int, dealer: int) -> Outcome:
        if player == dealer:
            return WAR_TIED
        return WAR_WON if self.battle(player, dealer) is HIGHER else WAR_LOST

    def _ties_in_words(self) -> tuple[str, ...]:
        return "On a tie, surrender half or go to war", "A won war pays one bet, a tied war two"


class WarRound(Round):
    """A round of War is over as soon as it is dealt, but for the choice on a tie at Casino War."""

    rules: WarRules

    def price(self, move: Move) -> int:
        return self.bet if move is Move.WAR else 0

    def describe(self, cards: Sequence[Card]) -> str:
        return cards[-1].name

    def remarks(self) -> Iterator[str]:
        one_ace = [card.value for card in self.cards].count(ACE) == 1
        if one_ace and not self.rules.ace_high:
            yield "Aces are low at this table."
        yield from super().remarks()

    def _begin(self) -> None:
        player, dealer = self._one_card_each()
        self._decide_side_bets(self.spot, (0, 1))
        if player == dealer and (choices := self.rules.all_moves()):
            self._offer(choices)
        else:
            self._finish(self.rules.battle(player, dealer))

    def _apply(self, move: Move) -> None:
        assert isinstance(self.rules, CasinoWarRules), "no other table offers a move"
        if move is Move.SURRENDER:
            self._finish(SURRENDERED)
            return
        self.hand_in_play.stake += self.price(move)
        for _ in range(BURNED_CARDS):
            self._burn()
        self._finish(self.rules.war(*self._one_card_each()))

    def _one_card_each(self) -> tuple[int, int]:
        self._deal_to(self.hand_in_play)
        self._deal_to(self.dealer)
        self.turned = [self.hand_in_play.places[-1], self.dealer.places[-1]]  # hers is turned last
        return self.cards[-2].value, self.cards[-1].value

    def _finish(self, outcome: Outcome) -> None:
        self.hand_in_play.outcome = outcome
        self._settle()
