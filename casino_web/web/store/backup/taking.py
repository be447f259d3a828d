"""A backup is taken only if it is whole, opens the games, and replaces none that has more."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from os.path import realpath
from pathlib import Path
from typing import Any, NamedTuple

from casino_web.engine.errors import Refused
from casino_web.web.store import players, profiles
from casino_web.web.store.backup.archive import extract_database, secrets_in, write_archive
from casino_web.web.store.backup.copying import check, snapshot
from casino_web.web.store.folder import DataFolder
from casino_web.web.store.migrations import read_up_to_date, version_of
from casino_web.web.store.players import Summary
from casino_web.web.store.scratch import scratch_folder, sweep
from casino_web.web.store.sealing import BrokenSeal, Sealer

_SET_THE_SECRET = "Set CASINO_SECRET_KEY as it is for the server."
#: These tables only grow. Each has two columns that tell its rows apart, and one that orders them.
_LOGS = ("rounds", "number, record", "number"), ("answers", "quiz, ticket", "answered_at")


class Taken(NamedTuple):
    database: Path
    secrets: list[str]
    identity: str


def back_up(folder: DataFolder, file: Path, settings: Mapping[str, Any]) -> None:
    target = Path(realpath(file))  # a link stays, and leads to the new backup
    sweep(target.parent)
    with taken(folder, settings) as new:
        _check_the_place(target, folder, new)
        write_archive(target, new.secrets, [new.database])


@contextmanager
def taken(folder: DataFolder, settings: Mapping[str, Any]) -> Iterator[Taken]:
    """Copy and check the database. It stays at its version, and a damaged one raises."""
    gone = f"Its database is gone. Restore a backup: it keeps its own in {folder.backups}."
    advice = gone if folder.has_been_used else "Name its folder with --data-dir."
    no_casino = Refused(f"There is no casino in {folder.path}. {advice}")
    if not folder.database.is_file():
        raise no_casino
    secrets = folder.secrets_to_keep(settings)
    if not (secrets or settings["SECRET_KEY"]):
        raise Refused(
            f"There is no secret in {folder.path}, and a backup would open no game without it. "
            + _SET_THE_SECRET
        )
    with closing(sqlite3.connect(folder.database, timeout=settings["DATABASE_TIMEOUT"])) as live:
        if not version_of(live):
            raise no_casino
        with snapshot(live) as copy:
            check(copy)
            with read_up_to_date(copy) as connection:
                _check_that_it_opens(
                    connection, [*secrets, *filter(None, [settings["SECRET_KEY"]])]
                )
                identity = identity_of(connection)
            yield Taken(copy, secrets, identity)


def identity_of(connection: sqlite3.Connection) -> str:
    return str(connection.execute("SELECT id FROM identity").fetchone()[0])


def _check_that_it_opens(connection: sqlite3.Connection, secrets: Sequence[str]) -> None:
    if latest := players.changed_last(connection):
        try:
            latest.opened(Sealer(secrets))
        except BrokenSeal:
            raise Refused(
                "The latest game is sealed under a secret that is neither in the data folder nor "
                f"set here, so a backup would not open it. {_SET_THE_SECRET}"
            ) from None


def _check_the_place(file: Path, folder: DataFolder, new: Taken) -> None:
    if file.is_dir():
        raise Refused(f"{file} is a folder. Name a file, such as {file / 'casino.zip'}.")
    if not file.parent.is_dir():
        raise Refused(f"There is no folder {file.parent} to write the backup in.")
    if folder.owns(file):
        raise Refused(f"The casino uses {file} itself. Choose another name.")
    if file.exists() and (reason := reason_to_keep(file, new)):
        raise Refused(f"{file} exists, and {reason}. Choose another name, or delete it.")


def reason_to_keep(file: Path, new: Taken) -> str:
    """Say why a new backup must not replace a file, or return "" if it may."""
    if file.is_file() and not file.stat().st_size:
        return ""
    with suppress(Refused, sqlite3.DatabaseError):
        theirs = secrets_in(file)
        shares_a_secret = theirs == new.secrets or not {*theirs}.isdisjoint(new.secrets)
        with (
            scratch_folder() as scratch,
            read_up_to_date(extract_database(file, scratch)) as old,
            read_up_to_date(new.database) as present,
        ):
            if shares_a_secret and identity_of(old) == new.identity:
                lacks = any(_lacks_play(present, old, each) for each in players.summaries(old))
                return "holds play that this casino lacks since a restore" if lacks else ""
    return (
        "is not a backup of this casino's present database. It may hold games that this one lacks"
    )


def _lacks_play(present: sqlite3.Connection, old: sqlite3.Connection, then: Summary) -> bool:
    """Tell whether a player's latest move, round or answer is gone without their erasing it."""
    if profiles.has_erased_since(present, then.player, then.played_at):
        return False
    now = players.summary(present, then.player)
    if not now or now.revision < then.revision:
        return True
    for table, columns, order in _LOGS:
        query = f"SELECT {columns} FROM {table} WHERE player = ?"
        latest = old.execute(f"{query} ORDER BY {order} DESC", (then.player,)).fetchone()
        the_same = f"{query} AND ({columns}) = (?, ?)"
        if latest and not present.execute(the_same, (then.player, *latest)).fetchone():
            return True
    return False
