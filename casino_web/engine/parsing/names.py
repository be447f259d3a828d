"""The names that people give themselves."""

from collections.abc import Iterable
from unicodedata import category, normalize

from casino_web.engine.errors import Refused, quote

LONGEST_NAME = 20
# Of the invisible characters, these alone are kept: some scripts and many emoji need them.
_JOINERS = "\u200c\u200d"


def parse_name(text: str, taken: Iterable[str] = ()) -> str:
    """The name without stray spaces or control characters. It must differ from those taken."""
    kept = (c for c in text if c.isspace() or c in _JOINERS or category(c) not in ("Cc", "Cf"))
    name = " ".join(normalize("NFC", "".join(kept)).split())
    if not any(category(char)[0] in "LNPS" for char in name):
        raise Refused(f"Give a name, of 1 to {LONGEST_NAME} characters.")
    if len(name) > LONGEST_NAME:
        raise Refused(f"That name is too long: {len(name):,} characters, of {LONGEST_NAME}.")
    if name.casefold() in map(str.casefold, taken):
        raise Refused(f"The name {quote(name)} is taken. Choose another.")
    return name
