"""`casino players` lists the data folder's players, for someone who kept no address."""

import json
import os
from sqlite3 import Connection
from typing import NamedTuple
from urllib.parse import urlsplit

import click

from casino_web.cli.data_folder import data_dir_option, data_folder
from casino_web.cli.network import home_addresses, show_code
from casino_web.cli.options import json_option
from casino_web.cli.output import say
from casino_web.cli.serve import usual_port
from casino_web.engine.errors import quote
from casino_web.engine.money import dollars
from casino_web.engine.parsing.names import as_it_looks
from casino_web.engine.words import counted

_SHORTEST_BEGINNING = 4


class Listed(NamedTuple):
    #: For one who has given none, this is the name that they last had in a match, if any.
    name: str
    bankroll_cents: int
    rounds: int
    path: str
    last_played: str


@click.command()
@click.argument("name", nargs=-1)
@data_dir_option
@json_option
def players(name: tuple[str, ...], data_dir: str | None, as_json: bool) -> None:
    """List the players, latest first, each with the private address that opens their game.

    With a NAME, or the first characters of an address's last part, show its QR code too.
    """
    listed = []
    with data_folder(data_dir) as folder:
        if data_dir and not folder.path.is_dir():
            raise click.ClickException(f"There is no data folder at {folder.path}.")
        if folder.database.exists():
            # Imported here and below, so that the other commands start without Flask.
            from casino_web.web.store.migrations import read_up_to_date

            with read_up_to_date(folder.database) as connection:
                listed = _everyone(connection)
    heading = f"Saved games in {folder.path}: {len(listed) or 'none'}."
    if name:
        listed = _asked_for(" ".join(name), listed)
    here, for_phones, advice = _origins(folder.addresses_served())

    if as_json:
        keys = "name", "bankroll_cents", "rounds", "path"
        say(json.dumps({"players": [{key: getattr(each, key) for key in keys} for each in listed]}))
        return
    say(heading)
    for each in listed:
        say(f"\n{each.name or 'Guest'}")
        rounds = counted(each.rounds, "round")
        say(f"  {dollars(each.bankroll_cents)} after {rounds}{each.last_played}")
        say(f"  On this computer: {here}{each.path}")
        if for_phones:
            say(f"  On a phone:       {for_phones}{each.path}")
            if name:
                show_code(for_phones + each.path)
    if listed:
        say(f"\n{advice}")
        if for_phones and not name:
            say("For a code that a phone can scan, run: casino players NAME")


def _everyone(connection: Connection) -> list[Listed]:
    from casino_web.web.players.saved_game import PATH
    from casino_web.web.store import matches, profiles
    from casino_web.web.store.players import summaries
    from casino_web.web.templating import when

    return [
        Listed(
            profiles.get(connection, game.player).name
            or matches.last_name(connection, game.player),
            game.bankroll,
            game.rounds,
            f"{PATH}/{profiles.address_of(connection, game.player)}",
            f", last played {when(game.played_at)}" if game.played_at else "",
        )
        for game in summaries(connection)
    ]


def _asked_for(asked: str, listed: list[Listed]) -> list[Listed]:
    """Return the players of that name, who may be several, or else those at that address."""
    wanted = as_it_looks(asked)
    found = [each for each in listed if as_it_looks(each.name or "Guest") == wanted]
    if not found and len(wanted) >= _SHORTEST_BEGINNING:
        found = [each for each in listed if each.path.rpartition("/")[2].startswith(wanted)]
    if not found:
        raise click.ClickException(f"No player is called {quote(asked)}. Leave it out to list all.")
    return found


def _origins(served: list[str]) -> tuple[str, str | None, str]:
    """Return the casino's address for this computer and for a phone, and a line of advice."""
    served = served or [f"http://127.0.0.1:{usual_port()}", os.getenv("CASINO_PHONE_ADDRESS", "")]
    origins = [each.rstrip("/") for each in served if each]
    advice, last = "Open an address while the casino is running.", urlsplit(origins[-1])
    if last.hostname not in ("127.0.0.1", "localhost"):
        return origins[0], origins[-1], advice
    host = next(iter(home_addresses()), None)
    advice += " For a phone, start it as casino --phone."
    return origins[0], host and f"http://{host}:{last.port}", advice
