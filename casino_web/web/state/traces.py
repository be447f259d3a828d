"""What has been erased must not be left in the database's file or in the casino's own backups."""

import sqlite3

from flask import flash

from casino_web.engine.words import counted
from casino_web.web.store.backup.own import Erase, erase_from_backups
from casino_web.web.store.database import database, db, wipe_deleted


def wipe_traces(erase: Erase) -> None:
    """Write the database anew, do `erase` in each backup, and tell the player of any failure."""
    try:
        wipe_deleted(db())
    except sqlite3.Error as error:  # the error page would say that nothing was changed
        flash(f"The file could not be rewritten ({error}), so traces may remain for now.")
    if failed := erase_from_backups(database().folder, erase, database().secrets):
        flash(
            f"{counted(len(failed), 'backup')} in the data folder could not be rewritten, "
            f"and may still hold what was erased. To be rid of it, delete backups/{failed[0].name}."
        )
