"""Table analyses are cached on disk, so that a restart need not work them out again.

Each has a folder, named after its rules and the source that made it, with a JSON file to a part.
So a changed program finds none of the old ones, and a file that is deleted, is damaged or cannot
be written costs nothing but time.
"""

import hashlib
import json
import os
import shutil
from collections import Counter, abc
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args, get_origin, get_type_hints

from cattrs import Converter
from cattrs.cols import is_mapping

from casino_web.engine.rules import Rules
from casino_web.odds.analysis import TableAnalysis

MOST_TABLES = 1_000

# JSON's keys are text alone, so a mapping is written as a list of pairs.
_converter = Converter(unstruct_collection_overrides={abc.Mapping: list, dict: list, Counter: list})


def _from_pairs(pairs: list[Any], kind: Any) -> Any:
    key, value, *_ = *get_args(kind), int  # a Counter names the type of its keys alone
    return get_origin(kind)(dict(_converter.structure(pairs, list[tuple[key, value]])))  # type: ignore[valid-type]


_converter.register_structure_hook_func(is_mapping, _from_pairs)


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load(self, rules: Rules, key: str) -> Any:
        file = self._file(rules, key)
        try:
            part = _converter.structure(json.loads(file.read_bytes()), _type_of(key))
        except Exception:  # whatever is wrong with the file, the part can be worked out again
            return None
        with suppress(OSError):
            os.utime(file.parent)  # so that the tables in use are the last to go
        return part

    def save(self, rules: Rules, key: str, part: Any) -> None:
        file = self._file(rules, key)
        text = json.dumps(_converter.unstructure(part, _type_of(key)), separators=(",", ":"))
        with suppress(OSError):
            if not file.parent.exists():
                self._folder.mkdir(mode=0o700, exist_ok=True)
                file.parent.mkdir(exist_ok=True)
                self._drop_the_oldest()
            # Put in place whole, since a number that is cut short is still JSON.
            with TemporaryDirectory(dir=file.parent) as scratch:
                (draft := Path(scratch, file.name)).write_text(text)
                draft.replace(file)

    def _drop_the_oldest(self) -> None:
        with suppress(OSError):  # another process is dropping them
            newest_first = sorted(self._folder.iterdir(), key=lambda path: -path.stat().st_mtime)
            for path in newest_first[MOST_TABLES:]:
                shutil.rmtree(path, ignore_errors=True)

    def _file(self, rules: Rules, key: str) -> Path:
        table = _digest(_source_fingerprint() + repr(rules).encode())
        return self._folder / table / f"{_digest(key.encode())}.json"


def _digest(name: bytes) -> str:
    return hashlib.sha256(name).hexdigest()[:24]


def _type_of(key: str) -> Any:
    """A part's key begins with the name of the method that returns it."""
    return get_type_hints(getattr(TableAnalysis, key.split()[0]))["return"]


@lru_cache(maxsize=1)
def _source_fingerprint() -> bytes:
    package = Path(__file__).parents[2]
    sources = sorted([*package.glob("engine/**/*.py"), *package.glob("odds/**/*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
