"""Blackjack as real casinos deal it: 3:2, doubles, splits, insurance and surrender."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from casino_web.engine.blackjack.round import Position
from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.blackjack.score import NATURAL
from casino_web.engine.cards import ACE
from casino_web.engine.errors import Refused, quote
from casino_web.engine.moves import Move
from casino_web.engine.spot import Moment, Outcome

MAX_HANDS = 4
BLACKJACK_PAYS = {"3:2": Fraction(3, 2), "6:5": Fraction(6, 5), "1:1": Fraction(1)}
#: The hard totals that may double; None stands for any two cards.
DOUBLE_ON = {"any": None, "9-11": range(9, 12), "10-11": range(10, 12)}


def doubling_in_words(double: str) -> str:
    return "any two cards" if DOUBLE_ON[double] is None else f"hard {double.replace('-', '–')}"


@dataclass(frozen=True)
class CasinoRules(BlackjackRules):
    decks: int = 6
    blackjack_pays: str = "3:2"
    double: str = "any"
    double_after_split: bool = True
    max_hands: int = MAX_HANDS
    surrender: bool = True

    has_cut_card: ClassVar[bool] = True
    countable: ClassVar[bool] = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.blackjack_pays not in BLACKJACK_PAYS:
            choices = " or ".join(BLACKJACK_PAYS)
            raise Refused(f"Blackjack pays {choices}, not {quote(self.blackjack_pays)}.")
        if self.double not in DOUBLE_ON:
            raise Refused(f"Doubling is on {' or '.join(DOUBLE_ON)}, not {quote(self.double)}.")
        if not 1 <= self.max_hands <= MAX_HANDS:
            raise Refused(f"The most hands after splits is 1 to {MAX_HANDS}, not {self.max_hands}.")

    def all_moves(self) -> tuple[Move, ...]:
        # The same buttons in the same places under any placard, disabled where it forbids them.
        extras = Move.DOUBLE, Move.SPLIT, Move.SURRENDER, Move.INSURE, Move.DECLINE
        return super().all_moves() + extras

    def offers_insurance(self, up: int) -> bool:
        return up == ACE

    def blackjack(self) -> Outcome:
        pays = BLACKJACK_PAYS[self.blackjack_pays]
        return Outcome(
            "Blackjack", pays, f"Blackjack! It pays {self.blackjack_pays}.", Moment.BLACKJACK
        )

    def moves(self, position: Position) -> tuple[Move, ...]:
        moves = () if position.split_ace else super().moves(position)
        if not moves or position.score.cards > 2:
            return moves
        if self._may_double(position):
            moves += (Move.DOUBLE,)
        if position.pair and position.hands < self.max_hands:
            moves += (Move.SPLIT,)
        if self.surrender and position.hands == 1:
            moves += (Move.SURRENDER,)
        return moves

    def _may_double(self, position: Position) -> bool:
        if position.hands > 1 and not self.double_after_split:
            return False
        totals = DOUBLE_ON[self.double]
        return totals is None or position.score.total in totals

    def placard(self) -> tuple[str, ...]:
        after_split = "also" if self.double_after_split else "not"
        doubling = f"Double on {doubling_in_words(self.double)}"
        splitting = (f"Split to {self.max_hands} hands", f"{doubling}, {after_split} after a split")
        insurance = f"Insurance pays {self.insurance_pays(NATURAL)} to 1"
        return (
            f"Blackjack pays {self.blackjack_pays.replace(':', ' to ')}",
            *super().placard(),
            *([insurance] if self.offers_insurance(ACE) else []),
            *(splitting if self.max_hands > 1 else ("No splitting", doubling)),
            "Late surrender" if self.surrender else "No surrender",
        )

    def printed_on_the_felt(self) -> tuple[str, ...]:
        return tuple(line for line in self.placard() if line != self.decks_in_words)[:3]
