"""The data folder holds the database, the secret, the cache and the backups."""

import codecs
import os
import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any, Self

from itsdangerous import want_bytes
from platformdirs import user_data_path

from casino_web.web.store.scratch import OWNER_ONLY, open_new, replacing, sweep

DATABASE_FILE = "casino.sqlite3"
SECRET_FILE = "secret.key"
BACKUPS_FOLDER = "backups"

# Closing a new database's file would drop the locks of a thread that had opened it meanwhile.
_ONE_MAKER = Lock()
# UTF-32's first mark begins with UTF-16's, so it is tried before it.
_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}


class CannotStart(Exception):
    """The casino cannot open. The message is one line that says what to do."""


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.database, self._secret = path, path / DATABASE_FILE, path / SECRET_FILE
        self.journals = [Path(f"{self.database}-{kind}") for kind in ("journal", "wal", "shm")]
        self.backups, self.cache = path / BACKUPS_FOLDER, path / "cache"
        self._address = self.cache / "address.txt"
        self._secret_as_read = b""

    @classmethod
    def at(cls, setting: str | Path | None) -> Self:
        """Return the folder that a setting names, or else the usual one for this system."""
        try:
            path = Path(setting or user_data_path("antonellas-cyber-casino", appauthor=False))
            return cls(path.expanduser().absolute())
        except (OSError, RuntimeError, KeyError, ValueError):
            raise CannotStart(
                "Cannot use the data folder: there is no home folder to keep it in. "
                "Name one in full with --data-dir."
            ) from None

    @contextmanager
    def troubles_explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            raise CannotStart(
                f"Cannot use the data folder {self.path} ({getattr(error, 'strerror', error)}). "
                "Make it writable, or choose another with --data-dir."
            ) from None

    def make_sure_of(self) -> None:
        """Make the folder if it is missing, and try writing there."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Not by `tempfile`, which takes a Windows folder's refusal for a clash of names.
        trial = self.path / f"trial-{secrets.token_hex(8)}"
        _create(trial, b"")
        trial.unlink()

    @property
    def has_been_used(self) -> bool:
        return any(path.exists() for path in (self._secret, self.backups, self.cache))

    def sweep(self) -> None:
        sweep(self.path, self.backups)

    def owns(self, file: Path) -> bool:
        """Tell whether the casino might write or delete a file. Its path must hold no link."""
        own = self.database, *self.journals, self._secret, self.cache
        return any(file.is_relative_to(os.path.realpath(path)) for path in own)

    @contextmanager
    def serving_at(self, *addresses: str) -> Iterator[None]:
        """Leave word of where the casino is open, for `casino players`, for as long as it is."""
        with suppress(OSError):
            self.cache.mkdir(mode=0o700, exist_ok=True)
            self._address.write_text("\n".join(addresses), "utf-8")
        try:
            yield
        finally:
            with suppress(OSError):
                self._address.unlink()

    def addresses_served(self) -> list[str]:
        with suppress(OSError, ValueError):
            return self._address.read_text("utf-8").split()
        return []

    def read_secrets(self) -> list[str]:
        """Return the secret in use, and then any that it replaced. A new folder gets one."""
        # Looked at first: another server that is starting makes its secret before its database.
        if not self.database.exists():
            self._make_secret()
        self._secret_as_read = self._read_secret()
        if not (found := _secrets_from(self._secret_as_read)):
            raise CannotStart(
                f"The secret {self._secret} is missing or empty, and saved games cannot be opened "
                "without it. Restore it from a backup with `casino restore`, or set "
                f"CASINO_SECRET_KEY; or, to start afresh, move {self.path} aside."
            )
        return found

    def secrets_to_keep(self, settings: Mapping[str, Any]) -> list[str]:
        """Return all that may seal a game, but for a setting that is not one plain line."""
        in_use, older = [settings["SECRET_KEY"] or ""], settings["SECRET_KEY_FALLBACKS"]
        found = *_plain(in_use), *_secrets_from(self._read_secret()), *_plain(older)
        return list(dict.fromkeys(found))

    def add_secrets(self, added: Sequence[str]) -> None:
        """If any is new, put them first. Those that were there stay, and still open their games."""
        present = _secrets_from(self._read_secret())
        if not {*added} <= {*present}:
            with replacing(Path(os.path.realpath(self._secret))) as stream:
                stream.write(lines_of([*dict.fromkeys([*added, *present])]))

    def provide_database(self) -> None:
        """See that there is a file to open, even if the whole folder has gone since the start."""
        with _ONE_MAKER:
            if not self.database.exists():
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                if self._secret_as_read:
                    with suppress(FileExistsError):
                        _create(self._secret, self._secret_as_read)
                _create(self.database, b"")
        self.unlock_journals()

    def unlock_journals(self) -> None:
        """SQLite gives these the database's mode, and leaves them so when that is mended."""
        for journal in self.journals:
            with suppress(OSError):
                journal.chmod(OWNER_ONLY)

    def _read_secret(self) -> bytes:
        return self._secret.read_bytes() if self._secret.exists() else b""

    def _make_secret(self) -> None:
        try:
            _create(self._secret, f"{secrets.token_hex(32)}\n".encode())
        except FileExistsError:
            # Another server may have been first, and not have written it yet.
            deadline = time.monotonic() + 1
            while not self._secret.stat().st_size and time.monotonic() < deadline:
                time.sleep(0.01)


def lines_of(found: Sequence[str]) -> bytes:
    return "".join(f"{line}\n" for line in found).encode()


def _create(path: Path, content: bytes) -> None:
    """Write a file that does not exist yet: for its owner alone, and whole or not at all."""
    descriptor = open_new(path)
    try:
        with os.fdopen(descriptor, "wb", buffering=0) as file:
            if content:
                file.write(content)
                os.fsync(descriptor)
    except OSError:
        path.unlink()
        raise


def _secrets_from(data: bytes) -> list[str]:
    found = _lines(_decode(data))
    # Release 1.0 took any file for UTF-8, and games may be sealed under what it made of one.
    misread = _lines(data.decode("utf-8-sig", "replace")) if found else []
    return list(dict.fromkeys([*found, *(line for line in misread if line.strip("\0\ufffd"))]))


def _plain(settings: Sequence[str | bytes]) -> list[str]:
    """Return the secrets that their file would give back as they are."""
    given = map(want_bytes, settings)
    return [line for data in given for line in _secrets_from(data) if line.encode() == data]


def _decode(data: bytes) -> str:
    encoding = next((name for marks, name in _MARKS.items() if data.startswith(marks)), "utf-8-sig")
    # UTF-16 with no mark, which PowerShell's >> appends, is ASCII with a zero beside each byte.
    return data.decode(encoding, "replace").replace("\0", "")


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
