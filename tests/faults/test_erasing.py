"""What has been erased cannot be found in the data folder or its backups, even byte by byte."""

import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from casino_web import create_app
from casino_web.cli import main
from casino_web.web.store.backup.own import back_up_if_due
from casino_web.web.store.folder import DATABASE_FILE, DataFolder
from tests.helpers import DATA, figures, first_is_quick
from tests.visitor import Visitor
from tests.web.test_players import change, remove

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


def inside(backup):
    with ZipFile(backup) as archive:
        return archive.read(DATABASE_FILE)


def test_it_goes_from_the_casinos_own_backups_and_others_games_stay(
    app, player, database, tmp_path
):
    other = Visitor(app)
    other.play("war/casino")
    back_up_if_due(DataFolder(database.parent), app.config)
    for command in ("backup", "restore"):
        assert main([command, str(tmp_path / "backup")]) == 0
    held, address = player.page.bankroll, player.get("/saved-game").links("#address")[0]
    assert erase(player).alerts == "Your history and training progress are erased."
    backups = list(database.parent.glob("backups/*"))
    assert len(backups) == 2
    for backup in backups:
        assert (PHRASE.encode() in inside(backup), b"war/even" in inside(backup)) == (False, False)
        assert main(["restore", str(backup), "--data-dir", str(tmp_path / backup.stem)]) == 0
        assert len(other.restart(DATA_DIR=tmp_path / backup.stem).history()) == 1
        (elsewhere := Visitor(other.app)).get(address)
        assert elsewhere.press("Use this game").bankroll == held
        assert PHRASE not in elsewhere.get("/shuffles").soup.decode()


@pytest.mark.parametrize("release", first_is_quick("1.2", "1.1", "1.0"))
def test_a_backup_from_before_an_upgrade_is_erased_from_and_stays_at_its_version(tmp_path, release):
    def look(query):
        (backup,) = tmp_path.glob("data/backups/*")
        (tmp_path / "copy").write_bytes(inside(backup))
        with closing(sqlite3.connect(tmp_path / "copy")) as connection:
            return connection.execute(query).fetchone()[0]

    shutil.copytree(DATA / f"release-{release}" / "data", tmp_path / "data")
    veteran = Visitor(create_app(), figures(f"release-{release}/player")["cookie"])
    version, rounds = look("PRAGMA user_version"), look("SELECT count(*) FROM rounds")
    while veteran.account().open_table:
        veteran.get(f"/{veteran.account().open_table}")
        veteran.press(min(veteran.page.enabled & {"Stand", "No insurance", "Go to war"}))
    assert "could not" not in erase(veteran).alerts
    assert (look("PRAGMA user_version"), look("SELECT count(*) FROM rounds")) == (version, 0)
    assert rounds > 0


def test_a_backup_that_cannot_be_rewritten_is_named_and_kept(player, database):
    (database.parent / "backups").mkdir()
    (damaged := database.parent / "backups" / "before-restore.zip").write_bytes(b"PK\3\4")
    assert "delete backups/before-restore.zip" in erase(player).alerts
    assert damaged.exists()


def test_with_no_room_to_rewrite_the_file_the_rounds_still_go_and_the_page_says_so(
    player, database, monkeypatch
):
    def full(connection):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr("casino_web.web.state.traces.wipe_deleted", full)
    assert "disk is full), so traces may remain" in erase(player).alerts
    assert (player.history(), files_with_traces(database)) == ([], [])


def test_a_player_who_is_erased_goes_from_the_folder_and_stays_gone_after_a_restore(
    app, player, database, tmp_path
):
    change(player, "Guest", name="Wojciech")
    phone, address = Visitor(app, player.cookie), player.private_address()
    player.add_player("Ann")
    back_up_if_due(DataFolder(database.parent), app.config)
    assert (
        remove(player, "Wojciech", "Erase everything").alerts
        == "That player and their game are erased."
    )
    (backup,) = database.parent.glob("backups/*")
    for data in (database.read_bytes(), inside(backup)):
        assert not any(trace in data for trace in (b"Wojciech", PHRASE.encode(), b"war/even"))
    assert main(["restore", str(backup)]) == 0
    assert (phone.history(), phone.get(address).status) == ([], 404)
    assert list(player.players()) == ["Ann"]


@pytest.mark.parametrize("release", first_is_quick("1.2", "1.1", "1.0"))
def test_a_player_is_erased_from_the_backup_from_before_an_upgrade(tmp_path, release):
    shutil.copytree(DATA / f"release-{release}" / "data", tmp_path / "data")
    veteran = Visitor(create_app(), figures(f"release-{release}/player")["cookie"])
    player = veteran.private_address().rpartition("/")[2]
    assert "could not" not in remove(veteran, "Guest", "Erase everything").alerts
    (backup,) = tmp_path.glob("data/backups/*")
    assert player.encode() not in inside(backup)
