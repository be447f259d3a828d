"""Saved ramps are stored here, with the bets that were checked against them."""

import json
from collections.abc import Mapping
from sqlite3 import Connection

from casino_web.engine.tables import Table
from casino_web.odds.counting.ramp import parse_ramp
from casino_web.odds.counting.systems import system_named
from casino_web.training.betting import BetCheck, BetsAtLevel, BettingPlan


def plan_at(db: Connection, player: str, table: Table) -> BettingPlan | None:
    """A ramp is for one size of shoe, which at Your Rules can change."""
    query = "SELECT system, base, ramp FROM ramps WHERE (player, table_name, decks) = (?, ?, ?)"
    key = player, table.name, table.rules.decks
    row = table.rules.countable and db.execute(query, key).fetchone()
    return BettingPlan(system_named(row[0]), row[1], parse_ramp(row[2])) if row else None


def question_behind(db: Connection, player: str, table: str) -> dict[str, str]:
    """Return the planner's fields as a ramp was saved with them. Release 1.1 kept none."""
    query = "SELECT question FROM ramps WHERE (player, table_name) = (?, ?)"
    row = db.execute(query, (player, table)).fetchone()
    return json.loads(row[0]) if row else {}


def save_plan(
    db: Connection, player: str, table: Table, plan: BettingPlan, question: Mapping[str, str]
) -> None:
    """The bets that were checked are kept only if the ramp is the same."""
    if plan != plan_at(db, player, table):
        forget_plan(db, player, table.name)
    row = player, table.name, table.rules.decks, plan.system.key, plan.base, str(plan.ramp)
    db.execute("REPLACE INTO ramps VALUES (?, ?, ?, ?, ?, ?, ?)", (*row, json.dumps(question)))


def forget_plan(db: Connection, player: str, table: str) -> None:
    for name in ("ramps", "bet_checks"):
        db.execute(f"DELETE FROM {name} WHERE (player, table_name) = (?, ?)", (player, table))


def add_check(db: Connection, player: str, table: str, check: BetCheck) -> None:
    db.execute(
        """INSERT INTO bet_checks VALUES (?, ?, ?, 1, ?, ?)
        ON CONFLICT (player, table_name, wanted) DO UPDATE SET rounds = rounds + 1,
            on_the_ramp = on_the_ramp + excluded.on_the_ramp, bet = bet + excluded.bet""",
        (player, table, check.wanted, check.right, check.bet),
    )


def checks(db: Connection, player: str) -> dict[str, list[BetsAtLevel]]:
    """Return the checked bets by table, the lowest bet first."""
    found: dict[str, list[BetsAtLevel]] = {}
    for table, *level in db.execute(
        """SELECT table_name, wanted, rounds, on_the_ramp, bet FROM bet_checks WHERE player = ?
        ORDER BY table_name, wanted""",
        (player,),
    ):
        found.setdefault(table, []).append(BetsAtLevel(*level))
    return found
