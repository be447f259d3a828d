"""Thousands of shoes are dealt through an automaton at once. Each step takes a card from each."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_web.engine.cards import SUITS
from casino_web.engine.rules import Rules
from casino_web.odds.counting.systems import CountSystem
from casino_web.odds.simulation.automaton import BITS, NOTHING_WON, ZERO, Automaton, Waits
from casino_web.odds.simulation.results import Results
from casino_web.odds.solver.card_sets import Ints

Cards = NDArray[np.uint8]
Shorts = NDArray[np.int16]

#: This many shoes at once hide the cost of each call, and still stay in the cache.
SHOES = 8192
_HOLE_CARD_PLACE = 3


class Rounds(NamedTuple):
    """These arrays have an entry for each round, in the order in which the rounds ended."""

    shoes: Shorts
    #: The count at its deal, and its result in tenths of a bet.
    counts: Shorts
    results: Shorts


def play(
    automaton: Automaton,
    rules: Rules,
    system: CountSystem | None,
    rounds: int,
    seed: int,
    spare: int,
) -> Results:
    """Play whole shoes until there are enough rounds, and drop any that the last has over."""
    rng, results = np.random.default_rng(seed), Results()
    pack = np.repeat(np.arange(len(automaton.pack), dtype=np.uint8), automaton.pack)
    rounds_a_shoe = 1.0
    while (wanted := rounds - results.total()) > 0:
        width = min(int(wanted / rounds_a_shoe) + 1, SHOES if results else SHOES // 16)
        rows = shuffled_rows(np.tile(pack, rules.decks), width, rng)
        dealt = Lockstep(automaton, rules, system, width, spare).deal(rows)
        rounds_a_shoe = len(dealt.shoes) / width
        if len(dealt.shoes) > wanted:
            first = np.argsort(dealt.shoes, kind="stable")[:wanted]
            dealt = Rounds(*(each[first] for each in dealt))
        results.update(_tally(dealt))
    return results


def shuffled_rows(shoe: Cards, width: int, rng: np.random.Generator) -> Iterator[Cards]:
    """Yield the next card of each of `width` shoes. Fisher–Yates shuffles only what is dealt.

    A round that outruns its shoe goes on into a new shuffle.
    """
    # Rows that lie a power of two apart push one another out of the processor's cache.
    size, stride = len(shoe), width | 64
    flat, columns = shoe.repeat(stride), np.arange(width)
    for row in cycle(range(size)):
        undealt = flat[row * stride :]
        # 32 random bits, scaled: a third of the cost of `integers`, and fair to one in ten million.
        words = rng.bit_generator.random_raw(width // 2 + 1).astype("<u8", copy=False)
        picks = words.view("<u4")[:width].astype(np.int64)
        picks *= size - row
        picks >>= 32
        picks *= stride
        picks += columns
        cards = undealt[picks]
        undealt[picks] = undealt[:width].copy()
        undealt[:width] = cards
        yield cards


class Lockstep:
    """This plays many shoes. Each array has an entry for each, and `shoes` picks some of them."""

    def __init__(
        self, automaton: Automaton, rules: Rules, system: CountSystem | None, width: int, spare: int
    ) -> None:
        self._automaton, self._rules, self._system, self._width = automaton, rules, system, width
        self._tags = np.array(system.tags if system else [0] * len(automaton.pack), np.int16)
        self._running = np.full(width, system.start(rules.decks) if system else 0, np.int16)
        self._states, self._won = np.empty(width, np.intp), np.empty(width, np.int64)
        self._count_at_deal = np.empty(width, np.int16)
        self._hole_cards = np.empty(width, np.intp)
        #: The bets to spare with which each round begins, and those that are left.
        self._spare_at_deal, self._spare = spare, np.empty(width, np.int16)
        #: The suits of split hands that wait, as digits in base four, with the next one lowest.
        self._aside = np.zeros(width, np.intp)
        #: By row, the shoes whose card in that row is a hole card.
        self._hole_card_due: dict[int, Ints] = {}
        self._start_rounds(np.arange(width), 0, rules.size)

    def deal(self, rows: Iterator[Cards]) -> Rounds:
        """Play each shoe until the round in which its cut card comes up is over."""
        finished, in_play, first = [], self._width, self._automaton.first
        for row, cards in enumerate(rows):
            cards_left = self._rules.size - row - 1
            self._take_cards(row, cards.astype(np.intp))
            # Most shoes now wait for their next card. The few others go on until they do too.
            self._choose_by_count(self._waiting_for(Waits.COUNT), cards_left)
            if first[Waits.MONEY] < first[Waits.COUNT]:
                self._pay(self._waiting_for(Waits.MONEY))
            if first[Waits.SUIT] < first[Waits.MONEY]:  # few tables have such states
                self._set_suits_aside(self._waiting_for(Waits.SETTING_ASIDE))
                self._take_suits_up(self._waiting_for(Waits.SUIT))
            self._turn_hole_cards(self._waiting_for(Waits.HOLE_CARD))
            over = self._waiting_for(Waits.NOTHING)
            finished.append(self._results(over))
            if self._rules.ends_the_deck(cards_left):
                self._states[over] = self._automaton.idle
                in_play -= len(over)
            else:
                self._start_rounds(over, row + 1, cards_left)
            if not in_play:
                break
        return Rounds(*map(np.concatenate, zip(*finished, strict=True)))

    def _take_cards(self, row: int, cards: Ints) -> None:
        if (shoes := self._hole_card_due.pop(row, None)) is not None:
            self._hole_cards[shoes] = cards[shoes]
        self._running += self._tags.take(cards)
        self._states += cards
        self._won += self._automaton.won.take(self._states)
        self._states = self._automaton.after.take(self._states)

    def _waiting_for(self, what: Waits) -> Ints:
        """Return the shoes that wait for this, once none waits for anything later in `Waits`."""
        return (self._states >= self._automaton.first[what]).nonzero()[0]

    def _choose_by_count(self, shoes: Ints, cards_left: int) -> None:
        running, counts = self._running[shoes], self._automaton.counts
        if self._automaton.has_hole_card:  # which the player has not seen
            running -= self._tags[self._hole_cards[shoes]]
            cards_left += 1
        count = self._count(running, cards_left)
        self._give(shoes, np.minimum(np.maximum(count - counts.start, 0), len(counts) - 1))

    def _pay(self, shoes: Ints) -> None:
        can_pay = (self._spare[shoes] > 0).astype(np.int16)
        self._spare[shoes] -= can_pay
        self._give(shoes, can_pay)

    def _give(self, shoes: Ints, given: Shorts) -> None:
        steps = self._states[shoes] + given
        self._states[shoes] = self._automaton.after[steps]
        self._won[shoes] += self._automaton.won[steps]

    def _set_suits_aside(self, shoes: Ints) -> None:
        states = self._states[shoes]
        self._aside[shoes] = len(SUITS) * self._aside[shoes] + self._automaton.won[states]
        self._states[shoes] = self._automaton.after[states]

    def _take_suits_up(self, shoes: Ints) -> None:
        self._aside[shoes], suits = np.divmod(self._aside[shoes], len(SUITS))
        self._states[shoes] = self._automaton.after[self._states[shoes] + suits]

    def _turn_hole_cards(self, shoes: Ints) -> None:
        """Turn the hole cards. Nothing is won here: each hand has been paid, in each column."""
        self._states[shoes] = self._automaton.after[self._states[shoes] + self._hole_cards[shoes]]

    def _results(self, shoes: Ints) -> Rounds:
        column = self._states[shoes] - self._automaton.first[Waits.NOTHING]
        tenths = ((self._won[shoes] >> BITS * column) & (2 * ZERO - 1)) - ZERO
        return Rounds(shoes.astype(np.int16), self._count_at_deal[shoes], tenths.astype(np.int16))

    def _start_rounds(self, shoes: Ints, row: int, cards_left: int) -> None:
        self._states[shoes], self._won[shoes] = self._automaton.start, NOTHING_WON
        self._spare[shoes] = self._spare_at_deal
        self._count_at_deal[shoes] = self._count(self._running[shoes], cards_left)
        if self._automaton.has_hole_card:
            self._hole_card_due[row + _HOLE_CARD_PLACE] = shoes

    def _count(self, running: Shorts, cards_left: int) -> Shorts:
        return self._system.acted_on(running, cards_left) if self._system else running


def _tally(rounds: Rounds) -> Results:
    lowest = int(rounds.counts.min())
    times = np.bincount((rounds.counts.astype(np.intp) - lowest) * 2 * ZERO + rounds.results + ZERO)
    cells = ((divmod(at, 2 * ZERO), int(times[at])) for at in np.flatnonzero(times).tolist())
    return Counter({(lowest + row, column - ZERO): each for (row, column), each in cells})
