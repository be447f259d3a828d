"""The real `casino` command as a process on 127.0.0.1, and a player who visits it over HTTP."""

import http.client
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlencode

from tests.helpers import ROOT
from tests.visitor import cents

CASINO = (sys.executable, "-m", "casino_web")


def start(*options, command=CASINO, cwd=ROOT):
    arguments = [*command, "--no-browser", "--port", "0", *map(str, options)]
    return subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, cwd=cwd)


def port_of(process):
    return int(re.search(r"http://127.0.0.1:(\d+)/", process.stdout.readline())[1])


def stop(process):
    process.kill()
    process.communicate()


@contextmanager
def running(*options, **how):
    process = start(*options, **how)
    try:
        yield port_of(process)
    finally:
        stop(process)


class Client:
    """Lean enough to be timed: it reads pages with patterns, and keeps its connection."""

    def __init__(self, port):
        self.cookie, self.html = "", ""
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)

    def move_to(self, port):
        self.connection.close()
        self.connection.port = port

    def send(self, path, fields=None):
        headers = {"Cookie": self.cookie, "Content-Type": "application/x-www-form-urlencoded"}
        body = fields and urlencode(fields).encode()
        self.connection.request("POST" if fields else "GET", path, body, headers)
        response = self.connection.getresponse()
        self.cookie = (response.getheader("Set-Cookie") or self.cookie).partition(";")[0]
        return response, response.read().decode()

    def request(self, path, fields=None):
        response, text = self.send(path, fields)
        assert response.status == (303 if fields else 200), (response.status, text)
        return text

    def look(self, path):
        self.html = self.request(path)
        return self.html

    def visit(self, path):
        """Look at a page, or at the one that it leads to."""
        response, self.html = self.send(path)
        assert response.status in (200, 303), (response.status, path)
        return self.visit(response.getheader("Location")) if response.status == 303 else self.html

    def field(self, name):
        return re.search(f'name="{name}" value="([^"]*)"', self.html)[1]

    def form(self, **fields):
        return {"csrf_token": self.field("csrf_token"), "turn": self.field("turn")} | fields

    def next_move(self, rng):
        """A form for some legal move on the page, short of Reset."""
        buttons = re.findall(
            r'<button id="[\w-]+"[^>]* name="move" value="(\w+)"([^>]*)>', self.html
        )
        moves = [move for move, rest in buttons if "disabled" not in rest and move != "reset"]
        return self.form(move=rng.choice(moves), bet="1")

    @property
    def bankroll(self):
        return cents(re.search(r'id="bankroll"[^>]*>([^<]*)', self.html)[1])

    def finish_round(self, path, rng):
        self.look(path)
        while (form := self.next_move(rng))["move"] != "deal":
            self.request(path, form)
            self.look(path)

    def ledger_adds_up(self):
        """Whether every round follows from the one before, from $1,000 to the bankroll shown."""
        held = 100_000
        for line in self.request("/history.csv").splitlines()[1:]:
            net, bankroll = map(cents, line.split(",")[5:7])
            held += net
            if held != bankroll:
                return False
        return held == self.bankroll
