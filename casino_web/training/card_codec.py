"""A strategy card is spelt in an address like this: `h16_SSSSSHHRhRhRh.p8_PPPPPPPPPP`.

Each row has a code for every up card, from 2 to the ace, and a dash where it has none. Addresses
are shared and kept, so this spelling never changes.
"""

import re

from casino_web.engine.errors import Refused, quote
from casino_web.engine.moves import Move
from casino_web.odds.solver.dealer import UP_CARDS
from casino_web.odds.strategy.card import CODES, Codes
from casino_web.odds.strategy.chart import Code
from casino_web.odds.strategy.situations import ROWS_BY_NAME, Kind, Row, Situation


def _name(row: Row) -> str:
    """Name a row: `h16`, `fh16` if free, `h16c4` from four cards, or `h14w6-suited` with a 6."""
    cards = f"c{row.cards}" if row.cards else f"w{row.dealt[0]}" if row.dealt else ""
    suit = f"-{row.suit.lower()}" if row.suit else ""
    return f"{'f' if row.free else ''}{row.kind[0]}{row.number}{cards}{suit}"


_ROWS = {_name(row): row for row in ROWS_BY_NAME.values()}
_CODES = {str(code): code for code in CODES}
_NO_CODE = "-"
#: A row's up cards, by how many codes it has.
_UPS: dict[int, tuple[int | None, ...]] = {1: (None,), len(UP_CARDS): UP_CARDS}


def write_codes(codes: Codes) -> str:
    rows = []
    for name, row in _ROWS.items():
        for ups in _UPS.values():
            cells = [codes.get(Situation(row, up)) for up in ups]
            if any(cells):
                rows.append(f"{name}_" + "".join(str(code or _NO_CODE) for code in cells))
    return ".".join(rows)


def read_codes(text: str) -> dict[Situation, Code]:
    codes: dict[Situation, Code] = {}
    for part in filter(None, text.strip().split(".")):
        name, _, rest = part.partition("_")
        row, cells = _ROWS.get(name), re.findall(r".[a-z]?", rest)
        if not row or len(cells) not in _UPS or not all(_fits(cell, row) for cell in cells):
            raise Refused(f"The card in that address is damaged or cut short, at {quote(part)}.")
        given = zip(_UPS[len(cells)], cells, strict=True)
        codes |= {Situation(row, up): _CODES[cell] for up, cell in given if cell != _NO_CODE}
    return codes


def _fits(cell: str, row: Row) -> bool:
    if cell not in _CODES:
        return cell == _NO_CODE
    return row.kind is Kind.PAIR or Move.SPLIT not in _CODES[cell].moves
