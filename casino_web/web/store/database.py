"""Opening the database, and putting its troubles into words."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

from flask import current_app

SCHEMA_VERSION = 1


class UnknownSchema(sqlite3.DatabaseError):
    """The file is a sound database, but not one that this release may write to."""


class Database:
    def __init__(self, path: Path, timeout: float) -> None:
        self.path, self._timeout = path, timeout
        self._local = threading.local()
        # Found out now, but not kept open: a connection must not cross a fork.
        self._connect().close()

    @property
    def connection(self) -> sqlite3.Connection:
        """This thread's own."""
        if not hasattr(self._local, "connection"):
            self._local.connection = self._connect()
        connection: sqlite3.Connection = self._local.connection
        return connection

    def checkpoint(self) -> None:
        """Move the write-ahead log into the main file, which then holds everything."""
        with closing(self._connect()) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=self._timeout, isolation_level=None)
        try:
            self._prepare(connection)
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        if _is_blank(connection):
            with transaction(connection):
                if _is_blank(connection):  # another server may have been first
                    self.path.chmod(0o600)
                    _create_schema(connection)
        # Changing the journal mode does not wait for other connections as other statements do.
        deadline = time.monotonic() + self._timeout
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                if _kind(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
        connection.execute("PRAGMA synchronous = NORMAL")


def _is_blank(connection: sqlite3.Connection) -> bool:
    query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    version, tables = connection.execute(query).fetchone()
    if version > SCHEMA_VERSION:
        raise UnknownSchema("was written by a newer version of the casino. Upgrade to open it")
    if tables and version < 1:
        raise UnknownSchema("belongs to another program. Choose another folder with --data-dir")
    return not tables


def _create_schema(connection: sqlite3.Connection) -> None:
    # One statement at a time, because `executescript` would end the transaction.
    for statement in files(__package__).joinpath("schema.sql").read_text("utf-8").split(";\n"):
        connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def database() -> Database:
    found: Database = current_app.extensions["casino.database"]
    return found


def db() -> sqlite3.Connection:
    return database().connection


def _kind(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def explain(error: sqlite3.Error, path: Path) -> str:
    """What is wrong with the database and what to do about it, in one line."""
    match _kind(error):
        case _ if isinstance(error, UnknownSchema):
            trouble = str(error)
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            trouble = "is locked by another program. Close that program, then try again"
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            trouble = "is read-only or cannot be opened. Make it and its folder writable"
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            trouble = "cannot be written: the disk is full or failing. Free some space and retry"
        case _:
            trouble = (
                f"is damaged ({error}). Stop the casino, then restore a backup or move the file "
                "aside; your bankroll is also in your browser, and will carry on"
            )
    return f"The database {path} {trouble}."
