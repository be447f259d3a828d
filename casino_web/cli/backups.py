"""`casino backup` writes every game to a file, and `casino restore` puts such a file back."""

import json
import os
import signal
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from casino_web.cli import when_stopped
from casino_web.cli.data_folder import data_dir_option, data_folder
from casino_web.cli.options import json_option
from casino_web.cli.output import say
from casino_web.engine.errors import Refused


@click.command()
@click.argument("file")
@data_dir_option
@json_option
def backup(file: str, data_dir: str | None, as_json: bool) -> None:
    """Write every game and the secret to FILE. The casino may be running."""
    from casino_web.web.store.backup.taking import back_up

    if file.endswith(("/", os.sep)):
        raise Refused(f"{file} names a folder. Name a file, such as {file}casino.zip.")
    path = _path(file)
    with data_folder(data_dir) as folder, _working(f"Cannot write the backup {path}"):
        settings = _settings()
        back_up(folder, path, settings)
        if settings["SECRET_KEY"] not in (None, *folder.secrets_to_keep(settings)):
            say("CASINO_SECRET_KEY is not one plain line, so it is not in the backup.", err=True)
    if as_json:
        say(json.dumps({"file": str(path), "data_dir": str(folder.path)}))
    else:
        say(f"Backed up {folder.path} to {path}.\nKeep it private: it opens every player's game.")


@click.command()
@click.argument("file")
@data_dir_option
@json_option
def restore(file: str, data_dir: str | None, as_json: bool) -> None:
    """Put the backup in FILE in place of the casino's games, which are set aside."""
    from casino_web.web.store.backup import restoring

    path = _path(file)
    with data_folder(data_dir) as folder, _working(f"Cannot restore {path}"):
        settings = _settings()
        with restoring.unpacked(path) as found:
            from_variables = settings["SECRET_KEY"], *settings["SECRET_KEY_FALLBACKS"]
            known = from_variables if settings["SECRET_KEY"] else folder.secrets_to_keep(settings)
            aside = restoring.restore(found, folder, settings)
    new_secret = any(secret not in known for secret in found.secrets[:1])
    if as_json:
        paths = {"file": str(path), "data_dir": str(folder.path)}
        say(json.dumps(paths | {"set_aside": aside and str(aside.file), "new_secret": new_secret}))
        return
    say(f"Restored {path} to {folder.path}.")
    if aside and aside.restorable:
        say("What was there is set aside. To undo this:")
        say(f'  casino restore "{aside.file}" --data-dir "{folder.path}"')
    elif aside:
        say(f"The database that was there could not be opened whole. It is kept in {aside.file}.")
    if new_secret and settings["SECRET_KEY"]:
        say("The backup has another secret than CASINO_SECRET_KEY. Start the casino without that.")
    elif new_secret:
        say("The backup brought its secret. If the casino is running, restart it.")


def _path(file: str) -> Path:
    return Path(os.path.expanduser(file)).absolute()  # noqa: PTH111 (Path's raises for "~1.zip")


def _settings() -> Mapping[str, Any]:
    """Return the settings that a server started from this shell would have."""
    from flask import Config

    from casino_web.web.settings import configure

    config = Config("", {"SECRET_KEY_FALLBACKS": None})
    configure(config, {})
    return config


@contextmanager
def _working(failure: str) -> Iterator[None]:
    # Being stopped has to unwind, or copies of the database would lie about until the next run.
    with suppress(ValueError):  # outside the main thread, where no signal arrives
        when_stopped(signal.default_int_handler)
    try:
        yield
    except Refused as refusal:
        raise click.ClickException(str(refusal)) from None
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        raise click.ClickException(f"{failure} ({error.strerror}{where}).") from None
