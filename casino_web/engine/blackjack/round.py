"""The one blackjack state machine. Whatever differs between tables, it asks the rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from casino_web.engine.blackjack.score import DealerResult, Score, score_of
from casino_web.engine.cards import ACE
from casino_web.engine.money import dollars
from casino_web.engine.moves import Move
from casino_web.engine.round import NextCard, Round
from casino_web.engine.spot import INSURANCE, SURRENDERED, Hand, SideBet

if TYPE_CHECKING:
    from casino_web.engine.blackjack.rules import BlackjackRules


class Position(NamedTuple):
    """All that the rules may know of a hand when they say which moves it has."""

    score: Score
    pair: bool = False
    #: How many hands its spot has; more than one means that this one came from a split.
    hands: int = 1
    first_card: int = 0

    @property
    def split_ace(self) -> bool:
        return self.hands > 1 and self.first_card == ACE


def position_of(points: tuple[int, ...], hands: int = 1) -> Position:
    pair = len(points) == 2 and points[0] == points[1]
    return Position(score_of(points), pair, hands, points[0])


_NOT_DEALT = Position(Score())


class BlackjackRound(Round):
    def __init__(self, rules: BlackjackRules, next_card: NextCard, bet: int, bankroll: int) -> None:
        self.rules = rules
        #: Where the hand in play stands.
        self.position = _NOT_DEALT
        self._dealer_played = False
        self._no_insurance = ""
        super().__init__(next_card, bet, bankroll)

    def price(self, move: Move) -> int:
        if move is Move.INSURE:
            return int(self.bet * self.rules.insurance_costs)
        return super().price(move)

    def describe(self, hand: Hand) -> str:
        return str(hand.score)

    def is_bust(self, hand: Hand) -> bool:
        return hand.score.bust

    def remarks(self) -> tuple[str, ...]:
        passed_over = (self._no_insurance,) if self._no_insurance and not self.moves else ()
        return passed_over + super().remarks()

    def dealer_play(self) -> str:
        if not self._dealer_played:
            return ""
        *earlier, _ = self.dealer.cards
        if len(earlier) < 2:
            return f"Dealer stands on {self.dealer.score}."
        drew_on = score_of(card.points for card in earlier)
        ending = "busts with" if self.dealer.score.bust else "makes"
        return f"Dealer must draw on {drew_on}, and {ending} {self.dealer.score.total}."

    def insurance_is_even_money(self) -> bool:
        dealt_blackjack = not self.spot.was_split and self.hand_in_play.score.natural
        return dealt_blackjack and self.rules.blackjack().pays - self.rules.insurance_costs == 1

    def _begin(self) -> None:
        self._deal_to(self.hand_in_play)
        self._deal_to(self.hand_in_play)
        if self.rules.dealer_waits:
            self._play_on()
            return
        self._deal_to(self.dealer)
        self.face_down.append(len(self.cards))
        self._deal_to(self.dealer)
        if self.rules.offers_insurance(self.dealer.cards[0].points):
            if (price := self.price(Move.INSURE)) <= self.bankroll:
                self._offer((Move.INSURE, Move.DECLINE))
                return
            costs, held = dollars(price), dollars(self.bankroll)
            self._no_insurance = f"No insurance: it takes {costs}, and you had {held}."
        self._peek()

    def _apply(self, move: Move) -> None:
        hand = self.hand_in_play
        match move:
            case Move.HIT:
                self._deal_to(hand)
                self._play_on()
            case Move.STAND:
                self._next_hand()
            case Move.DOUBLE:
                hand.stake += self.price(move)
                self._deal_to(hand)
                self._next_hand()
            case Move.SPLIT:
                self._split(hand)
                self._play_on()
            case Move.SURRENDER:
                hand.outcome = SURRENDERED
                self._finish()
            case Move.INSURE | Move.DECLINE:
                pays = self.rules.insurance_pays(self.dealer.score)
                self.spot.side_bets[INSURANCE] = SideBet(self.price(move), pays)
                self._peek()

    def _peek(self) -> None:
        hand = self.hand_in_play
        hand.outcome = self.rules.settled_at_deal(hand.score, self.dealer.score)
        if hand.outcome:
            self._finish()
        else:
            self._play_on()

    def _split(self, pair: Hand) -> None:
        halves = [Hand(self.bet), Hand(self.bet)]
        for half, card, place in zip(halves, pair.cards, pair.places, strict=True):
            half.take(card, place)
        self.spot.hands[self.active : self.active + 1] = halves

    def _play_on(self) -> None:
        """Offer the hand in play its moves, or pass on if it has none."""
        hand = self.hand_in_play
        if len(hand.cards) == 1:
            self._deal_to(hand)
        first, second = hand.cards[0].points, hand.cards[1].points
        pair = first == second and len(hand.cards) == 2
        self.position = Position(hand.score, pair, len(self.hands), first)
        if moves := self.rules.moves(self.position):
            self._offer(moves)
        else:
            self._next_hand()

    def _next_hand(self) -> None:
        hand = self.hand_in_play
        hand.outcome = self.rules.settled_alone(hand.score)
        if hand is self.hands[-1]:
            self._finish()
        else:
            self.active += 1
            self._play_on()

    def _finish(self) -> None:
        self.turned, self.face_down = self.face_down, []
        if waiting := [hand for hand in self.hands if hand.outcome is None]:
            self._dealer_played = True
            while self.rules.dealer_draws(self.dealer.score):
                self._deal_to(self.dealer)
            dealer = DealerResult.of(self.dealer.score)
            for hand in waiting:
                hand.outcome = self.rules.showdown(hand.score, dealer)
        self._settle()
