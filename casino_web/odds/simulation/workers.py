"""Numbered jobs shared out among processes, which end when this one does, however it ends.

They are plain subprocesses in a session of their own. So Ctrl+C never reaches one, not even while
it starts, and a parent that is killed leaves no semaphore to be warned about.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from threading import Thread
from typing import TypeVar

from casino_web.engine.errors import Refused

T = TypeVar("T")

_MOST_ON_WINDOWS = 61
_NEW_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


def workers_for(jobs: int, cores: int | None) -> int:
    workers = min(cores or os.cpu_count() or 1, jobs)
    return min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers


def on_all_cores(work: Callable[[int], T], jobs: int, cores: int | None) -> Iterator[T]:
    """`work(0)`, `work(1)` and so on, in order."""
    if (count := workers_for(jobs, cores)) == 1:
        yield from map(work, range(jobs))
        return
    with ExitStack() as stack:
        workers = [_start(stack) for _ in range(count)]
        try:
            for first, worker in enumerate(workers):
                assert worker.stdin
                pickle.dump((work, range(first, jobs, count)), worker.stdin)
                worker.stdin.flush()
            for job in range(jobs):
                answers = workers[job % count].stdout
                assert answers
                yield pickle.load(answers)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise Refused("A worker was stopped from outside. Try fewer with --cores.") from None


def _start(stack: ExitStack) -> subprocess.Popen[bytes]:
    worker = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        start_new_session=True,
        creationflags=_NEW_GROUP,
    )
    stack.enter_context(suppress(BrokenPipeError))
    stack.enter_context(worker)
    stack.callback(worker.kill)
    return worker


def _serve() -> None:
    work, jobs = pickle.load(sys.stdin.buffer)

    def end_with_the_parent() -> None:
        os.read(sys.stdin.fileno(), 1)  # nothing more is sent, so this returns when the pipe closes
        os._exit(0)

    Thread(target=end_with_the_parent, daemon=True).start()
    for job in jobs:
        pickle.dump(work(job), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
