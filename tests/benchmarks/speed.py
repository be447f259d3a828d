"""The edge, the simulator and the engine against earlier releases, by their documented means."""

from statistics import median

from tests.benchmarks.releases import python, source_of
from tests.helpers import ROOT, STRIP

EDGE = f"""
import time
from casino_web.engine import table_rules
from casino_web.odds import expected_return

start = time.perf_counter()
expected_return(table_rules("{STRIP}"))
print(time.perf_counter() - start)
"""
SIMULATOR = f"""
import contextlib, io, time
from casino_web.cli import main

def seconds(rounds):
    line = f"simulate {STRIP} --plays all --cores 1 --seed 1 --rounds {{rounds}}"
    start = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        assert not main(line.split())
    return time.perf_counter() - start

seconds(1)
print(20_000_000 / (seconds(22_000_000) - seconds(2_000_000)))
"""
ENGINE = """
import random, time
from casino_web.engine import Deck, deal

deck, start = Deck(6, shuffler=random.Random(1).shuffle), time.perf_counter()
for _ in range(30_000):
    round_ = deal("blackjack/strip", deck, 1_000, 100_000)
    while not round_.over:
        low = sum(card.points for card in round_.hands[round_.active].cards) < 13
        round_.play("hit" if low and "hit" in round_.legal_moves else round_.legal_moves[1])
    deck.discard_all(round_.cards)
print(30_000 / (time.perf_counter() - start))
"""
BOT = f"""
import time
from casino_web.engine import Game, table_rules

game, start = Game(table_rules("{STRIP}"), 10**12, seed=1), time.process_time()
for _ in range(20_000):
    view = game.deal(100)
    while not view.over:
        if COUNTS:
            view.unseen
        move = "hit" if view.total < 17 else "stand"
        view = game.play(move if move in view.legal_moves else "decline")
print(20_000 / (time.process_time() - start))
"""
GYMNASIUM = """
import time
import gymnasium

env = gymnasium.make("Blackjack-v1")
env.reset(seed=1)
start = time.process_time()
for _ in range(20_000):
    (seen, _), over = env.reset(), False
    while not over:
        seen, _, over, _, _ = env.step(int(seen[0] < 17))
print(20_000 / (time.process_time() - start))
"""


def in_turn(program, sources, times):
    """Return the median of what a program prints for each source."""
    return medians([(source, program) for source in sources], times)


def medians(jobs, times):
    """Run each (source, program) in turn, so many times, and return the median that it prints."""
    runs = [[float(python(source, "-c", code)) for source, code in jobs] for _ in range(times)]
    return map(median, zip(*runs, strict=True))


def figures():
    with source_of("1.0") as first, source_of("1.1") as last:
        old, new = in_turn(EDGE, (last, ROOT), 9)
        yield (
            "Strip's edge, in a new process",
            f"1.1: {old:.2f} s; now {new:.2f} s, {new / old:.2f}×",
        )
        old, new = (each / 1e6 for each in in_turn(SIMULATOR, (last, ROOT), 3))
        name = "The simulator, all count plays, millions of rounds a second"
        yield name, f"1.1: {old:.2f}; now {new:.2f}, {new / old:.2f}×"
        oldest, old, new = in_turn(ENGINE, (first, last, ROOT), 7)
        speeds = f"1.0: {oldest:,.0f}; 1.1: {old:,.0f}; now {new:,.0f}"
        yield "The real engine, rounds a second", f"{speeds}, {new / oldest:.2f}× 1.0's"
    with source_of("1.2") as last:
        for counts, reads in (False, "its total"), (True, "the unseen cards too"):
            bot = f"COUNTS = {counts}{BOT}"
            old, new, gym = medians([(last, bot), (ROOT, bot), (ROOT, GYMNASIUM)], 5)
            yield (
                f"A bot that reads {reads}, rounds a second",
                f"1.2: {old:,.0f}; Blackjack-v1: {gym:,.0f}; now {new:,.0f}, "
                f"{new / old:.2f}× 1.2's and {new / gym:.2f}× Blackjack-v1's",
            )
