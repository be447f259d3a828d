"""Evenings, each from a start to cashing out or going broke, and the bests across them."""

from sqlite3 import Connection
from typing import NamedTuple

from casino_web.web.store.rounds import NewRound

# A record that falls at every other round is no news.
_FEWEST_RIGHT_MOVES = 10
_FEWEST_WINS = 3


class Evening(NamedTuple):
    """A row of `evenings`, where the fields are explained."""

    start: int
    first_round: int
    rounds: int
    opening: int
    peak: int
    best_round: int | None = None
    best_multiple: float = 0
    choices: int = 0
    mistakes: int = 0
    right_run: int = 0
    best_ended_right_run: int = 0
    winning_run: int = 0
    best_winning_run: int = 0
    latest_best: str = ""

    @property
    def best_right_run(self) -> int:
        return max(self.right_run, self.best_ended_right_run)

    @property
    def accuracy(self) -> float:
        return 1 - self.mistakes / self.choices if self.choices else 0

    def after(self, number: int, new: NewRound) -> "Evening":
        multiple = 0 if new.mistakes else new.main_net / new.main_bets
        winning_run = 0 if new.net < 0 else self.winning_run + (new.net > 0)
        return self._replace(
            rounds=self.rounds + 1,
            peak=max(self.peak, new.bankroll),
            best_round=number if multiple > self.best_multiple else self.best_round,
            best_multiple=max(multiple, self.best_multiple),
            choices=self.choices + new.choices,
            mistakes=self.mistakes + new.mistakes,
            right_run=0 if new.mistakes else self.right_run + new.choices,
            best_ended_right_run=self.best_right_run if new.mistakes else self.best_ended_right_run,
            winning_run=winning_run,
            best_winning_run=max(winning_run, self.best_winning_run),
        )


_COLUMNS = ", ".join(Evening._fields)


def every(db: Connection, player: str) -> dict[int, Evening]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM evenings WHERE player = ?", (player,))
    return {evening.start: evening for evening in map(Evening._make, rows)}


def one(db: Connection, player: str, start: int) -> Evening | None:
    query = f"SELECT {_COLUMNS} FROM evenings WHERE (player, start) = (?, ?)"
    row = db.execute(query, (player, start)).fetchone()
    return Evening(*row) if row else None


def add_round(db: Connection, player: str, number: int, new: NewRound) -> None:
    others, opening = every(db, player), new.record.bankroll
    before = others.pop(new.start, Evening(new.start, number, 0, opening, opening))
    now = before.after(number, new)
    now = now._replace(latest_best=_record_broken(before, now, list(others.values())))
    marks = ", ".join("?" * len(now))
    db.execute(f"REPLACE INTO evenings (player, {_COLUMNS}) VALUES (?, {marks})", (player, *now))


def _record_broken(before: Evening, now: Evening, others: list[Evening]) -> str:
    longest = max([before.best_ended_right_run, *(each.best_right_run for each in others)])
    if before.right_run <= max(longest, _FEWEST_RIGHT_MOVES - 1) < now.right_run:
        return f"{now.right_run} right moves in a row"
    most_wins = max(_FEWEST_WINS - 1, *(each.best_winning_run for each in (before, *others)))
    return f"{now.winning_run} wins in a row" if now.winning_run > most_wins else ""
