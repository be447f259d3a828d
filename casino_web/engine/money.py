"""Money is whole cents, and bets are whole dollars, so that no payout is ever rounded."""

from fractions import Fraction

from casino_web.engine.errors import Refused

DOLLAR = 100
STARTING_BANKROLL = 1_000 * DOLLAR
MIN_BET = DOLLAR
MAX_BET = 10_000 * DOLLAR


def dollars(cents: int) -> str:
    """`$1,000`, `$7.50` or `−$5`."""
    whole, part = divmod(abs(cents), DOLLAR)
    return f"{'−' if cents < 0 else ''}${whole:,}" + (f".{part:02}" if part else "")


def signed_dollars(cents: int) -> str:
    return ("+" if cents > 0 else "") + dollars(cents)


def to_the_cent(cents: int, *, signed: bool = True) -> str:
    """`+$5.00`, for figures that stand in a column."""
    text = signed_dollars(cents) if signed else dollars(cents)
    return text if cents % DOLLAR else f"{text}.00"


def plain_decimal(cents: int) -> str:
    """`-7.50`, for spreadsheets."""
    whole, part = divmod(abs(cents), DOLLAR)
    return f"{'-' if cents < 0 else ''}{whole}.{part:02}"


def check_bet(bet: int | Fraction, bankroll: int) -> int:
    """Return the bet in cents if a player with this bankroll may make it."""
    if bet > 0 and bet % DOLLAR:
        raise Refused("Bets are in whole dollars, with no cents.")
    if bet < MIN_BET:
        raise Refused(f"The minimum bet is {dollars(MIN_BET)}.")
    if bet > bankroll and bankroll <= MAX_BET:
        raise Refused(f"That is more than the {dollars(bankroll)} you have.")
    if bet > MAX_BET:
        raise Refused(f"The maximum bet is {dollars(MAX_BET)}.")
    return int(bet)


def largest_bet(bankroll: int) -> int:
    return min(bankroll - bankroll % DOLLAR, MAX_BET)
