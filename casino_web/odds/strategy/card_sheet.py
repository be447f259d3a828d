"""This module finds a card's moves on a sheet, and the hand and up card that each is for.

A block is a run of dealer's cards, with hands to its left and moves below, anywhere on the sheet.
Its heading is words such as "Soft totals", above it or beside its hands. A sheet is read as it is,
turned on its side, and as a list with one move to a row. The reading that makes most sense wins.

    Soft totals              A heading is `waiting` until a hand comes beneath it.
                2   3   4    These cards open a block, and are then `above` each later line.
    A,7         S   Ds  Ds   The cells to the left of a block are the `label` of its moves.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from casino_web.engine.cards import ACE
from casino_web.odds.strategy import card_words as words
from casino_web.odds.strategy.card_words import Heading, Ups, read_code, read_rows, read_ups
from casino_web.odds.strategy.situations import Row

#: A run of this many different cards is the dealer's, and not a hand or numbers for moves.
_MORE_THAN_A_HAND, _MORE_THAN_MOVES = 3, 6
_MOST_HEADINGS = 20


class SheetCell(NamedTuple):
    """A cell's row and column count from 1, as in a spreadsheet."""

    row: int
    column: int
    text: str

    def __str__(self) -> str:
        return f"Row {self.row}, column {self.column}"


class Entry(NamedTuple):
    """An entry is a cell that should hold a move. Outside every block, it has no up cards."""

    move: SheetCell
    hand: SheetCell
    ups: Ups = ()
    heading: Heading = Heading()

    @property
    def rows(self) -> tuple[Row, ...]:
        return read_rows(self.hand.text, self.heading.kind)

    @property
    def makes_sense(self) -> bool:
        return bool(self.ups and read_code(self.move.text) and self.rows)


#: The filled cells of a row, or of a column if the sheet is turned, by their place along it.
_Line = dict[int, SheetCell]
#: For each place along a line that has a dealer's card above it: its block's places, and that card.
_Above = dict[int, tuple[range, Ups]]


def entries_in(cells: Iterable[SheetCell]) -> list[Entry]:
    rows, columns = defaultdict[int, _Line](dict), defaultdict[int, _Line](dict)
    for _, in_a_row in groupby(cells, lambda cell: cell.row):
        for run in _runs({cell.column: cell for cell in in_a_row}):
            if words.is_a_key([cell.text for cell in run.values()]):
                continue
            for cell in run.values():
                rows[cell.row][cell.column] = columns[cell.column][cell.row] = cell
    turned = (columns[at] for at in sorted(columns))
    readings = _in_blocks(rows.values()), _in_blocks(turned), _in_a_list(rows.values(), columns)
    return max(map(list, readings), key=lambda found: sum(each.makes_sense for each in found))


def _runs(line: _Line, fits: Callable[[str], object] = bool) -> list[_Line]:
    runs: list[_Line] = []
    for at, cell in line.items():
        if fits(cell.text):
            if not (runs and at - 1 in runs[-1]):
                runs.append({})
            runs[-1][at] = cell
    return runs


def _in_blocks(lines: Iterable[_Line]) -> Iterator[Entry]:
    above, headings = _Above(), dict[range, Heading]()
    # A heading waits here, with its place, for the next hand of the block that it stands over.
    waiting = deque[tuple[int, str]](maxlen=_MOST_HEADINGS)
    for line in lines:
        line = _with_hands_rejoined(line, above)
        for block in _take_dealers_cards(line, above):
            corner = line.get(block.start - 1)
            headings[block] = words.read_heading([corner.text] if corner else [])
        label, is_past_a_hand = list[SheetCell](), False
        for under, cells in groupby(line.items(), lambda each: above.get(each[0], [None])[0]):
            part = dict(cells)
            if under:
                hand = _hand_in(label) or part[min(part)]._replace(column=under.start - 1, text="")
                codes = [cell.text for cell in part.values() if read_code(cell.text)]
                if read_rows(hand.text) or len(codes) > 1 or any(map(words.is_a_move, codes)):
                    if titles := _claim(waiting, under, above):
                        headings[under] = words.read_heading(titles)
                    yield from (Entry(part[at], hand, above[at][1], headings[under]) for at in part)
                    continue
            label = [*_runs(part)[-1].values()]
            for at, cell in part.items():
                if words.is_a_heading(cell.text):
                    waiting.append((at, cell.text))
                elif is_past_a_hand and read_code(cell.text):
                    yield Entry(cell, cell)
                is_past_a_hand |= bool(read_rows(cell.text))


def _with_hands_rejoined(line: _Line, above: _Above) -> _Line:
    """Mend a hand such as 8,8 that was typed without quotes, and pushed its moves along."""
    mended, pushed, cells = _Line(), 0, [*line.values()]
    for (at, cell), following in zip(line.items(), [*cells[1:], None], strict=False):
        at -= pushed
        first = mended.get(at - 1) if at in above and at - 1 not in above else None
        hand = f"{first.text},{cell.text}" if first and not read_code(cell.text) else ""
        if first and following and read_code(following.text) and read_rows(hand):
            mended[at - 1], pushed = first._replace(text=hand), pushed + 1
        else:
            mended[at] = cell
    return mended


def _take_dealers_cards(line: _Line, above: _Above) -> Iterator[range]:
    """Take the dealer's cards out of a line and put them in `above`, and yield their blocks.

    A new block takes the place of any that it overlaps.
    """
    has_moves = any(words.is_a_move(cell.text) for cell in line.values())
    for run in _runs(line, read_ups):
        first, *rest = (read_ups(cell.text) for cell in run.values())
        if first == (ACE,) and first in rest[1:] and min(run) - 1 not in line:
            del run[min(run)]  # of two aces, the first is in the corner, and heads the soft hands
        start, texts = min(run), {cell.text for cell in run.values()}
        is_after_a_hand = start in above and start - 1 in line and read_rows(line[start - 1].text)
        may_be_a_hand = has_moves or (start + 1 in above and start not in above)
        fewest = _MORE_THAN_MOVES if is_after_a_hand else _MORE_THAN_A_HAND if may_be_a_hand else 1
        if len(texts) < max(len(run), fewest):
            continue
        shift = 1 if start == 1 else 0  # with no corner cell, each card belongs one place on
        block = range(start + shift, start + shift + len(run))
        for old in {above[at][0] for at in (block.start - 1, *block) if at in above}:
            for at in old:
                del above[at]
        above |= {at + shift: (block, read_ups(line.pop(at).text)) for at in run}
        yield block


def _claim(waiting: deque[tuple[int, str]], block: range, above: _Above) -> list[str]:
    """Take the headings that are over a block, or between it and the block to its left."""
    theirs = [
        (at, text)
        for at, text in waiting
        if at < block.stop and not any(place in above for place in range(at, block.start))
    ]
    for each in theirs:
        waiting.remove(each)
    return [text for _, text in theirs]


def _hand_in(label: list[SheetCell]) -> SheetCell | None:
    """Join the cells to the left of a row's moves, less any that are only words."""
    text = " ".join(cell.text for cell in label)
    if not read_rows(text):
        text = " ".join(cell.text for cell in label if words.may_be_of_a_hand(cell.text)) or text
    return label[-1]._replace(text=text) if label else None


def _in_a_list(rows: Iterable[_Line], columns: dict[int, _Line]) -> Iterator[Entry]:
    """Read rows such as `soft,18,6,Ds`. The dealer's column is so headed, or the last of cards."""
    moves, cards = Counter[int](), Counter[int]()
    for at, column in sorted(columns.items(), reverse=True):
        moves[at] = sum(bool(read_code(cell.text)) for cell in column.values())
        cards[at] = sum(bool(read_ups(cell.text)) for cell in column.values())
        cards[at] *= 2 if any(words.names_the_dealer(cell.text) for cell in column.values()) else 1
    if not cards.total():
        return
    moves_at, dealer_at = moves.most_common(1)[0][0], cards.most_common(1)[0][0]
    for row in rows:
        move, ups = row.get(moves_at), read_ups(row[dealer_at].text) if dealer_at in row else ()
        if move and (ups or words.is_a_move(move.text)) and not read_ups(move.text):
            rest = [cell for at, cell in row.items() if at not in (moves_at, dealer_at)]
            label = [cell for cell in rest if read_rows(cell.text) or read_ups(cell.text)]
            heading = words.read_heading([c.text for c in rest if words.is_a_heading(c.text)])
            yield Entry(move, _hand_in(label) or move._replace(column=1, text=""), ups, heading)
            # Any other move in the row has no up card, and so will be refused.
            yield from (Entry(cell, cell) for cell in rest if words.is_a_move(cell.text))
