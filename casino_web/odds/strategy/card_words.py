"""The words of a strategy card, as people write them: its hands, its up cards and its codes."""

import re
from contextlib import suppress

from casino_web.engine.blackjack.score import score_of
from casino_web.engine.cards import ACE
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move
from casino_web.engine.parsing.hands import read_hand, read_total, read_up_card
from casino_web.odds.solver.dealer import UP_CARDS
from casino_web.odds.strategy.card import CODES
from casino_web.odds.strategy.chart import Code
from casino_web.odds.strategy.situations import ROWS_BY_NAME, TIE, Kind, Row, row_of

_LONGEST = 40
#: The plain rows of each kind, in the order of a printed chart.
ROWS = {
    kind: [row for row in ROWS_BY_NAME.values() if row == Row(kind, row.number)]
    for kind in (Kind.HARD, Kind.SOFT, Kind.PAIR)
}
#: Rows that few charts have, which are read as they are printed.
_SPECIAL = {
    name.lower(): row
    for name, row in ROWS_BY_NAME.items()
    if row.kind is Kind.DOUBLED or row != row.plain
}
_TEN = Row(Kind.HARD, 10).order()
_KINDS = {"h": Kind.HARD, "s": Kind.SOFT, "p": Kind.PAIR}
_KIND = re.compile(r"(hard|soft|pairs?(?: of)?|[hsp](?= ?[0-9]))\W*(.*)")
_HEADING = re.compile(r"(hard|soft|pair|split)s?(?: totals?| hands?| splitting)?:?")
_OR_MORE = re.compile(r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|up|above|over))")
_OR_LESS = re.compile(r"(?:<=|≤) ?(.+)|(.+?) (?:or|and|&) (?:less|lower|fewer|under|below)")
# A spreadsheet takes 8,8 for a number where that is how decimals are written, and 10,10 for 10.1.
_AS_A_NUMBER = re.compile(r"([2-9])\.\1|(10)[.,]10?")

_CODES = {str(code).lower(): code for code in (*CODES, Code(Move.WAR))} | {
    word: code
    for code, words in {
        Code(Move.HIT): "hit",
        Code(Move.STAND): "stand st stay",
        Code(Move.SPLIT): "split sp",
        Code(Move.DOUBLE, Move.HIT): "d dd double",
        Code(Move.SURRENDER, Move.HIT): "r su sur surrender",
        Code(Move.WAR): "war gotowar",
    }.items()
    for word in words.split()
}


def _tidy(text: str) -> str:
    return re.sub("[–—−‒]| to ", "-", " ".join(text.lower().split()))


def read_code(text: str) -> Code | None:
    """`Dh`, `D/H`, `d` or `double`."""
    return _CODES.get(re.sub(r"[/\s]", "", text.lower()))


def read_heading(text: str) -> Kind | None:
    """The kind of the rows under a heading such as `Soft totals`."""
    found = _HEADING.fullmatch(_tidy(text))
    return _KINDS[found[1].replace("split", "pair")[0]] if found else None


def read_up(text: str) -> int | None:
    """The points of `T`, `Ace`, `11`, `v 6` or `10/J/Q/K`."""
    if len(text) > _LONGEST:
        return None
    with suppress(Refused):
        points = {min(card.value, 10) for card in read_up_card(text)}
        if len(points) == 1:
            return points.pop()
    return None


def read_ups(text: str) -> tuple[int, ...]:
    """The up cards of a column: one, or a range such as `2-6` or `7-A`."""
    if up := read_up(text):
        return (up,)
    first, last = map(read_up, _tidy(text).upper().partition("-")[::2])
    return UP_CARDS[UP_CARDS.index(first) : UP_CARDS.index(last) + 1] if first and last else ()


def read_rows(text: str, under: Kind = Kind.HARD) -> list[Row]:
    """Those of `hard 16`, `A7`, `T,T`, `13-16` or `17+`. A bare number is of the heading's kind."""
    if len(text := _tidy(text)) > _LONGEST:
        return []
    if text in ("tie", "a tie"):
        return [TIE.row]
    if row := _row(text, under) or _SPECIAL.get(text):
        return [row]
    for pattern, upwards in ((_OR_MORE, True), (_OR_LESS, False)):
        if (found := pattern.fullmatch(text)) and (row := _row(found[1] or found[2], under)):
            return _between(row, ROWS[row.kind][-1 if upwards else 0])
    for dash in re.finditer("-", text):
        first = _row(text[: dash.start()], under)
        last = first and _row(text[dash.end() :], first.kind)
        # Downwards from 10, it would as likely be two cards.
        if first and last and first.kind is last.kind and not last.order() < first.order() <= _TEN:
            return _between(first, last)
    return []


def _between(one: Row, other: Row) -> list[Row]:
    rows = ROWS[one.kind]
    first, last = sorted(map(rows.index, (one, other)))
    return rows[first : last + 1]


def _row(text: str, kind: Kind) -> Row | None:
    if named := _KIND.fullmatch(text := text.strip()):
        kind, text = _KINDS[named[1][0]], named[2]
    if number := _AS_A_NUMBER.fullmatch(text):
        return Row(Kind.PAIR, int(number[1] or number[2]))
    if kind is Kind.PAIR and re.fullmatch("[2-9at]|10", text):
        text = f"{text},{text}"
    if (total := read_total(text)) and total.cards:
        return _SPECIAL.get(
            f"{Kind.SOFT if total.soft else kind} {total.total} in {total.cards}+ cards"
        )
    row = Row(Kind.SOFT if total.soft else kind, total.total) if total else _row_of_two_cards(text)
    return row if row and row in ROWS[row.kind] and (not named or row.kind is kind) else None


def _row_of_two_cards(text: str) -> Row | None:
    """A pair, or an ace and a card. Any other two are only some of their total's hands."""
    with suppress(Refused):
        points = [min(card.value, 10) for card in read_hand(text.upper().replace("S", "s"))]
        if len(points) == 2 and points[0] == points[1]:
            return Row(Kind.PAIR, points[0])
        if len(points) == 2 and ACE in points:
            return row_of(score_of(points))
    return None
