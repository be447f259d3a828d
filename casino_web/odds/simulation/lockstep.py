"""Thousands of shoes dealt through an automaton at once. At each step all take their next card."""

from collections import Counter
from collections.abc import Iterator
from itertools import count as forever
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_web.engine.rules import Rules
from casino_web.odds.counting.systems import CountSystem
from casino_web.odds.simulation.automaton import BITS, NOTHING_WON, ZERO, Automaton, Waits
from casino_web.odds.simulation.results import Results
from casino_web.odds.solver.card_sets import Ints

Cards = NDArray[np.uint8]

#: Shoes at once: enough to hide the cost of each call, and few enough to stay in cache.
SHOES = 8192
_HOLE_CARD_PLACE = 3
_LONGEST_ROUND = 100


class Rounds(NamedTuple):
    """One entry for each round, in the order in which they ended."""

    #: Where it began: its row times the number of shoes, plus its shoe.
    began: Ints
    #: The count at its deal, and its result in tenths of a bet.
    counts: Ints
    results: Ints


def play(
    automaton: Automaton, rules: Rules, system: CountSystem | None, rounds: int, seed: int
) -> Results:
    """Play whole shoes until there are enough rounds, and drop any that the last has over."""
    rng, results = np.random.default_rng(seed), Results()
    pack = np.repeat(np.arange(len(automaton.pack), dtype=np.uint8), automaton.pack)
    shoes = np.tile(pack, rules.decks)[:, None].repeat(SHOES, 1)
    rounds_a_shoe = 1.0
    while (wanted := rounds - results.total()) > 0:
        width = min(int(wanted / rounds_a_shoe) + 1, SHOES if results else SHOES // 16)
        rows = shuffled_rows(shoes[:, :width].copy(), rng)
        dealt = Lockstep(automaton, rules, system, width).deal(rows)
        rounds_a_shoe = len(dealt.began) / width
        if len(dealt.began) > wanted:
            first = np.argsort(dealt.began % width, kind="stable")[:wanted]
            dealt = Rounds(*(each[first] for each in dealt))
        results.update(_tally(dealt))
    return results


def shuffled_rows(shoes: Cards, rng: np.random.Generator) -> Iterator[Cards]:
    """Each shoe's next card, by Fisher–Yates, so that no card is shuffled that is not dealt.

    A round that outruns its shoe goes on into a new shuffle.
    """
    size, width = shoes.shape
    flat, columns = shoes.reshape(-1), np.arange(width)
    for row in (each % size for each in forever()):
        # 32 random bits, scaled: a third of the cost of `integers`, and fair to one in ten million.
        picks = rng.bit_generator.random_raw(width // 2 + 1).view(np.uint32)[:width].astype(np.intp)
        picks *= size - row
        picks >>= 32
        picks += row
        picks *= width
        picks += columns
        cards = flat.take(picks)
        flat[picks] = shoes[row]
        shoes[row] = cards
        yield cards


class Lockstep:
    """Some shoes in play. Each array has an entry for each shoe; `shoes` picks some of them."""

    def __init__(
        self, automaton: Automaton, rules: Rules, system: CountSystem | None, width: int
    ) -> None:
        self._automaton, self._rules, self._system, self._width = automaton, rules, system, width
        self._tags = np.array(system.tags if system else [0] * len(automaton.pack))
        self._dealt = np.empty((rules.size + _LONGEST_ROUND, width), np.uint8)
        self._states, self._won = np.full(width, automaton.start), np.full(width, NOTHING_WON)
        self._running = np.full(width, system.start(rules.decks) if system else 0)
        self._began = np.arange(width)
        self._count_at_deal = self._count(self._running.copy(), rules.size)

    def deal(self, rows: Iterator[Cards]) -> Rounds:
        """Play each shoe until the round in which its cut card comes up is over."""
        finished, in_play = [], self._width
        for row, cards in enumerate(rows):
            cards_left = self._rules.size - row - 1
            self._take_cards(row, cards)
            # Most shoes now wait for their next card. The few others go on until they do too.
            others = np.flatnonzero(self._states >= self._automaton.first[Waits.COUNT])
            self._choose_by_count(self._waiting_for(Waits.COUNT, others), cards_left)
            turning = self._waiting_for(Waits.HOLE_CARD, others)
            self._advance(turning, self._hole_cards(turning))
            over = self._waiting_for(Waits.NOTHING, others)
            finished.append(self._results(over))
            if self._rules.ends_the_deck(cards_left):
                self._states[over] = self._automaton.idle
                in_play -= len(over)
            else:
                self._start_rounds(over, row + 1, cards_left)
            if not in_play:
                break
        return Rounds(*map(np.concatenate, zip(*finished, strict=True)))

    def _take_cards(self, row: int, cards: Cards) -> None:
        self._dealt[row] = cards
        indices = cards.astype(np.intp)
        self._running += self._tags.take(indices)
        self._states += indices
        self._won += self._automaton.won.take(self._states)
        self._states = self._automaton.after.take(self._states)

    def _waiting_for(self, what: Waits, shoes: Ints) -> Ints:
        """Those of the shoes that wait for this. States are numbered in the order of `Waits`."""
        first, states = self._automaton.first, self._states.take(shoes)
        if what is Waits.NOTHING:
            return shoes.compress(states >= first[what])
        return shoes.compress((states >= first[what]) & (states < first[Waits(what + 1)]))

    def _choose_by_count(self, shoes: Ints, cards_left: int) -> None:
        running, counts = self._running.take(shoes), self._automaton.counts
        if self._automaton.has_hole_card:  # which the player has not seen
            running -= self._tags.take(self._hole_cards(shoes))
            cards_left += 1
        count = self._count(running, cards_left).clip(counts.start, counts.stop - 1)
        self._advance(shoes, count - counts.start)

    def _advance(self, shoes: Ints, given: Ints | Cards) -> None:
        steps = self._states.take(shoes) + given
        self._states[shoes] = self._automaton.after.take(steps)
        self._won[shoes] += self._automaton.won.take(steps)

    def _results(self, shoes: Ints) -> Rounds:
        column = self._states.take(shoes) - self._automaton.first[Waits.NOTHING]
        tenths = ((self._won.take(shoes) >> BITS * column) & (2 * ZERO - 1)) - ZERO
        return Rounds(self._began.take(shoes), self._count_at_deal.take(shoes), tenths)

    def _start_rounds(self, shoes: Ints, row: int, cards_left: int) -> None:
        self._states[shoes], self._won[shoes] = self._automaton.start, NOTHING_WON
        self._began[shoes] = row * self._width + shoes
        self._count_at_deal[shoes] = self._count(self._running.take(shoes), cards_left)

    def _hole_cards(self, shoes: Ints) -> Cards:
        return self._dealt.take(self._began.take(shoes) + _HOLE_CARD_PLACE * self._width)

    def _count(self, running: Ints, cards_left: int) -> Ints:
        return self._system.acted_on(running, cards_left) if self._system else running


def _tally(rounds: Rounds) -> Results:
    lowest = int(rounds.counts.min())
    times = np.bincount((rounds.counts - lowest) * 2 * ZERO + rounds.results + ZERO)
    cells = ((divmod(at, 2 * ZERO), int(times[at])) for at in np.flatnonzero(times).tolist())
    return Counter({(lowest + row, column - ZERO): each for (row, column), each in cells})
