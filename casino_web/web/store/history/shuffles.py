"""A shuffle's seed is stored here, to be shown, only once no open round holds any of its cards."""

from sqlite3 import Connection

from casino_web.engine.cards import pack_cards, unpack_cards
from casino_web.engine.shuffle.fair import Shuffle


def add(db: Connection, player: str, shuffle: Shuffle) -> None:
    db.execute(
        "INSERT OR IGNORE INTO shuffles VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(player, shuffle.number, shuffle.commitment, shuffle.table),
            *(shuffle.seed, shuffle.phrase, shuffle.packs, pack_cards(shuffle.left_out)),
        ),
    )


def get(db: Connection, player: str, commitment: str) -> Shuffle | None:
    # The plus sign steers SQLite to the index of commitments.
    found = _shuffles(db, "+player = ? AND commitment = ?", player, commitment)
    return found[0] if found else None


def before(db: Connection, player: str, number: int, limit: int) -> list[Shuffle]:
    condition = "player = ? AND number < ? ORDER BY number DESC LIMIT ?"
    return _shuffles(db, condition, player, number, limit)


def _shuffles(db: Connection, condition: str, *values: str | int) -> list[Shuffle]:
    select = "SELECT number, table_name, seed, phrase, packs, left_out FROM shuffles WHERE "
    return [
        Shuffle(number, table, seed, phrase, packs, tuple(unpack_cards(left_out)))
        for number, table, seed, phrase, packs, left_out in db.execute(select + condition, values)
    ]
