"""Real servers on 127.0.0.1, killed, doubled and crowded."""

import http.client
import random
import signal
import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import pytest

from tests.helpers import DOWNTOWN, EUROPEAN, QUICK, STRIP, figures
from tests.old_database import with_rounds
from tests.processes import Client, port_of, running, start, stop
from tests.visitor import COOKIE

TABLES = [f"/{table}" for table in (QUICK, STRIP, DOWNTOWN, "war/casino")]
FULL_TABLE = f"/{EUROPEAN}"
KILLS = 10

pytestmark = pytest.mark.usefixtures("warm_data_folder")


def take_three_spots_with_side_bets(client):
    client.look(FULL_TABLE)
    layout = {"spots": 3, "others": 1, "side-pairs": 1, "side-21+3": 1}
    client.request(f"{FULL_TABLE}/layout", client.form(**layout))


class Gambler:
    """Plays until the server dies, and knows which moves it was told had been made."""

    def __init__(self, path):
        self.path, self.rng, self.client = path, random.Random(path), Client(0)
        self.acknowledged, self.unanswered, self.old_cookie = 0, None, None

    def resume(self, port):
        client = self.client
        client.move_to(port)
        # With the very first cookie, only the database can know of later moves.
        client.cookie = self.old_cookie or ""
        client.look(self.path)
        is_new, self.old_cookie = not self.old_cookie, self.old_cookie or client.cookie
        if is_new and self.path == FULL_TABLE:
            take_three_spots_with_side_bets(client)
            client.look(self.path)
            self.acknowledged += 1
        assert int(client.field("turn")) - self.acknowledged in (0, bool(self.unanswered))
        if self.unanswered:
            self.send(self.unanswered)

    def send(self, form):
        self.unanswered = form
        self.client.request(self.path, form)
        self.acknowledged, self.unanswered = self.acknowledged + 1, None
        self.client.look(self.path)
        assert int(self.client.field("turn")) == self.acknowledged

    def play(self):
        with suppress(OSError, http.client.HTTPException):
            for _ in range(2_000):
                self.send(self.client.next_move(self.rng))


@pytest.mark.long
def test_kill_9_loses_no_acknowledged_move_and_applies_none_twice():
    gamblers, rng = list(map(Gambler, [*TABLES, FULL_TABLE])), random.Random(0)
    with ThreadPoolExecutor(len(gamblers)) as pool:
        for _ in range(KILLS):
            with running() as port:
                for gambler in gamblers:
                    gambler.resume(port)
                playing = [pool.submit(gambler.play) for gambler in gamblers]
                time.sleep(rng.uniform(0.3, 0.7))
            for each in playing:
                each.result()
    with running() as port:
        for gambler in gamblers:
            gambler.resume(port)
            gambler.client.finish_round(gambler.path, rng)
            assert gambler.acknowledged >= KILLS
            assert gambler.client.ledger_adds_up()


@pytest.mark.long
@pytest.mark.parametrize("path", [FULL_TABLE, f"/{QUICK}"])
def test_two_servers_start_together_on_one_folder_and_serve_one_player(path):
    servers, rng = [start(), start()], random.Random(0)
    try:
        one, two = (Client(port_of(server)) for server in servers)
        take_three_spots_with_side_bets(one)
        with ThreadPoolExecutor(2) as pool:
            for turn in range(1, 40):
                one.look(path)
                assert one.field("turn") == str(turn)
                two.cookie = one.cookie
                forms = [one.next_move(rng), one.next_move(rng)]
                list(pool.map(Client.request, (one, two), (path, path), forms))
                one, two = two, one
        one.finish_round(path, rng)
        assert one.ledger_adds_up()
    finally:
        for server in servers:
            stop(server)


@pytest.mark.long
def test_a_page_is_served_beside_the_idle_connections_of_sixty_browsers():
    with running() as port, ExitStack() as idle:
        for _ in range(60 * 6):
            idle.enter_context(socket.create_connection(("127.0.0.1", port), timeout=10))
        assert "Antonella" in Client(port).look("/")


SLOW_TO_END = """
import threading
from casino_web.cli import main

main()
print("closed", flush=True)
threading.Event().wait()
"""


@pytest.mark.long
def test_ctrl_c_closes_the_casino_in_silence_and_a_second_ends_what_is_left(capfd, tmp_path):
    command = sys.executable, "-c", SLOW_TO_END
    with start("--data-dir", tmp_path / "new", command=command) as server:
        try:
            assert "Antonella" in Client(port_of(server)).look("/")
            server.send_signal(signal.SIGINT)
            assert server.stdout.readline() == "closed\n"
            server.send_signal(signal.SIGINT)
            server.wait(30)
        finally:
            server.kill()
    assert capfd.readouterr().err == ""


STOPS_SHORT_OF_COMMITTING = """
import threading
from casino_web.cli import main
from casino_web.web.store import database

def migrate_and_wait(connection, migrate=database.migrate):
    migrate(connection)
    print("upgraded", flush=True)
    threading.Event().wait()

database.migrate = migrate_and_wait
main()
"""


@pytest.mark.long
def test_a_kill_in_the_middle_of_an_upgrade_loses_nothing(tmp_path):
    folder = with_rounds(tmp_path / "old", 60_000)
    database, journal = folder / "casino.sqlite3", folder / "casino.sqlite3-journal"

    def look(query):
        with closing(sqlite3.connect(database)) as connection:
            return connection.execute(query).fetchone()[0]

    server = start("--data-dir", folder, command=(sys.executable, "-c", STOPS_SHORT_OF_COMMITTING))
    assert (server.stdout.readline(), journal.stat().st_size > 8192) == ("upgraded\n", True)
    stop(server)
    assert look("PRAGMA user_version") == 1

    with running("--data-dir", folder) as port:
        client = Client(port)
        client.cookie = f"{COOKIE}={figures('release-1.0/player')['cookie']}"
        assert "Round 60,000" in client.look("/history")
    assert (look("PRAGMA integrity_check"), look("SELECT count(*) FROM rounds")) == ("ok", 60_000)
