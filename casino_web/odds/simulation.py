"""Play the real engine by the derived chart, on all cores."""

import os
import random
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from multiprocessing import get_context
from typing import NamedTuple

import numpy as np

from casino_web.engine.errors import Refused
from casino_web.engine.game import Game
from casino_web.engine.money import DOLLAR, STARTING_BANKROLL
from casino_web.engine.rules import Rules
from casino_web.engine.shuffle.shoe import Shoe
from casino_web.odds.games import analyst_for

MAX_ROUNDS = 1_000_000_000
# Each batch has its own shoe and seed, so the result does not depend on who plays which.
_BATCH = 20_000


class Results(NamedTuple):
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
) -> Results:
    check_rounds(rounds)
    total = Results()
    for batch in _batches(partial(_play_batch, rules, rounds, seed), rounds, cores):
        total = Results(*map(sum, zip(total, batch, strict=True)))
        progress(batch.rounds)
    return total


def _batches(play: Callable[[int], Results], rounds: int, cores: int | None) -> Iterator[Results]:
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


def _play_batch(rules: Rules, rounds: int, seed: str, start: int) -> Results:
    entropy = random.Random(f"{seed!a}/{start}").getrandbits(128)
    game = Game(rules, Shoe(np.random.default_rng(entropy).shuffle))
    choose = analyst_for(rules).chart_player()
    count, net, squares = min(_BATCH, rounds - start), 0, 0
    for _ in range(count):
        round_ = game.deal(DOLLAR, STARTING_BANKROLL)
        while round_.net is None:
            game.play(choose(round_))
        net += round_.net
        squares += round_.net**2
    return Results(count, net, squares)
