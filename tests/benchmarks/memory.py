"""Whether memory stays flat. Each figure is the process's peak after each quarter of the work."""

import random
import tempfile
from contextlib import suppress

from casino_web import create_app
from casino_web.engine import Refused
from casino_web.engine.cards import RANKS
from casino_web.odds.values import odds_of
from tests.benchmarks.history import mover
from tests.benchmarks.measuring import in_new_process, peak_megabytes
from tests.helpers import random_rules, typed, wait_for_edges
from tests.visitor import Visitor


def peaks(work, times):
    found = []
    for _ in range(4):
        for _ in range(times // 4):
            work()
        found.append(peak_megabytes())
    return found


def over_rounds(rounds):
    wait_for_edges()
    with tempfile.TemporaryDirectory() as folder:
        visitor = Visitor(create_app({"DATA_DIR": folder}))
        visitor.rig(lambda seat: setattr(seat, "bankroll", 10**9))
        found = peaks(mover(visitor), rounds)
        assert len(visitor.history()) == rounds
    return found


def over_questions(questions):
    rng = random.Random(0)

    def ask():
        hand, up, removed = (" ".join(rng.choices(RANKS, k=k)) for k in (2, 1, rng.randrange(20)))
        with suppress(Refused):
            odds_of(typed(random_rules(rng), hand, up, removed))

    return peaks(ask, questions)


def figures():
    for name, work, times in (
        ("rounds through the web app", over_rounds, 10_000),
        ("solver questions under random rules", over_questions, 1_200),
    ):
        found = in_new_process(work, times)
        yield f"Memory over {times:,} {name}", ", ".join(f"{peak:.0f}" for peak in found) + " MB"
