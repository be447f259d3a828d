"""A backup is a zip file of a manifest, the secret and the database.

Zip's checksums find the damage that SQLite cannot, and any unzipper makes a data folder of it.
"""

import json
import shutil
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from casino_web.engine.errors import Refused
from casino_web.web.store.folder import DATABASE_FILE, SECRET_FILE, lines_of
from casino_web.web.store.scratch import replacing

FORMAT_VERSION = 1

_MANIFEST = "casino-backup.json"
# It is the first member, so even a backup that is cut off has its name here.
_MANIFEST_AT = 30
_ZIP, _SQLITE = b"PK\3\4", b"SQLite format 3\0"
_DAMAGE = BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError
_BACK_IT_UP = "run `casino backup FILE --data-dir DIR` on that folder, and restore the FILE"


def write_archive(file: Path, secrets: Sequence[str], databases: Sequence[Path]) -> None:
    """Write a backup whole or not at all. `databases` is the database, with any journal."""
    with (
        replacing(file) as stream,
        ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        archive.writestr(_MANIFEST, json.dumps({"version": FORMAT_VERSION}))
        archive.writestr(SECRET_FILE, lines_of(secrets))
        for path in databases:
            archive.write(path, path.name)


def secrets_in(file: Path) -> list[str]:
    with _opened(file) as archive:
        return archive.read(SECRET_FILE).decode().splitlines()


def extract_database(file: Path, folder: Path) -> Path:
    copy = folder / DATABASE_FILE
    with _opened(file) as archive, archive.open(DATABASE_FILE) as packed, copy.open("wb") as plain:
        shutil.copyfileobj(packed, plain)
    return copy


@contextmanager
def _opened(file: Path) -> Iterator[ZipFile]:
    """Anything but a whole backup, in a format that this release knows, is refused."""
    _check_the_kind(file)
    try:
        with ZipFile(file) as archive:
            # Damage to these would come out as an OSError, as if the disk had failed.
            for member in archive.infolist():
                if member.header_offset < 0 or member.compress_type != ZIP_DEFLATED:
                    raise BadZipFile
            if json.loads(archive.read(_MANIFEST))["version"] > FORMAT_VERSION:
                raise Refused(f"{file} is from a newer version of the casino. Upgrade to open it.")
            yield archive
    except Refused:
        raise
    except _DAMAGE:
        raise Refused(f"{file} is cut off or damaged. Use another copy of it.") from None


def _check_the_kind(file: Path) -> None:
    if file.is_dir():
        raise Refused(f"{file} is a folder, not a backup. If it is a data folder, {_BACK_IT_UP}.")
    if not file.is_file():
        raise Refused(f"There is no file at {file}.")
    with file.open("rb") as stream:
        start = stream.read(_MANIFEST_AT + len(_MANIFEST))
    if not start:
        raise Refused(f"{file} is empty.")
    if start.startswith(_SQLITE):
        raise Refused(
            f"{file} is a bare SQLite database, not a backup. If it is a casino's, "
            f"put it in a folder with its {SECRET_FILE}, {_BACK_IT_UP}."
        )
    if not (_ZIP.startswith(start[:4]) and _MANIFEST.encode().startswith(start[_MANIFEST_AT:])):
        raise Refused(f"{file} is not a backup of the casino.")
