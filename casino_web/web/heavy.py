"""Heavy work, done apart from the moves: any method of a `TableAnalysis`.

A request may wait for the answer, or take it only if it is ready. Under the `casino` command the
work is done in other processes. Under another server it stays in threads, because a new process
would run that server's main script again.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from threading import BoundedSemaphore, Lock, Thread
from time import monotonic
from typing import Any, TypeVar, cast

from flask import current_app, g, request

from casino_web.engine.rules import Rules
from casino_web.engine.tables import Table
from casino_web.odds.analysis import analysis_of, part_key
from casino_web.odds.progress import Progress
from casino_web.odds.strategy.chart import Chart
from casino_web.web.lanes import Job, Lane, TooBusy, analysis_behind
from casino_web.web.store.cache import Cache

T = TypeVar("T")

#: Requests that may wait at once. A server needs more threads than this, to leave some for moves.
MOST_WAITING = 16
#: Jobs that nobody waits for. A page that still lacks its figure asks again.
_MOST_FOR_LATER = 6
#: The jobs that take well under a second, and so have a lane to themselves.
_QUICK = {"edge", "expected_return", "chart_return", "plain_ramp", "card_costs"}
#: The seconds that a browser waits before it is shown the progress.
PATIENCE = 1
_LOOK_EVERY = 0.05


class StillWorking(Exception):
    """A browser has waited long enough to be shown how far the work has got."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress


class HeavyWork:
    """A job is a bound method, such as `analysis.count_plays`, followed by its arguments."""

    def __init__(self, cache: Cache) -> None:
        self._cache, self._room_to_wait = cache, BoundedSemaphore(MOST_WAITING)
        self._quick, self._slow = Lane(5, MOST_WAITING), Lane(5, MOST_WAITING)
        self._for_later = Lane(15, _MOST_FOR_LATER)
        self._jobs: dict[object, Job] = {}
        self._lock, self._closed = Lock(), False
        #: The job that is being done again and again, if one is.
        self.repeating: tuple[Any, ...] = ()

    def use_processes(self) -> None:
        for lane in (self._quick, self._slow, self._for_later):
            lane.use_a_process()

    def if_known(self, method: Callable[..., T], *arguments: object) -> T | None:
        analysis = analysis_behind(method)
        analysis.store = self._cache
        return cast(T | None, analysis.known(part_key(method.__name__, *arguments)))

    def if_ready(self, method: Callable[..., T], *arguments: object) -> T | None:
        """The answer if it is known. If not, it is worked out for a later request."""
        if (answer := self.if_known(method, *arguments)) is None:
            with suppress(TooBusy):
                answer = self._job(self._for_later, method, *arguments).answer
        return answer

    def wait_for(self, method: Callable[..., T], *arguments: object) -> T:
        """The answer. Raises `StillWorking`, or `TooBusy` if too many are waiting."""
        if (answer := self.if_known(method, *arguments)) is not None:
            return answer
        if not self._room_to_wait.acquire(blocking=False):
            raise TooBusy
        lane = self._quick if method.__name__ in _QUICK else self._slow
        has_gone = request.environ.get("waitress.client_disconnected", lambda: False)
        waiting_since = g.setdefault("waiting_since", monotonic())
        try:
            while True:
                # Asked for each time, since another request may have dropped the job.
                job = self._job(lane, method, *arguments)
                with suppress(TimeoutError, CancelledError):
                    return cast(T, job.future.result(_LOOK_EVERY))
                if self._closed or has_gone():
                    job.future.cancel()
                    raise TooBusy
                if _can_show_progress() and monotonic() > waiting_since + PATIENCE:
                    raise StillWorking(job.progress)
        finally:
            self._room_to_wait.release()

    def wait_for_each(self, stage: str, methods: Sequence[Callable[[], T]]) -> list[T]:
        """The answers of many jobs, whose progress is shown as that of one."""
        answers: list[T] = []
        for method in methods:
            try:
                answers.append(self.wait_for(method))
            except StillWorking:
                raise StillWorking(Progress(stage, len(answers) / len(methods))) from None
        return answers

    def warm_up(self, jobs: Iterable[tuple[Any, ...]]) -> None:
        """Do jobs one at a time, so that others get their turns. Call it in a thread of its own."""
        for job in jobs:
            if self._closed:
                return
            if self.if_known(*job) is None:
                with suppress(TooBusy, CancelledError):
                    self._job(self._for_later, *job, is_limited=False).future.result()

    def repeat(self, *job: Any) -> bool:
        """Do a job in the background until it answers False. Say no if another is under way."""
        self.if_known(*job)  # which gives its analysis the cache
        with self._lock:
            if not self.repeating:
                self.repeating = job
                Thread(target=self._until_done, daemon=True).start()
            return self.repeating == job

    def close(self) -> None:
        """Drop all work and send away all who wait, so that the server can stop."""
        self._closed = True
        for lane in (self._quick, self._slow, self._for_later):
            lane.close()

    def _until_done(self) -> None:
        try:
            with suppress(TooBusy, CancelledError):
                while Job(self._slow, *self.repeating).future.result():
                    pass
        finally:
            with self._lock:
                self.repeating = ()

    def _job(
        self, lane: Lane, method: Callable[..., Any], *arguments: object, is_limited: bool = True
    ) -> Job:
        """The job that is doing this already, or else a new one in the lane."""
        key = analysis_behind(method).rules, method.__name__, arguments
        with self._lock:
            self._jobs = {k: job for k, job in self._jobs.items() if job.is_current}
            job = self._jobs.get(key)
            if job and job.lane is self._for_later and lane is not self._for_later:
                job.future.cancel()  # it is waited for now, so it moves, unless it has started
            if not job or job.came_to_nothing:
                ahead = sum(j.lane is lane and not j.future.done() for j in self._jobs.values())
                if is_limited and ahead >= lane.most_jobs:
                    raise TooBusy
                job = self._jobs[key] = Job(
                    lane, method, *arguments, awaited=lane is not self._for_later
                )
            job.asked_at = monotonic()
            return job


def _can_show_progress() -> bool:
    """Whether a browser is opening a page. A script or a program wants nothing but the answer."""
    # Browsers send this with just those requests. `Sec-Fetch-Mode` is not sent to a home network.
    return request.method == "GET" and "Upgrade-Insecure-Requests" in request.headers


def heavy() -> HeavyWork:
    found: HeavyWork = current_app.extensions["casino.heavy"]
    return found


def usual_charts_cost(table: Table) -> float | None:
    """At a variant's table, once it is known."""
    cost = analysis_of(table.rules).cost_of_the_usual_chart
    return heavy().if_ready(cost) if table.is_variant else None


def whole_chart(rules: Rules) -> Chart:
    """A table's chart, once every column of it is worked out."""
    analysis = analysis_of(rules)
    heavy().wait_for(analysis.expected_return)
    return analysis.chart
