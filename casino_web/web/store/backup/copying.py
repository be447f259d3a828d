"""A database that may be in use is copied by SQLite's backup interface, and then checked."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import gettempdir

from casino_web.web.store.folder import DATABASE_FILE
from casino_web.web.store.migrations import version_of
from casino_web.web.store.scratch import scratch_folder


@contextmanager
def snapshot(source: sqlite3.Connection) -> Iterator[Path]:
    """Make a passing copy, on a local disk so that writers do not wait for a slow one.

    It is made in one step, under one read lock: in several, each write would start it again.
    """
    with scratch_folder() as folder:
        path = folder / DATABASE_FILE
        try:
            with closing(sqlite3.connect(path)) as copy:
                copy.execute("PRAGMA synchronous = OFF")
                source.backup(copy, progress=_give_up_if_locked)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
                raise
            raise OSError(errno.ENOSPC, f"{os.strerror(errno.ENOSPC)}: {gettempdir()}") from None
        yield path


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    """The connection's time limit has run out by now, and Python would try again for ever."""
    if status == sqlite3.SQLITE_BUSY:
        error = sqlite3.OperationalError("database is locked")
        error.sqlite_errorcode = status
        raise error


def check(copy: Path) -> None:
    """Raise an `sqlite3.DatabaseError` unless this release can open all of the database."""
    with closing(sqlite3.connect(copy)) as connection:
        if not version_of(connection):
            raise sqlite3.DatabaseError("it is blank")
        if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")
