"""This module reads a strategy card's codes, headings, up cards and hands as people write them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from casino_web.engine.blackjack.score import score_of
from casino_web.engine.cards import ACE
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move
from casino_web.engine.parsing.hands import read_hand, read_total, read_up_card
from casino_web.odds.solver.dealer import UP_CARDS
from casino_web.odds.strategy.card import CODES
from casino_web.odds.strategy.chart import Code
from casino_web.odds.strategy.situations import ROWS_BY_NAME, TIE, Kind, Row, row_of

#: The up cards of a column. The one headed "any" has just None.
Ups = tuple[int | None, ...]


class YesOrNo(Enum):
    """This is the answer in a table that asks whether to split, or to surrender."""

    YES = "y yes"
    NO = "n no dontsplit donotsplit nosplit"
    #: Split if a double may follow.
    DEPENDS = "yn yesno"


class Heading(NamedTuple):
    kind: Kind | None = None
    surrender: bool = False


THE_CODES = (
    "Write H to hit, S to stand, P to split, Dh or Ds to double or else hit or stand, "
    "and Rh, Rs or Rp to surrender."
)
_LONGEST = 40
#: The plain rows of each kind, in the order of a printed chart.
ROWS = {
    kind: [row for row in ROWS_BY_NAME.values() if row == Row(kind, row.number)]
    for kind in (Kind.HARD, Kind.SOFT, Kind.PAIR)
}
#: Rows that cards have, and no hand reaches.
UNREACHED = Row(Kind.HARD, 2), Row(Kind.HARD, 3), Row(Kind.SOFT, 11)
#: Rows that few charts have, which are read as they are printed.
_SPECIAL = {
    name.lower(): row
    for name, row in ROWS_BY_NAME.items()
    if row.kind is Kind.DOUBLED or row != row.plain
} | {"tie": TIE.row, "a tie": TIE.row}
_TEN = Row(Kind.HARD, 10).order()
_KINDS = {"hard": Kind.HARD, "soft": Kind.SOFT, "pair": Kind.PAIR, "split": Kind.PAIR}
_PREFIXES = _KINDS | {"h": Kind.HARD, "s": Kind.SOFT, "p": Kind.PAIR}
_PREFIX = re.compile(
    r"(hard|soft|pair|split|[hs](?= ?[0-9])|p(?= ?[0-9at]))(?:s\b)?(?: of)?\W*(.*)"
)
#: Where a heading's word states a rule of the table, denies itself or explains a code.
_NO_HEADING = re.compile(
    r"soft\W?17|after split|\b(?:no|not|non|don't|without)\b[^,;()]*|\b(?:s?p|ph|y|n)\W+split"
)
_OR_MORE = re.compile(r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|up|above|over))")
_OR_LESS = re.compile(r"(?:<=|≤) ?(.+)|(.+?) (?:or|and|&) (?:less|lower|fewer|under|below)")
# A spreadsheet takes 8,8 for a number where that is how decimals are written, and 10,10 for 10.1.
_ODD_PAIR = re.compile(r"([2-9])\.\1|(10)[.,]10?|11\W*11|1\W+1")
# How a spreadsheet writes what it took for a date or a time: 08/08/27, 6-Feb, 02. Jun or 08:08:00.
_MONTH = "(?:jan|feb|m[aä]r|mrt|apr|ma[iy]|mei|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_DATE = re.compile(
    rf"\d+([-/.])\d+\1\d\d+|\d+:\d\d:\d\d(?: [ap]m)?|\d+\W+{_MONTH}(?:\W+\d+)?|{_MONTH}\W+\d+"
)

_NAMES = {
    Move.HIT: "h hit draw twist",
    Move.STAND: "s st stand stay stick hold stop pass",
    Move.SPLIT: "p sp spl split",
    Move.DOUBLE: "d dd db dbl double raise",
    Move.SURRENDER: "r u sr su sur surr surrender resign",
    Move.WAR: "w war",
}
_SPLIT_OR = (Code(Move.SPLIT, move) for move in (Move.HIT, Move.STAND, Move.DOUBLE))
_CODES: dict[str, Code | YesOrNo] = {
    first + second: code
    for code in (*CODES, *_SPLIT_OR)
    if code.fallback
    for first in _NAMES[code.move].split()
    for second in _NAMES[code.fallback].split()
}
_CODES |= {name: Code(move) for move, names in _NAMES.items() for name in names.split()}
_CODES |= {name: answer for answer in YesOrNo for name in answer.value.split()}
# These are headings, and not a move with S for its second choice.
del _CODES["doubles"], _CODES["splits"], _CODES["surrenders"]
_IN_WORDS = re.findall(r"hit|\w{4,}", " ".join(_NAMES.values()))
_MEANING = "|".join([*_IN_WORDS, "(?:don.?t|do not|no) split"])
_CODE_FIRST = re.compile(rf"(?<![\w/])(?P<code>[\w/]{{1,3}}) ?[=:] ?(?P<meaning>{_MEANING})")
_MEANING_FIRST = re.compile(
    rf"(?P<meaning>[a-z', ]{{0,30}}(?:{_MEANING})) = (?P<code>[\w/]{{1,3}})(?= ?(?:[=,;]|$))"
)
_FILLERS = re.compile(
    r"go to|down|if (?:allowed|possible|not)|otherwise|\b(?:or|else)\b|[-\s/.,()']"
)


def bare(text: str) -> str:
    """Strip a cell of what no one sees and of a spreadsheet's marks for text. A dash is empty."""
    text = unicodedata.normalize("NFKC", text).removeprefix("=")
    return text.strip(" \t\r\n\u200b\ufeff\ufffd\x1a'\"–—").rstrip("-")


def _tidy(text: str) -> str:
    """Lower and tidy a text. An old Windows dash arrives as U+FFFD, and a number may end in .0."""
    text = " ".join(text.lower().replace("_", " ").replace("’", "'").split())
    return re.sub(r"[–—−‒\ufffd]| to ", "-", re.sub(r"(?<=[0-9])[.,]0+$", "", text))


@lru_cache(maxsize=1024)
def read_code(text: str) -> Code | YesOrNo | None:
    """Read `Dh`, `D/H`, `double down or hit` or `Y`. A plain `D` or `R` has no second choice."""
    return _CODES.get(_FILLERS.sub("", text.lower().replace("_", " ").replace("’", "")))


def is_a_number(text: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]+([.,][0-9]+)?", text))


def is_a_date(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_DATE.fullmatch(text.lower()))


def is_a_move(text: str) -> bool:
    """Return whether a text can only be a code. Some words could be of a heading or a rule."""
    return bool(read_code(text)) and text.lower() not in ("split", "surrender", "yes", "no")


def is_a_row_of_moves(texts: Sequence[str]) -> bool:
    """Return whether there are moves in cells side by side, or one twice running in a cell."""
    twice = re.findall(r"\b(\w+)[\s,;|]+\1\b", " ".join(texts))
    beside = any(all(map(read_code, two)) and not is_a_key(two) for two in pairwise(texts[1:]))
    return any(map(is_a_move, twice)) or (beside and not is_a_key(texts))


def is_a_key(texts: Sequence[str]) -> bool:
    """Return whether neighbouring cells begin with a code and its meaning, as `H,Hit` does."""
    if _CODE_FIRST.match(texts[0].lower()):
        return not any(map(may_be_of_a_hand, texts))
    told = [text for text in texts[:4] if not re.fullmatch(r"(?i)(key|legend)?\W*", text)]
    short, long = sorted([*told, "", ""][:2], key=len)
    if not (code := read_code(short)) or len(long) <= len(short) or read_rows(long):
        return False
    meaning = code.move if isinstance(code, Code) else "split|surrender|yes|no"
    return bool(re.search(meaning, long.lower())) and not re.search("[0-9]", long)


def private_code(texts: Sequence[str]) -> str | None:
    """Return a code to which a key gives a meaning of its own, as `S = Split` does."""
    line = " = ".join(texts).lower()
    # Of the two orders that a key can have, the one that explains more codes is meant.
    readings = (dict(_definitions(line, order)) for order in (_CODE_FIRST, _MEANING_FIRST))
    is_usual = max(readings, key=lambda each: (len(each), all(each.values())))
    return next((code.capitalize() for code in is_usual if not is_usual[code]), None)


def _definitions(line: str, order: re.Pattern[str]) -> Iterator[tuple[str, bool]]:
    """Yield each code that a key explains, and whether it has its usual meaning."""
    for found in order.finditer(line):
        code, meant = read_code(found["code"]), read_code(found["meaning"])
        if isinstance(code, Code) and meant:
            yield found["code"], isinstance(meant, Code) and meant.move in code.moves


def read_heading(texts: Sequence[str]) -> Heading:
    """Read the lines over a block, of which the nearest is last, by any word in them."""
    heading = Heading()
    for text in texts:
        text = _NO_HEADING.sub("", _tidy(text))
        text = re.sub(r"^(?:a|aces?|(?:hands )?with (?:an )?ace)$", "soft", text)
        kinds = {kind for word, kind in _KINDS.items() if re.search(rf"\b{word}", text)}
        kind = kinds.pop() if len(kinds) == 1 else heading.kind
        # Or a title that mentions surrender would change what Y means in a table of pairs.
        heading = Heading(kind, "surrender" in text or (heading.surrender and kind != Kind.PAIR))
    return heading


@lru_cache(maxsize=1024)
def is_a_heading(text: str) -> bool:
    return any(read_heading([text])) and not (read_rows(text) or read_ups(text))


def names_the_dealer(text: str) -> bool:
    return bool(re.search(r"dealer|\bup", _tidy(text)))


def may_be_of_a_hand(text: str) -> bool:
    return bool(read_rows(text) or read_ups(text) or re.search("[0-9]", text))


@lru_cache(maxsize=1024)
def read_ups(text: str) -> Ups:
    """Read `T`, `Ace`, `11`, `v 6`, `10/J/Q/K`, `any`, or a range such as `2-6` or `7-A`."""
    if (text := _tidy(text)) in ("any", "move", "*"):
        return (None,)
    if up := _up(text):
        return (up,)
    first, last = map(_up, text.partition("-")[::2])
    return UP_CARDS[UP_CARDS.index(first) : UP_CARDS.index(last) + 1] if first and last else ()


def _up(text: str) -> int | None:
    with suppress(Refused):
        cards = [] if _is_no_label(text) else read_up_card(text.upper())
        points = {card.points for card in cards}
        if len(points) == 1 and len({*cards}) == len(cards):
            return points.pop()
    return None


def _is_no_label(text: str) -> bool:
    return len(text) > _LONGEST or text.startswith("-")


@lru_cache(maxsize=1024)
def read_rows(text: str, under: Kind | None = None) -> tuple[Row, ...]:
    """Read `hard 16`, `A7`, `T,T`, `13-16` or `17+`. A bare number is of the heading's kind."""
    text, kind = re.sub(r"(late )?surrender\W*|[][]", "", _tidy(text)).strip(), under or Kind.HARD
    if _is_no_label(text):
        return ()
    if row := _row(text, kind) or _SPECIAL.get(text):
        return (row,)
    for pattern, upwards in ((_OR_MORE, True), (_OR_LESS, False)):
        if (found := pattern.fullmatch(text)) and (row := _row(found[1] or found[2], kind)):
            return _between(row, ROWS[row.kind][-1 if upwards else 0])
    for dash in re.finditer("-", text):
        first, rest = _row(text[: dash.start()], kind), text[dash.end() :]
        last = first and (_row(rest, first.kind) or _row(f"a,{rest}", first.kind))
        # Downwards from 10, it would as likely be two cards.
        if first and last and first.kind is last.kind and not last.order() < first.order() <= _TEN:
            return _between(first, last)
    return ()


def _between(one: Row, other: Row) -> tuple[Row, ...]:
    first, last = sorted((one.order(), other.order()))
    return tuple(row for row in ROWS[one.kind] if first <= row.order() <= last)


def _row(text: str, kind: Kind) -> Row | None:
    if named := _PREFIX.fullmatch(text := text.strip()):
        kind, text = _PREFIXES[named[1]], named[2]
    if pair := _ODD_PAIR.fullmatch(text):
        return Row(Kind.PAIR, int(pair[1] or pair[2] or ACE))
    if kind is Kind.PAIR and re.fullmatch("[1-9atjqk]|1[01]", text):
        return _row(f"{text},{text}", kind)
    if (total := read_total(text)) and total.cards:
        return _SPECIAL.get(
            f"{Kind.SOFT if total.soft else kind} {total.total} in {total.cards}+ cards"
        )
    row = Row(Kind.SOFT if total.soft else kind, total.total) if total else _row_of_two_cards(text)
    is_known = row and row in (*ROWS[row.kind], *UNREACHED)
    return row if row and is_known and (not named or row.kind is kind) else None


def _row_of_two_cards(text: str) -> Row | None:
    """Read a pair, or an ace and a card. Any other two are only some of their total's hands."""
    with suppress(Refused):
        cards = read_hand(re.sub("[:|]", ",", text).upper().replace("S", "s"))
        points = [card.points for card in cards]
        if len(points) == 2 and points[0] == points[1]:
            return Row(Kind.PAIR, points[0])
        if len(points) == 2 and ACE in points:
            return row_of(score_of(points))
    return None
