"""Numbers as people type them, in any script and with their own country's separators."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from casino_web.engine.errors import Refused, quote
from casino_web.engine.money import DOLLAR, check_bet
from casino_web.engine.play.layout import check_side_stake
from casino_web.engine.play.side_bets import SideGame

N = TypeVar("N", int, Fraction)

MAX_LENGTH = 40

# Not NFKC, which would read 5² as 52.
_LOOKALIKES = str.maketrans("＄﹩，．＋－−–—’ʼ٬٫", "$$,.+----'''.")
_NUMBER = re.compile(r"([-+]?) ?([0-9.,' ]*)")
_CURRENCY = re.compile(r"(?i)^([-+]?) ?(?:(?:us)?\$|usd)|(?:\$|usd|dollars?)$")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(?:\1[0-9]{3})*(?![0-9]|\1)")
_DIGITS = re.compile(r"(?=.*[0-9])([0-9]*)(?:\.([0-9]*)|,([0-9]{1,2}))?")


def read_number(text: str) -> Decimal | None:
    """The number that a text spells, or None. One that could be read in two ways is refused."""
    number = _NUMBER.fullmatch(_tidy(text))
    if not number or not (digits := _DIGITS.fullmatch(_ungroup(number[2]))):
        return None
    return Decimal(f"{number[1]}0{digits[1]}.{digits[2] or digits[3] or ''}")


def _read_whole(text: str) -> int | None:
    """None if any decimals are written, since `10,00` is more likely a slip than ten."""
    number = read_number(text)
    return None if number is None or number.as_tuple().exponent else int(number)


def parse_amount(text: str) -> Fraction:
    """Read an amount of dollars, and return its exact number of cents."""
    if (number := read_number(_CURRENCY.sub(r"\1", _tidy(text)))) is None:
        raise Refused("That is not an amount. Type a number of dollars, such as 25.")
    return Fraction(number) * DOLLAR


def parse_bet(text: str, bankroll: int) -> int:
    """Read a bet, and return it in cents if the player may make it."""
    if not text.strip():
        raise Refused("No bet was given. Enter an amount first.")
    return check_bet(parse_amount(text), bankroll)


def parse_money(text: str) -> int:
    """Read dollars and cents, such as a bankroll, and return the cents."""
    if (cents := parse_amount(text)) < 0 or cents % 1:
        raise Refused("That must be dollars and cents, and not negative.")
    return int(cents)


def parse_decimal(text: str) -> Fraction:
    """Read a number such as hours, or a percentage with or without its sign."""
    if (number := read_number(text.strip().rstrip("%％"))) is None:
        raise Refused(f"{quote(text)} is not a plain number, such as 4 or 2.5.")
    return Fraction(number)


def parse_integer(text: str) -> int:
    """Read a whole number: `+3`, `3`, `−2`, `1,000` or `1_000`."""
    if (number := _read_whole(text.replace("_", "'"))) is None:
        raise Refused(f"{quote(text)} is not a whole number, such as +3, 0 or -2.")
    return number


def parse_percent(text: str) -> int:
    """Read a whole percentage, with or without its sign."""
    if (number := _read_whole(text.strip().rstrip("%％"))) is None:
        raise Refused(f"{quote(text)} is not a whole percentage, such as 75.")
    return number


def within(number: N, low: float, high: float, unit: str = "") -> N:
    """The number, unless it is out of range."""
    if not low <= float(number) <= high:
        raise Refused(f"That must be from {low:,}{unit} to {high:,}{unit}.")
    return number


def parse_side_stake(game: SideGame, text: str) -> int:
    try:
        cents = parse_amount(text)
    except Refused as refusal:
        raise Refused(f"{game.title}: {refusal}") from None
    return check_side_stake(game, cents)


def _tidy(text: str) -> str:
    if len(text.strip()) > MAX_LENGTH:
        raise Refused(f"That is too long: use at most {MAX_LENGTH} characters.")
    # Pasted text often carries invisible direction marks.
    shown = (char for char in text if unicodedata.category(char) != "Cf")
    latin = "".join(str(unicodedata.decimal(char, char)) for char in shown)
    return " ".join(latin.translate(_LOOKALIKES).split())


def _ungroup(number: str) -> str:
    """Drop thousands separators, where that is surely what they are."""
    grouped = _GROUPED.match(number)
    if not grouped:
        return number
    whole, rest = grouped[0].replace(grouped[1], ""), number[grouped.end() :]
    if grouped[1] == "." and number.count(".") == 1 and not rest:
        raise Refused(
            f"{number} is ambiguous: it could be {float(number):g} or {whole}. "
            "Type it without the point."
        )
    return whole + rest
