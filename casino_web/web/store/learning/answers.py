"""One log holds every answer: of a drill, a lesson, a day's ten, a checkout and "Ask me"."""

import json
import time
from sqlite3 import Connection
from typing import Any, NamedTuple

from casino_web.training.codecs import read_typed, skill_key, write_typed
from casino_web.training.drills.sets import SET_SIZE
from casino_web.training.question import Grade, Typed
from casino_web.web.store.learning import progress

_SELECT = "SELECT quiz, ticket, answer, question, seconds, in_set FROM answers WHERE player = ?"


class Answer(NamedTuple):
    quiz: str
    #: This tells its question from any other in the quiz, so an answer sent twice counts once.
    ticket: str
    typed: Typed
    #: The question is stored too if a page is to show it again.
    question: dict[str, Any] | None = None
    seconds: float | None = None
    in_set: str = ""


def add(db: Connection, player: str, answer: Answer, grade: Grade, tally: str = "") -> None:
    """Log an answer, in a transaction. A drill names the `tally` that it counts towards."""
    quiz, ticket, typed, question, seconds, in_set = answer
    topic, spot = skill_key(*grade.skill) if grade.skill else (None, None)
    given = player, quiz, ticket, json.dumps(question), write_typed(typed), seconds, in_set
    query = "INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    if not db.execute(query, (*given, time.time(), grade.right, topic, spot)).rowcount:
        return
    if tally:
        progress.add_drilled(db, player, tally, grade, seconds)
    elif grade.skill and not grade.right:
        progress.add_miss(db, player, *grade.skill, grade.cost_per_bet)


def get(db: Connection, player: str, quiz: str, ticket: str) -> Answer | None:
    row = db.execute(f"{_SELECT} AND quiz = ? AND ticket = ?", (player, quiz, ticket)).fetchone()
    return _read(*row) if row else None


def in_set(db: Connection, player: str, quiz: str, name: str) -> list[Answer]:
    # The plus keeps SQLite from going by the quiz, which has many more rows than the set.
    rows = (
        db.execute(f"{_SELECT} AND in_set = ? AND +quiz = ?", (player, name, quiz)) if name else ()
    )
    return [_read(*row) for row in rows]


def open_set(db: Connection, player: str, series: str) -> str:
    """Return the name of the set that a series's next answer goes into: `series.000002`."""
    query = """SELECT in_set, count(*) FROM answers
        WHERE player = ? AND in_set BETWEEN ? || '.' AND ? || '.~'
        GROUP BY in_set ORDER BY in_set DESC LIMIT 1"""
    latest, answered = db.execute(query, (player, series, series)).fetchone() or (".0", 0)
    return f"{series}.{int(latest.partition('.')[2]) + (answered >= SET_SIZE):06}"


def _read(quiz: str, ticket: str, typed: str, question: str, *rest: Any) -> Answer:
    return Answer(quiz, ticket, read_typed(typed), json.loads(question), *rest)
