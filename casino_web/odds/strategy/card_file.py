"""A strategy card as CSV: a row for each hand, and a column for each up card."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, NamedTuple

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.errors import Refused, quote
from casino_web.engine.moves import Move
from casino_web.engine.rules import Rules
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.strategy.card import Codes
from casino_web.odds.strategy.card_words import (
    read_code,
    read_heading,
    read_rows,
    read_up,
    read_ups,
)
from casino_web.odds.strategy.chart import Code
from casino_web.odds.strategy.situations import TIE, Kind, Row, Situation, points_name

LARGEST_FILE = 64 * 1024
TOO_LARGE = f"That file is over {LARGEST_FILE // 1024} KiB, which is too large for a strategy card."
#: The heading of the one column, at a table where no up card matters.
_ANY = "any"
_CODES = (
    "H to hit, S to stand, P to split, Dh or Ds to double or else hit or stand, "
    "and Rh, Rs or Rp to surrender"
)

#: For each column that has a heading, the up cards that it is for.
_Columns = dict[int, tuple[int | None, ...]]


class _Entry(NamedTuple):
    """One cell of the file. Rows and columns count from 1, as in a spreadsheet."""

    row: int
    column: int
    situation: Situation
    text: str

    def __str__(self) -> str:
        return f"Row {self.row}, column {self.column} ({self.situation})"


class CardFile(NamedTuple):
    codes: dict[Situation, Code]
    #: The rows below its first hand that have only words, which may be rules of their own.
    passed_over: list[str]

    @property
    def note(self) -> str:
        first = "; ".join(map(quote, self.passed_over[:3]))
        more = " and more" if self.passed_over[3:] else ""
        return first and f"Only cells are read, so this was passed over: {first}{more}."


def up_card_name(up: int | None) -> str:
    return points_name(up) if up else _ANY


def as_table(codes: Codes) -> dict[str, dict[str, str]]:
    """For each hand, its code against each up card."""
    table = defaultdict[str, dict[str, str]](dict)
    for (row, up), code in codes.items():
        table[str(row)][up_card_name(up)] = str(code)
    return table


def write_card(codes: Codes) -> str:
    """Of a card that has every cell."""
    table, text = as_table(codes), io.StringIO()
    writer = csv.DictWriter(text, ["hand", *next(iter(table.values()))])
    writer.writeheader()
    writer.writerows({"hand": hand} | its for hand, its in table.items())
    return text.getvalue()


def read_card(file: IO[bytes], rules: Rules) -> CardFile:
    """The cells that a file has. Titles, notes and empty cells are passed over."""
    if len(data := file.read(LARGEST_FILE + 1)) > LARGEST_FILE:
        raise Refused(TOO_LARGE)
    text = data.decode(json.detect_encoding(data), "replace")  # which goes by the byte order mark
    readings = (_rows(text, delimiter) for delimiter in ",;\t")
    codes, first_given = dict[Situation, Code](), dict[Situation, _Entry]()
    rows = max(readings, key=_codes_in)
    for entry in _entries(rows, rules):
        code, first = _code_of(entry), first_given.setdefault(entry.situation, entry)
        if codes.setdefault(entry.situation, code) != code:
            says = f"row {first.row}, column {first.column} says {codes[entry.situation]}"
            raise Refused(f"{entry} says {code}, but {says}. Keep one of them.")
    if not any((situation.row == TIE.row) is not is_blackjack(rules) for situation in codes):
        raise Refused(
            "No strategy card for this table was found in that file. Save it as CSV, with the "
            "dealer's cards along the top, a row for each hand, and codes such as H and S."
        )
    below = rows[min(entry.row for entry in first_given.values()) :]
    return CardFile(codes, [" ".join(filter(None, row)) for row in below if _is_a_remark(row)])


def _is_a_remark(row: list[str]) -> bool:
    filled = list(filter(None, row))
    is_of_the_card = (
        read_code(c) or read_heading(c) or read_ups(c) or read_rows(c) for c in filled
    )
    return bool(filled) and not any(is_of_the_card)


def _rows(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in reader]


def _codes_in(rows: list[list[str]]) -> tuple[int, int]:
    """How much of a card a reading finds: its codes, and failing those its cells."""
    return sum(bool(read_code(cell)) for row in rows for cell in row), sum(map(len, rows))


def _entries(rows: list[list[str]], rules: Rules) -> Iterator[_Entry]:
    columns: _Columns = {}
    kind = Kind.HARD
    for number, cells in enumerate(rows, 1):
        start = min(columns, default=1)
        if len(cells) > max(columns, default=len(cells)) + 1 and read_up(cells[start]):
            # A hand such as 8,8 that was typed without its quotes.
            cells = [
                *cells[: start - 1],
                ",".join(cells[start - 1 : start + 1]),
                *cells[start + 1 :],
            ]
        kind = next(filter(None, map(read_heading, cells[:start])), kind)
        label = " ".join(cell for cell in cells[:start] if cell and not read_heading(cell))
        hands, has_codes = read_rows(label, kind), any(map(read_code, cells[start:]))
        if hands and (columns or has_codes):
            yield from _in_a_row(number, cells, hands, columns)
        elif has_codes and columns and not read_code(label):  # which would be the card's key
            raise Refused(
                f"Row {number}, column {start}: {quote(label)} is not a hand. "
                "Write one such as hard 16, 13-16, soft 18, A7 or 8,8."
            )
        elif not has_codes:
            columns = _columns(number, rows[number - 1], rules) or columns


def _columns(number: int, cells: list[str], rules: Rules) -> _Columns:
    """Those that a row of headings gives. Any other row gives none."""
    ups, columns = up_cards(rules), _Columns()
    for column, cell in enumerate(cells):
        if cell.lower() in (_ANY, "move"):
            columns[column] = ups
        elif its := read_ups(cell):
            columns[column] = its
    if len(columns) > 1 and ups == (None,):
        raise Refused(
            f"Row {number} has the dealer's cards, but at this table none is face up when you "
            f"choose. Give the card one column, headed “{_ANY}”."
        )
    # Headings that were typed without the empty corner belong one column further on.
    shift = 1 if 0 in columns and len(columns) > 1 else 0
    return {at + shift: its for at, its in columns.items() if at + shift and set(its) <= set(ups)}


def _in_a_row(
    number: int, cells: list[str], hands: list[Row], columns: _Columns
) -> Iterator[_Entry]:
    start = min(columns, default=1)
    for column, text in enumerate(cells[start:], start):
        if column not in columns and read_code(text):
            raise Refused(
                f"Row {number}, column {column + 1} has the code {quote(text)}, but no dealer's "
                "card above it. Head the columns 2 to 10 and A."
            )
        for up in columns.get(column, ()) if text else ():
            yield from (_Entry(number, column + 1, Situation(hand, up), text) for hand in hands)


def _code_of(entry: _Entry) -> Code:
    code, kind = read_code(entry.text), entry.situation.row.kind
    if entry.situation.row == TIE.row:
        if code and code.move in (Move.WAR, Move.SURRENDER):
            return Code(code.move)
        raise Refused(f"{entry}: {quote(entry.text)} is not a code for a tie. Write W or R.")
    if not code or code.move is Move.WAR:
        raise Refused(f"{entry}: {quote(entry.text)} is not a code. Write {_CODES}.")
    if Move.SPLIT in code.moves and kind is not Kind.PAIR:
        raise Refused(f"{entry}: {quote(entry.text)} splits, and only a pair can be split.")
    return code
