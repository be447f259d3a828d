"""Between rounds a bet is typed or built from chips, and the page says what it would stake."""

import re
from functools import partial
from typing import NamedTuple, Self

from flask import session

from casino_web.engine.account.account import Account
from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR, MAX_BET, check_bet, dollars
from casino_web.engine.parsing.numbers import MAX_LENGTH, parse_amount, parse_bet
from casino_web.web.felt.stacks import CHIPS, chips_for
from casino_web.web.forms import Form, ParsedField
from casino_web.web.state.player import current_player

_KEY = "wager"
_MOST_UNDOS = 20


class Wager(NamedTuple):
    """A wager is a bet not dealt yet: the field's text, and the dollars before each press."""

    text: str
    earlier: tuple[int, ...] = ()

    @classmethod
    def read(cls, text: str, earlier: str) -> Self:
        return cls(text, tuple(map(int, re.findall("[0-9]{1,5}", earlier)[-_MOST_UNDOS:])))

    @property
    def trail(self) -> str:
        return "-".join(map(str, self.earlier))

    def after(self, press: str, usual: int, most: int) -> "Wager":
        """Press a chip, Undo, Clear or Max. The first chip replaces the usual bet; others add."""
        if press == "typed":  # a script sends this, so that the text is kept
            return self
        if press == "undo":
            *earlier, last = self.earlier or (usual,)
            return Wager(str(last or ""), tuple(earlier))
        if press not in ("clear", "max", *map(str, CHIPS)):
            raise Refused("The house has no such chip.")
        try:
            now = self.dollars()
        except Refused:
            if press.isdigit():
                raise
            now = 0
        if press.isdigit():
            untouched = not self.earlier and self.text == str(usual)
            if (bet := (0 if untouched else now) + int(press)) > most:
                limit = f"the most that you can bet is {dollars(most * DOLLAR)}"
                raise Refused(f"That chip would make {dollars(bet * DOLLAR)}, and {limit}.")
        else:
            bet = most if press == "max" else 0
        return Wager(str(bet or ""), (*self.earlier, now))

    def dollars(self) -> int:
        """Return the bet, or 0 for none. What is no bet at any table is refused, not rounded."""
        cents = parse_amount(self.text) if self.text.strip() else 0
        return check_bet(cents, bankroll=2 * MAX_BET) // DOLLAR if cents else 0


class BetForm(Form):
    bet = ParsedField("Bet")

    def validate_bet(self, field: ParsedField) -> None:
        field.read(partial(parse_bet, bankroll=current_player().account.bankroll))


class Betting(NamedTuple):
    wager: Wager
    #: The largest bet, in dollars.
    most: int
    open: bool
    #: The bet as chips, unless the last round still has the circle.
    chips: list[int] | None
    #: What a deal would take, in words, and whether the player has less than that.
    outlay: str
    short: bool


def keep_bet(table: str, wager: Wager | None) -> None:
    """Keep what the player has typed or built in the cookie. With None, it has been dealt."""
    if wager:
        text = wager.text[: MAX_LENGTH + 1]  # one that is too long stays so
        session[_KEY] = [_this_evening(), table, text, wager.trail]
    else:
        session.pop(_KEY, None)


def bet_being_built(table: str) -> Wager | None:
    """Return it. A bet goes along to other tables, but a slip of the finger stays behind."""
    evening, typed_at, text, trail = session.get(_KEY, ("", "", "", ""))
    wager = Wager.read(text, trail)
    return wager if evening == _this_evening() and (typed_at == table or _cents_in(wager)) else None


def _cents_in(wager: Wager) -> int:
    try:
        return wager.dollars() * DOLLAR
    except Refused:
        return 0


def _this_evening() -> str:
    player = current_player()
    return f"{player.id[:6]} {player.account.start}"


def top_bet(account: Account, table: str) -> int:
    """Return the most dollars that can go on each spot."""
    return account.layout_at(table).largest_bet(account.bankroll) // DOLLAR


def betting_at(account: Account, table: str, built: Wager | None) -> Betting:
    """With no bet built, the last one is offered. It is never lowered for the player."""
    wager, layout = built or Wager(str(account.last_bet // DOLLAR)), account.layout_at(table)
    bet = _cents_in(wager)
    is_open, cost = not (account.open_table or account.broke), layout.cost(bet)
    short = bool(bet) and cost > account.bankroll
    outlay = f"The next deal stakes {dollars(cost)}"
    if cost != bet:
        side = f" + {dollars(layout.on_the_side)} in side bets" if layout.side_bets else ""
        spots = f" on each of {layout.spots} spots" if layout.spots > 1 else ""
        outlay += f": {dollars(bet)}{side}{spots}"
    outlay += f". You have only {dollars(account.bankroll)}." if short else "."
    in_the_circle = is_open and (built or not account.record_at(table))
    return Betting(
        wager,
        top_bet(account, table),
        is_open,
        chips_for(bet) if in_the_circle else None,
        outlay if bet else "",
        short,
    )
