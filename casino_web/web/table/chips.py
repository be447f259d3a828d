"""A bet can be built by pressing chips."""

import re
from typing import NamedTuple, Self

from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR, MAX_BET, check_bet, dollars
from casino_web.engine.parsing.numbers import parse_amount
from casino_web.web.felt.stacks import CHIPS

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
        """This is `earlier` as text, for a form or the cookie."""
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
