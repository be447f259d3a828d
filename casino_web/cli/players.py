"""`casino players`: the data folder's games, for someone who kept no address."""

import json
import os
import sqlite3

import click

from casino_web.cli.output import say
from casino_web.cli.serve import DEFAULT_PORT
from casino_web.engine.money import dollars
from casino_web.engine.words import counted


@click.command()
@click.option("--data-dir", metavar="DIR", help="The folder that the casino was started with.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.pass_context
def players(context: click.Context, data_dir: str | None, as_json: bool) -> None:
    """List the saved games, latest first, each with the private address that takes it up."""
    # Imported here, so that the other commands start without Flask.
    from casino_web.web.lobby.saved_game import PATH
    from casino_web.web.store.database import Database, explain
    from casino_web.web.store.folder import CannotStart, DataFolder
    from casino_web.web.store.players import summaries
    from casino_web.web.templating import when

    named = data_dir or context.find_root().params["data_dir"] or os.environ.get("CASINO_DATA_DIR")
    games = []
    try:
        folder = DataFolder.at(named)
        with folder.troubles_explained():
            if named and not folder.path.is_dir():
                raise click.ClickException(f"There is no data folder at {folder.path}.")
            if folder.database.exists():
                with Database(folder, timeout=5).read_only() as connection:
                    games = summaries(connection)
    except CannotStart as error:
        raise click.ClickException(str(error)) from None
    except sqlite3.Error as error:
        raise click.ClickException(explain(error, folder.database)) from None

    if as_json:
        rows = [
            {
                "bankroll_cents": game.bankroll,
                "rounds": game.rounds,
                "path": f"{PATH}/{game.player}",
            }
            for game in games
        ]
        say(json.dumps({"players": rows}))
        return
    say(f"Saved games in {folder.path}: {len(games) or 'none'}.")
    for game in games:
        last = f", last played {when(game.changed_at)}" if game.changed_at else ""
        say(f"\n{dollars(game.bankroll)} after {counted(game.rounds, 'round')}{last}")
        say(f"  http://127.0.0.1:{DEFAULT_PORT}{PATH}/{game.player}")
    if games:
        say("\nOpen an address while the casino is running, with its port if that is another.")
