"""Moves while ten cold, heavy requests wait, and how soon a busy server stops."""

import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from tests.benchmarks.measuring import ms, seconds
from tests.benchmarks.requests import seated
from tests.helpers import STRIP
from tests.processes import Client, port_of, start, stop

WAITING = 10
PLACARD = "/blackjack/custom/rules"


def placards(port, pays):
    """Players who each have rules that nobody has asked about, and the page that each wants."""
    for number in range(WAITING):
        client = Client(port)
        client.connection.timeout = 300  # the last in the queue waits for all the others
        client.look("/shuffles")
        rules = {"decks": number % 8 + 1, "hits_soft_17": number >= 8, "blackjack_pays": pays}
        rules |= {"double": "any", "double_after_split": True, "max_hands": 4, "surrender": True}
        client.request(PLACARD, client.form(**rules))
        room = ("/strategy", "/train/count-plays/chart")[number % 2]
        yield client, f"{room}?table=blackjack/custom"


def figures():
    path, rng = f"/{STRIP}", random.Random(0)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(WAITING) as pool:
        server = start("--data-dir", folder)
        try:
            player = seated(port := port_of(server), path, "review")

            def move():
                player.request(path, player.next_move(rng))
                player.look(path)

            quiet = [seconds(move) for _ in range(200)]
            heavy = [pool.submit(Client.look, *each) for each in list(placards(port, "6:5"))]
            busy = []
            while not all(each.done() for each in heavy) and len(busy) < 2_000:
                busy.append(seconds(move))
                time.sleep(0.05)
            for each in heavy:
                each.result()
            yield (
                f"A coached move behind {WAITING} cold requests: median, slowest",
                f"{ms(median(busy))}, {ms(max(busy))} of {len(busy)}; alone {ms(median(quiet))}",
            )
            for each in list(placards(port, "1:1")):
                pool.submit(Client.look, *each)
            time.sleep(0.3)
            yield (
                "Stopping with as many waiting",
                ms(seconds(lambda: (server.terminate(), server.wait()))),
            )
        finally:
            stop(server)
