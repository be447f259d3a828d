"""Fifty players at once on 127.0.0.1, with the Review coach on, for a minute."""

import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from casino_web.engine.tables import TABLES
from tests.processes import Client, running

PLAYERS, SECONDS, MOST_MOVES = 50, 60, 900


def player(port, number, until):
    path, rng, client = f"/{[*TABLES][number % len(TABLES)]}", random.Random(number), Client(port)
    client.look(path)
    moves = 0
    while time.monotonic() < until and moves < MOST_MOVES:
        client.request(path, client.next_move(rng))
        client.look(path)
        moves += 1
        assert client.field("turn") == str(moves)
    client.finish_round(path, rng)
    return moves, client.ledger_adds_up()


def figures():
    with tempfile.TemporaryDirectory() as folder, running("--data-dir", folder) as port:
        until = time.monotonic() + SECONDS
        with ThreadPoolExecutor(PLAYERS) as pool:
            jobs = [pool.submit(player, port, number, until) for number in range(PLAYERS)]
    errors = [job.exception() for job in jobs if job.exception()]
    moves, sound = map(
        sum, zip(*(job.result() for job in jobs if not job.exception()), strict=True)
    )
    yield (
        f"{PLAYERS} players for {SECONDS} s",
        f"{moves:,} moves, {len(errors)} errors, {sound} ledgers add up",
    )
