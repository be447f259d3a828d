"""Passing files hold copies of the database and the secret, and must not be left about.

A process holds each of its own open and locked, and keeps it empty until it has the lock. So one
that is not empty and can be locked is left from a killed process, and the next run sweeps it away.
"""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import BinaryIO

OWNER_ONLY = 0o600

_SCRATCH, _PARTIAL = "casino-scratch-", "casino-{}.partial"
#: The file that is held in a scratch folder. It names any other folder that has a partial file.
_IN_USE = "in-use"


@contextmanager
def scratch_folder(also_in: Path | str = "") -> Iterator[Path]:
    with TemporaryDirectory(prefix=_SCRATCH) as folder, _held(Path(folder, _IN_USE)) as note:
        note.write(os.fsencode(also_in))
        note.flush()
        yield Path(folder)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file for its owner alone, which takes that name only once it is whole on the disk."""
    partial = path.with_name(_PARTIAL.format(secrets.token_hex(8)))
    with scratch_folder(also_in=path.parent):
        try:
            with _held(partial) as stream:
                yield stream
                stream.flush()
                stream.truncate()  # in case nothing has been written over the first byte
                os.fsync(stream.fileno())
                if sys.platform == "win32":  # which cannot rename an open file
                    stream.close()
                partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot sync one
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def sweep(*folders: Path) -> None:
    """Delete what killed runs left in the temporary folder, where they wrote, and in these."""
    with suppress(OSError):
        for note in Path(gettempdir()).glob(f"{_SCRATCH}*/{_IN_USE}"):
            with suppress(OSError, ValueError):
                if also_in := os.fsdecode(_take_if_left(note).rstrip(b"\0")):
                    folders += (Path(also_in),)
                shutil.rmtree(note.parent)
    for folder in folders:
        with suppress(OSError):
            for partial in folder.glob(_PARTIAL.format("*")):
                with suppress(OSError):
                    _take_if_left(partial)


def open_new(path: Path) -> int:
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    return os.open(path, flags, OWNER_ONLY)


@contextmanager
def _held(path: Path) -> Iterator[BinaryIO]:
    with os.fdopen(open_new(path), "wb") as stream:
        with suppress(OSError):  # some network disks have no locks
            _lock(stream)
        stream.truncate(1)  # so that it is swept even if nothing is ever written over this byte
        yield stream


def _take_if_left(path: Path) -> bytes:
    """Delete a file and return how it begins. Raise an `OSError` if it may be in use."""
    if not path.stat().st_size:
        raise BlockingIOError("its process may be about to lock it")
    with path.open("r+b") as stream:
        _lock(stream)
        start = stream.read(4096)
    path.unlink()
    return start


def _lock(stream: BinaryIO) -> None:
    if sys.platform != "win32":  # where it is enough that an open file cannot be deleted
        import fcntl

        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
