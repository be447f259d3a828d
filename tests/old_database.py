"""A data folder as release 1.0 would have left it after very many rounds."""

import shutil
import sqlite3
from contextlib import closing

from tests.helpers import DATA

_REPEATED = """
WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < :copies),
    latest AS (SELECT * FROM rounds ORDER BY number DESC LIMIT 1)
INSERT INTO rounds
SELECT NULL, r.player, r.number + n * latest.number, r.start, r.played_at, r.table_name, r.net,
    r.bankroll, r.last_shuffle, r.choices_so_far + n * latest.choices_so_far,
    r.mistakes_so_far + n * latest.mistakes_so_far, r.record
FROM copies, rounds r, latest WHERE r.number + n * latest.number <= :rounds ORDER BY 3
"""


def with_rounds(folder, rounds):
    """The fixture's own rounds, over and over."""
    shutil.copytree(DATA / "release-1.0" / "data", folder)
    with closing(sqlite3.connect(folder / "casino.sqlite3")) as connection, connection:
        (own,) = connection.execute("SELECT count(*) FROM rounds").fetchone()
        connection.execute(_REPEATED, {"copies": rounds // own, "rounds": rounds})
    return folder
