"""Training: answers, each drill's tally, and how the player stands with each situation."""

import json
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any, NamedTuple, TypeVar

from casino_web.engine.tables import Table
from casino_web.odds.strategy.judge import Verdict
from casino_web.training.codecs import read_typed, skill_key, write_typed
from casino_web.training.drills.question import Grade, Subject, Typed
from casino_web.training.drills.schedule import Skill
from casino_web.web.store.database import transaction

S = TypeVar("S", bound=Subject)

# A range, so that it goes by the index. No character of a ticket sorts after the tilde.
_UNDER = "(player, drill) = (?, ?) AND ticket BETWEEN ? AND ? || '~'"


class Answer(NamedTuple):
    question: dict[str, Any]
    typed: Typed
    seconds: float | None = None


class Tally(NamedTuple):
    asked: int = 0
    correct: int = 0
    streak: int = 0
    best_seconds: float | None = None


def mark(
    db: Connection, player: str, drill: str, ticket: str, answer: Answer, grade: Grade, name: str
) -> None:
    """Store an answer and add it to the tally of that `name`: once, however often it is sent."""
    question, typed = json.dumps(answer.question), write_typed(answer.typed)
    row = player, drill, ticket, question, typed, answer.seconds
    with transaction(db):
        if not db.execute("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?, ?)", row).rowcount:
            return
        asked = add_to_tally(db, player, name, grade.right, answer.seconds).asked
        if grade.skill:
            old = skill(db, player, *grade.skill)
            if (new := old.after(grade.right, grade.cost_per_bet, asked, grade.masters)) != old:
                set_skill(db, player, *grade.skill, new)


def answer_to(db: Connection, player: str, drill: str, ticket: str) -> Answer | None:
    row = db.execute(
        "SELECT question, answer, seconds FROM answers WHERE (player, drill, ticket) = (?, ?, ?)",
        (player, drill, ticket),
    ).fetchone()
    return _answer(*row) if row else None


def answers_under(db: Connection, player: str, drill: str, prefix: str) -> list[Answer]:
    """Those whose tickets begin with the prefix."""
    query = f"SELECT question, answer, seconds FROM answers WHERE {_UNDER}"
    return [_answer(*row) for row in db.execute(query, (player, drill, prefix, prefix))]


def last_ticket_under(db: Connection, player: str, drill: str, prefix: str) -> str | None:
    query = f"SELECT max(ticket) FROM answers WHERE {_UNDER}"
    ticket: str | None = db.execute(query, (player, drill, prefix, prefix)).fetchone()[0]
    return ticket


def _answer(question: str, typed: str, seconds: float | None) -> Answer:
    return Answer(json.loads(question), read_typed(typed), seconds)


def tallies(db: Connection, player: str) -> dict[str, Tally]:
    query = "SELECT drill, asked, correct, streak, best_seconds FROM drills WHERE player = ?"
    return {drill: Tally(*tally) for drill, *tally in db.execute(query, (player,))}


def tally(db: Connection, player: str, drill: str) -> Tally:
    return tallies(db, player).get(drill, Tally())


def add_to_tally(
    db: Connection, player: str, drill: str, right: bool, seconds: float | None = None
) -> Tally:
    asked, correct, streak, best = tally(db, player, drill)
    best = min(filter(None, (best, seconds if right else None)), default=None)
    new = Tally(asked + 1, correct + right, streak + 1 if right else 0, best)
    db.execute("REPLACE INTO drills VALUES (?, ?, ?, ?, ?, ?)", (player, drill, *new))
    return new


def skills(db: Connection, player: str, table: Table, subjects: Iterable[S]) -> dict[S, Skill]:
    """Those of the subjects that the player has met."""
    query = f"SELECT {', '.join(Skill._fields)} FROM skills WHERE (player, topic, spot) = (?, ?, ?)"
    rows = ((s, db.execute(query, (player, *skill_key(table, s))).fetchone()) for s in subjects)
    return {subject: Skill(*row) for subject, row in rows if row}


def skill(db: Connection, player: str, table: Table, subject: Subject) -> Skill:
    return skills(db, player, table, [subject]).get(subject, Skill())


def set_skill(db: Connection, player: str, table: Table, subject: Subject, new: Skill) -> None:
    row = player, *skill_key(table, subject), *new
    db.execute("REPLACE INTO skills VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def add_miss(db: Connection, player: str, table: Table, verdict: Verdict) -> None:
    """A mistake that was made outside the drills, which then bring its hand back."""
    situation = verdict.situation
    weaker = skill(db, player, table, situation).after_table_mistake(verdict.cost_per_bet)
    set_skill(db, player, table, situation, weaker)


def lessons(db: Connection, player: str) -> dict[str, int]:
    """How many steps of each lesson have been done."""
    return dict(db.execute("SELECT lesson, steps FROM lessons WHERE player = ?", (player,)))


def reach_step(db: Connection, player: str, lesson: str, steps: int) -> None:
    db.execute(
        """INSERT INTO lessons VALUES (?, ?, ?)
        ON CONFLICT (player, lesson) DO UPDATE SET steps = max(steps, excluded.steps)""",
        (player, lesson, steps),
    )
