"""Heavy work, done apart from the moves: any method of a `TableAnalysis`.

A request may wait for the answer, or take it only if it is ready. Under the `casino` command the
work is done in other processes. Under another server it stays in threads, because a new process
would run that server's main script again.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from threading import BoundedSemaphore, Lock, Thread
from typing import Any, TypeVar, cast
from weakref import WeakSet

from flask import current_app, request

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.rules import Rules
from casino_web.engine.tables import PRESETS, TABLES
from casino_web.odds.analysis import TableAnalysis, analysis_of, part_key
from casino_web.odds.strategy.chart import Chart
from casino_web.odds.workers import Workers
from casino_web.web.store.cache import Cache

T = TypeVar("T")

#: Requests that may wait at once. A server needs more threads than this, to leave some for moves.
MOST_WAITING = 16
#: Jobs that nobody waits for. A page that still lacks its figure asks again.
_MOST_FOR_LATER = 6
_PROCESSES = 3
_LOOK_EVERY = 0.05


class TooBusy(Exception):
    def __init__(self) -> None:
        super().__init__("The house is working out other figures. Try again in a moment.")


class HeavyWork:
    """A job is a bound method, such as `analysis.count_plays`, followed by its arguments."""

    def __init__(self, cache: Cache) -> None:
        self._cache, self._loaded = cache, WeakSet[TableAnalysis]()
        self._for_requests, self._for_later = ThreadPoolExecutor(2), ThreadPoolExecutor(1)
        self._room_to_wait, self._later = BoundedSemaphore(MOST_WAITING), set[object]()
        self._workers: Workers | None = None
        self._lock, self._closed = Lock(), False
        #: The job that is being done again and again, if one is.
        self.repeating: tuple[Any, ...] = ()

    def use_processes(self) -> None:
        self._workers = Workers(_PROCESSES)

    def if_known(self, method: Callable[..., T], *arguments: object) -> T | None:
        if (analysis := _analysis_behind(method)) not in self._loaded:
            for key, part in self._cache.load(analysis.rules).items():
                analysis.parts.setdefault(key, part)
            self._loaded.add(analysis)
        return analysis.parts.get(part_key(method.__name__, *arguments))

    def if_ready(self, method: Callable[..., T], *arguments: object) -> T | None:
        """The answer if it is known. If not, it is worked out for a later request."""
        answer, job = self.if_known(method, *arguments), (method, arguments)
        if answer is None and job not in self._later and len(self._later) < _MOST_FOR_LATER:
            self._later.add(job)
            future = self._for_later.submit(self._do, method, *arguments)
            future.add_done_callback(lambda _: self._later.discard(job))
        return answer

    def wait_for(self, method: Callable[..., T], *arguments: object) -> T:
        """The answer. Raises `TooBusy` if too many are waiting, or the browser has gone."""
        if (answer := self.if_known(method, *arguments)) is not None:
            return answer
        if not self._room_to_wait.acquire(blocking=False):
            raise TooBusy
        has_gone = request.environ.get("waitress.client_disconnected", lambda: False)
        try:
            future = self._for_requests.submit(self._do, method, *arguments)
            while not wait([future], _LOOK_EVERY).done:
                if self._closed or has_gone():
                    future.cancel()
                    raise TooBusy
            return cast(T, future.result())
        finally:
            self._room_to_wait.release()

    def warm_up(self) -> None:
        """Work out what the menu and the coach will soon want. Call it in a thread of its own."""
        with suppress(TooBusy):
            for method in wanted_at_the_start():
                self._do(method)

    def repeat(self, *job: Any) -> bool:
        """Do a job in the background until it answers False. Say no if another is under way."""
        with self._lock:
            if not self.repeating:
                self.repeating = job
                Thread(target=self._until_done, daemon=True).start()
            return self.repeating == job

    def close(self) -> None:
        """Drop all work and send away all who wait, so that the server can stop."""
        self._closed = True
        if self._workers:
            self._workers.stop()

    def _until_done(self) -> None:
        try:
            with suppress(TooBusy):
                while self._do(*self.repeating):
                    pass
        finally:
            with self._lock:
                self.repeating = ()

    def _do(self, method: Callable[..., Any], *arguments: object) -> Any:
        if self._closed:
            raise TooBusy
        if (answer := self.if_known(method, *arguments)) is not None:
            return answer
        analysis = _analysis_behind(method)
        work_out = partial(self._in_a_process, analysis) if self._workers else analysis.work_out
        answer, new_parts = work_out(method.__name__, *arguments)
        if new_parts:
            analysis.parts |= new_parts
            self._cache.save(analysis)
        return answer

    def _in_a_process(self, analysis: TableAnalysis, *job: Any) -> tuple[Any, dict[str, Any]]:
        workers, copy = self._workers, TableAnalysis(analysis.rules, analysis.parts.copy())
        assert workers
        try:
            return workers.submit(copy.work_out, *job).result()
        except (CancelledError, RuntimeError):
            # The server is stopping; or a worker was killed, which breaks its pool.
            with self._lock:
                if self._workers is workers and not self._closed:
                    self.use_processes()
            raise TooBusy from None


def _analysis_behind(method: Any) -> TableAnalysis:
    return cast(TableAnalysis, method.__self__)


def heavy() -> HeavyWork:
    found: HeavyWork = current_app.extensions["casino.heavy"]
    return found


def whole_chart(rules: Rules) -> Chart:
    """A table's chart, once every column of it is worked out."""
    analysis = analysis_of(rules)
    heavy().wait_for(analysis.expected_return)
    return analysis.chart


def wanted_at_the_start() -> Iterator[Callable[[], object]]:
    """The edge of each named table and preset, and then the named tables' short rules."""
    named = [table.rules for table in TABLES.values()]
    yield from (analysis_of(rules).expected_return for rules in (*named, *PRESETS.values()))
    yield from (analysis_of(rules).short_rules for rules in named if is_blackjack(rules))
