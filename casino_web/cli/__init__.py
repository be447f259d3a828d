"""The `casino` command."""

import os
import sys
from collections.abc import Sequence

import click

from casino_web.cli.figures import edge, odds, plays, simulate
from casino_web.cli.output import say
from casino_web.cli.players import players
from casino_web.cli.replay import replay
from casino_web.cli.serve import casino
from casino_web.cli.verify import verify
from casino_web.engine.errors import Refused

for command in (replay, verify, edge, odds, plays, simulate, players):
    casino.add_command(command)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command. Whatever is wrong with the input becomes one line and exit status 2."""
    # Set before NumPy loads: the solver's matrices are too small to gain from threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")  # some consoles have no ¢ or −
    try:
        return casino.main(arguments, "casino", standalone_mode=False) or 0
    except click.Abort:
        return 130
    except click.ClickException as error:
        message = error.format_message()
    except Refused as refusal:
        message = str(refusal)
    say(f"casino: {' '.join(message.split())}", err=True)
    return 2
