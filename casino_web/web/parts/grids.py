"""A strategy chart laid out for a page: the table's own, a player's card, or the mastery map."""

from typing import Generic, NamedTuple, TypeVar

from casino_web.odds.strategy.situations import Kind, Row, points_name

M = TypeVar("M")

_CAPTIONS = {Kind.HARD: "Hard totals", Kind.SOFT: "Soft totals", Kind.PAIR: "Pairs"}


class Mark(NamedTuple):
    """One cell, or its entry in the key."""

    text: str
    #: Its colour, as a class.
    style: str
    words: str
    address: str = ""


class Grid(NamedTuple, Generic[M]):
    caption: str
    #: Empty names where the dealer has no card yet.
    up_cards: list[str]
    rows: list[tuple[str, list[M]]]


def grids(marks: dict[Row, dict[int | None, M]]) -> list[Grid[M]]:
    """From each row's mark for each up card."""
    found: dict[str, Grid[M]] = {}
    for row in sorted(marks, key=Row.order):
        up_cards = [points_name(up) if up else "" for up in marks[row]]
        grid = found.setdefault(row.kind, Grid(_CAPTIONS[row.kind], up_cards, []))
        grid.rows.append(
            (str(row if row.kind is Kind.PAIR else row.number), [*marks[row].values()])
        )
    return list(found.values())
