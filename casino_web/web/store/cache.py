"""Table analyses on disk, so that a restart need not work them out again.

Each is a JSON file, named after its rules and the source that made it. So a changed program finds
none of the old ones, and any file can be deleted or damaged at no cost but time.
"""

import hashlib
import json
from collections import Counter, abc
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, get_args, get_origin, get_type_hints

from cattrs import Converter
from cattrs.cols import is_mapping

from casino_web.engine.rules import Rules
from casino_web.odds.analysis import TableAnalysis

MOST_FILES = 200

# JSON's keys are text alone, so a mapping is written as a list of pairs.
_converter = Converter(unstruct_collection_overrides={abc.Mapping: list, dict: list, Counter: list})


def _from_pairs(pairs: list[Any], kind: Any) -> Any:
    key, value, *_ = *get_args(kind), int  # a Counter names the type of its keys alone
    return get_origin(kind)(dict(_converter.structure(pairs, list[tuple[key, value]])))  # type: ignore[valid-type]


_converter.register_structure_hook_func(is_mapping, _from_pairs)


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load(self, rules: Rules) -> dict[str, Any]:
        """The parts of an analysis, or none."""
        try:
            stored = json.loads(self._file(rules).read_bytes())
            return {key: _converter.structure(part, _type_of(key)) for key, part in stored.items()}
        except Exception:  # whatever is wrong with the file, its parts can be worked out again
            return {}

    def save(self, analysis: TableAnalysis) -> None:
        parts = analysis.parts.copy().items()
        stored = {key: _converter.unstructure(part, _type_of(key)) for key, part in parts}
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with NamedTemporaryFile("w", dir=self._folder, delete=False) as file:
                json.dump(stored, file, separators=(",", ":"))
            Path(file.name).replace(self._file(analysis.rules))
        with suppress(OSError):
            newest_first = sorted(self._folder.iterdir(), key=lambda path: -path.stat().st_mtime)
            for path in newest_first[MOST_FILES:]:
                path.unlink()

    def _file(self, rules: Rules) -> Path:
        name = hashlib.sha256(_source_fingerprint() + repr(rules).encode()).hexdigest()[:24]
        return self._folder / f"{name}.json"


def _type_of(key: str) -> Any:
    """A part's key begins with the name of the method that returns it."""
    return get_type_hints(getattr(TableAnalysis, key.split()[0]))["return"]


@lru_cache(maxsize=1)
def _source_fingerprint() -> bytes:
    package = Path(__file__).parents[2]
    sources = sorted([*package.glob("engine/**/*.py"), *package.glob("odds/**/*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
