"""A lane does heavy jobs one after another, and first those that somebody is waiting for."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from math import inf
from threading import Lock
from time import monotonic
from typing import Any, cast

from casino_web.odds.analysis import TableAnalysis
from casino_web.odds.progress import Progress, reported_to
from casino_web.odds.workers import Worker

#: A browser that shows the progress asks again at once. After so many seconds it has gone.
_GONE_AFTER = 3
_NICENESS = 10
_QUEUED = Progress("Waiting for other figures", 0)


class TooBusy(Exception):
    def __init__(self) -> None:
        super().__init__("The house is working out other figures. Try again in a moment.")


@dataclass
class Job:
    """A job is a call of one of an analysis's methods."""

    method: Callable[..., Any]
    arguments: tuple[object, ...] = ()
    #: These say whether any request has waited for it, and when it was last asked for.
    is_awaited: bool = False
    asked_at: float = field(default_factory=monotonic)
    progress: Progress = _QUEUED
    future: Future[Any] = field(default_factory=Future)

    @property
    def is_wanted(self) -> bool:
        return monotonic() < self.asked_at + _GONE_AFTER

    @property
    def is_of_use(self) -> bool:
        """An answer is remembered for a browser that is about to ask for it again."""
        return not self.future.done() or (self.is_wanted and has_an_answer(self.future))

    def report(self, progress: Progress) -> None:
        """Note the progress, or stop the work if all who waited for it have gone."""
        if self.is_awaited and not self.is_wanted:
            raise CancelledError
        self.progress = progress


class Lane:
    def __init__(self) -> None:
        self.uses_a_process = self.is_closed = False
        self._jobs: dict[object, Job] = {}
        self._thread, self._lock = ThreadPoolExecutor(1), Lock()
        self._worker: Worker | None = None

    def add(self, job: Job, most: float = inf) -> Job:
        """Queue a job, unless its like is here already, and return whichever does the work.

        Raises `TooBusy` if the `most` that are allowed would be ahead of it.
        """
        key = analysis_behind(job.method).rules, job.method.__name__, job.arguments
        with self._lock:
            self._jobs = {key: each for key, each in self._jobs.items() if each.is_of_use}
            ahead = sum(each.is_awaited or not job.is_awaited for each in self._unfinished())
            if self.is_closed or (key not in self._jobs and ahead >= most):
                raise TooBusy
            if (same := self._jobs.setdefault(key, job)) is job:
                self._thread.submit(self._do_the_next)
            same.asked_at, same.is_awaited = job.asked_at, same.is_awaited or job.is_awaited
            return same

    def close(self) -> None:
        self.is_closed = True
        self._stop_the_worker()

    def _unfinished(self) -> list[Job]:
        return [job for job in self._jobs.values() if not job.future.done()]

    def _do_the_next(self) -> None:
        with self._lock:
            job = max(self._unfinished(), key=lambda job: job.is_awaited, default=None)
        if job and job.future.set_running_or_notify_cancel():
            try:
                job.report(Progress("Starting", 0))
                with reported_to(job.report):
                    job.future.set_result(self._call(job))
            except Exception as trouble:
                job.future.set_exception(trouble)

    def _call(self, job: Job) -> Any:
        if not (self.uses_a_process or self.is_closed):
            return job.method(*job.arguments)
        analysis, name = analysis_behind(job.method), job.method.__name__
        copy = replace(analysis, parts=analysis.parts.copy())
        for _ in range(2):  # since a worker that was killed while idle is found out only now
            with self._lock:
                if self.is_closed:
                    break
                worker = self._worker = self._worker or Worker(_NICENESS)
            try:
                answer, new_parts = worker.call(copy.work_out, name, *job.arguments)
            except (CancelledError, RuntimeError):
                self._stop_the_worker()
                job.report(job.progress)  # which ends a job that is no longer wanted
            else:
                analysis.parts |= new_parts
                return answer
        raise TooBusy

    def _stop_the_worker(self) -> None:
        with self._lock:
            worker, self._worker = self._worker, None
        if worker:
            worker.stop()


def has_an_answer(future: Future[Any]) -> bool:
    return future.done() and not (future.cancelled() or future.exception())


def analysis_behind(method: Any) -> TableAnalysis:
    return cast(TableAnalysis, method.__self__)
