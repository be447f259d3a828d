"""Questions whose answer is a count."""

from dataclasses import dataclass
from random import Random

from casino_web.engine.cards import PACK, Card, pack_cards, unpack_cards
from casino_web.engine.parsing.numbers import parse_integer
from casino_web.odds.counting.systems import HI_LO, Count, signed
from casino_web.training.question import Grade

TRAY_DECKS = (2, 6, 8)
# A stack is off the half-deck mark by this many cards at most, so one reading is clearly right.
_TRAY_SLACK = 4


@dataclass(frozen=True)
class RunQuestion:
    """Count some cards off the top of a shuffled pack."""

    pack: str
    length: int
    at_once: int
    #: When a timed countdown began, in seconds since the epoch.
    started: float | None = None

    @property
    def cards(self) -> list[Card]:
        return unpack_cards(bytes.fromhex(self.pack))[: self.length]

    @property
    def held_back(self) -> list[Card]:
        return unpack_cards(bytes.fromhex(self.pack))[self.length :]

    def grade(self, answer: str) -> Grade:
        count, tags = HI_LO.running(self.cards), list(map(HI_LO.tag, self.cards))
        why = f"Low cards: {tags.count(1)}. Tens and aces: {tags.count(-1)}."
        return Grade(parse_integer(answer) == count, signed(count), why)


def ask_run(length: int, at_once: int, rng: Random, started: float | None = None) -> RunQuestion:
    return RunQuestion(pack_cards(rng.sample(PACK, len(PACK))).hex(), length, at_once, started)


def ask_countdown(at_once: int, rng: Random, now: float) -> RunQuestion:
    """A whole pack counts to zero, so a few cards are held back."""
    return ask_run(len(PACK) - rng.randint(2, 5), at_once, rng, now)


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
        count = Count.of(self.running, self.decks * len(PACK) - self.discarded)
        why = (
            f"The tray holds {self.decks - count.decks_left:g} of {self.decks} decks, leaving "
            f"{count.decks_left:g}. Then {signed(self.running)} ÷ {count.decks_left:g} is "
            f"{self.running / count.decks_left:.2f}, rounded down to {signed(count.true)}."
        )
        return Grade(parse_integer(answer) == count.true, signed(count.true), why.replace("-", "−"))


def ask_tray(decks: int, rng: Random) -> TrayQuestion:
    half_decks = rng.randint(1, decks * 3 // 2)
    reach = 2 * decks + 4
    running = rng.choice([count for count in range(-reach // 2, reach + 1) if count])
    return TrayQuestion(decks, 26 * half_decks + rng.randint(-_TRAY_SLACK, _TRAY_SLACK), running)


@dataclass(frozen=True)
class TableQuestion:
    """The running count of the shoe in play."""

    running: int

    def grade(self, answer: str) -> Grade:
        why = f"The running count is {signed(self.running)}."
        return Grade(parse_integer(answer) == self.running, signed(self.running), why)
