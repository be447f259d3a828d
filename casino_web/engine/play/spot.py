"""Hands and the money on them lie on the felt, and a spot holds those of one player."""

from dataclasses import dataclass, field
from typing import NamedTuple

from casino_web.engine.cards import Card
from casino_web.engine.play.outcome import Outcome


@dataclass(eq=False, slots=True)
class Hand:
    """A hand is the cards in front of the player or the dealer, and the money on them."""

    stake: int = 0
    cards: list[Card] = field(default_factory=list)
    #: Where each card stands among all those of the round, in the order dealt.
    places: list[int] = field(default_factory=list)
    outcome: Outcome | None = None
    #: What each card counts at blackjack.
    points: tuple[int, ...] = ()
    #: What the house has put up beside the `stake`. It is paid on a win, and is never lost.
    free_stake: int = 0
    #: Whether the hand began with the house's stake, and whether it has been doubled.
    free: bool = False
    doubled: bool = False

    def take(self, card: Card, place: int) -> None:
        self.cards.append(card)
        self.places.append(place)
        self.points += (card.points,)

    def add_stake(self, amount: int, *, free: bool) -> None:
        if free:
            self.free_stake += amount
        else:
            self.stake += amount

    @property
    def net(self) -> int:
        pays = self.outcome.pays if self.outcome else 0
        return int((self.stake + self.free_stake if pays > 0 else self.stake) * pays)


class SideBet(NamedTuple):
    stake: int = 0
    net: int = 0
    #: The line of its pay table that won, and the places of the cards that it looked at.
    line: str = ""
    places: tuple[int, ...] = ()


@dataclass(eq=False, slots=True)
class Purse:
    """A purse is one player's money during a round. It pays for all of their spots."""

    left: int = 0
    staked: int = 0

    def stake(self, amount: int) -> None:
        self.left -= amount
        self.staked += amount


class Spot:
    """A spot is one betting circle, with its bet, its purse, its hands and its side bets by name.

    Another player's is a spot with no money on it.
    """

    def __init__(self, bet: int, purse: Purse) -> None:
        self.bet, self.purse = bet, purse
        self.hands = [Hand(bet)]
        self.side_bets: dict[str, SideBet] = {}

    @property
    def was_split(self) -> bool:
        return len(self.hands) > 1

    @property
    def net(self) -> int:
        on_hands = sum([hand.net for hand in self.hands])
        return on_hands + sum([bet.net for bet in self.side_bets.values()])
