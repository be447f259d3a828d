"""This module lists the tables, and starts a round at any of them.

The menu, the addresses and the commands all come from the list.
"""

import re
from dataclasses import dataclass, fields, replace
from typing import Any, get_args, get_type_hints

from casino_web.engine.blackjack.casino import CasinoRules, VariantRules
from casino_web.engine.blackjack.classic import FiveCardRules, QuickRules
from casino_web.engine.blackjack.free_bet import FreeBetRules
from casino_web.engine.blackjack.round import BlackjackRound
from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.blackjack.spanish import SpanishRules
from casino_web.engine.deck import Deck
from casino_web.engine.errors import Refused, quote
from casino_web.engine.money import STARTING_BANKROLL
from casino_web.engine.play.layout import ALONE, Layout
from casino_web.engine.play.round import Chooser, NextCard, Round
from casino_web.engine.play.spot import Purse, Spot
from casino_web.engine.rules import Rules
from casino_web.engine.war import CasinoWarRules, WarRound, WarRules
from casino_web.engine.words import listed


@dataclass(frozen=True)
class Table:
    #: The name is also the table's address, and what the command line calls it.
    name: str
    title: str
    blurb: str
    rules: Rules
    #: Whether it keeps house rules of its own, where the others follow real casinos.
    classic: bool = False

    @property
    def game(self) -> str:
        return self.rules.game

    @property
    def is_variant(self) -> bool:
        return isinstance(self.rules, VariantRules)

    @property
    def why_not_counted(self) -> str:
        if isinstance(self.rules, VariantRules):
            return f"Counting is not offered at {self.title}. {self.rules.not_counted}"
        return f"Counting is for the casino blackjack tables, not {self.name}."


STRIP, CUSTOM = "blackjack/strip", "blackjack/custom"
STRIP_RULES = CasinoRules()
_EUROPEAN_RULES = CasinoRules(peek=False, double="9-11", max_hands=2, surrender=False)
#: Placards for Your Rules. The first is our own table: most on the Las Vegas Strip now pay 6:5.
PRESETS = {
    "Vegas Strip": STRIP_RULES,
    "Vegas 3:2": CasinoRules(hits_soft_17=True, surrender=False),
    "Vegas double deck": CasinoRules(
        decks=2, hits_soft_17=True, resplit_aces=True, surrender=False
    ),
    "Vegas 6:5": CasinoRules(decks=8, hits_soft_17=True, blackjack_pays="6:5", surrender=False),
    "Atlantic City": CasinoRules(decks=8),
    "British": CasinoRules(peek=False, surrender=False),
    "European": _EUROPEAN_RULES,
}

TABLES = {
    table.name: table
    for table in (
        Table(
            "war/simple",
            "Simple War",
            "War at its plainest: one card each, and the higher wins. Aces are low; "
            "ties go to the dealer.",
            WarRules(dealer_wins_ties=True),
            classic=True,
        ),
        Table(
            "war/even",
            "Even War",
            "War with no house edge: one card each, and the higher wins. Aces are low; "
            "a tie returns your bet.",
            WarRules(),
            classic=True,
        ),
        Table(
            "blackjack/five-card",
            "Five-Card Blackjack",
            "A house game, not a casino's: take up to five cards before the dealer has any. "
            "If you both bust, it is a tie.",
            FiveCardRules(),
            classic=True,
        ),
        Table(
            "blackjack/quick",
            "Quick 21",
            "Blackjack cut down to hit or stand, against one face-up card. "
            "Reach 21 and you win at once.",
            QuickRules(),
            classic=True,
        ),
        Table(
            "war/casino",
            "Casino War",
            "Six decks, aces high. On a tie, surrender half or go to war.",
            CasinoWarRules(decks=6, ace_high=True),
        ),
        Table(
            STRIP,
            "Vegas Strip Blackjack",
            "Six decks and 3:2, with doubles, splits, insurance and late surrender. "
            "Most tables on the Las Vegas Strip now pay only 6:5.",
            STRIP_RULES,
        ),
        Table(
            "blackjack/downtown",
            "Downtown Single Deck",
            "One deck and 3:2. The dealer hits soft 17, and there is no surrender.",
            CasinoRules(decks=1, hits_soft_17=True, double_after_split=False, surrender=False),
        ),
        Table(
            "blackjack/european",
            "European Blackjack",
            "Six decks and no hole card: a dealer blackjack takes doubles and splits too.",
            _EUROPEAN_RULES,
        ),
        Table(
            CUSTOM,
            "Your Rules",
            "Pick a 6:5 Vegas, Atlantic City or British table, or copy any placard.",
            STRIP_RULES,
        ),
        Table(
            "blackjack/spanish",
            "Spanish 21",
            "Your 21 always wins, and some pay a bonus. But each deck lacks its four 10s.",
            SpanishRules(),
        ),
        Table(
            "blackjack/free-bet",
            "Free Bet Blackjack",
            "The house pays for most doubles and splits. But a dealer's 22 ties.",
            FreeBetRules(),
        ),
    )
}


_KINDS = {bool: "True or False", int: "a whole number", str: "text"}


def table_named(name: str) -> Table:
    """Return the table with this name, or the only one whose title has these words, in any case."""
    if table := TABLES.get(name.lower().strip().strip("/")):
        return table
    words = re.findall(r"\w+", name.lower())
    found = [
        table
        for table in TABLES.values()
        if words and all(re.search(rf"\b{word}", table.title.lower()) for word in words)
    ]
    if len(found) > 1:
        names = listed((table.name for table in found), "or")
        raise Refused(f"The table {quote(name)} could be {names}. Say which.")
    if not found:
        raise Refused(f"There is no table {quote(name)}. The tables are {', '.join(TABLES)}.")
    return found[0]


def table_with(name: str, rules: Rules) -> Table:
    """Return a table under one player's rules for it, which differ only at Your Rules."""
    return replace(TABLES[name], rules=rules)


def table_rules(table: str, **changes: Any) -> Rules:
    """Return the rules of a table, such as `"war/even"` or `"blackjack/strip"`, for a `Game`.

    `"blackjack/custom"` starts as Strip and takes these changes; anything else raises `Refused`:

    - `decks`, 1 to 8; and `max_hands` after splits, 1 to 4
    - `blackjack_pays`: `"3:2"`, `"6:5"` or `"1:1"`; and `double`: `"any"`, `"9-11"` or `"10-11"`
    - `hits_soft_17`, `double_after_split`, `surrender`, `surrender_against_ace`, `peek` (without
      which there is no hole card), `resplit_aces` and `hit_split_aces`, each true or false
    - `penetration`: the depth of the cut card, 25 to 85, or 0 to shuffle after every round
    - `charlie`: 5, 6 or 7, the number of cards that win at once if they have not bust; or 0

    >>> table_rules("blackjack/custom", decks=2, surrender=False).decks
    2
    """
    named = table_named(table)
    if changes and named.name != CUSTOM:
        raise Refused(f"The rules at {named.name} are fixed. Rule options are for {CUSTOM}.")
    kinds = get_type_hints(type(named.rules))
    for rule, value in changes.items():
        if rule not in (known := [each.name for each in fields(named.rules)]):
            raise Refused(f"There is no rule {quote(rule)}. The rules are {', '.join(known)}.")
        if type(value) not in (get_args(kinds[rule]) or [kinds[rule]]):
            kind = _KINDS.get(kinds[rule], _KINDS[int])
            raise Refused(f"The rule {rule} takes {kind}, not {value!r}.")
    return replace(named.rules, **changes)


def start_round(
    rules: Rules,
    next_card: NextCard,
    bet: int,
    bankroll: int,
    layout: Layout = ALONE,
    others_choose: Chooser | None = None,
) -> Round:
    """Stake and deal. Any other players in the layout need something to choose for them."""
    layout.check_deal(rules, bet, bankroll)
    purse = Purse(bankroll)
    spots = [Spot(bet, purse) for _ in range(layout.spots)]
    round_type = BlackjackRound if is_blackjack(rules) else WarRound
    return round_type(rules, next_card, spots, layout, others_choose)


def deal(table: str, deck: Deck, bet: int, bankroll: int = STARTING_BANKROLL) -> Round:
    """Referee a round at the named table, from your own deck. Amounts are in cents.

    Call `round.play(move)` with one of `round.legal_moves` until `round.over`, then read
    `round.net`. The round shows every card, the hole card too, and discarding `round.cards` is up
    to you. So are the cards: the table's own are `rules.pack * rules.decks`. To play as a player
    does, use `Game`.
    """
    return start_round(table_named(table).rules, deck.draw_next_card, bet, bankroll)
