"""Each trouble ends in play going on, or in a message that says what to do."""

import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from casino_web import create_app
from casino_web.web.store.database import Database
from casino_web.web.store.folder import DATABASE_FILE, SECRET_FILE, CannotStart
from tests.faults.troubles import damage_the_rounds
from tests.helpers import QUICK
from tests.visitor import Visitor


def execute(app, statement):
    with closing(sqlite3.connect(app.config["DATA_DIR"] / DATABASE_FILE)) as connection, connection:
        connection.execute(statement)


@pytest.fixture
def hamper(monkeypatch):
    """Run a pragma on each of the casino's connections."""
    connect = Database.connect

    def hamper(pragma):
        def hampered(database):
            connection = connect(database)
            connection.execute(pragma)
            return connection

        monkeypatch.setattr(Database, "connect", hampered)

    return hamper


def restarted(visitor, **config):
    return Visitor(create_app(config), visitor.cookie)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_locked_database_refuses_the_move_and_takes_it_later():
    visitor = Visitor(create_app({"DATABASE_TIMEOUT": 0.05}))
    stand = visitor.deal(QUICK, "T 9 T 8").form("Stand")
    with closing(sqlite3.connect(visitor.app.config["DATA_DIR"] / DATABASE_FILE)) as other:
        other.execute("BEGIN IMMEDIATE")
        page = visitor.post(*stand)
        assert (page.status, "is locked" in page.text) == (503, True)
        assert visitor.get(f"/{QUICK}").enabled == {"Hit", "Stand"}
    assert visitor.post(*stand).bankroll == 101_000


def test_a_read_only_database_says_so_and_gives_no_card_away(visitor, hamper):
    hit = visitor.deal(QUICK, "T 9 T 8").form("Hit")
    cookie = visitor.cookie
    hamper("PRAGMA query_only = ON")
    assert "read-only" in visitor.post(*hit).text
    assert (visitor.cookie, len(visitor.get(f"/{QUICK}").hand())) == (cookie, 2)


def test_a_full_disk_keeps_the_ledger_whole(visitor, hamper):
    visitor.play("war/simple", bet=1)
    hamper("PRAGMA max_page_count = 1")
    for _ in range(50):
        bankroll = visitor.page.bankroll
        if visitor.press("Deal").status == 503:
            break
    assert "disk is full" in visitor.page.text
    assert visitor.get("/").bankroll == bankroll
    assert visitor.history()[-1]["bankroll"] == f"{bankroll / 100:.2f}"
    hamper("PRAGMA max_page_count = 100000")
    assert visitor.play("war/simple", bet=1).bankroll != bankroll


@pytest.mark.parametrize(
    ("script", "says"),
    [("PRAGMA user_version = 99", "newer version"), ("PRAGMA user_version = 0", "another program")],
)
def test_a_database_that_is_not_this_releases_is_left_untouched(app, folder, script, says):
    execute(app, script)
    before = contents(folder)
    with pytest.raises(CannotStart, match=says):
        create_app()
    assert contents(folder) == before


def test_a_file_that_is_no_database_is_left_untouched(folder):
    (folder / DATABASE_FILE).write_bytes(b"not a database" * 500)
    before = contents(folder)
    with pytest.raises(CannotStart, match=r"is damaged.*`casino restore FILE`"):
        create_app()
    assert contents(folder) == before


def test_damage_deep_in_the_file_is_explained_where_it_is_met(visitor, folder):
    visitor.play("war/even")
    damage_the_rounds(folder / DATABASE_FILE)
    page = restarted(visitor).get("/history")
    assert (page.status, "is damaged" in page.text) == (503, True)


@pytest.mark.parametrize("path", ["/history", "/history/1", "/history.csv", "/stats"])
def test_a_damaged_record_is_explained_too(app, visitor, path):
    visitor.play("war/even")
    execute(app, "UPDATE rounds SET record = substr(record, 1, 40)")
    page = visitor.get(path)
    assert (page.status, "is damaged" in page.text) == (503, True)


def test_play_goes_on_mid_hand_when_the_database_is_deleted(visitor, folder):
    stand = visitor.deal(QUICK, "T 9 T 8").form("Stand")
    (folder / DATABASE_FILE).unlink()
    later = restarted(visitor)
    assert (later.post(*stand).bankroll, len(later.history())) == (101_000, 1)
    assert later.get("/stats").status == 200


def test_play_goes_on_from_the_cookie_when_an_older_copy_is_restored(
    app, visitor, folder, tmp_path
):
    visitor.deal("war/even", "K 2")
    shutil.copy(folder / DATABASE_FILE, tmp_path / "backup")
    visitor.deal("war/even", "K 2", bet=100)
    shutil.copy(tmp_path / "backup", folder / DATABASE_FILE)
    later = restarted(visitor)
    assert (later.deal("war/even", "Q 3", bet=1).bankroll, len(later.history())) == (111_100, 2)


@pytest.mark.skipif(sys.platform == "win32", reason="file modes are a POSIX matter")
def test_the_secret_is_made_once_for_its_owner_alone(app, folder, tmp_path):
    assert stat.S_IMODE((folder / SECRET_FILE).stat().st_mode) == 0o600
    assert stat.S_IMODE((folder / DATABASE_FILE).stat().st_mode) == 0o600
    assert create_app().secret_key == app.secret_key
    assert create_app({"DATA_DIR": tmp_path / "other"}).secret_key != app.secret_key


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_text("")])
def test_a_lost_secret_stops_the_server_with_instructions(folder, lose):
    lose(folder / SECRET_FILE)
    before = contents(folder)
    with pytest.raises(CannotStart, match="Restore it from a backup"):
        create_app()
    assert contents(folder) == before


def test_a_rotated_secret_still_opens_the_game_and_reseals_it(app, visitor, folder):
    hand = visitor.deal(QUICK, "T 9 T 8").hand()
    (folder / SECRET_FILE).write_text(f"a new secret of some length\n{app.secret_key}\n")
    later = restarted(visitor)
    assert later.get(f"/{QUICK}").hand() == hand
    assert later.press("Stand").bankroll == 101_000
    assert restarted(later, SECRET_KEY="a new secret of some length").get("/").bankroll == 101_000


def test_variables_override_settings_and_are_not_mistaken_for_numbers(app, visitor, monkeypatch):
    visitor.deal("war/even", "K 2")
    monkeypatch.setenv("CASINO_SECRET_KEY", "1e5")
    assert "could not be read" in restarted(visitor).get("/").alerts
    monkeypatch.setenv("CASINO_SECRET_KEY_FALLBACKS", f'["{app.secret_key}"]')
    later = restarted(visitor)
    assert (later.app.secret_key, later.get("/").bankroll) == ("1e5", 101_000)


def test_a_stored_game_that_cannot_be_read_gives_way_to_the_cookie_with_a_notice(app, visitor):
    visitor.deal("war/even", "K 2")
    execute(app, "UPDATE players SET seat = x'00'")
    assert "your browser's is used" in visitor.get("/war/even").alerts
    assert (visitor.press("Deal").alerts, len(visitor.history())) == ("", 2)


@pytest.mark.long
def test_create_app_is_found_by_the_flask_command():
    command = [sys.executable, "-m", "flask", "--app", "casino_web", "routes"]
    assert "/history.csv" in subprocess.check_output(command, text=True)


@pytest.mark.parametrize("path", ["/history", "/history/1", "/history.csv", "/stats"])
def test_a_record_from_a_newer_release_is_not_called_damage(app, visitor, path):
    visitor.play("war/even")
    execute(app, """UPDATE rounds SET record = '{"version": 99}'""")
    page = visitor.get(path)
    assert (page.status, "Round 1 was saved by a newer version" in page.text) == (409, True)


def test_the_guard_is_back_as_soon_as_a_newer_cookie_is_seen(app, visitor):
    visitor.get("/war/even")
    before_the_loss = visitor.cookie
    visitor.deal("war/even", "2 K")
    execute(app, "DELETE FROM players")
    visitor.get("/")
    assert Visitor(app, before_the_loss).get("/").bankroll == 99_000


def test_settings_that_look_like_numbers_are_taken_as_text(monkeypatch):
    monkeypatch.setenv("CASINO_SECRET_KEY_FALLBACKS", "[123]")
    monkeypatch.setenv("CASINO_SESSION_COOKIE_NAME", "2")
    assert create_app().test_client().get("/").headers["Set-Cookie"].startswith("2=")


def test_a_new_address_that_cannot_be_stored_is_refused_and_the_old_one_stays(visitor, hamper):
    address = visitor.private_address()
    hamper("PRAGMA query_only = ON")
    assert "read-only" in visitor.press("New address").text
    assert visitor.private_address() == address
