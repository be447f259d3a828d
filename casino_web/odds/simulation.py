"""Play the real engine by the derived chart, on all cores."""

import os
import random
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from math import sqrt
from multiprocessing import get_context
from typing import NamedTuple

import numpy as np

from casino_web.engine.blackjack.round import BlackjackRound
from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.deck import Deck
from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR, STARTING_BANKROLL
from casino_web.engine.round import Move, Round
from casino_web.engine.rules import Rules
from casino_web.odds.chart import chart_move

MAX_ROUNDS = 1_000_000_000
# Each batch has its own shoe and seed, so the result does not depend on who plays which.
_BATCH = 20_000


class Tally(NamedTuple):
    """Sums of whole cents on $1 bets, which add up the same in any order."""

    rounds: int = 0
    net: int = 0
    squares: int = 0

    @property
    def mean_return(self) -> float:
        return self.net / self.rounds / DOLLAR

    @property
    def standard_error(self) -> float:
        """Zero for a single round, which shows no spread."""
        spread = (self.squares * self.rounds - self.net**2) / max(self.rounds - 1, 1)
        return sqrt(spread) / self.rounds / DOLLAR


def check_rounds(rounds: int) -> None:
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Refused(f"The number of rounds must be from 1 to {MAX_ROUNDS:,}.")


def simulate(
    rules: Rules,
    rounds: int,
    seed: str,
    cores: int | None = None,
    progress: Callable[[int], None] = lambda rounds: None,
) -> Tally:
    check_rounds(rounds)
    total = Tally()
    for batch in _batches(partial(_play_batch, rules, rounds, seed), rounds, cores):
        total = Tally(*map(sum, zip(total, batch, strict=True)))
        progress(batch.rounds)
    return total


def _batches(play: Callable[[int], Tally], rounds: int, cores: int | None) -> Iterator[Tally]:
    starts = range(0, rounds, _BATCH)
    workers = min(cores or os.cpu_count() or 1, len(starts))
    if workers == 1:
        yield from map(play, starts)
        return
    # Ctrl+C is for this process to act on; in each worker it would print a traceback.
    deaf = signal.signal, (signal.SIGINT, signal.SIG_IGN)
    # Spawned, because forking a process that has threads can deadlock.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), *deaf)
    try:
        yield from pool.map(play, starts)
    finally:
        pool.shutdown(cancel_futures=True)


def _play_batch(rules: Rules, rounds: int, seed: str, start: int) -> Tally:
    entropy = random.Random(f"{seed!a}/{start}").getrandbits(128)
    shuffler = np.random.default_rng(entropy).shuffle
    choose = _player(rules)
    deck = Deck(rules.decks, shuffler=shuffler)
    count, net, squares = min(_BATCH, rounds - start), 0, 0
    for _ in range(count):
        left = len(deck)
        round_ = rules.deal(deck.draw_next_card, DOLLAR, STARTING_BANKROLL)
        while round_.net is None:
            round_.play(choose(round_))
        net += round_.net
        squares += round_.net**2
        deck.discard_all(round_.cards)
        if rules.cut_card_is_out(left - len(round_.cards)):
            deck = Deck(rules.decks, shuffler=shuffler)
    return Tally(count, net, squares)


def _player(rules: Rules) -> Callable[[Round], Move]:
    if not isinstance(rules, BlackjackRules):
        return lambda round_: Move.WAR
    by_chart = cache(partial(chart_move, rules))

    def choose(round_: Round) -> Move:
        assert isinstance(round_, BlackjackRound)
        dealer = round_.dealer.cards
        return by_chart(dealer[0].points if dealer else None, round_.position, round_.legal_moves)

    return choose
