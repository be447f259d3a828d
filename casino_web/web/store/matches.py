"""Matches, each kept as its seats, its seed and every choice made."""

import json
from sqlite3 import Connection
from typing import NamedTuple

from casino_web.engine.match.match import Choice
from casino_web.odds.rivals import STAND_IN

#: Of those that one player has hosted. A new one pushes the oldest out.
MOST_KEPT = 50
NAME_ERASED = "Someone"


class MatchSeat(NamedTuple):
    name: str
    #: The id of the player who holds it, if it is a person's.
    player: str = ""
    #: The key of the rival who plays it. A person's seat has one while they are away.
    rival: str = ""


class Input(NamedTuple):
    choice: Choice
    by_rival: bool = False


class StoredMatch(NamedTuple):
    #: Random, since whoever has it can sit down or watch.
    id: str
    host: str
    seed: bytes
    rounds: int
    made_at: float
    changed_at: float
    #: How many times it has changed, in its seats or its inputs.
    revision: int = 0
    started: bool = False
    #: How many inputs there were before the latest change.
    latest_from: int = 0
    #: The id of the match that follows it.
    rematch: str = ""
    inputs: tuple[Input, ...] = ()
    #: Each seat's at the end. It is empty until then.
    chips: tuple[int, ...] = ()
    seats: tuple[MatchSeat, ...] = ()

    @property
    def without_seed(self) -> "StoredMatch":
        """For a template, which is never given anything that tells a hidden card."""
        return self._replace(seed=b"")

    @property
    def host_name(self) -> str:
        return self.seats[self.seats_of(self.host)[0]].name

    def seats_of(self, player: str) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.player == player]


_COLUMNS = StoredMatch._fields[:-1]
# One statement, so that the seats are those of the same moment.
_WITH_SEATS = f"""SELECT {", ".join(_COLUMNS)}, name, player, rival
    FROM matches JOIN match_seats ON match_id = id WHERE id = ? ORDER BY number"""


def get(db: Connection, match_id: str) -> StoredMatch | None:
    if not (rows := db.execute(_WITH_SEATS, (match_id,)).fetchall()):
        return None
    *plain, inputs, chips = rows[0][: len(_COLUMNS)]
    return StoredMatch(*plain)._replace(
        inputs=tuple(map(Input._make, json.loads(inputs))),
        chips=tuple(json.loads(chips)),
        seats=tuple(MatchSeat(*row[len(_COLUMNS) :]) for row in rows),
    )


def revision(db: Connection, match_id: str) -> int | None:
    row = db.execute("SELECT revision FROM matches WHERE id = ?", (match_id,)).fetchone()
    return int(row[0]) if row else None


def of_player(db: Connection, player: str, most: int = MOST_KEPT) -> list[StoredMatch]:
    """Those in which they have a seat, the newest first."""
    query = """SELECT DISTINCT id FROM matches JOIN match_seats ON match_id = id
        WHERE player = ? ORDER BY made_at DESC LIMIT ?"""
    found = (get(db, match_id) for (match_id,) in db.execute(query, (player, most)).fetchall())
    return list(filter(None, found))


def save(db: Connection, match: StoredMatch) -> None:
    """Call it in a transaction."""
    *plain, inputs, chips, seats = match
    row = (*plain, json.dumps(inputs, separators=(",", ":")), json.dumps(chips))
    db.execute(f"REPLACE INTO matches VALUES ({', '.join('?' * len(row))})", row)
    db.execute("DELETE FROM match_seats WHERE match_id = ?", (match.id,))
    numbered = [(match.id, number, *seat) for number, seat in enumerate(seats)]
    db.executemany("INSERT INTO match_seats VALUES (?, ?, ?, ?, ?)", numbered)


def add(db: Connection, match: StoredMatch) -> None:
    query = "SELECT id FROM matches WHERE host = ? ORDER BY made_at DESC LIMIT -1 OFFSET ?"
    for (oldest,) in db.execute(query, (match.host, MOST_KEPT - 1)).fetchall():
        _delete(db, oldest)
    save(db, match)


def erase(db: Connection, player: str) -> None:
    """Delete a player's matches. Friends keep theirs, without this player's names in them."""
    nameless = MatchSeat(NAME_ERASED, rival=STAND_IN)
    for match in of_player(db, player, most=-1):
        friends = [seat.player for seat in match.seats if seat.player not in ("", player)]
        if not friends:
            _delete(db, match.id)
            continue
        seats = tuple(nameless if seat.player == player else seat for seat in match.seats)
        changed = match._replace(
            host=friends[0] if match.host == player else match.host,
            seats=seats if match.started else tuple(each for each in seats if each != nameless),
            revision=match.revision + 1,
            latest_from=len(match.inputs),
        )
        save(db, changed)


def _delete(db: Connection, match_id: str) -> None:
    db.execute("DELETE FROM matches WHERE id = ?", (match_id,))
    db.execute("DELETE FROM match_seats WHERE match_id = ?", (match_id,))
