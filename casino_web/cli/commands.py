"""This module gathers every command under `casino`."""

from casino_web.cli.backups import backup, restore
from casino_web.cli.charts import chart, score
from casino_web.cli.figures import edge, odds, plays
from casino_web.cli.planning import simulate, trip
from casino_web.cli.play import play
from casino_web.cli.players import players
from casino_web.cli.replay import replay
from casino_web.cli.serve import casino
from casino_web.cli.verify import verify

__all__ = ["casino"]

for command in (
    *(play, replay, verify, edge, odds, chart, score, plays, simulate, trip),
    *(players, backup, restore),
):
    casino.add_command(command)
