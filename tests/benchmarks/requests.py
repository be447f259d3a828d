"""A move's two requests against a bare route: the same kind of server, one client, interleaved."""

import random
import sys
import tempfile
from statistics import median

from tests.benchmarks.measuring import ms, seconds
from tests.helpers import QUICK, STRIP
from tests.processes import Client, running


def seated(port, path, coach):
    client = Client(port)
    client.look(path)
    client.request(f"{path}/preferences", client.form(coach=coach))
    for _ in range(10_000):
        if "data-pending" not in client.look("/") + client.look(path):
            break
    return client


def figures():
    bare_command = sys.executable, "-m", "tests.benchmarks.bare"
    with (
        tempfile.TemporaryDirectory() as folder,
        running("--data-dir", folder) as port,
        running(command=bare_command) as bare_port,
    ):
        for table in ("war/even", QUICK, STRIP):
            path, rng, times = f"/{table}", random.Random(0), []
            client, bare = seated(port, path, "off"), Client(bare_port)
            for _ in range(1_500):
                post = seconds(client.request, path, client.next_move(rng))
                get = seconds(client.look, path)
                times.append((post, get, seconds(bare.look, "/"), seconds(bare.look, "/")))
            post, get, *plain = map(median, zip(*times, strict=True))
            route = sum(plain) / 2
            ratio, parts = (post + get) / 2 / route, f"POST {ms(post)}, GET {ms(get)}"
            name = f"A request of a move at {table}, coach off"
            yield name, f"{ratio:.2f}× ({parts}, bare {ms(route)})"
