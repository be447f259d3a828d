"""The answer to each of these questions is a count."""

from dataclasses import dataclass
from itertools import accumulate
from random import Random

from casino_web.engine.cards import PACK, Card
from casino_web.engine.parsing.numbers import parse_integer
from casino_web.engine.words import signed
from casino_web.odds.counting.systems import HI_LO, Count, CountSystem
from casino_web.training.question import Grade

# A stack is off the half-deck mark by this many cards at most, so one reading is clearly right.
_TRAY_SLACK = 4


@dataclass(frozen=True)
class RunQuestion:
    """Count some cards off the top of a shuffled pack."""

    pack: tuple[Card, ...]
    length: int
    at_once: int
    #: When a timed countdown began, in seconds since the epoch.
    started: float | None = None
    system: CountSystem = HI_LO

    @property
    def trail(self) -> list[tuple[Card, int, int]]:
        """This is each card with its tag and the count after it, so that a slip can be found."""
        tags = list(map(self.system.tag, self.cards))
        return list(zip(self.cards, tags, accumulate(tags), strict=True))

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.pack[: self.length]

    @property
    def held_back(self) -> tuple[Card, ...]:
        return self.pack[self.length :]

    def grade(self, answer: str) -> Grade:
        system = self.system
        count, why = system.running(self.cards), ""
        if self.started:
            why = (
                f"A whole pack counts to {signed(system.pack_total)}, so the cards held back must "
                f"make up the difference: they count {signed(system.running(self.held_back))}."
            )
        return Grade(parse_integer(answer) == count, signed(count), why)


def ask_run(
    system: CountSystem, length: int, at_once: int, rng: Random, started: float | None = None
) -> RunQuestion:
    return RunQuestion(tuple(rng.sample(PACK, len(PACK))), length, at_once, started, system)


def ask_countdown(system: CountSystem, at_once: int, rng: Random, now: float) -> RunQuestion:
    """Ask for a timed pack, less a few cards: a whole one would always count the same."""
    return ask_run(system, len(PACK) - rng.randint(2, 5), at_once, rng, now)


@dataclass(frozen=True)
class TrayQuestion:
    """Turn a running count into a true count, judging the decks left from the discard tray."""

    decks: int
    discarded: int
    running: int

    @property
    def fullness(self) -> float:
        return self.discarded / (self.decks * len(PACK))

    def grade(self, answer: str) -> Grade:
        count = Count(self.running, self.decks * len(PACK) - self.discarded)
        why = (
            f"The tray holds {self.decks - count.decks_left:g} of {self.decks} decks, leaving "
            f"{count.decks_left:g}. Then {signed(self.running)} ÷ {count.decks_left:g} is "
            f"{self.running / count.decks_left:.2f}, rounded down to {signed(count.true)}."
        )
        return Grade(parse_integer(answer) == count.true, signed(count.true), why.replace("-", "−"))


def ask_tray(decks: int, rng: Random) -> TrayQuestion:
    half_decks = rng.randint(1, decks * 3 // 2)
    highest = 2 * decks + 4
    running = rng.choice([count for count in range(-highest // 2, highest + 1) if count])
    return TrayQuestion(decks, 26 * half_decks + rng.randint(-_TRAY_SLACK, _TRAY_SLACK), running)


@dataclass(frozen=True)
class TableQuestion:
    """Give the running count of the shoe in play, and its true count if the system has one."""

    running: int
    cards_left: int | None = None

    def grade(self, running: str, true: str = "") -> Grade:
        """A true count that is left out is not marked."""
        right = parse_integer(running) == self.running
        why = f"The running count is {signed(self.running)}."
        if self.cards_left:
            count = Count(self.running, self.cards_left)
            why += f" With {count.decks_left:g} decks left, the true count is {signed(count.true)}."
            # The tray is read by eye, so a quarter of a deck either way is as good.
            fair = {Count(self.running, self.cards_left + off).true for off in (-13, 0, 13)}
            right &= not true.strip() or min(fair) <= parse_integer(true) <= max(fair)
        return Grade(right, signed(self.running), why)
