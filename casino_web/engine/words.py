"""This module writes the small pieces of English that every layer needs."""

from collections.abc import Iterable

from casino_web.engine.money import DOLLAR, dollars


def listed(words: Iterable[object], last_by: str = "and") -> str:
    """Join words into a list such as `2, 3 and 4`."""
    *first, last = map(str, words)
    return f"{', '.join(first)} {last_by} {last}" if first else last


def counted(number: int, noun: str) -> str:
    """Write a number with its noun, such as `1 round` or `1,200 rounds`."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def signed(count: int) -> str:
    """Write a count with its sign, such as `+3`, `0` or `−2`."""
    return f"{count:+,}".replace("-", "−") if count else "0"


def edge_in_figures(expected: float) -> str:
    return f"{'Player' if expected > 0 else 'House'} edge {abs(expected):.2%}"


def saving_in_words(gain: float) -> str:
    """Say what a change in a bet's return saves or costs for each $100, such as `costs 22¢`."""
    cents = round(gain * 100 * DOLLAR)
    amount = dollars(abs(cents), small=True, padded=True)
    return f"{'saves' if cents > 0 else 'costs'} {amount}" if cents else "under 1¢"


def edge_in_words(expected: float) -> str:
    cents = round(abs(expected) * 100 * DOLLAR)
    if not cents:
        return "costs nothing in the long run"
    amount = dollars(cents, small=True, padded=True)
    return f"{'earns' if expected > 0 else 'costs'} about {amount} per $100 bet"
