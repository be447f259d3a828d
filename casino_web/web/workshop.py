"""Heavy work, done apart from the moves: one job at a time, and each only once.

A *question* is a pure function and its arguments. A request may wait for the answer, or take it
only if it is ready. A question that nobody wants any longer is dropped before it is started.
"""

import atexit
import time
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from threading import RLock, Thread
from typing import Any, TypeVar, cast

from flask import request

T = TypeVar("T")
Question = tuple[Callable[..., Any], tuple[Hashable, ...]]

#: Requests that may wait at once. A server needs more threads than this, to leave some for moves.
MOST_WAITING = 16
_MOST_WISHES = 32
#: Seconds for which a wish stands. A page that still shows the gap asks again well within that.
_WISH_LASTS = 10
#: For each function.
_ANSWERS_KEPT = 64
_LOOK_EVERY = 0.05


class TooBusy(Exception):
    def __init__(self) -> None:
        super().__init__("The house is working out other figures. Try again in a moment.")


@dataclass
class _Job:
    answer: Future[Any] = field(default_factory=Future)
    waiting: int = 0
    wished_until: float = 0
    started: bool = False

    @property
    def wanted(self) -> bool:
        return bool(self.waiting) or time.monotonic() < self.wished_until


class Workshop:
    def __init__(self) -> None:
        self._lock = RLock()
        self._jobs: dict[Question, _Job] = {}
        self._answers: defaultdict[Any, OrderedDict[Any, Any]] = defaultdict(OrderedDict)
        self._worker: Thread | None = None

    def if_known(self, work: Callable[..., T], *arguments: Hashable) -> T | None:
        with self._lock:
            known = self._is_known(work, arguments)
            return cast(T, self._answers[work][arguments]) if known else None

    def if_ready(self, work: Callable[..., T], *arguments: Hashable) -> T | None:
        """The answer if it is known. If not, it is wished for, and will be before long."""
        with self._lock:
            if (answer := self.if_known(work, *arguments)) is not None:
                return answer
            self._job(work, arguments).wished_until = time.monotonic() + _WISH_LASTS
            wishes = [job for job in self._jobs.values() if job.wanted and not job.waiting]
            for job in sorted(wishes, key=lambda job: -job.wished_until)[_MOST_WISHES:]:
                job.wished_until = 0
            self._drop_unwanted()
        return None

    def answer(
        self, work: Callable[..., T], *arguments: Hashable, gone: Callable[[], bool] = lambda: False
    ) -> T:
        """Wait for the answer. Raises `TooBusy` if too many are waiting, or the asker is `gone`."""
        with self._lock:
            if self._is_known(work, arguments):
                return cast(T, self._answers[work][arguments])
            if sum(job.waiting for job in self._jobs.values()) >= MOST_WAITING:
                raise TooBusy
            job = self._job(work, arguments)
            job.waiting += 1
        try:
            while not wait([job.answer], _LOOK_EVERY).done:
                if gone():
                    raise TooBusy
            return cast(T, job.answer.result())
        finally:
            with self._lock:
                job.waiting -= 1

    def drop_everything(self) -> None:
        """Send away all who wait, so that the server can stop."""
        with self._lock:
            for job in self._jobs.values():
                job.answer.set_exception(TooBusy())
            self._jobs.clear()

    def finish(self) -> None:
        """Let the job in hand end, for a moment, so that Python is not shut down under it."""
        self.drop_everything()
        if worker := self._worker:
            worker.join(0.5)

    def _is_known(self, work: Callable[..., Any], arguments: tuple[Hashable, ...]) -> bool:
        if known := arguments in self._answers[work]:
            self._answers[work].move_to_end(arguments)
        return known

    def _job(self, work: Callable[..., Any], arguments: tuple[Hashable, ...]) -> _Job:
        if not (self._worker and self._worker.is_alive()):  # a fork leaves it dead
            self._worker = Thread(target=self._work, name="workshop", daemon=True)
            self._worker.start()
        return self._jobs.setdefault((work, arguments), _Job())

    def _drop_unwanted(self) -> None:
        self._jobs = {asked: job for asked, job in self._jobs.items() if job.started or job.wanted}

    def _work(self) -> None:
        while question := self._take_next():
            try:
                self._deliver(question, question[0](*question[1]))
            except Exception as error:  # it is raised again in each request that waits
                with self._lock:
                    self._jobs.pop(question, _Job()).answer.set_exception(error)

    def _take_next(self) -> Question | None:
        """Those who wait come first, in the order in which they came."""
        with self._lock:
            self._drop_unwanted()
            if not self._jobs:
                self._worker = None
                return None
            question = min(self._jobs, key=lambda asked: not self._jobs[asked].waiting)
            self._jobs[question].started = True
            return question

    def _deliver(self, question: Question, answer: Any) -> None:
        work, arguments = question
        with self._lock:
            self._answers[work][arguments] = answer
            if len(self._answers[work]) > _ANSWERS_KEPT:
                self._answers[work].popitem(last=False)
            self._jobs.pop(question, _Job()).answer.set_result(answer)


#: One for the process, like the solver's own caches.
WORKSHOP = Workshop()
atexit.register(WORKSHOP.finish)


def work_out(work: Callable[..., T], *arguments: Hashable) -> T:
    """Wait for an answer on behalf of this request, for as long as its browser is listening."""
    gone = request.environ.get("waitress.client_disconnected", lambda: False)
    return WORKSHOP.answer(work, *arguments, gone=gone)
