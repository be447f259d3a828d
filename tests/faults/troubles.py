"""Things that go wrong with a data folder, and ways to see what they did to it."""

import sqlite3
import subprocess
import sys
from contextlib import closing

_DIES_IN_MID_WRITE = """
import os, sqlite3, sys

connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.execute(f"PRAGMA journal_mode = {sys.argv[2]}")
connection.execute("UPDATE rounds SET played_at = 1")
connection.execute("PRAGMA cache_size = 1")  # so that the file is written before the commit
connection.execute("BEGIN")
connection.execute("UPDATE rounds SET net = 0, record = hex(randomblob(200000))")
os._exit(0)
"""


def crash_in_mid_write(database, journal_mode="DELETE"):
    subprocess.run([sys.executable, "-c", _DIES_IN_MID_WRITE, database, journal_mode], check=True)
    assert has_a_hot_journal(database) or database.with_name(f"{database.name}-wal").stat().st_size


def has_a_hot_journal(database):
    """SQLite writes a journal's first bytes just before it starts to change the database."""
    try:
        with database.with_name(f"{database.name}-journal").open("rb") as journal:
            return journal.read(4) == bytes.fromhex("d9d505f9")
    except FileNotFoundError:
        return False


def damage_the_rounds(database):
    with closing(sqlite3.connect(database)) as connection:
        query = "SELECT (rootpage - 1) * page_size FROM sqlite_master, pragma_page_size"
        (start,) = connection.execute(f"{query} WHERE name = 'rounds'").fetchone()
    with database.open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * 500)


def everything_in(folder):
    """But for the cache, which a casino fills in its own time."""
    paths = (path for path in folder.rglob("*") if "cache" not in path.relative_to(folder).parts)
    return {path: path.is_file() and path.read_bytes() for path in paths}


def dump(database):
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [*connection.execute("PRAGMA user_version"), *connection.iterdump()]
