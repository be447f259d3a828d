"""A restore puts a backup in the place of a data folder's casino, even a running or damaged one.

The database is overwritten through SQLite, in one transaction, and so is never paired with
another's journal. The secret is only added to. So a kill leaves the old casino or the new, whole.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from casino_web.engine.errors import Refused
from casino_web.web.store import players, profiles
from casino_web.web.store.backup.archive import extract_database, secrets_in
from casino_web.web.store.backup.copying import check, snapshot
from casino_web.web.store.backup.own import keep
from casino_web.web.store.database import kind_of, sync_in_full
from casino_web.web.store.folder import DataFolder
from casino_web.web.store.migrations import UnknownSchema, migrate
from casino_web.web.store.scratch import scratch_folder


class SetAside(NamedTuple):
    """This is the backup of what a restore replaced."""

    file: Path
    #: False if that was damaged, or not a database that this release can open.
    restorable: bool


class Backup(NamedTuple):
    database: Path
    secrets: list[str]


@contextmanager
def unpacked(file: Path) -> Iterator[Backup]:
    secrets = secrets_in(file)
    with scratch_folder() as scratch:
        database = extract_database(file, scratch)
        try:
            check(database)
        except UnknownSchema as error:
            raise Refused(f"The database in {file} {error}.") from None
        except sqlite3.DatabaseError as error:
            raise Refused(f"The database in {file} is damaged ({error}).") from None
        yield Backup(database, secrets)


def restore(backup: Backup, folder: DataFolder, settings: Mapping[str, Any]) -> SetAside | None:
    """Restore a backup, and return what was set aside, if there was anything."""
    folder.make_sure_of()
    own, timeout = folder.secrets_to_keep(settings), settings["DATABASE_TIMEOUT"]
    aside = None
    if folder.database.exists():
        try:
            with _locked(folder, timeout) as live:
                aside = _set_aside(live, folder, own)
                _keep_new_addresses(live, backup)
                folder.add_secrets(backup.secrets)
                _overwrite(live, backup)
                return aside
        except sqlite3.DatabaseError as error:
            if kind_of(error) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
        aside = _clear_away(folder, own)
    folder.add_secrets(backup.secrets)  # first, as a database with no secret stops the server
    folder.provide_database()
    with _locked(folder, timeout) as live:
        # Beside an empty database, SQLite deletes a stray log but not the log's index.
        Path(f"{folder.database}-shm").unlink(missing_ok=True)
        _overwrite(live, backup)
    return aside


@contextmanager
def _locked(folder: DataFolder, timeout: float) -> Iterator[sqlite3.Connection]:
    """Lock the database, or a move could be in neither the set-aside nor the restored one."""
    folder.unlock_journals()
    with closing(sqlite3.connect(folder.database, timeout=timeout, isolation_level=None)) as live:
        sync_in_full(live)
        live.execute("PRAGMA journal_mode = DELETE")  # this takes in release 1.0's log
        live.execute("BEGIN EXCLUSIVE")
        # Only now: in this mode, a connection that waited would keep its read lock meanwhile.
        live.execute("PRAGMA locking_mode = EXCLUSIVE")
        live.execute("ROLLBACK")
        yield live


def _overwrite(live: sqlite3.Connection, backup: Backup) -> None:
    with closing(sqlite3.connect(backup.database)) as source:
        source.backup(live)


def _keep_new_addresses(live: sqlite3.Connection, backup: Backup) -> None:
    """Carry each new address into the backup's copy, or whoever was shut out would be let in."""
    try:
        changed = profiles.changed_addresses(live)
    except sqlite3.DatabaseError:  # it is damaged, or older than such addresses
        return
    with closing(sqlite3.connect(backup.database)) as copy, copy:
        for player, key, address in changed:
            if players.latest(copy, player):
                migrate(copy)
                profiles.change_address(copy, player, key, address)


def _set_aside(live: sqlite3.Connection, folder: DataFolder, own: list[str]) -> SetAside | None:
    if not live.execute("SELECT 1 FROM sqlite_master").fetchall():
        return None
    with snapshot(live) as copy:
        file = keep(folder, "before-restore", own, [copy])
        try:
            check(copy)
        except sqlite3.DatabaseError:
            return SetAside(file, restorable=False)
    return SetAside(file, restorable=True)


def _clear_away(folder: DataFolder, own: list[str]) -> SetAside:
    """Clear away a file that SQLite cannot open, to which no server can be writing."""
    files = [path for path in (*folder.journals, folder.database) if path.exists()]
    file = keep(folder, "before-restore", own, files)
    for path in files:
        path.unlink()
    return SetAside(file, restorable=False)
