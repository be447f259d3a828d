"""A game away from the bankroll is stored as its setup, its seed and its inputs.

Each kind is a subclass of `StoredGame`, whose own fields are its setup. They are stored by name,
so changing one takes a step in schema/.
"""

import json
from dataclasses import dataclass, field, fields, replace
from datetime import date
from sqlite3 import Connection
from typing import Any, ClassVar, Self, TypeVar

from cattrs.cols import is_namedtuple
from cattrs.preconf.json import make_converter


@dataclass(frozen=True)
class StoredGame:
    kind: ClassVar[str]

    id: str
    #: This is the id of the player who started it.
    player: str
    seed: str = ""
    #: This counts all its changes. A page shows a change as a move if it is one ahead.
    revision: int = 0
    #: A game that replaces another counts its turns on from there, so no old form plays in it.
    first_turn: int = 0
    #: It had so many inputs before the latest change.
    latest_from: int = 0
    made_at: float = 0
    changed_at: float = 0
    inputs: tuple[Any, ...] = ()

    @property
    def turn(self) -> int:
        """Each form carries this count of the inputs, so that it is played only once."""
        return self.first_turn + len(self.inputs)

    def with_input(self, given: object) -> Self:
        return replace(self, inputs=(*self.inputs, given))


@dataclass(frozen=True)
class StoredWar(StoredGame):
    """A player has one game of Full War. Its inputs are "start", and then "flip" or "finish"."""

    kind = "war"

    short: bool = False
    #: Both names are empty in a game against Antonella.
    first_name: str = ""
    second_name: str = ""
    #: The game goes on the record of its `player`, unless they lent their place to someone else.
    is_lent: bool = False
    #: This is the id of the second side, if that is a player too.
    second_player: str = ""


@dataclass(frozen=True)
class StoredDaily(StoredGame):
    """A player has one attempt at each day's ten. Its seed is the date."""

    kind = "daily"

    #: This is set once all ten are played.
    score: int | None = None


@dataclass(frozen=True)
class StoredPractice(StoredGame):
    """A player has their latest set of practice. Its inputs are a move and then "next", in turn."""

    kind = "practice"

    table: str = ""
    rules: dict[str, Any] = field(default_factory=dict)
    #: This has the play of each question, and whether its rule is taught with it.
    plan: tuple[tuple[str, bool], ...] = ()
    #: These are the numbers of the rules that were known when it began, and the figure then.
    known: tuple[int, ...] = ()
    cost: float | None = None


@dataclass(frozen=True)
class StoredCheckout(StoredGame):
    """A player has one checkout. Its inputs are the answers, as they were typed."""

    kind = "checkout"

    table: str = ""
    rules: dict[str, Any] = field(default_factory=dict)
    #: These three are the betting plan.
    system: str = ""
    base: int = 0
    ramp: str = ""
    #: Release 1.1 stored none, and dealt one shoe however short.
    fewest_rounds: int = 0


G = TypeVar("G", bound=StoredGame)

_COLUMNS = [each.name for each in fields(StoredGame) if each.name != "inputs"]
_SELECT = f"SELECT {', '.join(_COLUMNS)}, setup, inputs FROM games"
_converter = make_converter()
# A named tuple is stored as a list. One that is older than its last fields takes their defaults.
_converter.register_structure_hook_func(is_namedtuple, lambda values, kind: kind(*values))


def select(db: Connection, kind: type[G], condition: str, *values: object) -> list[G]:
    rows = db.execute(f"{_SELECT} WHERE kind = ? AND {condition}", (kind.kind, *values))
    found = []
    for *columns, setup, inputs in rows.fetchall():
        named = dict(zip(_COLUMNS, columns, strict=True), inputs=json.loads(inputs))
        found.append(_converter.structure(named | json.loads(setup), kind))
    return found


def get(db: Connection, kind: type[G], game_id: str) -> G | None:
    return next(iter(select(db, kind, "id = ?", game_id)), None)


def revision(db: Connection, kind: type[StoredGame], game_id: str) -> int | None:
    query = "SELECT revision FROM games WHERE (kind, id) = (?, ?)"
    row = db.execute(query, (kind.kind, game_id)).fetchone()
    return int(row[0]) if row else None


def save(db: Connection, game: StoredGame) -> None:
    setup = _converter.unstructure(game)
    columns, inputs = [setup.pop(name) for name in _COLUMNS], setup.pop("inputs")
    row = game.kind, *columns, json.dumps(setup), json.dumps(inputs, separators=(",", ":"))
    db.execute(f"REPLACE INTO games VALUES ({', '.join('?' * len(row))})", row)


def delete(db: Connection, game: StoredGame) -> None:
    db.execute("DELETE FROM games WHERE (kind, id) = (?, ?)", (game.kind, game.id))


def daily_scores(db: Connection, player: str, first: date, last: date) -> dict[date, int | None]:
    """Return the score of each day that was begun in this span. An unfinished one has None."""
    days = select(db, StoredDaily, "id BETWEEN ? AND ?", f"{player} {first}", f"{player} {last}")
    return {date.fromisoformat(day.seed): day.score for day in days}
