"""The simulations behind the planner: dealt in the workshop, a batch at a time, and kept."""

import sqlite3
from contextlib import suppress
from dataclasses import replace
from threading import Lock, Thread
from typing import NamedTuple

from casino_web.engine.errors import Refused
from casino_web.odds.simulation.results import Results
from casino_web.odds.simulation.run import MAX_ROUNDS, Batches, Strategy, automaton_for
from casino_web.web.store import runs
from casino_web.web.store.database import Database, database, db
from casino_web.web.workshop import WORKSHOP, TooBusy, work_out

_FIRST_BATCHES, _LONG_BATCHES = 2, 100

_lock = Lock()
#: The one run in the background, with the batches that it is to reach.
_dealing: dict[Strategy, tuple[Thread, int]] = {}


class Run(NamedTuple):
    results: Results
    #: The rounds that are being dealt towards in the background, if any.
    aim: int
    is_long: bool
    #: Whether the results are those of insurance alone, while the other plays are worked out.
    stands_in: bool = False


def results_for(strategy: Strategy) -> Results:
    """The run that is kept, or else a first one."""
    if not (results := runs.get(db(), strategy)):
        for number in range(_FIRST_BATCHES if strategy.rules.has_cut_card else 1):
            results.update(work_out(_batch, strategy, number))
        with suppress(sqlite3.Error):  # the answer is as good if it cannot be kept
            runs.keep(db(), strategy, results)
    return results


def run_for(strategy: Strategy) -> Run:
    """Every count play takes too long to derive for a first answer, so that is not waited for."""
    aim = _aim_of(strategy)  # first, or a run that ends just now would be shown short and finished
    if strategy.plays == "all" and not runs.get(db(), strategy):
        meanwhile = results_for(replace(strategy, plays="insurance"))
        if _start(strategy, _FIRST_BATCHES):
            return Run(meanwhile, _FIRST_BATCHES * strategy.batch, is_long=False, stands_in=True)
    results = results_for(strategy)
    return Run(results, aim, results.total() >= _LONG_BATCHES * strategy.batch)


def deal_longer(strategy: Strategy) -> None:
    """A run that was cut short is taken up where it stopped."""
    if not _start(strategy, _LONG_BATCHES):
        raise Refused("Another long run is being dealt. Ask again once it has finished.")


def _aim_of(strategy: Strategy) -> int:
    thread, batches = _dealing.get(strategy, (None, 0))
    return batches * strategy.batch if thread and thread.is_alive() else 0


def _start(strategy: Strategy, batches: int) -> bool:
    """Whether it is now being dealt."""
    with _lock:
        if not any(map(_aim_of, _dealing)):
            thread = Thread(target=_deal_on, args=(database(), strategy, batches), daemon=True)
            _dealing.clear()
            _dealing[strategy] = thread, batches
            thread.start()
        return strategy in _dealing


def _deal_on(source: Database, strategy: Strategy, batches: int) -> None:
    with suppress(TooBusy, sqlite3.Error):
        with source.lend() as connection:
            results = runs.get(connection, strategy)
        for number in range(results.total() // strategy.batch, batches):
            results.update(WORKSHOP.answer(_batch, strategy, number))
            with source.lend() as connection:
                runs.keep(connection, strategy, results)


def _batch(strategy: Strategy, number: int) -> Results:
    return Batches(strategy, automaton_for(strategy), MAX_ROUNDS, "planner")(number)
