"""Simulations that are kept, so that a question is dealt only once."""

import json
from sqlite3 import Connection

from casino_web.engine.seat.codecs import write_rules
from casino_web.odds.simulation.results import Results
from casino_web.odds.simulation.run import Strategy

#: Raised when the simulator or a strategy changes, so that older runs are no longer found.
_METHOD = 1


def get(db: Connection, strategy: Strategy) -> Results:
    row = db.execute("SELECT results FROM runs WHERE strategy = ?", (_key(strategy),)).fetchone()
    try:
        return Results({(count, won): rounds for count, won, rounds in json.loads(row[0])})
    except (TypeError, ValueError):  # there is none, or it is damaged and will be dealt again
        return Results()


def keep(db: Connection, strategy: Strategy, results: Results) -> None:
    rows = json.dumps([[*cell, rounds] for cell, rounds in results.items()], separators=(",", ":"))
    db.execute("REPLACE INTO runs VALUES (?, ?, ?)", (_key(strategy), results.total(), rows))


def _key(strategy: Strategy) -> str:
    rules = strategy.rules
    kind = type(rules).__name__
    return json.dumps([_METHOD, kind, write_rules(rules), strategy.system.key, strategy.plays])
