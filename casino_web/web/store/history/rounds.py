"""Finished rounds are found by an index, so a long history costs no more than a short one."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from sqlite3 import Connection, DatabaseError
from typing import Any, NamedTuple

from casino_web.engine.account.codecs import RECORD_VERSION, read_record, write_record
from casino_web.engine.account.record import Record
from casino_web.engine.errors import SavedByNewerRelease

LAST = 2**63 - 1

_SELECT = "SELECT start, played_at, net, bankroll, record, id, number FROM rounds WHERE player = ?"
_EXPORT_BATCH = 200


class Ending(NamedTuple):
    """An ending is how a round came out, so that it can be listed without running any rules.

    It is stored under the names of these fields.
    """

    result: str
    #: In short form, such as "TH 6S".
    hands: list[str]
    dealer: str
    #: The commitment and the phrase of each shuffle that it drew from.
    shuffles: list[tuple[str, str]]
    #: The other players' hands.
    others: list[str]
    #: What each side bet won or lost.
    side_bets: dict[str, int]


class StoredRound(NamedTuple):
    start: int
    played_at: int
    net: int
    bankroll: int
    record: Record
    ending: Ending
    #: Both are given to it when it is stored. The number counts the player's own rounds.
    id: int = 0
    number: int = 0

    @property
    def main_bets(self) -> int:
        return self.record.bet * self.record.layout.spots

    @property
    def main_net(self) -> int:
        return self.net - sum(self.ending.side_bets.values())


def add(db: Connection, player: str, new: StoredRound, choices: int, mistakes: int) -> int:
    """Store a round, and return its number."""
    number, choices_before, mistakes_before = db.execute(
        """SELECT number, choices_so_far, mistakes_so_far FROM rounds WHERE player = ?
        ORDER BY number DESC LIMIT 1""",
        (player,),
    ).fetchone() or (0, 0, 0)
    record, last_shuffle = new.record, new.record.runs()[-1].shuffle
    db.execute(
        "INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(player, number + 1, new.start, new.played_at, record.table, new.net, new.bankroll),
            *(last_shuffle, choices_before + choices, mistakes_before + mistakes),
            _write(record, new.ending),
        ),
    )
    return int(number + 1)


def get(db: Connection, player: str, round_id: int) -> StoredRound | None:
    return next(iter(_rounds(db, "AND id = ?", player, round_id)), None)


def before(db: Connection, player: str, table: str, number: int, limit: int) -> list[StoredRound]:
    """Return earlier rounds, newest first. An empty table name stands for every table."""
    return _page(db, player, table, "AND number < ? ORDER BY number DESC LIMIT ?", number, limit)


def after(db: Connection, player: str, table: str, number: int, limit: int) -> list[StoredRound]:
    """Return later rounds, oldest first."""
    return _page(db, player, table, "AND number > ? ORDER BY number LIMIT ?", number, limit)


def tables_played(db: Connection, player: str) -> list[str]:
    """Return the tables at which the player has finished a round, the latest last."""
    query = """SELECT table_name FROM totals WHERE player = ? ORDER BY (
        SELECT max(number) FROM rounds
        WHERE (player, table_name) = (totals.player, totals.table_name))"""
    return [table for (table,) in db.execute(query, (player,))]


def every(connect: Callable[[], Connection], player: str) -> Iterator[list[StoredRound]]:
    """Yield all rounds, oldest first, in batches, so that a slow download holds no file open."""
    number = 0
    while True:
        with closing(connect()) as db:
            batch = after(db, player, "", number, _EXPORT_BATCH)
        if not batch:
            return
        yield batch
        number = batch[-1].number


def from_shuffle(db: Connection, player: str, shuffle: int) -> list[StoredRound]:
    # The round that emptied a deck ended on the next shuffle.
    near = _rounds(db, "AND last_shuffle IN (?, ?)", player, shuffle, shuffle + 1)
    drew = (each for each in near if any(r.shuffle == shuffle for r in each.record.runs()))
    return sorted(drew, key=lambda each: each.number)


def _page(db: Connection, player: str, table: str, rest: str, *values: int) -> list[StoredRound]:
    if table:
        return _rounds(db, f"AND table_name = ? {rest}", player, table, *values)
    return _rounds(db, rest, player, *values)


def _rounds(db: Connection, rest: str, *values: str | int) -> list[StoredRound]:
    return list(map(_stored, db.execute(f"{_SELECT} {rest}", values)))


def _stored(row: tuple[Any, ...]) -> StoredRound:
    *figures, text, round_id, number = row
    try:
        return StoredRound._make((*figures, *_read(text), round_id, number))
    except SavedByNewerRelease:
        raise SavedByNewerRelease(f"Round {number:,}") from None
    except (ValueError, LookupError, TypeError) as error:  # SQLite keeps no checksums
        raise DatabaseError(f"round {number} cannot be read") from error


def _write(record: Record, ending: Ending) -> str:
    stored = {"version": RECORD_VERSION, "log": write_record(record)} | ending._asdict()
    return json.dumps(stored, separators=(",", ":"))


def _read(text: str) -> tuple[Record, Ending]:
    stored = json.loads(text)
    version = stored["version"]
    record = read_record(stored.get("log"), version)  # a newer one is refused, whatever its keys
    ending = (stored[name] for name in ("result", "hands", "dealer", "shuffles"))
    return record, Ending._make((*ending, stored.get("others", []), stored.get("side_bets", {})))
