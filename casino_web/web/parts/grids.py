"""A grid lays a chart out for a page: the table's own, a player's card, or the mastery map."""

from typing import Generic, NamedTuple, TypeVar

from casino_web.odds.strategy.situations import LOWEST_DOUBLED, Kind, Row, Situation, points_name

M = TypeVar("M")

_CAPTIONS = {
    Kind.HARD: "Hard totals",
    Kind.SOFT: "Soft totals",
    Kind.PAIR: "Pairs",
    Kind.DOUBLED: "After a double: R is a rescue",
}


class Mark(NamedTuple):
    text: str
    #: Its colour, as a class.
    style: str
    words: str
    address: str = ""
    #: A footnote's sign.
    sign: str = ""


class Grid(NamedTuple, Generic[M]):
    caption: str
    #: Empty names where the dealer has no card yet.
    up_cards: list[str]
    #: A row of exceptions has no mark where it changes nothing.
    rows: list[tuple[str, list[M | None]]]
    #: Whether its rows are exceptions, and whether those are for hands of more cards.
    has_exceptions: bool = False
    is_for_long_hands: bool = False


def grids(marks: dict[Situation, M]) -> list[Grid[M]]:
    """Sort the marks of a chart's cells into rows, and the rows into grids."""
    rows: dict[Row, dict[int | None, M]] = {}
    for (row, up), mark in marks.items():
        rows.setdefault(row, {})[up] = mark
    found: dict[str, Grid[M]] = {}
    ups = max(rows.values(), key=len, default={})
    up_cards = [points_name(up) if up else "" for up in ups]
    for row in sorted(rows, key=Row.order):
        empty = Grid[M](_caption(row), up_cards, [], row.is_exception, bool(row.cards))
        grid = found.setdefault(empty.caption, empty)
        grid.rows.append((_name(row), [rows[row].get(up) for up in ups]))
    return list(found.values())


def _caption(row: Row) -> str:
    if row.dealt:
        return "Two cards that could make a bonus"
    caption = _CAPTIONS[row.kind]
    if row.free:
        return f"Free hand: {caption.lower()}"
    return f"{caption}, with more cards" if row.cards else caption


def _name(row: Row) -> str:
    if row.dealt or row.kind is Kind.PAIR:
        return str(row._replace(free=False)).replace(" of ", " ")
    if row.kind is Kind.DOUBLED and row.number == LOWEST_DOUBLED:
        return f"≤{row.number}"
    return f"{row.number} in {row.cards}+" if row.cards else str(row.number)
