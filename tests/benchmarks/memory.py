"""Whether memory stays flat. Each figure is the process's peak after each quarter of the work."""

import random
import tempfile
from contextlib import suppress
from itertools import chain
from pathlib import Path

from casino_web import create_app
from casino_web.engine import Refused
from casino_web.engine.cards import RANKS
from casino_web.engine.tables import CUSTOM
from casino_web.odds.values import odds_of
from tests.benchmarks.history import mover
from tests.benchmarks.measuring import in_new_process, peak_megabytes
from tests.benchmarks.placards import CHART, COUNT_PLAYS, Placards, play_a_round
from tests.helpers import random_rules, typed, wait_for_edges
from tests.processes import port_of, start, stop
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
        visitor.rig(lambda account: setattr(account, "bankroll", 10**9))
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


def megabytes_with_workers(pid):
    """Resident, of a process and its children. Pages that they share count for each of them."""
    children = (path.read_text().split() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    statuses = (Path(f"/proc/{each}/status").read_text() for each in chain([pid], *children))
    return sum(int(status.split("VmRSS:")[1].split()[0]) for status in statuses) / 1024


def over_placards(times):
    """At each, the chart and a round; at every tenth, the count plays and a counter's plan too."""
    with tempfile.TemporaryDirectory() as folder:
        server, held = start("--data-dir", folder), []
        try:
            placards = Placards(port_of(server))
            for number in range(times):
                (player := placards.next_for()).visit(CHART)
                play_a_round(player)
                if number % 10 == 0:
                    player.visit(COUNT_PLAYS), player.visit(f"/plan/counting?table={CUSTOM}")
                player.connection.close()
                held.append(megabytes_with_workers(server.pid))
        finally:
            stop(server)
    return [max(held[at : at + times // 4]) for at in range(0, times, times // 4)]


def in_words(found):
    return ", ".join(f"{peak:.0f}" for peak in found) + " MB"


def figures():
    yield "The server and its workers over 200 placards", in_words(over_placards(200))
    for name, work, times in (
        ("rounds through the web app", over_rounds, 10_000),
        ("solver questions under random rules", over_questions, 1_200),
    ):
        yield f"Memory over {times:,} {name}", in_words(in_new_process(work, times))
