"""An outcome says how a hand ends: what it pays, why, and what kind of moment that is."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction


class Moment(StrEnum):
    """A moment is a kind of result. Each has its own line, banner and sound at the table."""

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
    #: These two end a match, or a game of Full War.
    GAME_WON = "game-won"
    GAME_LOST = "game-lost"


@dataclass(frozen=True, slots=True)
class Outcome:
    label: str
    pays: int | Fraction
    #: A sentence on why the hand ended, which may use {you}, {dealer} and {dealer_play}.
    why: str
    #: The moment, or None for a plain win, loss or tie.
    moment: Moment | None = None
    #: A further sentence on the rule behind it.
    note: str = ""


SURRENDERED = Outcome(
    "Surrendered", Fraction(-1, 2), "You surrender half your bet.", Moment.SURRENDER
)
#: A surrender after a double.
RESCUED = Outcome(
    "Rescued",
    SURRENDERED.pays,
    "You give the hand up, and rescue one bet of your two.",
    Moment.SURRENDER,
)

CALLED_OFF = Outcome("Called off", 0, "The cards have run out, so the round is called off.")
