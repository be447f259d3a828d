"""One log holds every answer: of practice, the drills, lessons, tests and coached tables."""

import json
import time
from datetime import date, datetime, timedelta
from sqlite3 import Connection
from typing import Any, NamedTuple

from casino_web.training.codecs import read_typed, skill_key, write_typed
from casino_web.training.drills.sets import SET_SIZE
from casino_web.training.question import Grade, Typed
from casino_web.web.store.learning import memory, progress

_SELECT = "SELECT quiz, ticket, answer, question, seconds, in_set FROM answers"


class Answer(NamedTuple):
    quiz: str
    #: This tells its question from any other in the quiz, so an answer sent twice counts once.
    ticket: str
    typed: Typed
    #: The question is stored too if a page is to show it again.
    question: dict[str, Any] | None = None
    seconds: float | None = None
    in_set: str = ""


def add(
    db: Connection,
    player: str,
    answer: Answer,
    grade: Grade,
    tally: str = "",
    *,
    told: bool = False,
) -> None:
    """Log an answer, in a transaction, and remember it. It was `told` if the page gave it away.

    A drill names the `tally` that it counts towards.
    """
    now = time.time()
    quiz, ticket, typed, question, seconds, in_set = answer
    topic, spot = skill_key(*grade.skill) if grade.skill else (None, None)
    given = player, quiz, ticket, json.dumps(question), write_typed(typed), seconds, in_set
    query = "INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    if not db.execute(query, (*given, now, grade.right, topic, spot)).rowcount:
        return
    if tally:
        progress.add_to_tally(db, player, tally, grade.right, seconds)
    if grade.skill and grade.verdict:
        memory.add(db, player, *grade.skill, now, grade.mark, grade.verdict.move, told)


def practised_on(db: Connection, player: str, day: date) -> bool:
    """Tell whether any question was answered that day, away from the tables."""
    query = """SELECT 1 FROM answers WHERE player = ? AND answered_at >= ? AND answered_at < ?
        AND quiz NOT IN ('table', 'table-count')"""
    midnight = datetime(day.year, day.month, day.day)
    span = midnight.timestamp(), (midnight + timedelta(1)).timestamp()
    return bool(db.execute(query, (player, *span)).fetchone())


def get(db: Connection, player: str, quiz: str, ticket: str) -> Answer | None:
    query = f"{_SELECT} WHERE (player, quiz, ticket) = (?, ?, ?)"
    row = db.execute(query, (player, quiz, ticket)).fetchone()
    return _read(*row) if row else None


def in_set(db: Connection, player: str, quiz: str, name: str) -> list[Answer]:
    # Left to itself, SQLite would read all of the player's answers.
    query = f"{_SELECT} INDEXED BY answers_by_set WHERE (player, quiz, in_set) = (?, ?, ?)"
    rows = db.execute(query, (player, quiz, name)) if name else ()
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
