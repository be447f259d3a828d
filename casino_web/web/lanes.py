"""A lane does heavy jobs one after another, in a thread or in a process of its own."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import replace
from threading import Lock
from time import monotonic
from typing import Any, cast

from casino_web.odds.analysis import TableAnalysis
from casino_web.odds.progress import Progress, reported_to
from casino_web.odds.workers import Worker

#: The seconds for which a finished job is remembered, so that a browser can ask for it again.
_REMEMBERED = 10
#: A browser that shows the progress asks again at once. After so many seconds it has gone.
_WAITED_FOR = 3


class TooBusy(Exception):
    def __init__(self) -> None:
        super().__init__("The house is working out other figures. Try again in a moment.")


class Job:
    """A call of one of an analysis's methods, which takes its place in a lane."""

    def __init__(
        self, lane: "Lane", method: Callable[..., Any], *arguments: object, awaited: bool = False
    ) -> None:
        """One that is `awaited` stops at its next report, once nobody asks for it any more."""
        self.lane, self.progress = lane, Progress("Waiting for other figures", 0)
        self.asked_at, self._awaited = monotonic(), awaited
        self.future: Future[Any] = lane.thread.submit(self._run, method, *arguments)

    @property
    def came_to_nothing(self) -> bool:
        return self.future.cancelled() or (self.future.done() and bool(self.future.exception()))

    @property
    def answer(self) -> Any:
        """None unless it has finished well."""
        return self.future.result() if self.future.done() and not self.came_to_nothing else None

    @property
    def is_current(self) -> bool:
        return not self.future.done() or monotonic() < self.asked_at + _REMEMBERED

    def _run(self, method: Callable[..., Any], *arguments: object) -> Any:
        self._note(Progress("Starting", 0))
        with reported_to(self._note):
            return self.lane.call(method, *arguments)

    def _note(self, progress: Progress) -> None:
        if self._awaited and monotonic() > self.asked_at + _WAITED_FOR:
            raise CancelledError
        self.progress = progress


class Lane:
    def __init__(self, niceness: int, most_jobs: int) -> None:
        self.thread, self.most_jobs, self._niceness = ThreadPoolExecutor(1), most_jobs, niceness
        self._worker: Worker | None = None
        self._lock, self._closed = Lock(), False

    def use_a_process(self) -> None:
        """It starts with the first job. If the lane has had one before, that is stopped."""
        with self._lock:
            if self._closed:
                return
            if self._worker:
                self._worker.stop()
            self._worker = Worker(self._niceness)

    def call(self, method: Callable[..., Any], *arguments: object) -> Any:
        if self._closed:
            raise TooBusy
        if not self._worker:
            return method(*arguments)
        analysis = analysis_behind(method)
        copy = replace(analysis, parts=analysis.parts.copy())
        for _ in range(2):  # since a worker that was killed while idle is found out only now
            try:
                answer, new_parts = self._worker.call(copy.work_out, method.__name__, *arguments)
            except (CancelledError, RuntimeError) as trouble:
                self.use_a_process()
                if isinstance(trouble, CancelledError):
                    raise
            else:
                analysis.parts |= new_parts
                return answer
        raise TooBusy

    def close(self) -> None:
        with self._lock:
            if self._worker and not self._closed:
                self._worker.stop()
            self._closed = True


def analysis_behind(method: Any) -> TableAnalysis:
    return cast(TableAnalysis, method.__self__)
