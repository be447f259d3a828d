"""The casino keeps backups by itself: one a day, and one before each great change."""

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from secrets import token_hex
from threading import Event, Lock, Thread
from typing import Any

from casino_web.engine.errors import Refused
from casino_web.web.store import players
from casino_web.web.store.backup.archive import extract_database, secrets_in, write_archive
from casino_web.web.store.backup.copying import snapshot
from casino_web.web.store.backup.taking import identity_of, reason_to_keep, taken
from casino_web.web.store.folder import DataFolder
from casino_web.web.store.migrations import read_up_to_date, version_of
from casino_web.web.store.scratch import scratch_folder

Erase = Callable[[sqlite3.Connection], None]

DAILY_BACKUPS_KEPT, UPGRADE_BACKUPS_KEPT = 7, 3
_A_DAY = 24 * 60 * 60
_LOOK_EVERY, _AFTER_TROUBLE = 15, 60 * 60
# Or a backup that was under way during an erasure would bring the history back.
_ONE_AT_A_TIME = Lock()


def keep(
    folder: DataFolder, why: str, secrets: Sequence[str], databases: Sequence[Path], most: int = 0
) -> Path:
    """Add a backup under a new name. If there may be only so many of its kind, drop the oldest."""
    folder.backups.mkdir(mode=0o700, exist_ok=True)
    earlier = sorted(_of_a_kind(folder, why), reverse=True)
    file = folder.backups / f"{why}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}-{token_hex(3)}.zip"
    write_archive(file, secrets, databases)
    for oldest in earlier[most - 1 :] if most else ():
        with suppress(OSError):
            oldest.unlink()
    return file


def _of_a_kind(folder: DataFolder, why: str) -> list[Path]:
    return list(folder.backups.glob(f"{why}-*.zip"))


def keep_before_upgrade(folder: DataFolder, secrets: Sequence[str], timeout: float) -> None:
    """Call it under the write lock. It is not checked: slight damage need not stop an upgrade."""
    # A connection that is writing cannot be copied from, so this one is its own.
    with closing(sqlite3.connect(folder.database, timeout=timeout)) as live, snapshot(live) as copy:
        keep(folder, "before-upgrade", secrets, [copy], UPGRADE_BACKUPS_KEPT)


@contextmanager
def daily_backups(folder: DataFolder, settings: Mapping[str, Any]) -> Iterator[None]:
    """Take each day's backup as it falls due, in the background, and renew it at the close."""
    closed = Event()

    def went_well(*, renew: bool) -> bool:
        try:
            back_up_if_due(folder, settings, renew=renew)
        except (OSError, Refused, sqlite3.Error) as error:
            logging.getLogger("casino_web").warning("Today's backup was not taken: %s", error)
            return False
        return True

    def keep_looking() -> None:
        while not closed.is_set():
            closed.wait(_LOOK_EVERY if went_well(renew=False) else _AFTER_TROUBLE)

    thread = Thread(target=keep_looking, daemon=True)
    thread.start()
    try:
        yield
    finally:
        closed.set()
        thread.join()
        went_well(renew=True)


def back_up_if_due(folder: DataFolder, settings: Mapping[str, Any], *, renew: bool = False) -> None:
    """Take one if there has been play since the last, and that is a day old.

    With `renew`, one that is not yet a day old is brought up to date, and keeps its age.
    Each database has its own seven, so one that stands in for a lost one pushes none of those out.
    """
    if not folder.database.is_file():
        return
    now, changed_at = time.time(), folder.database.stat().st_mtime
    with read_up_to_date(folder.database, settings["DATABASE_TIMEOUT"]) as readable:
        if not players.anyone_has_played(readable):
            return
        daily = f"daily-{identity_of(readable)}"
    times = {file: file.stat().st_mtime for file in _of_a_kind(folder, daily)}
    todays = max((file for file in times if abs(now - times[file]) < _A_DAY), default=None)
    if (todays and not renew) or any(changed_at < taken_at < now for taken_at in times.values()):
        return
    with _ONE_AT_A_TIME, taken(folder, settings) as new:
        if todays and not reason_to_keep(todays, new):
            write_archive(todays, new.secrets, [new.database])
            os.utime(todays, (now, times[todays]))
        else:
            file = keep(folder, daily, new.secrets, [new.database], DAILY_BACKUPS_KEPT)
            os.utime(file, (now, now))  # so that play during it counts as play since


def erase_from_backups(folder: DataFolder, erase: Erase, secrets: Sequence[str]) -> list[Path]:
    """Erase from each, and return those that could not be written anew.

    Each gains the secrets, which open any sealed game that `erase` puts in it.
    """
    failed = []
    with _ONE_AT_A_TIME:
        for file in sorted(folder.backups.glob("*.zip")):
            try:
                _erase_from(file, erase, secrets)
            except (OSError, Refused, sqlite3.Error):
                failed.append(file)
    return failed


def _erase_from(file: Path, erase: Erase, secrets: Sequence[str]) -> None:
    taken_at = file.stat().st_mtime
    with scratch_folder() as scratch:
        copy = extract_database(file, scratch)
        with closing(sqlite3.connect(copy)) as connection:
            version_of(connection)  # which refuses what this release may not write to
            with connection:
                erase(connection)
            if not connection.total_changes:
                return
            connection.execute("VACUUM")
        write_archive(file, list(dict.fromkeys([*secrets_in(file), *secrets])), [copy])
    os.utime(file, (taken_at, taken_at))
