"""How long pages wait at a real server."""

import random
import socket
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from statistics import median

from casino_web.engine.tables import CUSTOM, TABLES
from tests.benchmarks.measuring import ms, seconds
from tests.benchmarks.placards import CHART, COUNT_PLAYS, Placards, play_a_round
from tests.benchmarks.requests import seated
from tests.helpers import STRIP
from tests.processes import Client, running

WAITING, BROWSERS = 10, 30


def pages_of(table):
    rules, rooms = table.rules, ["/plan?bet=15&"]
    if rules.all_moves():
        rooms += ["/train/strategy?", "/train/mastery?"]
    if rules.game == "blackjack":
        rooms += ["/strategy?", "/learn/rules?", "/train/rule?", "/odds?hand=8+8&up=T&"]
    if rules.countable:
        rooms += ["/train/count-plays?", "/train/count-plays/chart?", "/train/checkout?"]
        rooms += [f"/plan/counting?plays={plays}&" for plays in ("none", "insurance", "all")]
    if table.name == CUSTOM:
        return [f"/{CUSTOM}", f"/{CUSTOM}/rules"]  # the rest are Strip's
    own = [f"/{table.name}", f"/{table.name}/how-to-play"]
    return own + [f"{room}table={table.name}" for room in rooms]


def named_pages(port):
    client = Client(port)
    pages = [page for table in TABLES.values() for page in pages_of(table)]
    times = {page: seconds(client.visit, page) for page in pages}
    slowest = max(times, key=times.get)
    return f"{ms(median(times.values()))}, slowest of {len(times)} {ms(times[slowest])} ({slowest})"


def kept_count_plays(port):
    (client := Client(port)).visit("/")
    chart, plays = (seconds(client.visit, page.partition("?")[0]) for page in (CHART, COUNT_PLAYS))
    return f"{ms(plays)}, {plays / chart:.2f}× the chart's {ms(chart)}"


def behind_cold_requests(placards, work):
    """The times of some work: alone, and while ten players wait for charts and count plays."""
    players = [placards.next_for() for _ in range(WAITING)]

    def paced():
        time.sleep(0.05)
        return seconds(work)

    alone, busy = [paced() for _ in range(60)], []
    with ThreadPoolExecutor(WAITING) as pool:
        cold = [pool.submit(p.visit, (CHART, COUNT_PLAYS)[n % 2]) for n, p in enumerate(players)]
        while not all(each.done() for each in cold) and len(busy) < 2_000:
            busy.append(paced())
        for each in cold:
            each.result()
    behind = f"{ms(median(busy))}, slowest of {len(busy)} {ms(max(busy))}"
    return f"{behind}; alone {ms(median(alone))}, slowest {ms(max(alone))}"


def calculator(placards):
    """Each question has other cards gone, so that none is answered from memory."""
    client, asked = Client(placards.port), count(1)

    def ask():
        gone = "+".join("A23456789T"[int(digit)] for digit in str(next(asked) * 7919))
        assert "Best move" in client.visit(f"/odds?hand=2+2&up=2&removed={gone}")

    return behind_cold_requests(placards, ask)


def moves(placards):
    player, rng = seated(placards.port, path := f"/{STRIP}", "review"), random.Random(0)

    def move():
        player.request(path, player.next_move(rng))
        player.look(path)

    return behind_cold_requests(placards, move)


def chart_behind_count_plays(placards):
    *counters, player = (placards.next_for() for _ in range(3))
    with ThreadPoolExecutor(len(counters)) as pool:
        pool.map(Client.visit, counters, [COUNT_PLAYS] * len(counters))
        time.sleep(0.3)
        return ms(seconds(player.visit, CHART))


def count_plays(placards):
    return ms(median(seconds(placards.next_for().visit, COUNT_PLAYS) for _ in range(5)))


def overlong_hand(placards):
    player = placards.next_for()
    return ms(seconds(player.visit, f"/odds?table={CUSTOM}&up=T&hand={'A2' * 750}"))


def beside_idle_browsers(port):
    def page():
        client = Client(port)
        return ms(median(seconds(client.look, f"/{STRIP}") for _ in range(200)))

    alone = page()
    with ExitStack() as idle:
        for _ in range(6 * BROWSERS):
            idle.enter_context(socket.create_connection(("127.0.0.1", port), timeout=5))
        beside = page()
    return f"{beside}; alone {alone}"


def twenty_placards_played(placards):
    player = None
    for _ in range(20):
        play_a_round(player := placards.next_for(player))
    player.visit("/stats")
    return player


def figures():
    with tempfile.TemporaryDirectory() as folder:
        with running("--data-dir", folder) as port:
            placards = Placards(port)
            time.sleep(60)
            yield "Named tables' pages, a minute after the first start", named_pages(port)
            time.sleep(30)  # for whatever those pages have set going
            yield "A cold chart behind two players' count plays", chart_behind_count_plays(placards)
            yield "All count plays for a new placard", count_plays(placards)
            yield f"/odds behind {WAITING} cold requests", calculator(placards)
            yield f"A coached move behind {WAITING} cold requests", moves(placards)
            yield "A hand of 1,500 cards in the calculator", overlong_hand(placards)
            player = twenty_placards_played(placards)
            yield f"A page beside {BROWSERS} idle browsers", beside_idle_browsers(port)
        with running("--data-dir", folder) as port:
            player.move_to(port)
            yield "/stats at once after a restart, 20 placards", ms(seconds(player.visit, "/stats"))
        with running("--data-dir", folder) as port:
            yield "Named tables' pages, at once after a restart", named_pages(port)
        with running("--data-dir", folder) as port:
            yield "Strip's count plays, first asked after a restart", kept_count_plays(port)
