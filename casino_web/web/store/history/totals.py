"""The statistics page reads only these running totals, mistakes and samples."""

import json
from sqlite3 import Connection
from typing import NamedTuple

from casino_web.engine.account.codecs import read_rules, write_rules
from casino_web.engine.moves import Move
from casino_web.engine.rules import Rules
from casino_web.training.codecs import read_situation, read_table, write_table
from casino_web.training.drills.habits import Mistake
from casino_web.web.store.history.rounds import StoredRound


class Totals(NamedTuple):
    table: str
    rounds: int
    wins: int
    losses: int
    net: int
    best_win: int
    worst_loss: int
    best_streak: int
    coached: int
    coached_net: int
    cost: int

    @property
    def ties(self) -> int:
        return self.rounds - self.wins - self.losses


class Stakes(NamedTuple):
    """These are the stakes of the coached rounds under one set of rules."""

    rules: Rules
    bet: int
    #: The sum of the square of each round's net.
    squares: float


class SideTotals(NamedTuple):
    name: str
    rounds: int
    stake: int
    net: int
    expected: float


class Sample(NamedTuple):
    number: int
    start: int
    bankroll: int
    choices: int
    mistakes: int

    @property
    def right(self) -> int:
        return self.choices - self.mistakes


def add_round(db: Connection, player: str, new: StoredRound, cost: int | None) -> None:
    """`cost` is that of the round's mistakes, or None if it was not coached."""
    record, coached = new.record, cost is not None
    values = {"player": player, "table": record.table, "net": new.net}
    db.execute(
        """INSERT INTO totals VALUES (
            :player, :table, 1, :net > 0, :net < 0, :net, max(:net, 0), min(:net, 0),
            :net > 0, :net > 0, :coached, :coached * :main, :cost)
        ON CONFLICT (player, table_name) DO UPDATE SET
            rounds = rounds + 1, wins = wins + (:net > 0), losses = losses + (:net < 0),
            net = net + :net, best_win = max(best_win, :net), worst_loss = min(worst_loss, :net),
            streak = (streak + (:net > 0)) * (:net >= 0),
            best_streak = max(best_streak, streak + (:net > 0)),
            coached = coached + :coached, coached_net = coached_net + :coached * :main,
            cost = cost + :cost""",
        values | {"main": new.main_net, "coached": coached, "cost": cost or 0},
    )
    if coached:
        rules = json.dumps(write_rules(record.rules), separators=(",", ":"))
        db.execute(
            """INSERT INTO stakes VALUES (?, ?, ?, ?, ?) ON CONFLICT (player, table_name, rules)
            DO UPDATE SET bet = bet + excluded.bet, squares = squares + excluded.squares""",
            (player, record.table, rules, new.main_bets, float(new.main_net) ** 2),
        )


def add_side_bet(db: Connection, player: str, more: SideTotals) -> None:
    db.execute(
        """INSERT INTO side_bets VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (player, name) DO UPDATE SET
            rounds = rounds + excluded.rounds, stake = stake + excluded.stake,
            net = net + excluded.net, expected = expected + excluded.expected""",
        (player, *more),
    )


def side_bets(db: Connection, player: str) -> list[SideTotals]:
    query = "SELECT name, rounds, stake, net, expected FROM side_bets WHERE player = ?"
    return list(map(SideTotals._make, db.execute(query, (player,))))


def add_mistake(db: Connection, player: str, mistake: Mistake) -> None:
    db.execute(
        """INSERT INTO mistakes VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (player, topic, spot, move, better) DO UPDATE SET
            times = times + excluded.times, cost = cost + excluded.cost""",
        (player, write_table(mistake.table), str(mistake.situation), *mistake[2:]),
    )


def by_table(db: Connection, player: str) -> list[Totals]:
    rows = db.execute(
        """SELECT table_name, rounds, wins, losses, net, best_win, worst_loss, best_streak,
            coached, coached_net, cost
        FROM totals WHERE player = ? ORDER BY rounds DESC""",
        (player,),
    )
    return list(map(Totals._make, rows))


def stakes(db: Connection, player: str) -> list[Stakes]:
    rows = db.execute(
        "SELECT table_name, rules, bet, squares FROM stakes WHERE player = ?", (player,)
    )
    return [Stakes(read_rules(table, json.loads(rules)), *sums) for table, rules, *sums in rows]


def mistakes(db: Connection, player: str) -> list[Mistake]:
    rows = db.execute(
        "SELECT topic, spot, move, better, times, cost FROM mistakes WHERE player = ?", (player,)
    )
    return [
        Mistake(read_table(table), read_situation(situation), Move(move), Move(better), times, cost)
        for table, situation, move, better, times, cost in rows
    ]


def samples(db: Connection, player: str, numbers: list[int]) -> list[Sample]:
    rows = db.execute(
        f"""SELECT number, start, bankroll, choices_so_far, mistakes_so_far FROM rounds
        WHERE player = ? AND number IN ({", ".join("?" * len(numbers))}) ORDER BY number""",
        (player, *numbers),
    )
    return list(map(Sample._make, rows))
