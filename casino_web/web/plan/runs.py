"""The simulations behind the planner: dealt in the workshop, a batch at a time, and kept."""

import sqlite3
from contextlib import suppress
from threading import Lock, Thread

from casino_web.engine.errors import Refused
from casino_web.odds.simulation.results import Results
from casino_web.odds.simulation.run import MAX_ROUNDS, Batches, Strategy, automaton_for
from casino_web.web.store import runs
from casino_web.web.store.database import Database, database, db
from casino_web.web.workshop import WORKSHOP, TooBusy, work_out

_FIRST_BATCHES, _LONG_BATCHES = 3, 100

_lock = Lock()
_dealing: dict[Strategy, Thread] = {}


def results_for(strategy: Strategy) -> Results:
    """The run that is kept, or else a first one."""
    if not (results := runs.get(db(), strategy)):
        for number in range(_FIRST_BATCHES if strategy.rules.has_cut_card else 1):
            results.update(work_out(_batch, strategy, number))
        with suppress(sqlite3.Error):  # the answer is as good if it cannot be kept
            runs.keep(db(), strategy, results)
    return results


def long_run(strategy: Strategy) -> int:
    return _LONG_BATCHES * strategy.batch


def is_dealing(strategy: Strategy) -> bool:
    return bool((thread := _dealing.get(strategy)) and thread.is_alive())


def deal_more(strategy: Strategy) -> None:
    """Go on with a run in the background. One that was cut short is taken up where it stopped."""
    with _lock:
        if is_dealing(strategy):
            return
        if any(map(is_dealing, _dealing)):
            raise Refused("Another long run is being dealt. Ask again once it has finished.")
        _dealing.clear()
        _dealing[strategy] = Thread(target=_deal_on, args=(database(), strategy), daemon=True)
        _dealing[strategy].start()


def _deal_on(source: Database, strategy: Strategy) -> None:
    with suppress(TooBusy, sqlite3.Error):
        with source.lend() as connection:
            results = runs.get(connection, strategy)
        for number in range(results.total() // strategy.batch, _LONG_BATCHES):
            results.update(WORKSHOP.answer(_batch, strategy, number))
            with source.lend() as connection:
                runs.keep(connection, strategy, results)


def _batch(strategy: Strategy, number: int) -> Results:
    return Batches(strategy, automaton_for(strategy), MAX_ROUNDS, "planner")(number)
