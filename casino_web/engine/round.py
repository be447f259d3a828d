"""What a round of either game is made of: hands, moves, stakes and outcomes."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from casino_web.engine.blackjack.score import Score, add_card
from casino_web.engine.cards import Card
from casino_web.engine.errors import Refused, quote
from casino_web.engine.money import check_bet, dollars

Draw = Callable[[], Card]

_EMPTY = Score()


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    WAR = "war"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"

    @property
    def letter(self) -> str:
        """As on a strategy chart, and in stored rounds."""
        return {"split": "P", "surrender": "R", "decline": "N"}.get(self, self[0].upper())

    @property
    def label(self) -> str:
        """What its button reads."""
        special = {"insure": "Insurance", "decline": "No insurance", "war": "Go to war"}
        return special.get(self, self.capitalize())


def parse_move(text: str) -> Move:
    try:
        return Move(text.strip().lower())
    except ValueError:
        raise Refused(f"{quote(text)} is not a move. The moves are {', '.join(Move)}.") from None


@dataclass(frozen=True, slots=True)
class Outcome:
    """Why a hand ended, and what it wins for each unit of its stake."""

    label: str
    pays: int | Fraction
    #: A sentence, which may use {you}, {dealer} and {dealer_play}.
    why: str


SURRENDERED = Outcome("Surrendered", Fraction(-1, 2), "You surrender half your bet.")


class Hand:
    """Cards in front of the player or the dealer, and the money on them."""

    __slots__ = ("cards", "draws", "outcome", "score", "stake")

    def __init__(self, stake: int = 0) -> None:
        self.stake = stake
        self.cards: list[Card] = []
        #: For each card, how many the round had drawn before it.
        self.draws: list[int] = []
        self.score = _EMPTY
        self.outcome: Outcome | None = None

    def take(self, card: Card, draw: int) -> None:
        self.cards.append(card)
        self.draws.append(draw)
        self.score = add_card(self.score, card.points)

    @property
    def net(self) -> int:
        return int(self.stake * self.outcome.pays) if self.outcome else 0


class Round(ABC):
    """One round, from the bet to the result. Amounts are in cents."""

    def __init__(self, draw: Draw, bet: int, bankroll: int) -> None:
        self.bet = check_bet(bet, bankroll)
        #: The player's money, less whatever is at stake.
        self.bankroll = bankroll - self.bet
        self.staked = self.bet
        #: What the round won or lost in all, once it is over.
        self.net: int | None = None
        self.cards: list[Card] = []
        self.moves: list[Move] = []
        self.hands = [Hand(self.bet)]
        self.active = 0
        self.dealer = Hand()
        self.insurance = 0
        self.insurance_net = 0
        #: Places in `cards` of those that the player has not seen.
        self.face_down: list[int] = []
        #: How many cards were out before the latest move, and those of them that it turned over.
        self.drawn_before = 0
        self.turned: list[int] = []
        #: Moves that the rules allow now, and those of them that the player can pay for.
        self.offered: tuple[Move, ...] = ()
        self.legal_moves: tuple[Move, ...] = ()
        self.draw = draw
        self._begin()

    @property
    def over(self) -> bool:
        return self.net is not None

    @property
    def hidden_cards(self) -> list[Card]:
        return [self.cards[draw] for draw in self.face_down]

    def price(self, move: Move) -> int:
        """The further stake that a move takes."""
        return self.bet if move in _MATCH_THE_BET else 0

    def play(self, move: Move | str) -> None:
        if not isinstance(move, Move):
            move = parse_move(move)
        if move not in self.legal_moves:
            raise Refused(self.why_not(move))
        self.offered = self.legal_moves = ()
        self.moves.append(move)
        self.drawn_before = len(self.cards)
        price = self.price(move)
        self.bankroll -= price
        self.staked += price
        self._apply(move)

    def why_not(self, move: Move) -> str:
        if self.over:
            return f"{move.label} is not possible: the round is over."
        if not self.offered:
            return "The round ran out of cards, and cannot go on."
        if move in self.offered:
            price, held = dollars(self.price(move)), dollars(self.bankroll)
            return f"{move.label} takes another {price}, and you have {held}."
        choices = " or ".join(legal.label for legal in self.legal_moves)
        return f"{move.label} is not allowed now. Choose {choices}."

    @abstractmethod
    def describe(self, hand: Hand) -> str:
        """What a hand's cards amount to: "soft 16", or "King"."""

    def dealer_play(self) -> str:
        """A sentence on how the dealer's hand came to be, if there is anything to tell."""
        return ""

    def insurance_is_even_money(self) -> bool:
        """Whether insuring wins exactly one bet, whatever the hole card is."""
        return False

    @abstractmethod
    def _begin(self) -> None:
        """Deal the first cards."""

    @abstractmethod
    def _apply(self, move: Move) -> None:
        """Carry out a legal move that has been paid for."""

    def _deal_to(self, hand: Hand) -> None:
        card = self.draw()
        hand.take(card, len(self.cards))
        self.cards.append(card)

    def _offer(self, moves: tuple[Move, ...]) -> None:
        self.offered = self.legal_moves = moves
        if self.bankroll < self.bet:  # no move costs more than the bet
            self.legal_moves = tuple(move for move in moves if self.price(move) <= self.bankroll)

    def _settle(self) -> None:
        """Return the stakes, with what they won or lost. Nothing else pays the player."""
        self.net = self.insurance_net
        for hand in self.hands:
            self.net += hand.net
        self.bankroll += self.staked + self.net


_MATCH_THE_BET = frozenset({Move.DOUBLE, Move.SPLIT, Move.WAR})
