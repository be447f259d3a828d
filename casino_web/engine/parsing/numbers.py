"""Numbers as people type them, in any script and with their own country's separators."""

import re
import unicodedata
from fractions import Fraction

from casino_web.engine.errors import Refused, quote
from casino_web.engine.money import DOLLAR, check_bet
from casino_web.engine.play.layout import check_side_stake
from casino_web.engine.play.side_bets import SideGame

MAX_LENGTH = 40

# Not NFKC, which would read 5² as 52.
_LOOKALIKES = str.maketrans("＄﹩，．＋－−–—’ʼ٬٫", "$$,.+----'''.")
_AMOUNT = re.compile(
    r"(?P<sign>[-+]?) ?(?:(?:us)?\$|usd)? ?(?P<inner_sign>[-+]?)"
    r"(?P<number>[0-9.,' ]*?) ?(?:\$|usd|dollars?)?"
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(?:\1[0-9]{3})*(?![0-9]|\1)")
_DIGITS = re.compile(r"(?=.*[0-9])([0-9]*)(?:\.([0-9]*)|,([0-9]{1,2}))?")


def parse_amount(text: str) -> Fraction:
    """Read an amount of dollars, and return its exact number of cents."""
    amount = _AMOUNT.fullmatch(_tidy(text).lower())
    digits = amount and _DIGITS.fullmatch(_ungroup(amount["number"]))
    if not amount or not digits or (amount["sign"] and amount["inner_sign"]):
        raise Refused("That is not an amount. Type a number of dollars, such as 25.")
    cents = Fraction(f"0{digits[1]}.{digits[2] or digits[3] or 0}") * DOLLAR
    return -cents if "-" in (amount["sign"], amount["inner_sign"]) else cents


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
    """Read a number that is not money, such as hours, in the same spellings."""
    try:
        return parse_amount(text.strip().rstrip("%％")) / DOLLAR
    except Refused:
        raise Refused(f"{quote(text)} is not a plain number, such as 4 or 2.5.") from None


def parse_integer(text: str) -> int:
    """Read a whole number with or without a sign: `+3`, `3`, ` -2 `, `−2`, `1,000`."""
    number = re.fullmatch(r"([-+]?) ?([0-9]+|[0-9]{1,3}(?:[,'_ ][0-9]{3})+)", _tidy(text))
    if not number:
        raise Refused(f"{quote(text)} is not a whole number, such as +3, 0 or -2.")
    return int(number[1] + re.sub("[^0-9]", "", number[2]))


def parse_percent(text: str) -> int:
    """Read a whole percentage, with or without its sign."""
    try:
        return parse_integer(text.strip().rstrip("%％"))
    except Refused:
        raise Refused(f"{quote(text)} is not a whole percentage, such as 75.") from None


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
