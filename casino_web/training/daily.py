"""Today's ten are ten decisions at Strip that follow from a date alone.

Every choice here goes by a hash of the date, and never by a random number generator, whose
numbers may change with Python's version. Changing any of it would change the ten of past days.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache
from hashlib import sha256
from math import inf
from typing import TypeVar

from casino_web.engine.blackjack.rules import position_of
from casino_web.engine.blackjack.score import Points
from casino_web.engine.cards import PACK, Card
from casino_web.engine.errors import Refused, quote
from casino_web.engine.moves import Move
from casino_web.engine.tables import STRIP, STRIP_RULES, TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.chart import Cell
from casino_web.odds.strategy.situations import Kind, Row, cards_name
from casino_web.odds.values import odds_of
from casino_web.training.drills.moves import StrategyQuestion

T = TypeVar("T")

HANDS = 10
#: Per bet. The right move is ahead of every other by this much at least.
LEAST_LEAD = 0.01
#: For each hand, the range of that lead in its cell of the chart. A small lead makes a hard hand.
LEADS = [(0.15, inf)] * 2 + [(0.08, 0.15)] * 2 + [(0.04, 0.08)] * 3 + [(LEAST_LEAD, 0.04)] * 3
_KINDS = [Kind.HARD] * 4 + [Kind.SOFT] * 3 + [Kind.PAIR] * 3
#: A move that is the answer so often goes to the back of the queue.
_ENOUGH_OF_A_MOVE = 3
#: Nobody has to think about the other hard totals.
_HARD_TOTALS = range(8, 18)


def parse_date(text: str, such_as: date) -> date:
    """Read a date. Its year comes first, since other orders vary by country."""
    day = None
    found = re.fullmatch(r"(\d{4})(?:[-–/. ](\d\d?)[-–/. ](\d\d?)|(\d\d)(\d\d))", text.strip())
    with suppress(ValueError):
        day = date(*(int(part) for part in found.groups() if part)) if found else None
    if not day:
        raise Refused(
            f"{quote(text)} is not a date. Give the year, month and day, such as {such_as}."
        )
    return day


def parse_day(text: str, today: date) -> date:
    if (day := parse_date(text, today)) > today:
        raise Refused(f"{day} is in the future, so its ten are not out yet. Today is {today}.")
    return day


@lru_cache(maxsize=64)
def ten_for(day: date) -> tuple[StrategyQuestion, ...]:
    """Return a day's questions from easy to hard, with no two from one row of the chart."""
    cells = {str(cell.situation): cell for cell in analysis_of(STRIP_RULES).chart.cells()}
    in_turn = _shuffled(cells.items(), f"{day} cells")
    kinds = _shuffled(((str(at), kind) for at, kind in enumerate(_KINDS)), f"{day} kinds")
    chosen, answers = dict[Row, StrategyQuestion](), Counter[Move]()
    for kind, (least, most) in zip(kinds, LEADS, strict=True):
        cell, question = next(
            (cell, question)
            for cell in sorted(in_turn, key=lambda cell: answers[cell.move] >= _ENOUGH_OF_A_MOVE)
            if (row := cell.situation.row).kind is kind and row not in chosen
            if kind is not Kind.HARD or row.number in _HARD_TOTALS
            if least <= lead_of(cell.move, cell.values) < most
            for question in _clear_hands(cell, day)
        )
        chosen[cell.situation.row] = question
        answers[cell.move] += 1
    return tuple(sorted(chosen.values(), key=_lead_of_the_best, reverse=True))


def lead_of(move: Move, values: dict[Move, float]) -> float:
    """Return how far a move is ahead of the best of the others."""
    return values[move] - max(value for other, value in values.items() if other is not move)


def _lead_of_the_best(question: StrategyQuestion) -> float:
    odds = odds_of(question.decision)
    return lead_of(odds.best, odds.values)


def _clear_hands(cell: Cell, day: date) -> Iterator[StrategyQuestion]:
    """Yield those hands of a cell on which its move is clearly the best."""
    up, seed = cell.situation.up or 0, f"{day} {cell.situation}"
    for hand in _shuffled(((cards_name(hand), hand) for hand in cell.hands), seed):
        *held, shown = _dealt((*_shuffled(zip("12", hand, strict=True), seed), up), seed)
        moves = STRIP_RULES.moves(position_of(hand, 1, up))
        question = StrategyQuestion(TABLES[STRIP], tuple(held), shown, moves)
        if lead_of(cell.move, odds_of(question.decision).values) >= LEAST_LEAD:
            yield question


def _dealt(points: Points, seed: str) -> Iterator[Card]:
    pack = _shuffled(((card.short, card) for card in PACK), seed)
    for wanted in points:
        yield pack.pop([card.points for card in pack].index(wanted))


def _shuffled(named: Iterable[tuple[str, T]], seed: str) -> list[T]:
    """Put some things in the order of the hashes of their names."""
    hashed = {sha256(f"{seed} {name}".encode()).digest(): thing for name, thing in named}
    return [hashed[digest] for digest in sorted(hashed)]
