"""A ramp says how much to bet at each count."""

import re
from dataclasses import dataclass

from casino_web.engine.errors import Refused, quote
from casino_web.engine.parsing.numbers import parse_integer
from casino_web.odds.counting.shoes import ShoeAtCount

MOST_BETS = 1_000
FARTHEST_COUNT = 999
_MOST_STEPS = 40
# A comma parts two steps, unless it is within a number, as in `1:1,000`.
_STEP = re.compile(r"(?:[^\s,;]|(?<=[0-9]),(?=[0-9]{3}(?![0-9:])))+")


@dataclass(frozen=True)
class Ramp:
    #: Each step is a count and the base bets from there up; 0 sits out. Below the first, bet one.
    steps: tuple[tuple[int, int], ...] = ()

    def bets_at(self, count: int) -> int:
        return next((bets for start, bets in reversed(self.steps) if count >= start), 1)

    @classmethod
    def of(cls, bets_by_count: dict[int, int]) -> "Ramp":
        steps: list[tuple[int, int]] = []
        for count, bets in sorted(bets_by_count.items()):
            if bets != (steps[-1][1] if steps else 1):
                steps.append((count, bets))
        return cls(tuple(steps))

    def sitting_out_below(self, count: int) -> "Ramp":
        kept = {start: bets for start, bets in self.steps if start > count}
        return Ramp.of({-FARTHEST_COUNT: 0, count: self.bets_at(count)} | kept)

    def without_sitting_out(self) -> "tuple[Ramp, int | None]":
        """Return the ramp and the count that `sitting_out_below` would make this one from."""
        if len(self.steps) < 2 or self.steps[0] != (-FARTHEST_COUNT, 0):
            return self, None
        return Ramp.of(dict(self.steps[1:])), self.steps[1][0]

    def __str__(self) -> str:
        return ",".join(f"{count}:{bets}" for count, bets in self.steps)


def parse_ramp(text: str) -> Ramp:
    """Read a ramp such as `1:2,2:4,3:8`, in any order, with commas or spaces between the steps."""
    written = _STEP.findall(re.sub(r" ?[:=：] ?", ":", " ".join(text.split())))
    if len(written) > _MOST_STEPS:
        raise Refused(f"A ramp has {_MOST_STEPS} steps at most, not {len(written):,}.")
    steps: dict[int, int] = {}
    for step in written:
        count, bets = _read_step(step)
        if count in steps:
            raise Refused(f"The ramp gives the count {count} twice.")
        steps[count] = bets
    return Ramp(tuple(sorted(steps.items())))


def _read_step(step: str) -> tuple[int, int]:
    count, *bets = step.split(":")
    if len(bets) != 1:
        raise Refused(
            f"{quote(step)} is not a step of a ramp, which is a count, one colon and the base bets "
            "from that count up, such as 2:4."
        )
    if not 0 <= (units := parse_integer(bets[0], "the 4 in 2:4", unit="x$")) <= MOST_BETS:
        raise Refused(
            f"A step is 0 to {MOST_BETS:,} base bets, not {units:,}. Type one such as 2:4."
        )
    return parse_count(count, "the 2 in 2:4"), units


def parse_count(text: str, such_as: str = "-2") -> int:
    if abs(count := parse_integer(text, such_as)) > FARTHEST_COUNT:
        raise Refused(
            f"A count is between −{FARTHEST_COUNT} and {FARTHEST_COUNT}, such as {such_as}."
        )
    return count


def plain_ramp(shoes: dict[int, ShoeAtCount]) -> Ramp:
    """Return the default ramp: a unit for each point of Hi-Lo true count, or its equivalent."""
    bets, so_far = {}, 1
    for count, shoe in shoes.items():
        bets[count] = so_far = max(so_far, shoe.plain_bet)
    return Ramp.of(bets)
