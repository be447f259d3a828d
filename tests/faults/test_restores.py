"""`casino restore` takes only a whole backup, and loses nothing of what it replaces."""

import os
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from casino_web.engine.errors import Refused
from casino_web.web.store.backup.archive import extract_database, secrets_in
from casino_web.web.store.folder import DATABASE_FILE, SECRET_FILE, DataFolder
from tests.faults.troubles import crash_in_mid_write, damage_the_rounds, dump, everything_in
from tests.visitor import Visitor


def members(file):
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repack(file, contents):
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)


def with_database(change):
    def spoil(file):
        contents, database = members(file), file.with_name("inner")
        database.write_bytes(contents[DATABASE_FILE])
        change(database)
        repack(file, contents | {DATABASE_FILE: database.read_bytes()})

    return spoil


def run(statement):
    def change(database):
        with closing(sqlite3.connect(database)) as connection:
            connection.execute(statement)

    return change


def flip(data, place):
    return data[:place] + bytes([data[place] ^ 0x8C]) + data[place + 1 :]


@pytest.mark.parametrize("exists", [False, True])
def test_cookies_and_private_addresses_open_in_a_new_folder(casino, visitor, backup, exists):
    new = backup.parent / "new"
    if exists:
        new.mkdir()
    report = casino("restore", backup, "--data-dir", new, "--json").json
    assert (report["set_aside"], report["new_secret"]) == (None, True)
    assert {path.name for path in new.iterdir()} == {DATABASE_FILE, SECRET_FILE}
    assert os.name == "nt" or {path.stat().st_mode & 0o777 for path in new.iterdir()} == {0o600}
    assert (visitor.restart(DATA_DIR=new).get("/").bankroll, len(visitor.history())) == (101_000, 1)
    stranger = Visitor(visitor.app)
    stranger.get(casino("players", "--data-dir", new, "--json").json["players"][0]["path"])
    assert stranger.press("Use this game").bankroll == 101_000


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.write_bytes(file.read_bytes()[:-1]), "cut off or damaged"),
        (lambda file: file.write_bytes(flip(file.read_bytes(), 1000)), "cut off or damaged"),
        (lambda file: file.write_text("my shopping list"), "not a backup"),
        (lambda file: repack(file, {"holiday.jpg": "sand"}), "not a backup"),
        (lambda file: (file.unlink(), run("CREATE TABLE t (a)")(file)), "bare SQLite database"),
        (lambda file: repack(file, {"casino-backup.json": '{"version": 2}'}), "newer version"),
        (with_database(run("PRAGMA user_version = 99")), "newer version"),
        (with_database(run("PRAGMA user_version = 0")), "another program"),
        (with_database(damage_the_rounds), "is damaged"),
        (with_database(lambda database: database.write_bytes(b"")), "is damaged"),
    ],
)
def test_a_bad_file_is_refused_with_nothing_changed(casino, folder, backup, spoil, says):
    spoil(backup)
    before = everything_in(backup.parent)
    for into in (folder, backup.parent / "new"):
        assert says in casino("restore", backup, "--data-dir", into).refusal
    assert everything_in(backup.parent) == before


@pytest.mark.long
def test_no_cut_or_changed_byte_gets_through(backup, tmp_path):
    def read(data):
        backup.write_bytes(data)
        try:
            return secrets_in(backup), extract_database(backup, tmp_path).read_bytes()
        except Refused as refusal:
            return str(refusal)

    whole = backup.read_bytes()
    good = read(whole)
    for place in range(1, len(whole)):
        assert "cut off" in read(whole[:place]), place
        found = read(flip(whole, place))
        assert isinstance(found, str) or found == good, place  # such as a byte of a date


@pytest.mark.parametrize("name", ["", DATABASE_FILE])
def test_a_copied_folder_or_database_gets_the_way_to_restore_it(casino, folder, name):
    assert "`casino backup FILE --data-dir DIR`" in casino("restore", folder / name).refusal


def test_a_running_casino_goes_on_and_the_restore_can_be_undone(casino, visitor, folder, backup):
    visitor.deal("war/even", "K 2", bet=100)
    before = dump(folder / DATABASE_FILE)
    undo = shlex.split(casino("restore", backup).out.partition("To undo this:")[2])
    assert (visitor.deal("war/even", "K 2", bet=1).bankroll, len(visitor.history())) == (111_100, 2)
    assert casino(*undo[1:]).status == 0
    assert dump(folder / DATABASE_FILE) == before
    assert len([*(folder / "backups").iterdir()]) == 2


def test_no_move_gets_in_between_the_setting_aside_and_the_restore(
    casino, visitor, backup, monkeypatch
):
    deal, answers = visitor.restart(DATABASE_TIMEOUT=0.01).get("/war/even").form("Deal"), []
    monkeypatch.setattr(DataFolder, "add_secrets", lambda *_: answers.append(visitor.post(*deal)))
    assert casino("restore", backup).status == 0
    assert ["is locked" in page.text for page in answers] == [True]


def test_over_another_casino_both_secrets_open_their_games(casino, visitor, folder, backup):
    shutil.rmtree(folder)
    other = Visitor(visitor.app).restart()
    other.deal("war/even", "2 K")
    assert "restart it" in casino("restore", backup).out
    assert [each.restart().get("/").bankroll for each in (visitor, other)] == [101_000, 99_000]


def test_a_lost_secret_is_put_back(casino, visitor, folder, backup):
    (folder / SECRET_FILE).unlink()
    assert casino("restore", backup).status == 0
    assert len(visitor.restart().history()) == 1


@pytest.mark.parametrize("journal_mode", ["DELETE", "PERSIST", "WAL"])
@pytest.mark.parametrize("database_deleted", [False, True])
def test_after_a_crash(casino, visitor, folder, backup, journal_mode, database_deleted):
    database = folder / DATABASE_FILE
    backed_up = dump(database)
    visitor.deal("war/even", "K 2", bet=100)
    crash_in_mid_write(database, journal_mode)
    if database_deleted:
        database.unlink()
    aside = casino("restore", backup, "--json").json["set_aside"]
    assert [*folder.glob(f"{DATABASE_FILE}*")] == [database]
    assert dump(database) == backed_up
    if not database_deleted:
        assert casino("restore", aside).status == 0
        assert [row["net"] for row in visitor.history()] == ["10.00", "100.00"]


@pytest.mark.parametrize("journal_mode", ["DELETE", "WAL"])
def test_a_backup_after_a_crash_has_what_was_committed(
    casino, visitor, folder, backup, journal_mode
):
    crash_in_mid_write(folder / DATABASE_FILE, journal_mode)
    assert casino("backup", backup).status == 0
    shutil.rmtree(folder)
    assert casino("restore", backup).status == 0
    assert [(row["net"], row["played_at"][:4]) for row in visitor.history()] == [("10.00", "1970")]


@pytest.mark.parametrize(
    "damage",
    [
        damage_the_rounds,
        lambda database: database.write_bytes(b"junk" * 500),
        lambda database: database.write_bytes(database.read_bytes()[:10_000]),
        lambda database: database.write_bytes(flip(database.read_bytes(), 100)),
        run("PRAGMA user_version = 99"),
    ],
)
def test_a_database_that_cannot_be_opened_is_replaced_and_kept(casino, folder, backup, damage):
    database = folder / DATABASE_FILE
    backed_up = dump(database)
    damage(database)
    damaged = database.read_bytes()
    out = casino("restore", backup).out
    aside = Path(out.partition("It is kept in ")[2].removesuffix(".\n"))
    assert members(aside)[DATABASE_FILE][100:] == damaged[100:]  # the header counts the writes
    assert dump(database) == backed_up


def test_nothing_is_replaced_that_could_not_be_set_aside(casino, visitor, folder, backup):
    visitor.deal("war/even", "K 2")
    (folder / "backups").touch()
    before = everything_in(folder)
    assert "backups" in casino("restore", backup).refusal
    assert everything_in(folder) == before
