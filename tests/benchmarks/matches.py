"""A match's page late against early, and a table's move while many matches wait, on loopback."""

import random
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from tests.benchmarks.measuring import in_new_process, ms, seconds
from tests.benchmarks.requests import seated
from tests.helpers import ROOT, STRIP
from tests.processes import Client, running

MATCHES, SEATS, POLLED_FOR, FIRST_LOOKS = 20, 5, 20, 15
#: Each page polls as its script would: so many seconds after its last answer.
LOOK_EVERY = (
    int(re.search(r"LOOK_EVERY_MS = (\d+)", (ROOT / "static/scripts/match.js").read_text())[1])
    / 1000
)


def post(client, path, **fields):
    """Send a form, and return the address that it leads to."""
    fields["csrf_token"] = client.field("csrf_token")
    response, _ = client.send(path, fields)
    client.look(address := response.getheader("Location"))
    return address


def match_at_round(port, number):
    """Five people on one screen bet the least and stand, so that nobody goes out."""
    (client := Client(port)).look("/match?new=1")
    address = post(client, "/match", name="A", rounds="20")
    for name in "BCDE":
        post(client, address, name=name)
    post(client, address, start="yes")
    while f"Round {number} of" not in client.html or 'value="stand"' not in open_moves(client):
        move = re.search('value="(bet|decline|stand|next)"', open_moves(client))[1]
        if move == "next" and f"Round {number} of" in client.html:
            return match_at_round(port, number)  # the dealer had a blackjack
        post(client, address, turn=client.field("turn"), move=move, bet="10")
    return client, address


def first_look(port, number):
    client, address = match_at_round(port, number)
    client.request(address, client.form(move="stand"))
    return seconds(client.look, address)


def open_moves(client):
    buttons = re.findall(r'<button[^>]* name="move"[^>]*>', client.html)
    return " ".join(button for button in buttons if "disabled" not in button)


def poll(port, matches, until):
    """Each phone is a thread with a connection of its own, in a process apart from the timing."""

    def phone(address, cookie):
        (client := Client(port)).cookie = cookie
        time.sleep(random.random())
        while time.time() < until:
            assert client.request(f"{address}/revision").isdigit()
            time.sleep(LOOK_EVERY)

    with ThreadPoolExecutor(len(matches) * SEATS) as phones:
        list(phones.map(phone, *zip(*matches * SEATS, strict=True)))


def figures():
    with tempfile.TemporaryDirectory() as folder, running("--data-dir", folder) as port:
        time.sleep(60)  # for the server to warm up
        pages = [match_at_round(port, number) for number in (2, 20)]
        times = [[seconds(client.look, address) for client, address in pages] for _ in range(300)]
        early, late = map(median, zip(*times, strict=True))
        yield "A match's page in round 20, against round 2", f"{late / early:.2f}× of {ms(early)}"
        times = [[first_look(port, number) for number in (2, 20)] for _ in range(FIRST_LOOKS)]
        early, late = map(median, zip(*times, strict=True))
        yield "The same, for the first to look after a move", f"{late / early:.2f}× of {ms(early)}"

        player, rng = seated(port, path := f"/{STRIP}", "review"), random.Random(0)

        def move():
            player.request(path, player.next_move(rng))
            player.look(path)

        def moves():
            return median(time.sleep(0.05) or seconds(move) for _ in range(100))

        matches = [match_at_round(port, 1) for _ in range(MATCHES)]
        addresses = [(address, client.cookie) for client, address in matches]
        alone, until = moves(), time.time() + POLLED_FOR
        with ThreadPoolExecutor(1) as aside:
            polling = aside.submit(in_new_process, poll, port, addresses, until)
            time.sleep(3)
            beside = moves()
            polling.result()
        name = f"A table's move while {MATCHES} five-seat matches poll"
        yield name, f"{beside / alone:.2f}× of {ms(alone)} alone"
