"""A bot's rounds through `Game`, against Gymnasium's Blackjack-v1, each in a new process."""

from statistics import median

import gymnasium

from casino_web.engine import Game, table_rules
from tests.benchmarks.measuring import in_new_process, seconds
from tests.helpers import STRIP

ROUNDS = 20_000


def at_our_table(counts):
    game = Game(table_rules(STRIP), 10**12, seed=1)
    for _ in range(ROUNDS):
        view = game.deal(100)
        while not view.over:
            if counts:
                assert view.unseen
            move = "hit" if view.total < 17 else "stand"
            view = game.play(move if move in view.legal_moves else "decline")


def in_gymnasium():
    env = gymnasium.make("Blackjack-v1")
    env.reset(seed=1)
    for _ in range(ROUNDS):
        (seen, _), over = env.reset(), False
        while not over:
            seen, _, over, _, _ = env.step(int(seen[0] < 17))


def rounds_a_second(*work):
    return ROUNDS / in_new_process(seconds, *work)


def figures():
    for counts, reads in (False, "its total"), (True, "the unseen cards too"):
        runs = [
            (rounds_a_second(at_our_table, counts), rounds_a_second(in_gymnasium)) for _ in range(5)
        ]
        ours, theirs = map(median, zip(*runs, strict=True))
        yield (
            f"A bot that reads {reads}, rounds a second",
            f"{ours:,.0f}, {ours / theirs:.2f}× Blackjack-v1's {theirs:,.0f}",
        )
