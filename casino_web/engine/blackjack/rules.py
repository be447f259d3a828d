"""The rules of plain blackjack are small pure methods, of which a variant overrides a few.

The state machine and the solver both ask these, so each rule is written once.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, NamedTuple, TypeGuard

from casino_web.engine.blackjack.score import BLACKJACK, DealerResult, Points, Score, score_of
from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import Moment, Outcome
from casino_web.engine.rules import Rules

DEALER_STANDS_ON = 17

BUST = Outcome("Bust", -1, "You bust with {you}.", Moment.BUST)
DEALER_BUST = Outcome("Win", 1, "{dealer_play}", Moment.DEALER_BUST)
HIGHER = Outcome("Win", 1, "{dealer_play} Your {you} beats {dealer}.")
LOWER = Outcome("Loss", -1, "{dealer_play} Your {you} loses to {dealer}.")
EQUAL = Outcome("Tie", 0, "{dealer_play} You have {you} too.")
DEALT_21 = Outcome("Win", 1, "You are dealt 21.", Moment.TWENTY_ONE)
REACHED_21 = Outcome("Win", 1, "You reach 21, which wins at once.", Moment.TWENTY_ONE)
DEALER_BLACKJACK = Outcome("Loss", -1, "Dealer has blackjack.", Moment.DEALER_BLACKJACK)
BOTH_BLACKJACK = Outcome("Tie", 0, "You and the dealer both have blackjack.")

HIT_OR_STAND = (Move.HIT, Move.STAND)


def as_the_dealer(total: int) -> Move:
    """Return the move of a player who copies the dealer, and stands on every 17."""
    return Move.HIT if total < DEALER_STANDS_ON else Move.STAND


class Position(NamedTuple):
    """A position is all that the rules may know of a hand when they say which moves it has."""

    score: Score
    pair: bool = False
    #: How many hands its spot has; more than one means that this one came from a split.
    hands: int = 1
    #: The points of its first card, which after a split is the card that was split.
    first_card: int = 0
    against_ace: bool = False
    #: Whether it began with the house's stake, and whether it has been doubled.
    free: bool = False
    doubled: bool = False
    #: The suit that all its cards have. Charts read it; the rules' moves may not.
    suit: str = ""

    @property
    def split_ace(self) -> bool:
        return self.hands > 1 and self.first_card == ACE


@lru_cache(maxsize=8192)
def position_of(
    points: Points, hands: int = 1, up: int | None = None, free: bool = False, doubled: bool = False
) -> Position:
    pair = len(points) == 2 and points[0] == points[1]
    return Position(score_of(points), pair, hands, points[0], up == ACE, free, doubled)


@dataclass(frozen=True)
class BlackjackRules(Rules):
    hits_soft_17: bool = False

    game = "blackjack"
    #: Whether the dealer has no cards until the player is done.
    dealer_waits: ClassVar[bool] = False
    insurance_costs: ClassVar[Fraction] = Fraction(1, 2)

    @property
    def has_hole_card(self) -> bool:
        """Return whether the dealer has a hole card, and peeks. If not, it comes after all play."""
        return not self.dealer_waits

    def all_moves(self) -> tuple[Move, ...]:
        return HIT_OR_STAND

    def offers_insurance(self, up: int) -> bool:
        return False

    def insurance_pays(self, dealer: Score) -> int:
        return 2 if dealer.natural else -1

    def settled_at_deal(self, player: Score, dealer: Score) -> Outcome | None:
        """Return the outcome of an unsplit hand, if either side's first two cards decide it."""
        if dealer.natural:
            return BOTH_BLACKJACK if player.natural else DEALER_BLACKJACK
        return self.blackjack() if player.natural else None

    def blackjack(self) -> Outcome:
        return DEALT_21

    def moves(self, position: Position) -> tuple[Move, ...]:
        """Return the moves that a hand may make, money aside. With none, its turn is over."""
        return HIT_OR_STAND if position.score.total < BLACKJACK and not position.doubled else ()

    def is_free(self, move: Move, position: Position) -> bool:
        return False

    def moves_paid_for(self, position: Position, spare: float) -> tuple[Move, ...]:
        """Return the moves that a hand may make when its player has `spare` more bets to stake."""
        moves = self.moves(position)
        if spare >= 1:
            return moves
        return tuple(move for move in moves if not self.takes_a_bet(move, position))

    def takes_a_bet(self, move: Move, position: Position) -> bool:
        return move in (Move.DOUBLE, Move.SPLIT) and not self.is_free(move, position)

    def settled_alone(self, player: Score) -> Outcome | None:
        """Return the outcome of a finished hand, if the dealer's cards cannot change it."""
        return BUST if player.bust else None

    def bonus(self, points: Points, suit: str) -> Outcome | None:
        """Return a better outcome for an undoubled hand that has won alone.

        The points are in rising order, and `suit` is that of all the cards, or "" if they differ.
        """
        return None

    def dealer_busts(self, total: int) -> bool:
        return total > BLACKJACK

    def dealer_draws(self, dealer: Score) -> bool:
        if dealer.total == DEALER_STANDS_ON:
            return dealer.soft and self.hits_soft_17
        return dealer.total < DEALER_STANDS_ON

    def showdown(self, player: Score, dealer: DealerResult) -> Outcome:
        if dealer.blackjack:
            return DEALER_BLACKJACK
        if self.dealer_busts(dealer.total):
            return DEALER_BUST
        if player.total == dealer.total:
            return EQUAL
        return HIGHER if player.total > dealer.total else LOWER

    def finished(self, points: Points, suit: str, *, doubled: bool) -> Outcome | None:
        """Return the outcome of a finished hand, with any bonus, or None if it waits for her."""
        outcome = self.settled_alone(score_of(points))
        if outcome and outcome.pays > 0 and not doubled:
            return self.bonus(tuple(sorted(points)), suit) or outcome
        return outcome

    def outcome(self, player: Score, dealer: DealerResult) -> Outcome:
        return self.settled_alone(player) or self.showdown(player, dealer)

    def placard(self) -> tuple[str, ...]:
        dealer = "hits soft {}" if self.hits_soft_17 else "stands on all {}s"
        return f"Dealer {dealer.format(DEALER_STANDS_ON)}", self.decks_in_words

    def unlike_a_casino(self) -> tuple[str, ...]:
        """Return a sentence for each way in which house rules depart from the real game."""
        return (
            "There is no doubling, splitting, insurance or surrender.",
            "21 in two cards wins one bet. In a casino it is a blackjack, and pays more.",
        )


def is_blackjack(rules: Rules) -> TypeGuard[BlackjackRules]:
    return rules.game == BlackjackRules.game
