"""Thousands of shoes dealt through an automaton at once. At each step all take their next card."""

from collections import Counter
from collections.abc import Iterator
from itertools import count as forever
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_web.engine.rules import Rules
from casino_web.odds.counting.systems import CountSystem
from casino_web.odds.simulation.automaton import NOTHING_WON, ZERO, Automaton, Waits
from casino_web.odds.simulation.results import Results
from casino_web.odds.solver.card_sets import Ints

Cards = NDArray[np.uint8]

#: Enough to hide the cost of each call, and few enough to stay in the processor's cache.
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
    """Exactly so many rounds. They are those of whole shoes, but for the last."""
    rng, results = np.random.default_rng(seed), Results()
    pack = np.repeat(np.arange(len(automaton.pack), dtype=np.uint8), automaton.pack)
    shoes = np.tile(pack, rules.decks)[:, None].repeat(SHOES, 1)
    rounds_a_shoe = 1.0
    while (wanted := rounds - results.total()) > 0:
        width = min(int(wanted / rounds_a_shoe) + 1, SHOES if results else SHOES // 16)
        dealt = deal(automaton, rules, system, shuffled_rows(shoes[:, :width].copy(), rng), width)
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


def deal(
    automaton: Automaton,
    rules: Rules,
    system: CountSystem | None,
    rows: Iterator[Cards],
    width: int,
) -> Rounds:
    """Play each shoe until the round in which its cut card comes up is over."""
    after, prizes, first = automaton.after, automaton.won, automaton.first
    tags = np.array(system.tags if system else [0] * len(automaton.pack))
    dealt = np.empty((rules.size + _LONGEST_ROUND, width), np.uint8)
    ended = first[Waits.NOTHING]
    lowest, highest = automaton.counts.start, automaton.counts.stop - 1

    def count(running: Ints, cards_left: int) -> Ints:
        return system.acted_on(running, cards_left) if system else running

    def hole_cards(shoes: Ints) -> Cards:
        return dealt.take(began.take(shoes) + _HOLE_CARD_PLACE * width)

    def advance(shoes: Ints, given: Ints | Cards) -> None:
        steps = states.take(shoes) + given
        states[shoes] = after.take(steps)
        won[shoes] += prizes.take(steps)

    states, won = np.full(width, automaton.start), np.full(width, NOTHING_WON)
    running = np.full(width, system.start(rules.decks) if system else 0)
    began, at_deal = np.arange(width), count(running.copy(), rules.size)
    finished, playing = [], width
    for row, cards in enumerate(rows):
        dealt[row], left = cards, rules.size - row - 1
        kinds = cards.astype(np.intp)
        running += tags.take(kinds)
        states += kinds
        won += prizes.take(states)
        states = after.take(states)

        busy = np.flatnonzero(states >= first[Waits.COUNT])
        if len(choosing := busy.compress(states.take(busy) < first[Waits.HOLE_CARD])):
            seen = running.take(choosing)
            if automaton.has_hole_card:
                seen -= tags.take(hole_cards(choosing))
            counts = count(seen, left + automaton.has_hole_card)
            advance(choosing, np.minimum(np.maximum(counts, lowest), highest) - lowest)
        now = states.take(busy)
        turning = busy.compress((now >= first[Waits.HOLE_CARD]) & (now < ended))
        states[turning] = after.take(states.take(turning) + hole_cards(turning))

        over = busy.compress(states.take(busy) >= ended)
        byte = 8 * (states.take(over) - ended)
        finished.append((began.take(over), at_deal.take(over), won.take(over) >> byte & 0xFF))
        if rules.ends_the_deck(left):
            states[over], playing = automaton.idle, playing - len(over)
            if not playing:
                break
        else:
            states[over], won[over] = automaton.start, NOTHING_WON
            began[over] = over + (row + 1) * width
            at_deal[over] = count(running.take(over), left)
    starts, counts, results = map(np.concatenate, zip(*finished, strict=True))
    return Rounds(starts, counts, results - ZERO)


def _tally(rounds: Rounds) -> Results:
    lowest = int(rounds.counts.min())
    times = np.bincount((rounds.counts - lowest) * 2 * ZERO + rounds.results + ZERO)
    cells = ((divmod(at, 2 * ZERO), int(times[at])) for at in np.flatnonzero(times).tolist())
    return Counter({(lowest + row, column - ZERO): each for (row, column), each in cells})
