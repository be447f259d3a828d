"""The tables of the house. A new one, and the rules that set it apart, go in this file alone."""

from dataclasses import dataclass
from typing import ClassVar

from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.blackjack.round import Position
from casino_web.engine.blackjack.rules import HIT_OR_STAND, BlackjackRules
from casino_web.engine.blackjack.score import BLACKJACK, Score
from casino_web.engine.deck import Deck
from casino_web.engine.errors import Refused, quote
from casino_web.engine.money import STARTING_BANKROLL
from casino_web.engine.round import Move, Outcome, Round
from casino_web.engine.rules import Rules
from casino_web.engine.war import CasinoWarRules, WarRules

BUST_ALONE = Outcome("Bust", -1, "You bust with {you}. {dealer_play}")
BOTH_BUST = Outcome("Tie", 0, "You bust with {you}. {dealer_play} Two busts are a tie.")
REACHED_21 = Outcome("Win", 1, "You reach 21, which wins at once.")


@dataclass(frozen=True)
class FiveCardRules(BlackjackRules):
    """Up to five cards. The dealer plays afterwards, even against a bust."""

    dealer_waits: ClassVar[bool] = True

    def moves(self, position: Position) -> tuple[Move, ...]:
        return () if position.score.bust or position.score.cards == 5 else HIT_OR_STAND

    def settled_alone(self, player: Score) -> Outcome | None:
        return None

    def showdown(self, player: Score, dealer_total: int) -> Outcome:
        if player.bust:
            return BOTH_BUST if dealer_total > BLACKJACK else BUST_ALONE
        return super().showdown(player, dealer_total)

    def placard(self) -> tuple[str, ...]:
        own = "Wins pay 1 to 1", "Five cards at most", "Dealer plays last", "Two busts are a tie"
        return own + super().placard()


@dataclass(frozen=True)
class QuickRules(BlackjackRules):
    """Reaching 21 wins on the spot."""

    def settled_alone(self, player: Score) -> Outcome | None:
        return REACHED_21 if player.total == BLACKJACK else super().settled_alone(player)

    def placard(self) -> tuple[str, ...]:
        return "21 wins at once", "Wins pay 1 to 1", *super().placard()


@dataclass(frozen=True)
class Table:
    #: Also its address and its name on the command line.
    name: str
    title: str
    blurb: str
    rules: Rules

    @property
    def game(self) -> str:
        return self.name.partition("/")[0]

    @property
    def classic(self) -> bool:
        return not self.rules.has_cut_card


CUSTOM = "blackjack/custom"
STRIP_RULES = CasinoRules()

TABLES = {
    table.name: table
    for table in (
        Table(
            "war/simple",
            "Simple War",
            "One card each, and the higher wins. Aces are low; ties go to the dealer.",
            WarRules(dealer_wins_ties=True),
        ),
        Table(
            "war/even",
            "Even War",
            "One card each, and the higher wins. Aces are low; a tie returns your bet.",
            WarRules(),
        ),
        Table(
            "blackjack/five-card",
            "Five-Card Blackjack",
            "Take up to five cards before the dealer has any. If you both bust, it is a tie.",
            FiveCardRules(),
        ),
        Table(
            "blackjack/quick",
            "Quick 21",
            "Hit or stand against one face-up card. Reach 21 and you win at once.",
            QuickRules(),
        ),
        Table(
            "war/casino",
            "Casino War",
            "Six decks, aces high. On a tie, surrender half or go to war.",
            CasinoWarRules(decks=6, ace_high=True),
        ),
        Table(
            "blackjack/strip",
            "Strip Blackjack",
            "Six decks and 3:2, with doubles, splits, insurance and late surrender.",
            STRIP_RULES,
        ),
        Table(
            "blackjack/downtown",
            "Downtown Single Deck",
            "One deck and 3:2. The dealer hits soft 17, and there is no surrender.",
            CasinoRules(decks=1, hits_soft_17=True, double_after_split=False, surrender=False),
        ),
        Table(
            CUSTOM,
            "Your Rules",
            "Copy the placard of a real table, see what it costs, and play it.",
            STRIP_RULES,
        ),
    )
}


def table_named(name: str) -> Table:
    if name not in TABLES:
        raise Refused(f"There is no table {quote(name)}. The tables are {', '.join(TABLES)}.")
    return TABLES[name]


def deal(table: str, deck: Deck, bet: int, bankroll: int = STARTING_BANKROLL) -> Round:
    """Start a round at the named table. Amounts are in cents.

    When it is over, discarding `round.cards` is up to the caller.
    """
    return table_named(table).rules.deal(deck.draw_next_card, bet, bankroll)
