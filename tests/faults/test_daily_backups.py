"""The casino backs itself up, once a day and only after play."""

import os

import pytest

from casino_web import create_app
from casino_web.web.store.backup.own import back_up_if_due, daily_backups
from casino_web.web.store.folder import DATABASE_FILE, DataFolder
from tests.helpers import until
from tests.processes import running
from tests.visitor import Visitor


@pytest.fixture
def after_hours(app, folder):
    """Lets so many hours pass, takes a backup if one is due, and gives all that there are."""

    def after(hours):
        for file in (folder / DATABASE_FILE, *folder.glob("backups/*")):
            os.utime(file, (then := file.stat().st_mtime - 3600 * hours, then))
        back_up_if_due(DataFolder(folder), app.config)
        return set(folder.glob("backups/*"))

    return after


def test_one_is_taken_when_there_has_been_play_since_the_last_and_that_is_a_day_old(
    visitor, after_hours
):
    visitor.get("/")
    assert len(after_hours(48)) == 0
    visitor.deal("war/even", "K 2")
    assert len(after_hours(1)) == len(after_hours(100)) == 1
    visitor.deal("war/even", "K 2")
    assert len(after_hours(1)) == 2
    visitor.get("/train/strategy", spot="8,8 v 6")
    visitor.press("Split")
    assert [len(after_hours(hours)) for hours in (23, 2)] == [2, 3]


def test_seven_are_kept_and_a_lost_databases_are_never_pushed_out(
    casino, visitor, folder, after_hours
):
    def play_for(days):
        for _ in range(days):
            visitor.deal("war/even", "K 2")
            kept = after_hours(25)
        return kept

    lost = play_for(9)
    (folder / DATABASE_FILE).unlink()
    kept = play_for(8)
    assert (len(lost), len(kept), kept > lost) == (7, 14, True)
    assert casino("restore", max(lost, key=os.path.getmtime)).status == 0
    assert len(visitor.history()) == 9


def test_closing_the_casino_brings_the_days_backup_up_to_date(
    app, casino, visitor, folder, after_hours, tmp_path
):
    for rounds_played in (3, 6):
        visitor.deal("war/even", "K 2")
        kept = after_hours(25)
        with daily_backups(DataFolder(folder), app.config):
            for _ in range(2):
                visitor.deal("war/even", "K 2")
        assert (set(folder.glob("backups/*")), len(kept)) == (kept, rounds_played // 3)
        new = tmp_path / f"after {rounds_played}"
        assert casino("restore", max(kept, key=os.path.getmtime), "--data-dir", new).status == 0
        assert (
            len(Visitor(create_app({"DATA_DIR": new}), visitor.cookie).history()) == rounds_played
        )


def test_closing_after_a_restore_spares_the_days_fuller_backup(
    app, casino, visitor, folder, backup, after_hours
):
    visitor.deal("war/even", "K 2")
    (fuller,) = after_hours(1)
    before = fuller.read_bytes()
    assert casino("restore", backup).status == 0
    with daily_backups(DataFolder(folder), app.config):
        visitor.deal("war/even", "K 2")
    assert fuller.read_bytes() == before


@pytest.mark.usefixtures("warm_data_folder")
@pytest.mark.long
def test_the_casino_command_takes_it(casino, visitor, folder, tmp_path):
    visitor.deal("war/even", "K 2")
    with running():
        (backup,) = until(lambda: list(folder.glob("backups/*.zip")))
    assert casino("restore", backup, "--data-dir", tmp_path / "new").status == 0
    assert len(visitor.restart(DATA_DIR=tmp_path / "new").history()) == 1
