"""`casino players` lists the data folder's games, for someone who kept no address."""

import json

import click

from casino_web.cli.data_folder import data_dir_option, data_folder
from casino_web.cli.options import json_option
from casino_web.cli.output import say
from casino_web.cli.serve import DEFAULT_PORT
from casino_web.engine.money import dollars
from casino_web.engine.words import counted


@click.command()
@data_dir_option
@json_option
def players(data_dir: str | None, as_json: bool) -> None:
    """List the saved games, latest first, each with the private address that takes it up."""
    # Imported here, so that the other commands start without Flask.
    from casino_web.web.lobby.saved_game import PATH
    from casino_web.web.store.migrations import read_up_to_date
    from casino_web.web.store.players import summaries
    from casino_web.web.templating import when

    games = []
    with data_folder(data_dir) as folder:
        if data_dir and not folder.path.is_dir():
            raise click.ClickException(f"There is no data folder at {folder.path}.")
        if folder.database.exists():
            with read_up_to_date(folder.database) as connection:
                games = summaries(connection)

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
