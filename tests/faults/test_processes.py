"""Real servers on 127.0.0.1, killed, doubled and crowded."""

import http.client
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.helpers import DOWNTOWN, QUICK, STRIP
from tests.processes import Client, port_of, running, start, stop

TABLES = [f"/{table}" for table in (QUICK, STRIP, DOWNTOWN, "war/casino")]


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
        self.old_cookie = self.old_cookie or client.cookie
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


@pytest.mark.parametrize("kills", [3, pytest.param(50, marks=pytest.mark.long)])
def test_kill_9_loses_no_acknowledged_move_and_applies_none_twice(kills):
    gamblers, rng = list(map(Gambler, TABLES)), random.Random(0)
    with ThreadPoolExecutor(len(gamblers)) as pool:
        for _ in range(kills):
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
            assert gambler.acknowledged >= kills
            assert gambler.client.ledger_adds_up()


def test_two_servers_start_together_on_one_folder_and_serve_one_player():
    servers, rng, path = [start(), start()], random.Random(0), f"/{QUICK}"
    try:
        one, two = (Client(port_of(server)) for server in servers)
        with ThreadPoolExecutor(2) as pool:
            for turn in range(40):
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
