"""These are the states of a round of casino blackjack on one spot."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from casino_web.engine.blackjack.score import Points, Score
from casino_web.engine.moves import Move
from casino_web.odds.simulation.automaton import Step
from casino_web.odds.simulation.stand_ins import Face


@dataclass(frozen=True)
class Dealing:
    """The player's two cards and the up card are being dealt, and these are out so far."""

    hand: tuple[Face, ...] = ()
    dealer: Points = ()


@dataclass(frozen=True)
class Insuring:
    #: The policy's move at each count, what insurance wins, and how the round goes on either way.
    moves: tuple[Move, ...]
    wins: int
    then: Step


class SpotState(NamedTuple):
    up: int
    #: The card that was split, and how many hands the spot has.
    pair_card: int = 0
    hands: int = 1
    #: For each of the hand's stakes, whether it is the house's. It has two once it is doubled.
    stakes: tuple[bool, ...] = (False,)
    #: How many split hands are still to play.
    waiting: int = 0
    #: Whether an earlier hand waits for the dealer to play.
    live: bool = False

    @property
    def for_the_rules(self) -> tuple[int, int, int, tuple[bool, ...]]:
        """Return the part that a hand's moves can depend on, so that few answers are cached."""
        return self.up, self.pair_card, self.hands, self.stakes


class Playing(NamedTuple):
    #: The hand, or a stand-in that the rules and the policy cannot tell from it.
    hand: Points
    #: Its cards' suits, for as long as a bonus can ask for them.
    suits: tuple[str, ...]
    spot: SpotState
    #: Whether it waits for the count to choose its move, and not for a card.
    choosing: bool = False


@dataclass(frozen=True)
class Paying:
    """The policy wants to double or split, and that takes a bet."""

    otherwise: Step
    if_paid_for: Step


@dataclass(frozen=True)
class SettingAside:
    """A split hand has to wait. Its suit is kept outside the states, which would be too many."""

    suit: str
    then: Hashable


@dataclass(frozen=True)
class TakingUp:
    """The latest hand that was set aside has its turn."""

    spot: SpotState


@dataclass(frozen=True)
class Turning:
    """The dealer is about to get her second card: the hole card, or else the next."""

    up: int
    live: bool


@dataclass(frozen=True)
class Drawing:
    score: Score
