"""A betting system is a list of steps, in base bets, and the result that moves one along it."""

import re
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple
from unicodedata import category

from casino_web.engine.errors import Refused, quote
from casino_web.engine.parsing.numbers import parse_integer
from casino_web.engine.words import listed

MOST_STEPS, LARGEST_STEP = 20, 10_000
_SUCH_AS = "such as 1,2,4"


class NetSign(IntEnum):
    LOSS = -1
    TIE = 0
    WIN = 1

    @property
    def word(self) -> str:
        return self.name.lower()


class BettingSystem(NamedTuple):
    title: str
    steps: tuple[int, ...]
    moves_on_after: NetSign
    in_brief: str = ""

    def step_after(self, step: int, result: NetSign) -> int:
        """Return the step after a result. Steps count from 0, and the last leads to the first."""
        if result is NetSign.TIE:
            return step
        return (step + 1) % len(self.steps) if result is self.moves_on_after else 0

    def up_to(self, most: int) -> "BettingSystem":
        """Return the system cut short before its first step of more than `most` base bets."""
        return self._replace(steps=tuple(takewhile(lambda step: step <= most, self.steps)))


FLAT = BettingSystem("Flat", (1,), NetSign.LOSS)
BETTING_SYSTEMS = {
    "flat": FLAT,
    "martingale": BettingSystem(
        "Martingale",
        tuple(2**n for n in range(MOST_STEPS)),
        NetSign.LOSS,
        "Martingale doubles the bet after each loss.",
    ),
    "paroli": BettingSystem(
        "Paroli", (1, 2, 4), NetSign.WIN, "Paroli doubles the bet after a win, twice."
    ),
    "1-3-2-6": BettingSystem(
        "1-3-2-6", (1, 3, 2, 6), NetSign.WIN, "1-3-2-6 bets those multiples while you win."
    ),
}


def betting_system_named(text: str) -> BettingSystem:
    for name, system in BETTING_SYSTEMS.items():
        if re.sub(r"\W", "", text.lower()) == name.replace("-", ""):
            return system
    raise Refused(f"{quote(text)} is not a system. Choose {listed(BETTING_SYSTEMS, 'or')}.")


def own_system(steps: tuple[int, ...], moves_on_after: NetSign) -> BettingSystem:
    return BettingSystem("Your steps", steps, moves_on_after)


def parse_result(text: str) -> NetSign:
    if found := re.fullmatch(r"(?:an? )?(?:(wins?)|loss(?:es)?|lose)", text.strip().lower()):
        return NetSign.WIN if found[1] else NetSign.LOSS
    raise Refused(f"A system moves on after a win or a loss, not {quote(text)}.")


def parse_steps(text: str) -> tuple[int, ...]:
    """Read steps such as `1,2,4`, `1 2 4`, `1-3-2-6` or `1x; 2x`."""
    if any(category(char) == "Sc" for char in text):
        raise Refused(f"Steps are not amounts, but multiples of your bet, {_SUCH_AS}.")
    words = [word for word in re.split(r"(?<=\w)[-–—]|\s[-–—]\s|[,;，、\s]+", text) if word]
    if not 1 <= len(words) <= MOST_STEPS:
        raise Refused(f"Give 1 to {MOST_STEPS} steps, {_SUCH_AS}, not {len(words):,}.")
    return tuple(map(_step, words))


def _step(word: str) -> int:
    if re.fullmatch("0[0-9]+", word):  # such as the end of 1,024
        raise Refused(
            f"{quote(word)} is not a step. Commas part the steps, so write 1,024 as 1024."
        )
    if not 1 <= (step := parse_integer(word, unit="^[x×]|[x×]$")) <= LARGEST_STEP:
        raise Refused(f"A step is 1 to {LARGEST_STEP:,} base bets, not {step:,}.")
    return step
