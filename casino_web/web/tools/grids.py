"""A strategy chart laid out for a page: the strategy page and the mastery map share it."""

from collections.abc import Callable
from typing import NamedTuple

from casino_web.odds.chart import Cell, Row, points_name

_CAPTIONS = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}


class Mark(NamedTuple):
    """One cell, or its entry in the key."""

    text: str
    #: Its colour, as a class.
    style: str
    words: str
    address: str = ""


class Grid(NamedTuple):
    caption: str
    #: Empty names where the dealer has no card yet.
    up_cards: list[str]
    rows: list[tuple[str, list[Mark]]]


def grids(chart: dict[Row, list[Cell]], mark: Callable[[Cell], Mark]) -> list[Grid]:
    ups = [cell.situation.up for cell in next(iter(chart.values()))]
    up_cards = [points_name(up) if up else "" for up in ups]
    found: dict[str, Grid] = {}
    for row, cells in chart.items():
        grid = found.setdefault(row.kind, Grid(_CAPTIONS[row.kind], up_cards, []))
        grid.rows.append((str(row if row.kind == "pair" else row.number), list(map(mark, cells))))
    return list(found.values())
