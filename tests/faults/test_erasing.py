"""What has been erased cannot be found in the data folder's live files, even byte by byte."""

import sqlite3
from contextlib import closing

import pytest

from casino_web.cli import main
from casino_web.web.store.folder import DATABASE_FILE
from tests.visitor import Visitor

PHRASE = "my neighbour's cat is called Wojtek"


@pytest.fixture(autouse=True)
def sqlite_as_most_builds_have_it(monkeypatch):
    """Debian's overwrites what it deletes without being asked to."""
    connect = sqlite3.connect

    def leaving_traces(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA secure_delete = OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", leaving_traces)


@pytest.fixture
def database(app):
    return app.config["DATA_DIR"] / DATABASE_FILE


@pytest.fixture
def player(visitor):
    visitor.get("/shuffles")
    visitor.press("Set phrase", phrase=PHRASE)
    for table in ("war/even", "war/simple"):
        visitor.play(table)
    return visitor


def files_with_traces(database):
    files = [path for path in database.parent.iterdir() if path.is_file()]
    traces = PHRASE.encode(), b"war/even"
    return [path.name for path in files if any(map(path.read_bytes().__contains__, traces))]


def erase(player):
    player.get("/history/erase")
    return player.press("Erase my history")


@pytest.mark.parametrize("journal", ["DELETE", "PERSIST"])
def test_no_trace_is_left_even_of_what_an_earlier_release_deleted(app, player, database, journal):
    other = Visitor(app)
    other.play("war/casino")
    player.get("/history/erase")
    with closing(sqlite3.connect(database, isolation_level=None)) as earlier:
        earlier.execute(f"PRAGMA journal_mode = {journal}")
        earlier.execute("CREATE TABLE gone AS SELECT a.* FROM rounds a, rounds, rounds, rounds")
        earlier.execute("UPDATE gone SET net = 1")
        earlier.execute("DROP TABLE gone")
    assert len(files_with_traces(database)) == 1 + (journal == "PERSIST")
    assert "are erased" in player.press("Erase my history").alerts
    assert (files_with_traces(database), len(other.history())) == ([], 1)


def test_no_trace_is_left_in_a_write_ahead_log_that_another_program_keeps_open(player, database):
    with closing(sqlite3.connect(database, isolation_level=None)) as other:
        other.execute("PRAGMA journal_mode = WAL")
        other.execute("UPDATE rounds SET played_at = 1")
        erase(player)
        assert files_with_traces(database) == []


def test_the_phrase_does_not_come_back_with_the_next_round(player, database):
    erase(player)
    player.play("war/simple")
    assert PHRASE not in player.get("/shuffles").soup.decode()
    assert files_with_traces(database) == []


def test_the_page_says_that_backups_keep_the_history(player, database, tmp_path):
    text = player.get("/history/erase").text
    assert ("Backups are not changed" in text, "kept some itself" in text) == (True, False)
    for command in ("backup", "restore"):
        assert main([command, str(tmp_path / "backup")]) == 0
    assert "delete the folder backups" in player.get("/history/erase").text
    erase(player)
    assert files_with_traces(database) == []


def test_with_no_room_to_rewrite_the_file_the_rounds_still_go_and_the_page_says_so(
    player, database, monkeypatch
):
    def full(connection):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr("casino_web.web.records.history.wipe_deleted", full)
    assert "disk is full), so traces may remain" in erase(player).alerts
    assert (player.history(), files_with_traces(database)) == ([], [])
