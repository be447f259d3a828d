"""Taking a backup: one that is asked for, or one that the casino keeps before a change."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from os.path import realpath
from pathlib import Path
from secrets import token_hex
from typing import Any

from casino_web.engine.errors import Refused
from casino_web.web.store.backup.archive import secrets_in, write_archive
from casino_web.web.store.backup.copying import check, snapshot
from casino_web.web.store.folder import DataFolder
from casino_web.web.store.migrations import version_of

UPGRADE_BACKUPS_KEPT = 3


def back_up(folder: DataFolder, file: Path, settings: Mapping[str, Any]) -> None:
    """Write a backup to the file. The database stays at its version, and a damaged one raises."""
    no_casino = Refused(f"There is no casino in {folder.path}. Name its folder with --data-dir.")
    if not folder.database.is_file():
        raise no_casino
    secrets = folder.secrets_to_keep(settings)
    if not (secrets or settings["SECRET_KEY"]):
        raise Refused(
            f"There is no secret in {folder.path}, and a backup would open no game without it. "
            "Set CASINO_SECRET_KEY as it is for the server."
        )
    target = Path(realpath(file))  # a link stays, and leads to the new backup
    _check_the_place(target, folder, secrets)
    with closing(sqlite3.connect(folder.database, timeout=settings["DATABASE_TIMEOUT"])) as live:
        if not version_of(live):
            raise no_casino
        with snapshot(live) as copy:
            check(copy)
            write_archive(target, secrets, [copy])


def _check_the_place(file: Path, folder: DataFolder, secrets: Sequence[str]) -> None:
    if file.is_dir():
        raise Refused(f"{file} is a folder. Name a file, such as {file / 'casino.zip'}.")
    if not file.parent.is_dir():
        raise Refused(f"There is no folder {file.parent} to write the backup in.")
    if folder.owns(file):
        raise Refused(f"The casino uses {file} itself. Choose another name.")
    if file.exists() and not _may_be_replaced(file, secrets):
        raise Refused(
            f"{file} exists, and is not a backup of this casino. Choose another name, or delete it."
        )


def _may_be_replaced(file: Path, secrets: Sequence[str]) -> bool:
    """Another casino's backup may not: this one may be the new casino that it was meant for."""
    if file.is_file() and not file.stat().st_size:
        return True
    try:
        theirs = secrets_in(file)
    except Refused:
        return False
    return theirs == secrets or any(secret in secrets for secret in theirs)


def keep(folder: DataFolder, why: str, secrets: Sequence[str], databases: Sequence[Path]) -> Path:
    """Add a backup to the data folder's own, under a new name."""
    folder.backups.mkdir(mode=0o700, exist_ok=True)
    file = folder.backups / f"{why}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}-{token_hex(3)}.zip"
    write_archive(file, secrets, databases)
    return file


def keep_before_upgrade(folder: DataFolder, secrets: Sequence[str], timeout: float) -> None:
    """Call it under the write lock. It is not checked: slight damage need not stop an upgrade."""
    # A connection that is writing cannot be copied from, so this one is its own.
    with closing(sqlite3.connect(folder.database, timeout=timeout)) as live, snapshot(live) as copy:
        new = keep(folder, "before-upgrade", secrets, [copy])
    earlier = sorted({*folder.backups.glob("before-upgrade-*.zip")} - {new}, reverse=True)
    for file in earlier[UPGRADE_BACKUPS_KEPT - 1 :]:
        with suppress(OSError):
            file.unlink()
