"""Each player has a record of wins against each opponent, at Full War and in matches."""

from collections.abc import Sequence
from itertools import permutations
from secrets import token_hex
from sqlite3 import Connection
from typing import NamedTuple

from casino_web.engine.words import counted

NAME_ERASED = "Someone"


class Side(NamedTuple):
    """A side is one of those who played a game that is over."""

    name: str
    won: bool
    #: This is the id of the player at whose screen it played. It is empty for the computer.
    player: str = ""
    #: A friend who only borrowed that screen is not the player, and has no record.
    is_own: bool = False

    @property
    def identity(self) -> str:
        """Return a player's id, which outlasts a change of name. Anyone else goes by name."""
        return self.player if self.is_own else self.player + self.name


class HeadToHead(NamedTuple):
    #: This is the `identity` of the opponent.
    opponent: str
    name: str
    wins: int
    games: int

    def __str__(self) -> str:
        return f"{counted(self.wins, 'win')} in {self.games:,} against {self.name}"


def add(db: Connection, kind: str, sides: Sequence[Side]) -> None:
    for own, other in permutations(sides, 2):
        if own.is_own:
            row = own.player, kind, other.identity, other.name, own.won
            db.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?)", row)


def of_player(db: Connection, player: str, kind: str) -> list[HeadToHead]:
    """Return a tally for each opponent, the latest first, under the name that they last had."""
    query = """SELECT opponent, name, sum(won), count(*), max(rowid) AS latest FROM results
        WHERE (player, kind) = (?, ?) GROUP BY opponent ORDER BY latest DESC"""
    return [HeadToHead(*row[:-1]) for row in db.execute(query, (player, kind))]


def against(db: Connection, player: str, kind: str, sides: Sequence[Side]) -> list[HeadToHead]:
    """Return a player's tallies against the others of a game, if they had a side in it."""
    among = {side.identity for side in sides}
    tallies = of_player(db, player, kind) if player in among else []
    return [tally for tally in tallies if tally.opponent in among]


def forget_opponent(db: Connection, player: str) -> None:
    """Give a player, and each friend at their screen, no name and a new identity of their own."""
    query = "SELECT DISTINCT opponent FROM results WHERE instr(opponent, ?)"
    for (opponent,) in db.execute(query, (player,)).fetchall():
        change = "UPDATE results SET opponent = ?, name = ? WHERE opponent = ?"
        db.execute(change, (token_hex(8), NAME_ERASED, opponent))
