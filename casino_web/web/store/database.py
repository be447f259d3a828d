"""This opens the database, and puts its troubles into words.

It has a rollback journal and SQLite's fullest syncs, so a crash leaves each transaction
whole or undone. The journal is there only during a write, or from a crash until the next opening,
and no connection outlasts its request. Nothing else in this process may open the file: on POSIX,
closing it would drop the locks of every connection.

A move thus waits for the disk. In return, between requests the database is a single closed file.
"""

import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock

from flask import current_app, g

from casino_web.web.store.backup.own import keep_before_upgrade
from casino_web.web.store.folder import BACKUPS_FOLDER, DataFolder
from casino_web.web.store.migrations import SCHEMA_VERSION, UnknownSchema, migrate, version_of

# SQLite's own waiting is by sleeps of up to 100 ms, in no order. Threads queue here instead.
_ONE_WRITER = Lock()


class NotBackedUp(sqlite3.OperationalError):
    """An upgrade was not begun, for want of its backup."""


class Database:
    def __init__(
        self,
        folder: DataFolder,
        timeout: float,
        secrets: Sequence[str] = (),
        *,
        was_there: bool = False,
    ) -> None:
        """The secrets go into its own backups. If it `was_there` before, a new one is announced."""
        self.path, self.folder = folder.database, folder
        self._timeout, self.secrets, self._was_there = timeout, secrets, was_there

    def connect(self) -> sqlite3.Connection:
        """Connect to a database of today's version, which is made or upgraded if need be."""
        with suppress(OSError):  # SQLite meets the same trouble, and its error is explained
            self.folder.provide_database()
        connection = sqlite3.connect(self.path, timeout=self._timeout, isolation_level=None)
        try:
            connection.execute("PRAGMA secure_delete = ON")  # the default varies with the build
            out_of_date = version_of(connection) < SCHEMA_VERSION
            sync_in_full(connection)
            # Version 1 had a write-ahead log, which has to stay while another program has it open.
            with suppress(sqlite3.OperationalError):
                connection.execute("PRAGMA journal_mode = DELETE")
            if out_of_date:
                self._upgrade(connection)
        except sqlite3.Error:
            connection.close()
            raise
        self._was_there = True
        return connection

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        with transaction(connection):
            # Asked again under the lock, since another server may have been first.
            if 0 < version_of(connection) < SCHEMA_VERSION:
                try:
                    keep_before_upgrade(self.folder, self.secrets, self._timeout)
                except OSError as error:
                    raise NotBackedUp(
                        f"was not upgraded, since it could not first be backed up in "
                        f"{self.folder.backups} ({error.strerror}). Mend that, then try again"
                    ) from None
            elif self._was_there and not version_of(connection):
                logging.getLogger("casino_web").warning(
                    "The database %s has gone, so a new, empty one takes its place. To get its "
                    "games back, run `casino restore FILE`. The casino keeps backups in %s.",
                    self.path,
                    self.folder.backups,
                )
            migrate(connection)


def sync_in_full(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain sync stops at the disk's cache
    connection.execute("PRAGMA synchronous = EXTRA")  # or a power cut could undo the last commit


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    queued = _ONE_WRITER.acquire(timeout=1)  # after that, SQLite's time limit decides
    try:
        connection.execute("BEGIN IMMEDIATE")
        with connection:
            yield
    finally:
        if queued:
            _ONE_WRITER.release()


def wipe_deleted(connection: sqlite3.Connection) -> None:
    """Write the file anew from its rows, since earlier releases left deleted ones lying in it."""
    connection.execute("VACUUM")
    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # if version 1's log has had to stay


def database() -> Database:
    found: Database = current_app.extensions["casino.database"]
    return found


def db() -> sqlite3.Connection:
    if "db" not in g:
        g.db = database().connect()
    connection: sqlite3.Connection = g.db
    return connection


def close_db(error: BaseException | None) -> None:
    if connection := g.pop("db", None):
        connection.close()


def can_be_mended_while_serving(error: sqlite3.Error) -> bool:
    return kind_of(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_READONLY)


def kind_of(error: sqlite3.Error) -> int:
    """Return SQLite's primary result code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def explain(error: sqlite3.Error, path: Path) -> str:
    """Say in one line what is wrong with the database, and what to do about it."""
    match kind_of(error):
        case _ if isinstance(error, UnknownSchema | NotBackedUp):
            trouble = str(error)
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            trouble = "is locked by another program. Close that program, then try again"
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            trouble = "is read-only or cannot be opened. Make it and its folder writable"
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            trouble = "cannot be written: the disk is full or failing. Free some space and retry"
        case _:
            trouble = (
                f"is damaged ({error}). To go on, restore a backup with `casino restore FILE`: "
                f"the casino keeps its own in {path.with_name(BACKUPS_FOLDER)}. "
                "Or move the file aside; your bankroll is also in your browser, and will carry on"
            )
    return f"The database {path} {trouble}."
