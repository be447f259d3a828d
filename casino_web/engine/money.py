"""Money is whole cents, and bets are whole dollars, so that no payout is ever rounded."""

from fractions import Fraction

from casino_web.engine.errors import Refused

DOLLAR = 100
STARTING_BANKROLL = 1_000 * DOLLAR
MIN_BET = DOLLAR
MAX_BET = 10_000 * DOLLAR


def dollars(
    cents: float, *, signed: bool = False, padded: bool = False, small: bool = False
) -> str:
    """Write an amount to the nearest cent, such as `$1,000`, `$7.50` or `−$5`.

    `signed` gives `+$5`, `padded` gives `$5.00`, and `small` gives `33¢` for less than a dollar.
    """
    cents = round(cents)
    whole, part = divmod(abs(cents), DOLLAR)
    sign = "−" if cents < 0 else "+" if signed and cents else ""
    if small and not whole:
        return f"{sign}{part}¢"
    return f"{sign}${whole:,}" + (f".{part:02}" if part or padded else "")


def check_bet(bet: int | Fraction, bankroll: int) -> int:
    """Return the bet in cents if a player with this bankroll may make it."""
    if bet > 0 and bet % DOLLAR:
        whole = max(min(bet // DOLLAR * DOLLAR, largest_bet(bankroll)), MIN_BET)
        raise Refused(f"Bets are in whole dollars, with no cents, such as {dollars(whole)}.")
    if bet < MIN_BET:
        raise Refused(f"The minimum bet is {dollars(MIN_BET)}.")
    if bet > bankroll and bankroll <= MAX_BET:
        raise Refused(f"That is more than the {dollars(bankroll)} you have.")
    if bet > MAX_BET:
        raise Refused(f"The maximum bet is {dollars(MAX_BET)}.")
    return int(bet)


def largest_bet(bankroll: int) -> int:
    return min(bankroll - bankroll % DOLLAR, MAX_BET)
