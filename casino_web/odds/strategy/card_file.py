"""This module writes a strategy card as CSV, and reads one however a spreadsheet has laid it out.

Reading goes from cells to entries to layers. It refuses whatever it might otherwise misread.

    cell    A filled cell of the sheet. The delimiter that finds the most codes is the one used.
    code    What a cell says to do, such as `H` or `Dh`. `card_words.py` reads codes and hands.
    entry   A cell that should hold a code, with its hand and up cards, from `card_sheet.py`.
    layer   The plain moves, or a table of splits or surrenders over them, from `card_layers.py`.
    key     A row that explains codes, such as `H = Hit`. It must give them their usual meanings.
    remark  A row of words alone. It may be a rule, so the player is told that it was passed over.
"""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import IO

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.errors import Refused, quote
from casino_web.engine.rules import Rules
from casino_web.odds.strategy import card_words as words
from casino_web.odds.strategy.card import Codes, StrategyCard
from casino_web.odds.strategy.card_layers import Layers, check_bare_totals, code_in, layers_of
from casino_web.odds.strategy.card_sheet import Entry, SheetCell, entries_in
from casino_web.odds.strategy.card_words import THE_CODES, read_code
from casino_web.odds.strategy.chart import Chart
from casino_web.odds.strategy.situations import TIE, Kind, Row, points_name

LARGEST_FILE = 64 * 1024
TOO_LARGE = f"That file is over {LARGEST_FILE // 1024} KiB, which is too large for a strategy card."
#: How a zip file begins (.xlsx, .ods and .numbers), and how an .xls does.
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class CardFile:
    layers: Layers
    #: The rows below its first hand that have only words, which may be rules of their own.
    passed_over: list[str]
    #: The hands that are written as a number alone. A spreadsheet may have made 17 of 17+.
    numbers: set[Row]

    def notes(self, card: StrategyCard) -> Iterator[str]:
        """Yield what the owner of this file's card should know of how the file was read."""
        if first := "; ".join(map(quote, self.passed_over[:3])):
            more = " and more" if self.passed_over[3:] else ""
            yield f"Only cells are read, so this was passed over: {first}{more}."
        missing = {at.row for at in card.missing}
        for kind in (Kind.HARD, Kind.SOFT):
            lacking = [row.number for row in words.ROWS[kind] if row in missing]
            last = Row(kind, min(lacking, default=0) - 1)
            given = (at.row.number for _, at in self.layers if at.row.kind is kind)
            if last in self.numbers and last.number == max(given):
                yield (
                    f"Your card stops at {last}. A spreadsheet may drop the plus of "
                    f"{last.number}+, so if you meant that, write “{last.number} or more”."
                )

    def card(self, chart: Chart) -> StrategyCard:
        """Make the card, in which the chart decides whatever the file leaves open."""
        own = {at: code_in(self.layers, at, chart) for _, at in self.layers}
        return StrategyCard.brought(chart, own)


def up_card_name(up: int | None) -> str:
    return points_name(up) if up else "any"


def as_table(codes: Codes) -> dict[str, dict[str, str]]:
    table = defaultdict[str, dict[str, str]](dict)
    for (row, up), code in codes.items():
        table[str(row)][up_card_name(up)] = str(code)
    return table


def write_card(codes: Codes) -> str:
    """Write a card that has every cell."""
    table, text = as_table(codes), io.StringIO()
    writer = csv.DictWriter(text, ["hand", *next(iter(table.values()))])
    writer.writeheader()
    writer.writerows({"hand": hand} | its for hand, its in table.items())
    return text.getvalue()


def read_card(file: IO[bytes], rules: Rules) -> CardFile:
    cells = _cells_in(file.read(LARGEST_FILE + 1))
    _check_for_dates(cells)
    entries = entries_in(cells)
    _check_the_key(cells, entries)
    layers = layers_of(entries, rules)
    remarks = list(_remarks(cells, entries))
    is_for_war = not is_blackjack(rules)  # where the only row is the tie
    if not any((at.row == TIE.row) == is_for_war for _, at in layers):
        are_numbers = 2 * sum(words.is_a_number(cell.text) for cell in cells) > len(cells)
        raise Refused(
            f"That file has numbers for its moves. {THE_CODES}"
            if are_numbers
            else "No strategy card for this table was found in that file. Save it as CSV, with "
            "the dealer's cards along the top, a row for each hand, and codes such as H and S."
        )
    check_bare_totals(entries)
    numbers = {row for entry in entries if entry.hand.text.isdigit() for row in entry.rows}
    return CardFile(layers, remarks, numbers)


def _cells_in(data: bytes) -> list[SheetCell]:
    if data.startswith(_WORKBOOKS):
        raise Refused("That file is a workbook. Save it as CSV in your spreadsheet, and use that.")
    if len(data) > LARGEST_FILE:
        raise Refused(TOO_LARGE)
    text = data.decode(json.detect_encoding(data), "replace")  # which goes by the byte order mark

    def split_at(delimiter: str) -> list[SheetCell]:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        return [
            SheetCell(row, column, filled)
            for row, texts in enumerate(rows, 1)
            for column, each in enumerate(texts, 1)
            if (filled := words.bare(each))
        ]

    def codes_then_cells(cells: list[SheetCell]) -> tuple[int, int]:
        return sum(bool(read_code(cell.text)) for cell in cells), len(cells)

    return max(map(split_at, ",;\t|"), key=codes_then_cells)


def _check_for_dates(cells: list[SheetCell]) -> None:
    """Refuse a date that is beside or above a move, where a hand or dealer's cards once were."""
    downwards = sorted(cells, key=lambda cell: cell.column)
    for cell, following in (*pairwise(cells), *pairwise(downwards)):
        is_in_line = cell.row == following.row or cell.column == following.column
        if is_in_line and words.is_a_date(cell.text) and words.is_a_move(following.text):
            raise Refused(
                f"{cell}: {quote(cell.text)} is a date or a time. A spreadsheet makes one of 8-8 "
                "or 2-6, so write those as “pair of 8s” or “2 to 6”."
            )


def _check_the_key(cells: list[SheetCell], entries: list[Entry]) -> None:
    """Refuse a card whose key gives a code a meaning of its own, such as `S = Split`."""
    moves = {entry.move for entry in entries if entry.makes_sense}
    for row, its in groupby((cell for cell in cells if cell not in moves), lambda cell: cell.row):
        if code := words.private_code([cell.text for cell in its]):
            raise Refused(f"Row {row} gives {quote(code)} a meaning of its own. {THE_CODES}")


def _remarks(cells: list[SheetCell], entries: list[Entry]) -> Iterator[str]:
    """Yield the remarks below the first hand. Refuse a row of moves that no entry has taken."""
    played = {entry.move.row for entry in entries}
    first, last = min(played, default=0), max(played, default=0)
    for row, its in groupby((cell for cell in cells if cell.row not in played), lambda c: c.row):
        texts = [cell.text for cell in its]
        if words.is_a_row_of_moves(texts):
            raise Refused(
                f"Row {row} has moves, but not under the dealer's cards and beside a hand. "
                "Give each its own cell, and close any quotation mark."
            )
        is_a_key = words.is_a_key(texts)
        is_of_the_card = (
            (is_a_key and words.is_a_move(text))
            or words.read_ups(text)
            or words.read_rows(text)
            or (row < last and words.is_a_heading(text))
            for text in texts
        )
        if row > first and not any(is_of_the_card):
            yield " ".join(texts)
