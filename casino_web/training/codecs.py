"""This is how training is spelt in the database and in addresses. The spellings never change."""

from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from typing import Any, TypeVar

from casino_web.engine.account.codecs import read_rules, write_rules
from casino_web.engine.cards import ACE, pack_cards, unpack_cards
from casino_web.engine.errors import SavedByNewerRelease
from casino_web.engine.moves import Move
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.tables import CUSTOM, STRIP_RULES, TABLES, Table, table_with
from casino_web.odds.counting.systems import HI_LO, SYSTEMS, CountSystem
from casino_web.odds.strategy.prices import ChartPlay
from casino_web.odds.strategy.situations import INSURANCE, ROWS_BY_NAME, Kind, Row, Situation
from casino_web.training.drills.habits import Habit
from casino_web.training.drills.moves import MoveQuestion
from casino_web.training.question import Subject, Typed

Q = TypeVar("Q")


def write_table(table: Table) -> str:
    """Return a table's name. Your Rules add how they differ, since each placard has its chart."""
    if table.name != CUSTOM:
        return table.name
    changed = dict(write_rules(table.rules).items() - write_rules(STRIP_RULES).items())
    changed.pop("penetration", None)  # the cut card changes no move
    changes = [f"{rule}={value}" for rule, value in sorted(changed.items())]
    return " ".join([table.name, *changes])


def read_table(text: str) -> Table:
    name, *changes = text.split()
    if name not in TABLES:
        raise SavedByNewerRelease("A habit")
    rules = write_rules(TABLES[name].rules)
    for rule, value in (change.split("=") for change in changes):
        truths = {"True": True, "False": False}
        rules[rule] = int(value) if value.isdigit() else truths.get(value, value)
    return table_with(name, read_rules(name, rules))


def write_subject(subject: Subject | Situation) -> str:
    """Return `hard 16 v 10`, `8,8 v A` or `insurance`. A play adds its move, or its two."""
    if isinstance(subject, Situation):
        return str(subject)
    if isinstance(subject, ChartPlay):
        return f"{subject.situation}: {subject.move}"
    if subject.situation == INSURANCE:
        return str(INSURANCE)
    hands = str(subject.situation)
    if subject.is_exception:
        hands = subject.cards if subject.hands else f"longer {hands}"
    return f"{hands}: {subject.high} or {subject.low}"


def read_situation(text: str) -> Situation:
    name, _, up = text.partition(" v ")
    row = ROWS_BY_NAME.get(name) or Row(Kind(name))
    return Situation(row, ACE if up == "A" else int(up) if up else None)


@lru_cache(maxsize=4096)
def read_play(text: str) -> ChartPlay:
    situation, _, move = text.partition(": ")
    return ChartPlay(read_situation(situation), Move(move))


def skill_key(table: Table, subject: Subject) -> tuple[str, str]:
    """Return the `topic` and `spot` columns of a skill. A chart's play belongs to no one table."""
    if isinstance(subject, ChartPlay):
        return "", write_subject(subject)
    return with_system(f"{write_table(table)} count plays", subject.system), write_subject(subject)


def with_system(name: str, system: CountSystem) -> str:
    """Name a system's own progress. That of Hi-Lo has the plain name."""
    return name if system == HI_LO else f"{name} {system.key}"


def habit_key(habit: Habit) -> str:
    mistake = habit.mistakes[0]
    hands = " ".join(map(str, mistake.family))
    return sha256(f"{write_table(habit.table)}/{mistake.fault}/{hands}".encode()).hexdigest()[:10]


def store_question(question: object) -> dict[str, Any]:
    fields = vars(question).copy()
    if isinstance(question, MoveQuestion):
        fields["table"], fields["rules"] = question.table.name, write_rules(question.table.rules)
        fields["hand"] = " ".join(card.short for card in question.hand)
        fields["up"] = question.up.short if question.up else ""
    if "pack" in fields:
        fields["pack"] = pack_cards(fields["pack"]).hex()
    if "system" in fields:
        fields["system"] = fields["system"].key
    return fields


def load_question(kind: Callable[..., Q], stored: dict[str, Any]) -> Q:
    fields = stored.copy()
    fields.pop("play", None)  # release 1.1 named a count play, which the hand now decides
    if name := fields.get("table"):
        fields["table"] = table_with(name, read_rules(name, fields.pop("rules")))
        fields["hand"] = tuple(parse_cards(fields["hand"]))
        fields["up"] = parse_cards(fields["up"])[0] if fields["up"] else None
        fields["choices"] = tuple(map(Move, fields["choices"]))
    if "pack" in fields:
        fields["pack"] = tuple(unpack_cards(bytes.fromhex(fields["pack"])))
    if "system" in fields:
        fields["system"] = SYSTEMS[fields["system"]]
    return kind(**fields)


def write_typed(typed: Typed) -> str:
    return "|".join(typed)


def read_typed(text: str) -> Typed:
    return tuple(text.split("|", 1))
