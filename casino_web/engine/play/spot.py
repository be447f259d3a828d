"""What lies on the felt: hands, the money on them, and the spot that holds a player's."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from casino_web.engine.blackjack.score import Score, add_card
from casino_web.engine.cards import Card

INSURANCE = "insurance"

_EMPTY = Score()


class Moment(StrEnum):
    """The kinds of turn that a round can take, each of which looks and sounds like itself."""

    WIN = "win"
    LOSS = "loss"
    TIE = "tie"
    BLACKJACK = "blackjack"
    TWENTY_ONE = "twenty-one"
    BUST = "bust"
    DEALER_BUST = "dealer-bust"
    DEALER_BLACKJACK = "dealer-blackjack"
    DOUBLE_WON = "double-won"
    SURRENDER = "surrender"
    WAR = "war"
    WAR_WON = "war-won"
    WAR_LOST = "war-lost"


@dataclass(frozen=True, slots=True)
class Outcome:
    """Why a hand ended, and what it wins for each unit of its stake."""

    label: str
    pays: int | Fraction
    #: A sentence, which may use {you}, {dealer} and {dealer_play}.
    why: str
    #: If it is more than a plain win, loss or tie.
    moment: Moment | None = None


SURRENDERED = Outcome(
    "Surrendered", Fraction(-1, 2), "You surrender half your bet.", Moment.SURRENDER
)

CALLED_OFF = Outcome("Called off", 0, "The cards have run out, so the round is called off.")


class Hand:
    """Cards in front of the player or the dealer, and the money on them."""

    __slots__ = ("cards", "outcome", "places", "score", "stake")

    def __init__(self, stake: int = 0) -> None:
        self.stake = stake
        self.cards: list[Card] = []
        #: Where each card stands among all those of the round, in the order dealt.
        self.places: list[int] = []
        self.score = _EMPTY
        self.outcome: Outcome | None = None

    def take(self, card: Card, place: int) -> None:
        self.cards.append(card)
        self.places.append(place)
        self.score = add_card(self.score, card.points)

    @property
    def net(self) -> int:
        return int(self.stake * self.outcome.pays) if self.outcome else 0


class SideBet(NamedTuple):
    """A stake beside the hands, and what it wins for each unit."""

    stake: int = 0
    pays: int = 0
    #: The line of its pay table that won, and the places of the cards that it looked at.
    line: str = ""
    places: tuple[int, ...] = ()

    @property
    def net(self) -> int:
        return self.stake * self.pays


class Takings(NamedTuple):
    stake: int = 0
    net: int = 0


class Spot:
    """One betting circle: its bet, the hands that grow from it, and its side bets by name.

    Another player's is a spot with no money on it.
    """

    __slots__ = ("bet", "hands", "side_bets")

    def __init__(self, bet: int) -> None:
        self.bet = bet
        self.hands = [Hand(bet)]
        self.side_bets: dict[str, SideBet] = {}

    @property
    def was_split(self) -> bool:
        return len(self.hands) > 1

    @property
    def net(self) -> int:
        on_hands = sum(hand.net for hand in self.hands)
        return on_hands + sum(bet.net for bet in self.side_bets.values())
