"""A simulation, in batches. Each has its own seed, so it is no matter which core plays it."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR, STARTING_BANKROLL
from casino_web.engine.play.croupier import Croupier
from casino_web.engine.rules import Rules
from casino_web.engine.shuffle.shoe import Shoe
from casino_web.engine.war import CasinoWarRules
from casino_web.odds.counting.systems import HI_LO, CountSystem
from casino_web.odds.games import analyst_for
from casino_web.odds.simulation import lockstep
from casino_web.odds.simulation.automaton import Automaton, compile_walk
from casino_web.odds.simulation.blackjack import BlackjackWalk
from casino_web.odds.simulation.results import TENTHS, Results
from casino_web.odds.simulation.war import WarWalk
from casino_web.odds.simulation.workers import on_all_cores

MAX_ROUNDS = 1_000_000_000
PLAYS = ("none", "insurance", "all")


@dataclass(frozen=True)
class Strategy:
    """How a table is played. The count is kept only where the house teaches counting."""

    rules: Rules
    system: CountSystem = HI_LO
    plays: str = "none"

    @property
    def batch(self) -> int:
        """Rounds that take a fraction of a second."""
        return 2_000_000 if self.rules.has_cut_card else 20_000


@dataclass(frozen=True)
class Batches:
    """All that a worker needs. Called with a batch's number, it plays that one."""

    strategy: Strategy
    automaton: Automaton | None
    rounds: int
    seed: str

    def __len__(self) -> int:
        return -(-self.rounds // self.strategy.batch)

    def __call__(self, number: int) -> Results:
        rules, size = self.strategy.rules, self.strategy.batch
        rounds = min(size, self.rounds - number * size)
        seed = random.Random(f"{self.seed!a}/{number}").getrandbits(128)
        if not self.automaton:
            return through_the_engine(rules, rounds, seed)
        system = self.strategy.system if rules.countable else None
        return lockstep.play(self.automaton, rules, system, rounds, seed)


def check_rounds(rounds: int) -> None:
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Refused(f"The number of rounds must be from 1 to {MAX_ROUNDS:,}.")


@lru_cache(maxsize=8)
def automaton_for(strategy: Strategy) -> Automaton | None:
    """None for a classic table, which recycles its discards in the middle of a round."""
    rules = strategy.rules
    if isinstance(rules, CasinoWarRules):
        return compile_walk(WarWalk(rules))
    if is_blackjack(rules) and rules.has_cut_card:
        return compile_walk(BlackjackWalk(rules, strategy.system, strategy.plays))
    return None


def simulate(
    strategy: Strategy,
    rounds: int,
    seed: str,
    cores: int | None = None,
    progress: Callable[[int], None] = lambda rounds: None,
) -> Results:
    check_rounds(rounds)
    batches, total = Batches(strategy, automaton_for(strategy), rounds, seed), Results()
    for results in on_all_cores(batches, len(batches), cores):
        total.update(results)
        progress(results.total())
    return total


def through_the_engine(rules: Rules, rounds: int, seed: int) -> Results:
    croupier = Croupier(rules, Shoe(np.random.default_rng(seed).shuffle))
    choose, results = analyst_for(rules).chart_player(), Results()
    for _ in range(rounds):
        round_ = croupier.deal(DOLLAR, STARTING_BANKROLL)
        while round_.net is None:
            croupier.play(choose(round_))
        results[0, round_.net * TENTHS // DOLLAR] += 1
    return results
