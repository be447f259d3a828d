"""The data folder is changed under a running casino, or is not what the casino expects."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from casino_web import create_app
from casino_web.web.store.folder import DATABASE_FILE, SECRET_FILE, CannotStart
from tests.helpers import DATA, QUICK, ROOT, figures
from tests.visitor import Visitor


@pytest.fixture
def database(app):
    return app.config["DATA_DIR"] / DATABASE_FILE


def bets_kept(visitor):
    return [row["bet"] for row in visitor.restart().history()]


@pytest.mark.parametrize(
    "delete",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.rename(path.with_suffix(".old")),
        lambda path: shutil.rmtree(path.parent),
    ],
)
def test_play_goes_on_when_the_database_goes_while_serving_and_that_is_announced(
    visitor, database, delete, caplog
):
    visitor.deal("war/even", "K 2")
    stand = visitor.deal(QUICK, "T 9 T 8", bet=20).form("Stand")
    delete(database)
    assert (visitor.post(*stand).bankroll, caplog.text.count("has gone")) == (103_000, 1)
    assert "not in the casino's database" in visitor.page.alerts
    assert visitor.play("war/even", bet=3).alerts == ""
    assert bets_kept(visitor) == ["20.00", "3.00"]


@pytest.mark.parametrize("put_back", [shutil.copyfile, os.replace])
def test_later_rounds_go_to_a_file_that_was_replaced_while_serving(
    visitor, database, tmp_path, put_back
):
    visitor.deal("war/even", "K 2")
    backup = shutil.copy(database, tmp_path / "backup")
    for _ in range(3):
        visitor.deal("war/even", "K 2", bet=100)
    put_back(backup, database)
    assert visitor.deal("war/even", "K 2", bet=1).bankroll == 131_100
    assert bets_kept(visitor) == ["10.00", "1.00"]
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_backup_from_an_older_release_is_upgraded_while_serving(tmp_path):
    folder = shutil.copytree(DATA / "release-1.0" / "data", tmp_path / "copy")
    player = figures("release-1.0/player")
    visitor = Visitor(create_app({"DATA_DIR": folder}), player["cookie"])
    shutil.copyfile(DATA / "release-1.0" / "data" / DATABASE_FILE, folder / DATABASE_FILE)
    visitor.get("/blackjack/custom")
    visitor.press("Double")
    visitor.press("Stand")
    assert len(visitor.history()) == len(player["nets"]) + 1


FOLLOW_THE_ADVICE = """
import sys
from pathlib import Path
from casino_web import create_app
from tests.visitor import Visitor

database = Path(sys.argv[1])
visitor = Visitor(create_app({"DATA_DIR": database.parent}))
page = visitor.get("/war/even")
page = visitor.press("Deal") if page.status == 200 else page
assert "Make it and its folder writable" in page.text, page.text
database.chmod(0o600)
assert visitor.play("war/even").status == 200
assert len(visitor.history()) == 1
"""


def bound_by_file_modes(command):
    """The superuser may write to anything, until it gives that power up."""
    if sys.platform == "win32" or os.geteuid():
        return command
    if not shutil.which("setpriv"):
        pytest.skip("file modes do not bind the superuser")
    return ["setpriv", "--bounding-set=-dac_override", *command]


@pytest.mark.long
@pytest.mark.parametrize("release", ["this", "1.0", "1.0, started read-only before"])
def test_the_advice_for_a_read_only_database_works(database, release):
    if release != "this":
        shutil.copyfile(DATA / "release-1.0" / "data" / DATABASE_FILE, database)
    database.chmod(0o400)
    if "before" in release:
        for suffix in ("-wal", "-shm"):
            database.with_name(database.name + suffix).touch(0o400)
    command = bound_by_file_modes([sys.executable, "-c", FOLLOW_THE_ADVICE, database])
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_the_first_start_needs_no_hard_links_and_no_file_modes(monkeypatch):
    def unsupported(*arguments, **options):
        raise PermissionError(1, "Operation not permitted")

    for name in ("link", "symlink", "chmod"):
        monkeypatch.setattr(os, name, unsupported)
    visitor = Visitor(create_app())
    visitor.deal("war/even", "K 2")
    assert visitor.restart().get("/").bankroll == 101_000


def test_a_folder_that_denies_writes_is_tried_once(monkeypatch):
    tries = []

    def denied(path, *arguments):
        tries.append(path)
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(os, "open", denied)
    monkeypatch.setattr("tempfile.TemporaryFile", None)  # on Windows it would try for ever
    with pytest.raises(CannotStart, match=r"Access is denied.*Make it writable"):
        create_app()
    assert len(tries) == 1


def test_a_secret_that_could_not_be_written_whole_is_not_left_behind(monkeypatch, tmp_path):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CannotStart, match="No space left"):
        create_app()
    assert not (tmp_path / "data" / SECRET_FILE).exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the home folder is found another way")
def test_with_no_home_folder_the_advice_is_to_name_one(monkeypatch):
    def nobody(uid):
        raise KeyError(uid)

    for name in ("CASINO_DATA_DIR", "HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", nobody)
    with pytest.raises(CannotStart, match=r"no home folder.*--data-dir"):
        create_app()


def test_nothing_is_held_open_between_requests_or_during_a_download(visitor, database, monkeypatch):
    opened, connect = [], sqlite3.connect

    def noted(path, **options):
        connection = connect(path, **options)
        if path == database:  # an earlier test's server may still be ending a request
            opened.append(connection)
        return connection

    monkeypatch.setattr(sqlite3, "connect", noted)
    visitor.play("war/even")
    with visitor.client.get("/history.csv") as download:
        next(download.response)
        assert opened
        for connection in opened:
            with pytest.raises(sqlite3.ProgrammingError, match="closed"):
                connection.execute("SELECT 1")
    assert list(database.parent.glob(f"{DATABASE_FILE}*")) == [database]


@pytest.mark.durable
def test_a_write_is_synced_in_full(app):
    with closing(app.extensions["casino.database"].connect()) as connection:
        query = "SELECT * FROM pragma_synchronous, pragma_fullfsync, pragma_journal_mode"
        assert connection.execute(query).fetchone() == (3, 1, "delete")
