"""Five-Card Blackjack and Quick 21, the two classic games, each change a few of the plain rules."""

from dataclasses import dataclass

from casino_web.engine.blackjack.rules import HIT_OR_STAND, REACHED_21, BlackjackRules, Position
from casino_web.engine.blackjack.score import BLACKJACK, DealerResult, Score
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import Moment, Outcome

BUST_ALONE = Outcome("Bust", -1, "You bust with {you}. {dealer_play}", Moment.BUST)
BOTH_BUST = Outcome("Tie", 0, "You bust with {you}. {dealer_play} Two busts are a tie.")


@dataclass(frozen=True)
class FiveCardRules(BlackjackRules):
    """The player takes up to five cards. The dealer plays afterwards, even against a bust."""

    dealer_waits = True

    def moves(self, position: Position) -> tuple[Move, ...]:
        return () if position.score.bust or position.score.cards == 5 else HIT_OR_STAND

    def settled_alone(self, player: Score) -> Outcome | None:
        return None

    def showdown(self, player: Score, dealer: DealerResult) -> Outcome:
        if player.bust:
            return BOTH_BUST if dealer.bust else BUST_ALONE
        return super().showdown(player, DealerResult(dealer.total))  # two-card 21 is just 21

    def placard(self) -> tuple[str, ...]:
        own = "Wins pay 1 to 1", "Five cards at most", "Dealer plays last", "Two busts are a tie"
        return own + super().placard()

    def printed_on_the_felt(self) -> tuple[str, ...]:
        return self.placard()[1:4]

    def unlike_a_casino(self) -> tuple[str, ...]:
        return (
            "Your turn ends at five cards. In a casino there is no limit.",
            "You see no card of the dealer's. In a casino one is face up while you choose.",
            "The dealer plays even if you bust, and two busts tie. In a casino your bust loses.",
            "21 in two cards is just 21. In a casino it is a blackjack, and pays more.",
            super().unlike_a_casino()[0],
        )


@dataclass(frozen=True)
class QuickRules(BlackjackRules):
    def settled_alone(self, player: Score) -> Outcome | None:
        return REACHED_21 if player.total == BLACKJACK else super().settled_alone(player)

    def placard(self) -> tuple[str, ...]:
        return "21 wins at once", "Wins pay 1 to 1", *super().placard()

    def unlike_a_casino(self) -> tuple[str, ...]:
        own = "Reaching 21 wins at once. In a casino the dealer still plays, and can tie it."
        return own, *super().unlike_a_casino()
