"""A table's return, in the words of a casino."""

from casino_web.engine.money import DOLLAR, dollars


def edge_in_figures(expected: float) -> str:
    return f"{'Player' if expected > 0 else 'House'} edge {abs(expected):.2%}"


def edge_in_words(expected: float) -> str:
    cents = round(abs(expected) * 100 * DOLLAR)
    if not cents:
        return "costs nothing in the long run"
    amount = dollars(cents, small=True, padded=True)
    return f"{'earns' if expected > 0 else 'costs'} about {amount} per $100 bet"
