"""Each file in schema/ is the step to the version of the database in its name.

A new database takes every step, and a step that has been released is never edited.

The steps use window functions, which is why SQLite must be 3.25 or later.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

_STEPS = {
    int(file.name.partition("-")[0]): file
    for file in files(__package__).joinpath("schema").iterdir()
    if file.name.endswith(".sql")
}
SCHEMA_VERSION = max(_STEPS)


class UnknownSchema(sqlite3.DatabaseError):
    """The file is a sound database, but not one that this release may write to."""


def version_of(connection: sqlite3.Connection) -> int:
    """Return the database's version, which is 0 for a blank file."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise UnknownSchema("was written by a newer version of the casino. Upgrade to open it")
    if version < 1:
        # Read together, since another server may be making the schema at this moment.
        query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        version, tables = connection.execute(query).fetchone()
        if tables and version < 1:
            raise UnknownSchema("belongs to another program. Choose another folder with --data-dir")
    return max(version, 0)


def migrate(connection: sqlite3.Connection) -> None:
    """Take the steps that are due. Call it in a transaction, so that it is all of them or none."""
    for statement in _statements_after(version_of(connection)):
        connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


@contextmanager
def read_up_to_date(database: Path, timeout: float = 5) -> Iterator[sqlite3.Connection]:
    """Open a database to read at today's version. An older one is upgraded in a passing copy."""
    with closing(sqlite3.connect(database, timeout=timeout)) as connection:
        if version_of(connection) == SCHEMA_VERSION:
            yield connection
            return
        with closing(sqlite3.connect("", isolation_level=None)) as copy:
            connection.backup(copy)
            migrate(copy)
            yield copy


def erase_from_old_matches(connection: sqlite3.Connection, player: str) -> None:
    """Do what `matches.erase` does, in a backup that has to stay at a version from 9 to 12."""
    for statement in (
        """DELETE FROM matches WHERE id IN (SELECT match_id FROM match_seats GROUP BY match_id
            HAVING max(player = :player) AND min(player IN ('', :player)))""",
        """DELETE FROM match_seats
            WHERE match_id NOT IN (SELECT id FROM matches WHERE started OR player != :player)""",
        """UPDATE match_seats SET name = 'Someone', player = '', rival = 'mouse'
            WHERE player = :player""",
        """UPDATE matches SET host = (SELECT player FROM match_seats
            WHERE match_id = id AND player != '' ORDER BY number) WHERE host = :player""",
    ):
        connection.execute(statement, {"player": player})


def _statements_after(version: int) -> Iterator[str]:
    # One at a time, because `executescript` would end the transaction.
    for step in range(version + 1, SCHEMA_VERSION + 1):
        yield from _STEPS[step].read_text("utf-8").split(";\n")
