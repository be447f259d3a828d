"""A player's history, or all of the player, is erased from a database of any version.

That may be a backup, which has to stay at its version.
"""

from dataclasses import replace
from sqlite3 import Connection

from casino_web.web.store import games, matches, migrations, phone_links, profiles, results
from casino_web.web.store.games import StoredWar


def erase_history(db: Connection, player: str) -> None:
    """Delete everything of a player's except their game, profile and links to a phone."""
    tables = _tables_with(db, "player")
    # What friends keep comes first, since a match may pass to one of them.
    if "match_seats" in tables:
        migrations.erase_from_old_matches(db, player)
    ended = matches.erase(db, player) if "games" in tables else []
    if "results" in tables:
        for match in ended:
            results.add(db, match.kind, match.sides)
        results.forget_opponent(db, player)
        for war in games.select(db, StoredWar, "instr(setup, ?)", player):
            games.save(db, replace(war, second_name=results.NAME_ERASED, second_player=""))
    for table in tables - {"phone_links"}:
        db.execute(f'DELETE FROM "{table}" WHERE player = ?', (player,))


def erase_player(db: Connection, player: str) -> None:
    erase_history(db, player)
    db.execute("DELETE FROM players WHERE id = ?", (player,))
    if "phone_links" in _tables_with(db, "player"):
        phone_links.end_all(db, player)
    if "profiles" in _tables_with(db, "id"):
        profiles.erase(db, player)


def _tables_with(db: Connection, column: str) -> set[str]:
    query = """SELECT tables.name
        FROM sqlite_master AS tables, pragma_table_info(tables.name) AS its
        WHERE tables.type = 'table' AND its.name = ?"""
    return {table for (table,) in db.execute(query, (column,))}
