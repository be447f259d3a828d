"""Whether pages slow down as the history grows."""

import random
import tempfile
import tracemalloc
from statistics import median

from casino_web import create_app
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.judge import review
from casino_web.web.state.player import current_player
from casino_web.web.state.recording import record_round
from casino_web.web.store.database import db, transaction
from casino_web.web.store.history import shuffles
from tests.benchmarks.measuring import ms, seconds
from tests.helpers import STRIP, random_step, wait_for_edges
from tests.visitor import Visitor, as_holder_of

# Only the first rounds are coached: that fills the habits, without an hour of solving.
COACHED = 1_000


def coach(record):
    return review(record, analysis_of(record.rules).chart)


def veteran(folder, rounds):
    """A player with so many real rounds behind them, in a database of their own."""
    visitor, rng = Visitor(create_app({"DATA_DIR": f"{folder}/{rounds}"})), random.Random(0)

    def play(account):
        player, account.bankroll = current_player().id, 10**9
        with transaction(db()):
            for number in range(rounds):
                random_step(account, STRIP, rng)
                while account.open_table:
                    random_step(account, STRIP, rng)
                verdicts, revealed = (
                    coach(account.record) if number < COACHED else None,
                    account.reveal(),
                )
                record_round(db(), player, account, revealed, verdicts)
                for shuffle in revealed:
                    shuffles.add(db(), player, shuffle)

    visitor.rig(play)
    visitor.get("/war/even")
    return visitor


def mover(visitor):
    path, fields = visitor.get("/war/even").form("Deal", bet="1")

    def move():
        visitor.client.post(path, data=fields, follow_redirects=True)
        fields["turn"] = str(int(fields["turn"]) + 1)

    return move


def reader(path):
    return lambda visitor: lambda: visitor.client.get(path)


def compare(prepare, few, many):
    works = prepare(few), prepare(many)
    short, long = map(
        median, zip(*([seconds(work) for work in works] for _ in range(60)), strict=True)
    )
    return f"{long / short:.2f}× ({ms(long)} against {ms(short)})"


def export_peak(visitor):
    tracemalloc.start()
    lines = sum(chunk.count(b"\n") for chunk in visitor.client.get("/history.csv").response)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / 1e6:.2f} MB for {lines - 1:,} rounds"


def figures():
    wait_for_edges()
    with tempfile.TemporaryDirectory() as folder:
        few, some, many = (veteran(folder, rounds) for rounds in (100, 1_000, 100_000))
        yield "A history page, 100,000 rounds against 100", compare(reader("/history"), few, many)
        yield "/stats, 100,000 rounds against 1,000", compare(reader("/stats"), some, many)
        heavy, light = (len(each.client.get("/stats").data) for each in (many, some))
        yield "/stats, weight", f"{heavy / 1000:.1f} kB against {light / 1000:.1f} kB"
        yield "The export's peak memory", f"{export_peak(many)}; {export_peak(some)}"
        yield "A move, 100,000 rounds against 100", compare(mover, few, many)
        with as_holder_of(many.app, many.cookie):
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            yield (
                "The database at 100,000 rounds",
                f"{db().execute(query).fetchone()[0] / 1e6:.0f} MB",
            )
