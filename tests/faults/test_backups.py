"""`casino backup` writes one whole file, or else says why not and leaves everything as it was."""

import os
import shutil
import sqlite3
import stat
import subprocess
import sys
import tempfile
from contextlib import closing
from zipfile import ZipFile

import pytest

from casino_web import create_app
from casino_web.web.store.folder import DATABASE_FILE, SECRET_FILE, DataFolder
from tests.faults.troubles import damage_the_rounds, everything_in
from tests.helpers import DATA, ROOT, first_is_quick
from tests.visitor import Visitor
from tests.web.test_players import remove

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="a POSIX matter")


@posix_only
def test_it_is_one_private_file_with_the_whole_secret_and_no_cache(casino, folder, backup):
    (folder / SECRET_FILE).write_text(f"newer\n{(folder / SECRET_FILE).read_text()}")
    (folder / "cache").mkdir(exist_ok=True)
    (folder / "cache" / "chart.json").touch()
    backup.chmod(0o644)
    assert casino("backup", backup, "--json").json == {"file": str(backup), "data_dir": str(folder)}
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert {*backup.parent.iterdir()} == {backup, folder}
    with ZipFile(backup) as archive:
        assert archive.namelist() == ["casino-backup.json", SECRET_FILE, DATABASE_FILE]
        assert archive.read(SECRET_FILE) == (folder / SECRET_FILE).read_bytes()


@posix_only
def test_odd_paths_and_each_way_of_naming_the_folder(
    casino, visitor, folder, tmp_path, monkeypatch
):
    visitor.deal("war/even", "K 2")
    odd = tmp_path / "file: a?mode=ro#b %41 ♠é"
    shutil.copytree(folder, odd / "from")
    monkeypatch.chdir(odd)
    monkeypatch.setattr(tempfile, "tempdir", str(odd))
    monkeypatch.setenv("CASINO_DATA_DIR", "not this one")
    assert casino("--data-dir", "from", "backup", "~1 ?#%.zip").status == 0
    assert casino("restore", "~1 ?#%.zip", "--data-dir", "to/here").status == 0
    assert {path.name for path in odd.iterdir()} == {"from", "to", "~1 ?#%.zip"}
    assert len(visitor.restart(DATA_DIR=odd / "to" / "here").history()) == 1


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("notes.txt", "not a backup of this casino"),
        ("data", "is a folder"),
        ("new/", "names a folder"),
        ("missing/backup.zip", "There is no folder"),
        ("notes.txt/backup.zip", "There is no folder"),
        (f"data/{DATABASE_FILE}", "The casino uses"),
        (f"data/../data/{DATABASE_FILE}-journal", "The casino uses"),
        (f"data/{SECRET_FILE}", "The casino uses"),
        pytest.param("link", "The casino uses", marks=posix_only),
        pytest.param("pipe", "not a backup of this casino", marks=posix_only),
        pytest.param("x" * 300, "name too long", marks=posix_only, id="long"),
    ],
)
def test_a_place_that_will_not_do_is_refused(casino, folder, tmp_path, name, says):
    (tmp_path / "notes.txt").write_text("mine")
    if name == "link":
        (tmp_path / name).symlink_to(folder / DATABASE_FILE)
    if name == "pipe":
        os.mkfifo(tmp_path / name)
    before = everything_in(tmp_path)
    assert says in casino("backup", f"{tmp_path}/{name}").refusal
    assert everything_in(tmp_path) == before


def test_an_empty_file_is_replaced(casino, app, tmp_path):
    (tmp_path / "made by mktemp").touch()
    for command in ("backup", "restore"):
        assert casino(command, tmp_path / "made by mktemp").status == 0


def test_a_new_casino_does_not_overwrite_the_backup_of_a_lost_one(casino, folder, backup):
    before = backup.read_bytes()
    shutil.rmtree(folder)
    create_app()
    assert "not a backup of this casino" in casino("backup", backup).refusal
    assert backup.read_bytes() == before


def a_round(visitor):
    visitor.deal("war/even", "K 2")


def an_answer(visitor):
    visitor.get("/train/strategy", spot="8,8 v 6")
    visitor.press("Split")


@pytest.mark.parametrize("play", [a_round, an_answer, lambda visitor: visitor.add_player("Bob")])
def test_after_a_restore_a_later_backup_is_not_replaced_by_one_that_lacks_its_play(
    casino, visitor, backup, play
):
    play(visitor)
    later = backup.with_name("later.zip")
    assert casino("backup", later).status == 0
    before = later.read_bytes()
    assert casino("restore", backup).status == 0
    assert "holds play that" in casino("backup", later).refusal
    assert later.read_bytes() == before
    for _ in range(3):
        a_round(visitor)
    assert casino("backup", backup).status == 0


def test_playing_on_after_a_restore_does_not_stand_for_the_rounds_that_it_dropped(
    casino, visitor, backup
):
    a_round(visitor)
    later = backup.with_name("later.zip")
    assert casino("backup", later).status == 0
    assert casino("restore", backup).status == 0
    for _ in range(3):
        a_round(visitor)
    assert "holds play that" in casino("backup", later).refusal


def test_a_backup_of_what_has_since_been_erased_is_replaced(casino, visitor, backup):
    visitor.get("/history/erase")
    visitor.press("Erase my history")
    assert casino("backup", backup).status == 0
    a_round(visitor)
    assert casino("backup", backup).status == 0
    remove(visitor, "Guest", "Erase everything")
    assert casino("backup", backup).status == 0


def test_a_database_that_stands_in_is_announced_and_does_not_replace_the_lost_ones_backup(
    casino, visitor, folder, backup, caplog
):
    before = backup.read_bytes()
    visitor.restart()
    assert caplog.text == ""
    (folder / DATABASE_FILE).rename(folder / "damaged")
    assert "Its database is gone" in casino("backup", backup).refusal
    visitor.restart()
    assert "has gone" in caplog.text
    for _ in range(2):
        assert "present database" in casino("backup", backup).refusal
        visitor.deal("war/even", "K 2")
    assert backup.read_bytes() == before


@pytest.mark.parametrize("release", ["1.0", "1.2"])
def test_a_backup_from_before_an_upgrade_is_replaced_by_one_from_after_it(
    casino, tmp_path, release
):
    shutil.copytree(DATA / f"release-{release}" / "data", tmp_path / "data")
    for _ in range(2):
        assert casino("backup", tmp_path / "backup").status == 0
        Visitor(create_app()).deal("war/even", "K 2")


def test_a_backup_that_would_not_open_the_latest_game_is_refused(casino, folder, backup):
    Visitor(create_app({"SECRET_KEY": "only the server has it"})).deal("war/even", "K 2")
    before = everything_in(backup.parent)
    for file in (backup, backup.with_name("another")):
        assert "Set CASINO_SECRET_KEY as it is for the server" in casino("backup", file).refusal
    assert everything_in(backup.parent) == before


STOPS_WITH_EVERYTHING_OPEN = """
import os, threading
from casino_web.cli import main

def wait(descriptor):
    print("writing", flush=True)
    threading.Event().wait()

os.fsync = wait
main()
"""


@posix_only
@pytest.mark.parametrize(
    ("command", "stop"),
    first_is_quick(
        ("backup", "kill"), ("backup", "terminate"), ("restore", "kill"), ("restore", "terminate")
    ),
)
def test_no_copy_outlives_the_next_run_and_none_in_use_is_swept_away(
    casino, backup, tmp_path, monkeypatch, command, stop
):
    def litter():
        return [*tmp_path.rglob("*.partial"), *(tmp_path / "temp").iterdir()]

    for name in ("temp", "elsewhere"):
        (tmp_path / name).mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    file = shutil.copy(backup, tmp_path / "elsewhere")
    line = [sys.executable, "-c", STOPS_WITH_EVERYTHING_OPEN, command, file]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, cwd=ROOT) as process:
        assert process.stdout.readline() == "writing\n"
        in_use = litter()
        DataFolder(tmp_path / "data").sweep()
        assert litter() == in_use != []
        getattr(process, stop)()
    assert bool(litter()) == (stop == "kill")
    assert (casino("backup", backup).status, litter()) == (0, [])


@pytest.mark.parametrize(
    ("trouble", "says"),
    [
        (lambda database: shutil.rmtree(database.parent), "There is no casino"),
        (lambda database: database.unlink(), "There is no casino"),
        (lambda database: database.write_bytes(b""), "There is no casino"),
        (lambda database: database.write_bytes(b"junk" * 500), "is damaged"),
        (damage_the_rounds, "is damaged"),
        (lambda database: database.with_name(SECRET_FILE).unlink(), "CASINO_SECRET_KEY"),
    ],
)
def test_a_good_backup_is_not_replaced_by_a_useless_one(casino, folder, backup, trouble, says):
    trouble(folder / DATABASE_FILE)
    before = everything_in(backup.parent)
    assert says in casino("backup", backup).refusal
    assert everything_in(backup.parent) == before


@pytest.mark.parametrize(
    ("stop", "status"), [(OSError(28, "No space"), 2), (KeyboardInterrupt, 130)]
)
def test_a_full_disk_or_ctrl_c_leaves_the_earlier_backup_and_no_litter(
    casino, backup, monkeypatch, stop, status
):
    def fail(descriptor):
        raise stop

    before = everything_in(backup.parent)
    monkeypatch.setattr(tempfile, "tempdir", str(backup.parent))
    monkeypatch.setattr(os, "fsync", fail)
    run = casino("backup", backup)
    assert (run.status, "No space" in run.err) == (status, status == 2)
    assert everything_in(backup.parent) == before


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_locked_database_is_not_waited_for_without_end(
    casino, folder, backup, monkeypatch, command
):
    monkeypatch.setenv("CASINO_DATABASE_TIMEOUT", "0.02")
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "is locked" in casino(command, backup).refusal


def test_secrets_from_variables_are_in_it(casino, tmp_path, monkeypatch):
    older = Visitor(create_app({"SECRET_KEY": "older"}))
    older.deal("war/even", "2 K")
    with monkeypatch.context() as shell:
        shell.setenv("CASINO_SECRET_KEY", "1e5")
        shell.setenv("CASINO_SECRET_KEY_FALLBACKS", '["older"]')
        newer = Visitor(create_app())
        newer.deal("war/even", "K 2")
        assert casino("backup", tmp_path / "backup").status == 0
        shell.setenv("CASINO_SECRET_KEY", "another")
        run = casino("restore", tmp_path / "backup", "--data-dir", tmp_path / "new")
        assert "another secret than CASINO_SECRET_KEY" in run.out
    pages = [each.restart(DATA_DIR=tmp_path / "new").get("/") for each in (older, newer)]
    assert [page.bankroll for page in pages] == [99_000, 101_000]


def test_a_secret_of_several_lines_is_not_made_into_several_weak_ones(
    casino, tmp_path, monkeypatch
):
    monkeypatch.setenv("CASINO_SECRET_KEY", "a\nlong secret")
    create_app()
    for _ in range(2):
        run = casino("backup", tmp_path / "backup")
        assert (run.status, "not in the backup" in run.err) == (0, True)
    with ZipFile(tmp_path / "backup") as archive:
        assert archive.read(SECRET_FILE) == b""


def test_a_game_sealed_under_a_misread_secret_opens_from_a_backup(casino, app, folder, tmp_path):
    (folder / SECRET_FILE).write_text(f"{app.secret_key}\r\n", "utf-16")
    misread = (folder / SECRET_FILE).read_text("utf-8-sig", "replace").splitlines()[0].strip()
    visitor = Visitor(create_app({"SECRET_KEY": misread}))
    visitor.deal("war/even", "K 2")
    casino("backup", tmp_path / "backup")
    casino("restore", tmp_path / "backup", "--data-dir", tmp_path / "new")
    assert visitor.restart(DATA_DIR=tmp_path / "new").get("/").bankroll == 101_000
