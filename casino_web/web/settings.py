"""Settings, the data folder and the secret that is kept in it."""

import os
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from flask import Config
from platformdirs import user_data_path

DATABASE_FILE = "casino.sqlite3"
SECRET_FILE = "secret.key"

DEFAULTS = {
    "DATA_DIR": None,
    "DATABASE_TIMEOUT": 5,
    "MAX_CONTENT_LENGTH": 16 * 1024,
    "TRUSTED_HOSTS": ["127.0.0.1", "localhost"],
    # Cookies are shared by every port of a host, so "session" would clash with other apps.
    "SESSION_COOKIE_NAME": "antonellas_casino",
    "SESSION_COOKIE_SAMESITE": "Lax",
    # The longest that browsers allow. Each move starts it afresh.
    "PERMANENT_SESSION_LIFETIME": timedelta(days=400),
    # Otherwise a slow page could answer late, with an older cookie.
    "SESSION_REFRESH_EACH_REQUEST": False,
    "WTF_CSRF_TIME_LIMIT": None,
    # A static file's address changes with its content.
    "SEND_FILE_MAX_AGE_DEFAULT": timedelta(days=365),
}


class CannotStart(Exception):
    """The casino cannot open. The message is one line that says what to do."""


def configure(config: Config, overrides: Mapping[str, Any]) -> None:
    config.update(DEFAULTS)
    config.from_prefixed_env("CASINO")
    # Flask reads variables as JSON, which would turn a secret such as 1e5 into a number.
    for name in ("SECRET_KEY", "DATA_DIR", "SESSION_COOKIE_NAME"):
        config[name] = os.environ.get(f"CASINO_{name}") or DEFAULTS.get(name)
    config.update(overrides)
    for name in ("TRUSTED_HOSTS", "SECRET_KEY_FALLBACKS"):
        config[name] = _as_list(config[name])
    for name in ("DATABASE_TIMEOUT", "MAX_CONTENT_LENGTH"):
        if type(config[name]) not in (int, float) or not 0 <= config[name] < 2**31:
            raise CannotStart(f"CASINO_{name} must be a positive number, not {config[name]!r}.")

    folder = Path(config["DATA_DIR"] or user_data_path("antonellas-cyber-casino", appauthor=False))
    try:
        config["DATA_DIR"] = folder = folder.expanduser().absolute()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        if not config["SECRET_KEY"]:
            config["SECRET_KEY"], *older = _secrets_in(folder)
            config["SECRET_KEY_FALLBACKS"] += older
    except (OSError, RuntimeError, ValueError) as error:
        raise CannotStart(
            f"Cannot use the data folder {folder} ({getattr(error, 'strerror', error)}). "
            "Make it writable, or choose another with --data-dir."
        ) from None


def _as_list(setting: object) -> list[Any]:
    if isinstance(setting, list | tuple):
        return [each if isinstance(each, bytes) else str(each) for each in setting]
    return [part.strip() for part in str(setting).split(",")] if setting else []


def _secrets_in(folder: Path) -> list[str]:
    """One to a line: the secret in use, then any that it replaced."""
    path, database = folder / SECRET_FILE, folder / DATABASE_FILE
    # Looked at first: another server that is starting makes its secret before its database.
    had_database = database.exists()
    if not path.exists() and not had_database:
        _make_secret(path)
    lines = path.read_text("utf-8-sig", "replace").splitlines() if path.exists() else []
    found = [line.strip() for line in lines if line.strip()]
    if not found:
        raise CannotStart(
            f"The secret {path} is missing or empty, and saved games cannot be opened without it. "
            f"Restore it from a backup or set CASINO_SECRET_KEY; or, to start afresh, move "
            f"{folder} aside."
        )
    return found


def _make_secret(path: Path) -> None:
    """Written whole and owner-only, then linked, so that servers starting together agree."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_hex(32) + "\n")
            file.flush()
            os.fsync(descriptor)
        with suppress(FileExistsError):
            os.link(draft, path)
    finally:
        Path(draft).unlink()
