"""What holds for every stored game: Full War, a match, a day's ten and the checkout."""

import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from unittest.mock import patch

import pytest

from casino_web import create_app
from casino_web.engine.full_war import FullWar
from casino_web.engine.match.match import Match
from casino_web.training.checkout import Checkout
from casino_web.training.daily import ten_for
from casino_web.web.state import stored_games
from casino_web.web.state.player import current_player
from casino_web.web.store import migrations
from casino_web.web.store.database import transaction
from casino_web.web.store.erasing import erase_history
from casino_web.web.store.folder import DATABASE_FILE
from tests.matches import match_dealing
from tests.visitor import Visitor, as_holder_of

#: Each game's address, the buttons that begin it, a button to play, and another that it could be.
GAMES = {
    "war": ("/war/full", ["Start"], "Flip", "Play to the end"),
    "match": ("/match", ["Start", "Bet"], "Stand", "Hit"),
    "daily": ("/daily?date=2025-12-25", [], "Stand", "Hit"),
    "checkout": ("/train/checkout", ["Start a new shoe"], "$10", "$20"),
}


@pytest.fixture(autouse=True)
def no_blackjacks():
    with match_dealing("T 9  T 8  T 7  9 T"):
        yield


def begin(visitor, game):
    address, buttons, *_ = GAMES[game]
    visitor.get(address)
    for label in buttons:
        visitor.press(label)
    return visitor.page


def rows(app, query="SELECT * FROM games"):
    with closing(sqlite3.connect(app.config["DATA_DIR"] / DATABASE_FILE)) as connection:
        return connection.execute(query).fetchall()


@pytest.mark.parametrize("game", GAMES)
def test_a_form_plays_once_and_one_that_was_left_behind_says_so(app, visitor, game):
    page, (*_, label, other) = begin(visitor, game), GAMES[game]
    visitor.post(*page.form(label))
    played = rows(app)
    assert visitor.post(*page.form(label)).alerts == ""
    assert "moved on" in visitor.post(*page.form(other)).alerts
    assert rows(app) == played != []


@pytest.mark.parametrize("game", GAMES)
def test_a_change_that_another_overtakes_is_not_stored(app, visitor, game):
    page, (*_, label, other) = begin(visitor, game), GAMES[game]
    first = []

    def once_the_other_is_in(connection):
        overtaking.stop()
        with ThreadPoolExecutor(1) as tab:
            tab.submit(Visitor(app, visitor.cookie).post, *page.form(other)).result()
        first.extend(rows(app))
        return transaction(connection)

    (overtaking := patch.object(stored_games, "transaction", once_the_other_is_in)).start()
    assert "moved on" in visitor.post(*page.form(label)).alerts
    assert rows(app) == first != []


@pytest.mark.parametrize(
    ("game", "engine"), [("war", FullWar), ("match", Match), ("checkout", Checkout)]
)
def test_a_request_replays_once_and_a_page_only_reads(app, visitor, game, engine):
    address, fields = begin(visitor, game).form(GAMES[game][2])
    with patch.object(engine, "__init__", autospec=True, side_effect=engine.__init__) as replays:
        visitor.client.post(address, data=fields)
        played = rows(app)
        visitor.client.get(address)
    assert (replays.call_count, rows(app)) == (2, played)


def test_no_form_of_one_checkout_plays_in_the_next(visitor):
    first = begin(visitor, "checkout").form("$10")
    begin(visitor, "checkout")
    assert "moved on" in visitor.post(*first).alerts


def test_a_day_takes_next_only_after_a_move_and_nothing_after_the_tenth(app, visitor):
    page = begin(visitor, "daily")
    assert "not what was asked" in visitor.press("Stand", move=None).alerts
    for _ in range(10):
        visitor.press("Stand")
        assert "not what was asked" in visitor.press("Next", move="stand").alerts
        visitor.press("Next")
    assert "not what was asked" in visitor.post(*page.form("Stand", turn="20")).alerts
    assert rows(app, "SELECT json_array_length(inputs) FROM games") == [(20,)]


class Version12:
    """A database as it was before the games shared a table, with a player who has a cookie."""

    def __init__(self, visitor, folder):
        visitor.get("/")
        with as_holder_of(visitor.app, visitor.cookie):
            self.player = current_player().id
        self.cookie, self.secret = visitor.cookie, visitor.app.config["SECRET_KEY"]
        self.folder = folder
        folder.mkdir()
        self.db = sqlite3.connect(folder / DATABASE_FILE, isolation_level=None)
        with patch.object(migrations, "SCHEMA_VERSION", 12):
            migrations.migrate(self.db)

    def add(self, table, *row):
        self.db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    def add_match(self, name, seats, *, started=True, inputs=()):
        self.add(
            "matches",
            name,
            seats[0][1],
            bytes(32),
            10,
            1,
            1,
            3,
            started,
            0,
            "",
            json.dumps(inputs),
            "[]",
        )
        for number, seat in enumerate(seats):
            self.add("match_seats", name, number, *seat)

    def upgraded(self):
        self.db.close()
        return Visitor(
            create_app({"DATA_DIR": self.folder, "SECRET_KEY": self.secret}), self.cookie
        )


@pytest.fixture
def old(visitor, tmp_path):
    return Version12(visitor, tmp_path / "old")


@pytest.mark.parametrize("flips", [0, 3])
def test_an_upgrade_keeps_a_war_at_its_battle(old, flips):
    old.add("wars", old.player, 40, bytes(32), False, "Al", "Bo", flips)
    page = (visitor := old.upgraded()).get("/war/full")
    assert (page.text_of("#ledge b"), page.text_of(".deck bdi")) == (str(flips), "Bo Al")
    assert page.form("Flip")[1]["turn"] == "40"
    assert visitor.press("Flip").text_of("#ledge b") == str(flips + 1)


@pytest.mark.parametrize(("inputs", "button"), [(3, "Next"), (4, "Stand")])
def test_an_upgrade_keeps_a_days_ten_before_or_after_a_verdict(old, inputs, button):
    old.add("dailies", old.player, "2025-12-25", "hit stand", inputs, None)
    page = (visitor := old.upgraded()).get("/daily?date=2025-12-25")
    shown = ten_for(date(2025, 12, 25))[inputs // 2]
    assert (page.hand(), len(page.soup.select(".squares [class]"))) == (
        list(map(str, shown.hand)),
        2,
    )
    assert visitor.press(button).alerts == ""


def test_an_upgrade_keeps_a_checkout_in_its_round(old):
    setting = {"table": "blackjack/strip", "rules": {}, "key": "00" * 32, "fewest_rounds": 10}
    setting |= {"system": "ko", "base": 1000, "ramp": "1:2"}
    old.add("checkouts", old.player, json.dumps(setting), '["10"]')
    page = (visitor := old.upgraded()).get("/train/checkout/shoe")
    assert (page.text_of("h1"), page.text_of("#line"), len(page.hand())) == (
        "Checkout, KO",
        "Round 1.",
        2,
    )
    assert visitor.press("Stand").alerts == ""


def test_erasing_from_an_old_backup_leaves_friends_a_match_that_can_go_on(old):
    ann, bob, sage = ("Ann", "a" * 32, ""), ("Bob", old.player, ""), ("Sage", "", "owl")
    old.add_match("alone", [ann, sage])
    old.add_match("waiting", [ann, bob], started=False)
    old.add_match("begun", [ann, sage, bob])
    erase_history(old.db, ann[1])
    assert not any(ann[0] in line or ann[1] in line for line in old.db.iterdump())
    visitor = old.upgraded()
    assert visitor.get("/match/alone").status == 404
    assert visitor.get("/match/waiting").text_of("h1, #seated bdi") == "Bob's match Bob"
    assert visitor.get("/match/begun").text_of("#standings bdi") == "Someone Sage You"
    assert visitor.press("Let Pip play for Someone").enabled == {"Bet"}


@pytest.mark.parametrize("game", GAMES)
def test_a_game_stays_under_the_path_that_a_server_mounts_the_casino_at(visitor, game):
    begun = begin(visitor, game)
    html = visitor.client.get(begun.path, base_url="http://localhost/casino").text
    addresses = re.findall('(?:action|href)="(/[^"]*)', html)
    assert {address.split("/")[1] for address in addresses} == {"casino"}
