"""A simulation runs in batches. Each has its own seed, so any core may play it.

A seed gives the same result on any number of cores, but perhaps not with another version of NumPy.
"""

import os
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from fractions import Fraction
from functools import cache

import numpy as np

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.blackjack.score import Points
from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR
from casino_web.engine.moves import Move
from casino_web.engine.rules import Rules
from casino_web.engine.shuffle.shoe import Shoe
from casino_web.engine.tables import start_round
from casino_web.engine.view.decision import decision_for
from casino_web.engine.war import CasinoWarRules
from casino_web.odds.counting.systems import HI_LO, CountSystem
from casino_web.odds.progress import report
from casino_web.odds.simulation import lockstep
from casino_web.odds.simulation.automaton import Automaton, compile_walk
from casino_web.odds.simulation.blackjack import BlackjackWalk
from casino_web.odds.simulation.results import Results, cannot_simulate, in_tenths
from casino_web.odds.simulation.war import WarWalk
from casino_web.odds.strategy.policy import Policy
from casino_web.odds.workers import Workers

MAX_ROUNDS = 1_000_000_000
#: More bets to spare than any round can use.
MONEY_ENOUGH = 100
DEALING = "Dealing rounds"


def batch_size(rules: Rules) -> int:
    """Return the number of rounds that take about a second."""
    return 2_000_000 if rules.has_cut_card else 20_000


def check_rounds(rounds: int) -> None:
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Refused(f"The number of rounds must be from 1 to {MAX_ROUNDS:,}.")


class Simulator:
    """A simulator plays one spot by a policy. Rules that it cannot follow raise `Refused`."""

    def __init__(
        self,
        rules: Rules,
        policy: Policy,
        system: CountSystem = HI_LO,
        seed: str = "",
        *,
        minds_money: bool = False,
    ) -> None:
        """Prepare to play. Only with `minds_money` can a batch have few bets to spare."""
        self.rules, self.policy, self.seed = rules, policy, seed
        self.system = system if rules.countable else None
        #: There is none at a table that recycles its discards in a round: the real engine plays it.
        self.automaton: Automaton | None = None
        if rules.has_cut_card and isinstance(rules, CasinoWarRules):
            self.automaton = compile_walk(WarWalk(rules, policy))
        elif rules.has_cut_card and is_blackjack(rules):
            counts = system.likely_counts(rules.decks)
            self.automaton = compile_walk(BlackjackWalk(rules, policy, counts, minds_money))
        elif rules.countable:
            raise cannot_simulate("a table that is counted has a cut card")

    def play(self, rounds: int, cores: int | None = None) -> Results:
        check_rounds(rounds)
        size, total = batch_size(self.rules), Results()
        sizes = [min(size, rounds - dealt) for dealt in range(0, rounds, size)]
        cores = min(cores or os.cpu_count() or 1, len(sizes))
        report(DEALING, 0)
        try:
            with Workers(cores) if cores > 1 else ThreadPoolExecutor(1) as workers:
                for results in workers.map(self.batch, range(len(sizes)), sizes):
                    total.update(results)
                    report(DEALING, total.total() / rounds)
        except BrokenProcessPool:
            raise Refused("A worker was stopped from outside. Try fewer with --cores.") from None
        return total

    def batch(self, number: int, rounds: int | None = None, spare: int = MONEY_ENOUGH) -> Results:
        rounds = rounds or batch_size(self.rules)
        seed = random.Random(f"{self.seed!a}/{number}").getrandbits(128)
        if self.automaton:
            return lockstep.play(self.automaton, self.rules, self.system, rounds, seed, spare)
        return self._through_the_engine(rounds, seed, spare)

    def _through_the_engine(self, rounds: int, seed: int, spare: int) -> Results:
        shoe, nets = Shoe(np.random.default_rng(seed).shuffle), Counter[int]()

        @cache
        def choose(hand: Points, up: Points, legal: tuple[Move, ...]) -> Move:
            return self.policy.move(decision_for(self.rules, hand, up[0] if up else None, legal))

        for _ in range(rounds):
            cards_before = len(shoe.open(self.rules))
            round_ = start_round(self.rules, shoe.next_card, DOLLAR, (1 + spare) * DOLLAR)
            while round_.net is None:
                hand, up = round_.hand_in_play.points, round_.dealer.points[:1]
                round_.play(choose(hand, up, round_.legal_moves))
            shoe.clear_away(round_, cards_before)
            nets[round_.net] += 1
        return Results({(0, in_tenths(Fraction(net, DOLLAR))): nets[net] for net in nets})
