"""A strategy card as CSV. `card_sheet.py` finds a file's moves, and this makes a card of them."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import IO

from casino_web.engine.blackjack.round import Position
from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.blackjack.score import Score, score_of
from casino_web.engine.errors import Refused, quote
from casino_web.engine.moves import Move
from casino_web.engine.rules import Rules
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.strategy import card_words as words
from casino_web.odds.strategy.card import Codes, StrategyCard
from casino_web.odds.strategy.card_sheet import Cell, Entry, entries_in
from casino_web.odds.strategy.card_words import Answer, read_code
from casino_web.odds.strategy.chart import FIRST_MOVES_ONLY, Chart, Code
from casino_web.odds.strategy.situations import TIE, Kind, Row, Situation, points_name, row_of

LARGEST_FILE = 64 * 1024
TOO_LARGE = f"That file is over {LARGEST_FILE // 1024} KiB, which is too large for a strategy card."
#: How a zip file begins (.xlsx, .ods and .numbers), and how an .xls does.
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NUMBER = re.compile(r"-?[0-9]+([.,][0-9]+)?")
_CODES = (
    "Write H to hit, S to stand, P to split, Dh or Ds to double or else hit or stand, "
    "and Rh, Rs or Rp to surrender."
)
_AFTER_A_SPLIT = Position(Score(11, soft=False, cards=2), hands=2, first_card=5)


@dataclass(frozen=True)
class CardFile:
    #: What its ordinary cells say, under None; and whether to split and to surrender, laid on top.
    layers: dict[Move | None, dict[Situation, Code | Answer]]
    #: The rows below its first hand that have only words, which may be rules of their own.
    passed_over: list[str]

    @property
    def note(self) -> str:
        first = "; ".join(map(quote, self.passed_over[:3]))
        more = " and more" if self.passed_over[3:] else ""
        return first and f"Only cells are read, so this was passed over: {first}{more}."

    def card(self, chart: Chart) -> StrategyCard:
        """Make the card, in which the chart decides whatever the file leaves open."""
        own = {each: self._code(each, chart) for layer in self.layers.values() for each in layer}
        return StrategyCard.brought(chart, own)

    def _code(self, situation: Situation, chart: Chart) -> Code:
        code, split, surrender = (layer.get(situation) for layer in self.layers.values())
        if split is Answer.YES:
            code = Code(Move.SPLIT)
        elif split is Answer.NO and code in (None, Code(Move.SPLIT)):
            total = row_of(score_of([situation.row.number] * 2))
            code = self._code(Situation(total, situation.up), chart)
        if not isinstance(code, Code):
            code = chart.code(situation)
        elif code.move in FIRST_MOVES_ONLY and not code.fallback and situation != TIE:
            code = Code(code.move, chart.code(situation).moves[-1])
        if surrender is Answer.NO and code.move is Move.SURRENDER:
            return Code(code.moves[-1])
        if surrender is Answer.YES:
            return Code(Move.SURRENDER, code.moves[-1])
        return surrender if isinstance(surrender, Code) else code


def up_card_name(up: int | None) -> str:
    return points_name(up) if up else "any"


def as_table(codes: Codes) -> dict[str, dict[str, str]]:
    """Give each hand's code against each up card."""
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
    entries = entries_in(cells)
    _check_the_key(cells, entries)
    layers: dict[Move | None, dict[Situation, Code | Answer]]
    layers = {None: {}, Move.SPLIT: {}, Move.SURRENDER: {}}
    first_given = dict[tuple[Move | None, Situation], Cell]()
    # Beside a Ds, a plain D can only mean Dh. So it is with R.
    written = {read_code(entry.move.text) for entry in entries}
    in_full = {code.move for code in written if isinstance(code, Code) and code.fallback}
    for entry in _once_each(entries):
        for situation in _situations(entry, rules):
            layer, code = _meaning(entry, situation, rules)
            if isinstance(code, Code) and code.move in in_full & {*FIRST_MOVES_ONLY}:
                code = Code(code.move, code.fallback or Move.HIT)
            first = first_given.setdefault((layer, situation), entry.move)
            if layers[layer].setdefault(situation, code) != code:
                raise Refused(
                    f"{entry.move} ({situation}) says {entry.move.text}, but {str(first).lower()} "
                    f"says {first.text}. Keep one, or say which hands are hard, soft or pairs."
                )
    remarks = list(_remarks(cells, entries))
    if not any((at.row == TIE.row) is not is_blackjack(rules) for _, at in first_given):
        are_numbers = 2 * sum(bool(_NUMBER.fullmatch(cell.text)) for cell in cells) > len(cells)
        raise Refused(
            f"That file has numbers for its moves. {_CODES}"
            if are_numbers
            else "No strategy card for this table was found in that file. Save it as CSV, with "
            "the dealer's cards along the top, a row for each hand, and codes such as H and S."
        )
    _check_bare_totals(entries)
    return CardFile(layers, remarks)


def _cells_in(data: bytes) -> list[Cell]:
    """Return the filled cells, by the delimiter that finds the most codes."""
    if data.startswith(_WORKBOOKS):
        raise Refused("That file is a workbook. Save it as CSV in your spreadsheet, and use that.")
    if len(data) > LARGEST_FILE:
        raise Refused(TOO_LARGE)
    text = data.decode(json.detect_encoding(data), "replace")  # which goes by the byte order mark

    def split_at(delimiter: str) -> list[Cell]:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        return [
            Cell(row, column, filled)
            for row, texts in enumerate(rows, 1)
            for column, each in enumerate(texts, 1)
            if (filled := words.bare(each))
        ]

    readings = map(split_at, ",;\t|")
    return max(
        readings, key=lambda cells: (sum(bool(read_code(c.text)) for c in cells), len(cells))
    )


def _once_each(entries: list[Entry]) -> list[Entry]:
    """Drop repeats, of which a file can hold thousands, each for a whole range of hands."""
    firsts = dict[tuple[object, ...], Entry]()
    for entry in entries:
        firsts.setdefault((entry.move.text, entry.hand.text, entry.ups, entry.heading), entry)
    return [*firsts.values()]


def _situations(entry: Entry, rules: Rules) -> list[Situation]:
    if not entry.ups:
        raise Refused(
            f"{entry.move} has the code {quote(entry.move.text)}, but no dealer's card above it. "
            "Head the columns 2 to 10 and A."
        )
    if not entry.rows:
        among = f" under the heading “{entry.heading.kind}”" if entry.heading.kind else ""
        raise Refused(
            f"{entry.hand}: {quote(entry.hand.text)} is not a hand{among}. Write one such as "
            "hard 16, 13-16, soft 18, A7 or 8,8, as text that no spreadsheet takes for a date."
        )
    ups = up_cards(rules) if None in entry.ups else entry.ups
    if not {*ups} <= {*up_cards(rules)}:
        raise Refused(
            "That card has the dealer's cards, but at this table none is face up when you choose. "
            f"Give it one column, headed “{up_card_name(None)}”."
        )
    return [Situation(row, up) for row in entry.rows if row not in words.UNREACHED for up in ups]


def _meaning(entry: Entry, at: Situation, rules: Rules) -> tuple[Move | None, Code | Answer]:
    """Return the layer that a cell belongs to, and what it says there."""

    def refuse(why: str) -> Refused:
        return Refused(f"{entry.move} ({at}): {quote(entry.move.text)} {why}")

    code = read_code(entry.move.text)
    if at.row == TIE.row:
        if isinstance(code, Code) and code.move in (Move.WAR, Move.SURRENDER):
            return None, Code(code.move)
        raise refuse("is not a code for a tie. Write W or R.")
    if _NUMBER.fullmatch(entry.move.text):
        raise refuse(f"is a number, and numbers are no moves. {_CODES}")
    if not code or code == Code(Move.WAR):
        raise refuse(f"is not a code. {_CODES}")
    asks_surrender = entry.heading.surrender or words.read_heading([entry.hand.text]).surrender
    if asks_surrender and code in (Answer.YES, Answer.NO, Code(Move.SURRENDER)):
        return Move.SURRENDER, Answer.NO if code is Answer.NO else Answer.YES
    if at.row.kind is not Kind.PAIR and isinstance(code, Answer):
        raise refuse("is a yes or a no, but only pairs and a table headed “Surrender” ask for one.")
    may_double = is_blackjack(rules) and Move.DOUBLE in rules.moves(_AFTER_A_SPLIT)
    if isinstance(code, Answer):
        splits = may_double if code is Answer.DEPENDS else code is Answer.YES
        return Move.SPLIT, Answer.YES if splits else Answer.NO
    if at.row.kind is not Kind.PAIR and Move.SPLIT in code.moves:
        raise refuse("splits, and only a pair can be split.")
    if code.move is Move.SPLIT:  # Ph is to split if a double may follow, and else to hit
        return None, Code(code.move if may_double else code.moves[-1])
    return Move.SURRENDER if asks_surrender and code.move is Move.SURRENDER else None, code


def _check_the_key(cells: list[Cell], entries: list[Entry]) -> None:
    moves = {entry.move for entry in entries if entry.makes_sense}
    for row, its in groupby((cell for cell in cells if cell not in moves), lambda cell: cell.row):
        if code := words.private_code([cell.text for cell in its]):
            raise Refused(f"Row {row} gives {quote(code)} a meaning of its own. {_CODES}")


def _check_bare_totals(entries: list[Entry]) -> None:
    """Refuse totals that nothing calls hard, where they are played as only soft ones would be."""
    if any(row.kind is Kind.SOFT for entry in entries for row in entry.rows):
        return
    bare = [e for e in entries if e.rows != words.read_rows(e.hand.text, Kind.SOFT)]
    totals = [(row.number, e) for e in bare if not e.heading.kind for row in e.rows]
    if any(Row(Kind.SOFT, total) not in words.ROWS[Kind.SOFT] for total, _ in totals):
        return
    for total, entry in totals:
        move = code.move if isinstance(code := read_code(entry.move.text), Code) else None
        if (move is Move.DOUBLE and total > 12) or (move is Move.HIT and total > 17):
            raise Refused(
                f"{entry.hand}: the card does not say whether its totals are hard or soft, and "
                f"this one plays like a soft one. Write “soft {total}” or “hard {total}”."
            )


def _remarks(cells: list[Cell], entries: list[Entry]) -> Iterator[str]:
    """Give the rows below the first hand that are only words. Refuse any other row of moves."""
    played = {entry.move.row for entry in entries}
    first, last = min(played, default=0), max(played, default=0)
    for row, its in groupby((cell for cell in cells if cell.row not in played), lambda c: c.row):
        texts = [cell.text for cell in its]
        if words.is_a_row_of_moves(texts):
            raise Refused(
                f"Row {row} has moves, but not under the dealer's cards and beside a hand. "
                "Give each its own cell, and close any quotation mark."
            )
        is_of_the_card = (
            words.is_a_move(text)
            or words.read_ups(text)
            or words.read_rows(text)
            or (row < last and words.is_a_heading(text))
            for text in texts
        )
        if row > first and not any(is_of_the_card):
            yield " ".join(texts)
