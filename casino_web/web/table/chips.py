"""Chips: building a bet from them, and drawing a stake as a stack."""

from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR, largest_bet
from casino_web.engine.parsing import parse_amount

CHIPS = (1, 5, 25, 100, 500)
_TALLEST_STACK = 6


def add_chip(typed: str, chip: str, bankroll: int) -> int:
    """The bet in dollars after a press on a chip, on Clear or on Max."""
    most = largest_bet(bankroll) // DOLLAR
    if chip in ("clear", "max"):
        return most if chip == "max" else 0
    if chip not in map(str, CHIPS):
        raise Refused("The house has no such chip.")
    so_far = parse_amount(typed) // DOLLAR if typed.strip() else 0
    return min(max(so_far, 0) + int(chip), most)


def stack_for(cents: int) -> list[int]:
    """The largest chips that make up a stake, from the bottom of the stack."""
    left, stack = cents // DOLLAR, []
    for chip in reversed(CHIPS):
        count, left = divmod(left, chip)
        stack += [chip] * count
    return stack[:_TALLEST_STACK]
