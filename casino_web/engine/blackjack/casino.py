"""Casino blackjack is the game that real casinos deal: 3:2, doubles, splits and the rest."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from casino_web.engine.blackjack.rules import BlackjackRules, Position
from casino_web.engine.blackjack.score import NATURAL, Score
from casino_web.engine.cards import ACE
from casino_web.engine.errors import Refused, quote
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import Moment, Outcome
from casino_web.engine.play.side_bets import PAIRS, TWENTY_ONE_PLUS_THREE, SideGame

MAX_HANDS = 4
PENETRATIONS = range(25, 86)
CHARLIES = (0, 5, 6, 7)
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
    surrender_against_ace: bool = True
    #: Whether the dealer peeks at a hole card. Without the peek, she has none.
    peek: bool = True
    resplit_aces: bool = False
    hit_split_aces: bool = False
    #: The depth of the cut card in percent, 0 to shuffle after every round, or None for the usual.
    penetration: int | None = None
    #: A hand of this many cards wins at once if it has not bust. With 0, no hand does.
    charlie: int = 0

    has_cut_card = True
    countable = True
    side_games: ClassVar[tuple[SideGame, ...]] = (PAIRS, TWENTY_ONE_PLUS_THREE)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.blackjack_pays not in BLACKJACK_PAYS:
            choices = " or ".join(BLACKJACK_PAYS)
            raise Refused(f"Blackjack pays {choices}, not {quote(self.blackjack_pays)}.")
        if self.double not in DOUBLE_ON:
            raise Refused(f"Doubling is on {' or '.join(DOUBLE_ON)}, not {quote(self.double)}.")
        if not 1 <= self.max_hands <= MAX_HANDS:
            raise Refused(f"The most hands after splits is 1 to {MAX_HANDS}, not {self.max_hands}.")
        if self.penetration and self.penetration not in PENETRATIONS:
            raise Refused(
                f"The cut card lies {PENETRATIONS[0]}% to {PENETRATIONS[-1]}% deep, or at 0 for a "
                f"shuffle after every round, not at {self.penetration}%."
            )
        if self.charlie not in CHARLIES:
            raise Refused(f"A Charlie is 5, 6 or 7 cards, or 0 for none, not {self.charlie}.")

    @property
    def has_hole_card(self) -> bool:
        return self.peek

    @property
    def cut_at(self) -> int:
        return super().cut_at if self.penetration is None else self.penetration

    @property
    def most_spots(self) -> int:
        return 4 if self.decks == 1 else 5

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
        if position.score.cards >= self.charlie > 0:
            return ()
        if position.split_ace:
            return self._moves_of_a_split_ace(position)
        moves = super().moves(position)
        if not moves or position.score.cards > 2:
            return moves
        if self._may_double(position):
            moves += (Move.DOUBLE,)
        if position.pair and position.hands < self.max_hands:
            moves += (Move.SPLIT,)
        if self._may_surrender(position):
            moves += (Move.SURRENDER,)
        return moves

    def settled_alone(self, player: Score) -> Outcome | None:
        if player.cards >= self.charlie > 0 and not player.bust:
            note = f"{self.charlie} cards, and not over 21: a Charlie wins at once."
            return Outcome("Charlie", 1, "", note=note)
        return super().settled_alone(player)

    def _moves_of_a_split_ace(self, position: Position) -> tuple[Move, ...]:
        moves = super().moves(position) if self.hit_split_aces else ()
        if self.resplit_aces and position.pair and position.hands < self.max_hands:
            return (*(moves or (Move.STAND,)), Move.SPLIT)
        return moves

    def _may_surrender(self, position: Position) -> bool:
        offered = self.surrender and (self.surrender_against_ace or not position.against_ace)
        return offered and position.hands == 1

    def _may_double(self, position: Position) -> bool:
        if position.hands > 1 and not self.double_after_split:
            return False
        totals = DOUBLE_ON[self.double]
        return totals is None or position.score.total in totals

    def placard(self) -> tuple[str, ...]:
        after_split = "also" if self.double_after_split else "not"
        doubling = f"Double on {doubling_in_words(self.double)}"
        splitting = (f"Split to {self.max_hands} hands", f"{doubling}, {after_split} after a split")
        cut = f"Cut card {self.cut_at}% deep" if self.cut_at else "Shuffled after every round"
        insurance = f"Insurance pays {self.insurance_pays(NATURAL)} to 1"
        but = "" if self.surrender_against_ace else ", not against an ace"
        surrender = f"{'Late' if self.peek else 'Early'} surrender{but}"
        return (
            f"Blackjack pays {self.blackjack_pays.replace(':', ' to ')}",
            *super().placard(),
            *([f"{self.charlie}-card Charlie wins"] if self.charlie else []),
            *([] if self.peek else ["Dealer takes no hole card"]),
            *([insurance] if self.offers_insurance(ACE) else []),
            *(splitting if self.max_hands > 1 else ("No splitting", doubling)),
            *(["Aces may be resplit"] if self.resplit_aces and self.max_hands > 2 else []),
            *(["Split aces may be hit"] if self.hit_split_aces and self.max_hands > 1 else []),
            surrender if self.surrender else "No surrender",
            *([] if self.penetration is None else [cut]),
        )

    def in_brief(self) -> str:
        """Return the three rules that tell most, such as `3:2, 6 decks, hits soft 17`."""
        dealer = "hits" if self.hits_soft_17 else "stands on"
        return f"{self.blackjack_pays}, {self.decks_in_words}, {dealer} soft 17"

    def printed_on_the_felt(self) -> tuple[str, ...]:
        return tuple(line for line in self.placard() if line != self.decks_in_words)[:3]


@dataclass(frozen=True)
class VariantRules(CasinoRules):
    """A variant is a game that casinos deal beside blackjack. Its own file has all its rules."""

    countable = False
    #: These say what it gives the player, what it takes back, and why it is not counted.
    gives: ClassVar[str]
    takes_back: ClassVar[str]
    not_counted: ClassVar[str]
    #: Each rule in which it departs from casino blackjack, for How to play.
    differences: ClassVar[tuple[str, ...]]
