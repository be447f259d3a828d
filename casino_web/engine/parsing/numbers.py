"""This module reads numbers as people type them, in any script and with any country's separators.

A refusal says what is wrong, and ends with `such_as`: something that the caller would accept.
"""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from casino_web.engine.errors import Refused, quote
from casino_web.engine.money import DOLLAR, MIN_BET, check_bet, largest_bet
from casino_web.engine.play.layout import check_side_stake
from casino_web.engine.play.side_bets import SideGame

N = TypeVar("N", int, Fraction)

MAX_LENGTH = 40
_USUAL_BET = 25 * DOLLAR

# Not NFKC, which would read 5² as 52.
_LOOKALIKES = str.maketrans("＄﹩，．＋－−–—’ʼ٬٫％", "$$,.+----'''.%")
_NUMBER = re.compile(r"([-+]?) ?([0-9.,' ]*)")
_CURRENCY = re.compile(r"(?i)^([-+]?) ?(?:(?:us)?\$|usd)|(?:\$|usd|dollars?)$")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(?:\1[0-9]{3})*(?![0-9]|\1)")
_DIGITS = re.compile(r"(?=.*[0-9])([0-9]*)(?:\.([0-9]*)|,([0-9]{1,2}))?")
_TWO_WAYS = re.compile(r"[-+]? ?([1-9][0-9]{0,2})\.([0-9]{3})")
_RANGE = re.compile(r"(?i)[-+]?[0-9.,]+ ?(?:-|to) ?[-+$]?[0-9.,]+")
_AROUND = re.compile(r"(?:[-+] ?(?=[.0-9]))?([^0-9]*?) ?\.?[0-9](?:[0-9.,' ]*[0-9])?[., ]*(.*)")


def parse_amount(text: str, such_as: str = "5") -> Fraction:
    """Read an amount of dollars, and return its exact number of cents."""
    if (number := _read(bare := _CURRENCY.sub(r"\1", _tidy(text)).strip())) is None:
        cause = _why_not(bare)
        raise Refused(f"That is not an amount: {cause}. Type dollars, such as {such_as}.")
    return Fraction(number) * DOLLAR


def parse_bet(text: str, bankroll: int) -> int:
    """Read a bet, and return it in cents if the player may make it."""
    if not text.strip():
        raise Refused("No bet was given. Enter an amount first.")
    affordable = max(min(_USUAL_BET, largest_bet(bankroll)), MIN_BET)
    return check_bet(parse_amount(text, str(affordable // DOLLAR)), bankroll)


def parse_money(text: str, such_as: str = "500") -> int:
    """Read dollars and cents, such as a bankroll, and return the cents."""
    if (cents := parse_amount(text, such_as)) < 0 or cents % 1:
        cause = "negative" if cents < 0 else "given to more than two decimals"
        raise Refused(f"That amount is {cause}. Type dollars, such as {such_as}.")
    return int(cents)


def parse_chips(text: str) -> int:
    if (chips := parse_decimal(text, "50", unit=r"^\$|chips?$")) % 1:
        raise Refused("Bets are in whole chips, such as 50.")
    return int(chips)


def parse_side_stake(game: SideGame, text: str) -> int:
    try:
        cents = parse_amount(text)
    except Refused as refusal:
        raise Refused(f"{game.title}: {refusal}") from None
    return check_side_stake(game, cents)


def parse_decimal(text: str, such_as: str = "2.5", unit: str = "%$") -> Fraction:
    """Read a number such as hours. `unit` is a pattern for what may be written beside it."""
    if (number := _read(bare := _without(unit, text))) is None:
        raise _not_a("plain number", text, _why_not(bare), such_as)
    return Fraction(number)


def parse_integer(text: str, such_as: str = "2", unit: str = "", kind: str = "number") -> int:
    """Read a whole number: `+3`, `3`, `−2`, `1,000` or `1_000`."""
    number = _read(bare := _without(unit, text).replace("_", "'"))
    # No decimals at all, since `10,00` is more likely a slip than ten.
    if number is None or number.as_tuple().exponent:
        cause = _why_not(bare) if number is None else "it has decimals"
        raise _not_a(f"whole {kind}", text, cause, such_as)
    return int(number)


def parse_percent(text: str) -> int:
    return parse_integer(text, "75", unit="%$", kind="percentage")


def within(number: N, low: float, high: float, such_as: str, unit: str = "") -> N:
    if not low <= float(number) <= high:
        raise Refused(f"That must be from {low:,}{unit} to {high:,}{unit}, such as {such_as}.")
    return number


def _not_a(kind: str, text: str, cause: str, such_as: str) -> Refused:
    subject = quote(text.strip()) if text.strip() else "That"
    return Refused(f"{subject} is not a {kind}: {cause}. Type one such as {such_as}.")


def _read(text: str) -> Decimal | None:
    """Return the number that a tidy text spells, if it spells just one."""
    number = None if _TWO_WAYS.fullmatch(text) else _NUMBER.fullmatch(text)
    if not number or not (digits := _DIGITS.fullmatch(_ungroup(number[2]))):
        return None
    return Decimal(f"{number[1]}0{digits[1]}.{digits[2] or digits[3] or ''}")


def _why_not(text: str) -> str:
    """Return what keeps a tidy text from being a number."""
    if two_ways := _TWO_WAYS.fullmatch(text):
        small, large = f"{float(f'{two_ways[1]}.{two_ways[2]}'):g}", two_ways[1] + two_ways[2]
        return f"it is ambiguous, since it could be {small} or {large}"
    if any(unicodedata.category(char) == "Sc" and char != "$" for char in text):
        return "it is in another currency"
    if _RANGE.fullmatch(text):
        return "it is a range"
    if not (around := _AROUND.fullmatch(text)):
        return "it has no digits" if text else "it is empty"
    if around[1] or around[2]:
        return f"it has {quote(around[1] or around[2])} {'before' if around[1] else 'after'} it"
    return "its digits are not grouped in threes"


def _tidy(text: str) -> str:
    if len(text.strip()) > MAX_LENGTH:
        raise Refused(f"That is too long: use at most {MAX_LENGTH} characters.")
    # Pasted text often carries invisible direction marks.
    shown = (char for char in text if unicodedata.category(char) != "Cf")
    latin = "".join(str(unicodedata.decimal(char, char)) for char in shown)
    return " ".join(latin.translate(_LOOKALIKES).split())


def _without(unit: str, text: str) -> str:
    tidy = _tidy(text)
    return re.sub(f"(?i){unit}", "", tidy).strip() or tidy


def _ungroup(number: str) -> str:
    """Drop thousands separators, where that is surely what they are."""
    grouped = _GROUPED.match(number)
    return grouped[0].replace(grouped[1], "") + number[grouped.end() :] if grouped else number
