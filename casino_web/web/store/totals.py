"""Running totals, habits and samples: all that the statistics page reads."""

from sqlite3 import Connection
from typing import NamedTuple

from casino_web.engine.moves import Move
from casino_web.odds.coach import Review


class Totals(NamedTuple):
    table: str
    rounds: int
    wins: int
    losses: int
    net: int
    best_win: int
    worst_loss: int
    best_streak: int
    peak: int
    coached: int
    coached_net: int
    worth: int
    cost: int

    @property
    def ties(self) -> int:
        return self.rounds - self.wins - self.losses


class Habit(NamedTuple):
    table: str
    situation: str
    move: Move
    better: Move
    times: int
    cost: int


class Sample(NamedTuple):
    number: int
    start: int
    bankroll: int
    choices: int
    mistakes: int

    @property
    def right(self) -> int:
        return self.choices - self.mistakes


def add_round(
    db: Connection, player: str, table: str, net: int, bankroll: int, review: Review | None
) -> None:
    coached = (1, net, review.worth, review.cost) if review else (0, 0, 0, 0)
    db.execute(
        """INSERT INTO totals VALUES (
            :player, :table, 1, :net > 0, :net < 0, :net, max(:net, 0), min(:net, 0),
            :net > 0, :net > 0, :bankroll, :coached, :coached_net, :worth, :cost)
        ON CONFLICT (player, table_name) DO UPDATE SET
            rounds = rounds + 1, wins = wins + (:net > 0), losses = losses + (:net < 0),
            net = net + :net, best_win = max(best_win, :net), worst_loss = min(worst_loss, :net),
            streak = (streak + (:net > 0)) * (:net >= 0),
            best_streak = max(best_streak, streak + (:net > 0)), peak = max(peak, :bankroll),
            coached = coached + :coached, coached_net = coached_net + :coached_net,
            worth = worth + :worth, cost = cost + :cost""",
        {"player": player, "table": table, "net": net, "bankroll": bankroll}
        | dict(zip(("coached", "coached_net", "worth", "cost"), coached, strict=True)),
    )


def add_habit(db: Connection, player: str, habit: Habit) -> None:
    db.execute(
        """INSERT INTO habits VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (player, table_name, spot, move) DO UPDATE SET
            better = excluded.better, times = times + excluded.times,
            cost = cost + excluded.cost""",
        (player, *habit),
    )


def by_table(db: Connection, player: str) -> list[Totals]:
    rows = db.execute(
        """SELECT table_name, rounds, wins, losses, net, best_win, worst_loss, best_streak, peak,
            coached, coached_net, worth, cost
        FROM totals WHERE player = ? ORDER BY rounds DESC""",
        (player,),
    )
    return list(map(Totals._make, rows))


def costliest_habits(db: Connection, player: str, limit: int) -> list[Habit]:
    rows = db.execute(
        """SELECT table_name, spot, move, better, times, cost FROM habits WHERE player = ?
        ORDER BY cost DESC LIMIT ?""",
        (player, limit),
    )
    return [
        Habit(table, situation, Move(move), Move(better), times, cost)
        for table, situation, move, better, times, cost in rows
    ]


def samples(db: Connection, player: str, numbers: list[int]) -> list[Sample]:
    """How things stood after each of these rounds."""
    rows = db.execute(
        f"""SELECT number, start, bankroll, choices_so_far, mistakes_so_far FROM rounds
        WHERE player = ? AND number IN ({", ".join("?" * len(numbers))}) ORDER BY number""",
        (player, *numbers),
    )
    return list(map(Sample._make, rows))
