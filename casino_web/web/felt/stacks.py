"""Money lies on the felt as stacks of chips."""

from typing import NamedTuple

from casino_web.engine.money import DOLLAR
from casino_web.web.felt.scene import Stack

CHIPS = (1, 5, 25, 100, 500)
TALLEST_STACK = 8


class Stake(NamedTuple):
    cents: int
    #: These say whether the latest move put it there, and whether it is the house's.
    new: bool
    free: bool = False


def chips_for(cents: int) -> list[int]:
    """Return the largest chips that make up an amount, from the bottom of the stack."""
    left, stack = cents // DOLLAR, []
    for chip in reversed(CHIPS):
        count, left = divmod(left, chip)
        stack += [chip] * min(count, TALLEST_STACK)
    return stack[:TALLEST_STACK]


def stacks_for(stakes: list[Stake], net: int) -> tuple[Stack, ...]:
    """Return the chips of some stakes, and those that they are paid. The house's is one token."""

    def stack(stake: Stake) -> Stack:
        roles = {"free": stake.free, "staked": stake.new, "swept": net < 0}
        role = " ".join(name for name, has_it in roles.items() if has_it)
        return Stack([0] if stake.free else chips_for(stake.cents), role)

    stacks = tuple(map(stack, stakes))
    # A loss of part of the stake is paid as change.
    paid = net if net >= 0 else sum(stake.cents for stake in stakes if not stake.free) + net
    return (*stacks, Stack(chips_for(paid), "paid")) if paid else stacks
