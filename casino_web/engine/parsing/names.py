"""This module cleans and checks the names that people give themselves."""

import re
from collections.abc import Iterable
from unicodedata import category, normalize

from casino_web.engine.errors import Refused, quote

LONGEST_NAME = 20
# Of the invisible characters, these alone are kept: some scripts and many emoji need them.
_JOINERS = "\u200c\u200d"
#: Letters and symbols that are drawn as a space: Hangul fillers, a blank in braille and in music.
_BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\U0001d159]")
#: What is kept but not drawn: the joiners, and Unicode's other "default ignorable" characters.
_UNSEEN = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]"
)


def parse_name(text: str, taken: Iterable[str] = ()) -> str:
    """Return a name without stray spaces or control characters. Refuse one that looks taken."""
    kept = (c for c in text if c.isspace() or c in _JOINERS or category(c) not in ("Cc", "Cf"))
    name = " ".join(_BLANKS.sub(" ", normalize("NFC", "".join(kept))).split())
    if not any(category(char)[0] in "LNPS" for char in name):
        raise Refused(f"Give a name, of 1 to {LONGEST_NAME} characters.")
    if len(name) > LONGEST_NAME:
        raise Refused(f"That name is too long: {len(name):,} characters, of {LONGEST_NAME}.")
    if as_it_looks(name) in map(as_it_looks, taken):
        raise Refused(f"The name {quote(name)} is taken. Choose another.")
    return name


def as_it_looks(name: str) -> str:
    """Return the same text for all names that a reader would take for one."""
    return " ".join(normalize("NFKC", _UNSEEN.sub("", name)).casefold().split())
