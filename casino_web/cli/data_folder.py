"""The commands that open the data folder share an option, and report its troubles in one line."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from casino_web.web.store.folder import DataFolder

data_dir_option = click.option(
    "--data-dir",
    metavar="DIR",
    help="The folder that the casino is started with.",
    callback=lambda context, option, value: (
        value or context.find_root().params["data_dir"] or os.environ.get("CASINO_DATA_DIR")
    ),
)


@contextmanager
def data_folder(named: str | None) -> Iterator[DataFolder]:
    # Imported here, so that the other commands start without Flask.
    from casino_web.web.store.database import explain
    from casino_web.web.store.folder import CannotStart, DataFolder

    try:
        folder = DataFolder.at(named)
        with folder.troubles_explained():
            folder.sweep()
            yield folder
    except CannotStart as error:
        raise click.ClickException(str(error)) from None
    except sqlite3.Error as error:
        raise click.ClickException(explain(error, folder.database)) from None
