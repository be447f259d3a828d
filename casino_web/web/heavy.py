"""Heavy work, done apart from the moves: any method of a `TableAnalysis`.

A request may wait for the answer, or take it only if it is ready. Under the `casino` command the
work is done in other processes. Under another server it stays in threads, because a new process
would run that server's main script again.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import suppress
from threading import BoundedSemaphore, Lock, Thread
from typing import Any, NamedTuple, TypeVar, cast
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


class Job(NamedTuple):
    analysis: TableAnalysis
    method: str
    arguments: tuple[object, ...]

    @classmethod
    def of(cls, method: Any, *arguments: object) -> "Job":
        """From a bound method, such as `analysis.count_plays`."""
        return cls(method.__self__, method.__name__, arguments)


class HeavyWork:
    def __init__(self, cache: Cache) -> None:
        self._cache, self._loaded = cache, WeakSet[TableAnalysis]()
        self._for_requests, self._for_later = ThreadPoolExecutor(2), ThreadPoolExecutor(1)
        self._room_to_wait, self._later = BoundedSemaphore(MOST_WAITING), set[Job]()
        self._workers: Workers | None = None
        self._repeated: Job | None = None
        self._lock, self._closed = Lock(), False

    def use_processes(self) -> None:
        self._workers = Workers(_PROCESSES)

    def if_known(self, method: Callable[..., T], *arguments: object) -> T | None:
        return cast(T | None, self._known(Job.of(method, *arguments)))

    def if_ready(self, method: Callable[..., T], *arguments: object) -> T | None:
        """The answer if it is known. If not, it is worked out for a later request."""
        if (answer := self.if_known(method, *arguments)) is None:
            job = Job.of(method, *arguments)
            if job not in self._later and len(self._later) < _MOST_FOR_LATER:
                self._later.add(job)
                future = self._for_later.submit(self._do, job)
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
            future = self._for_requests.submit(self._do, Job.of(method, *arguments))
            while not wait([future], _LOOK_EVERY).done:
                if self._closed or has_gone():
                    future.cancel()
                    raise TooBusy
            return cast(T, future.result())
        finally:
            self._room_to_wait.release()

    def in_turn(self, jobs: Iterable[Job]) -> None:
        """Do these one after another, in the background."""

        def do_all() -> None:
            with suppress(TooBusy):
                for job in jobs:
                    self._do(job)

        Thread(target=do_all, daemon=True).start()

    def repeat(self, job: Job) -> bool:
        """Do a job in the background until it answers False. Say no if another is under way."""

        def until_done() -> None:
            try:
                with suppress(TooBusy):
                    while self._do(job):
                        pass
            finally:
                self._repeated = None

        with self._lock:
            if not self._repeated:
                self._repeated = job
                Thread(target=until_done, daemon=True).start()
                return True
            return self.is_repeating(job)

    def is_repeating(self, job: Job) -> bool:
        return self._repeated == job

    def close(self) -> None:
        """Drop all work and send away all who wait, so that the server can stop."""
        self._closed = True
        if self._workers:
            self._workers.stop()

    def _known(self, job: Job) -> Any:
        analysis = job.analysis
        if analysis not in self._loaded:
            for key, part in self._cache.load(analysis.rules).items():
                analysis.parts.setdefault(key, part)
            self._loaded.add(analysis)
        return analysis.parts.get(part_key(job.method, *job.arguments))

    def _do(self, job: Job) -> Any:
        if self._closed:
            raise TooBusy
        if (answer := self._known(job)) is not None:
            return answer
        if self._workers:
            answer, new_parts = self._in_a_process(self._workers, job)
        else:
            answer, new_parts = job.analysis.work_out(job.method, *job.arguments)
        if new_parts:
            job.analysis.parts |= new_parts
            self._cache.save(job.analysis)
        return answer

    def _in_a_process(self, workers: Workers, job: Job) -> tuple[Any, dict[str, Any]]:
        copy = TableAnalysis(job.analysis.rules, job.analysis.parts.copy())
        try:
            return workers.submit(copy.work_out, job.method, *job.arguments).result()
        except (CancelledError, RuntimeError):
            # The server is stopping; or a worker was killed, which breaks its pool.
            with self._lock:
                if self._workers is workers and not self._closed:
                    self.use_processes()
            raise TooBusy from None


def heavy() -> HeavyWork:
    found: HeavyWork = current_app.extensions["casino.heavy"]
    return found


def whole_chart(rules: Rules) -> Chart:
    """A table's chart, once every column of it is worked out."""
    analysis = analysis_of(rules)
    heavy().wait_for(analysis.expected_return)
    return analysis.chart


def jobs_at_the_start() -> Iterator[Job]:
    """What the menu and the coach will soon want: each named table's edge, and its short rules."""
    named = [analysis_of(table.rules) for table in TABLES.values()]
    yield from (Job.of(each.expected_return) for each in named)
    yield from (Job.of(analysis_of(rules).expected_return) for rules in PRESETS.values())
    yield from (Job.of(each.short_rules) for each in named if is_blackjack(each.rules))
