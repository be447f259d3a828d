"""Workers are processes for heavy work. They end when their parent does, however it ends."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, wait
from threading import Thread
from typing import Any, TypeVar

from casino_web.odds.progress import Listener, listener, report

T = TypeVar("T")
_MOST_ON_WINDOWS = 61
_LOOK_EVERY = 0.1


class Workers(ProcessPoolExecutor):
    def __init__(self, count: int, niceness: int = 0, listen: Listener | None = None) -> None:
        # A parent that is stopped leaves its semaphores behind, which is no news to a player.
        if "ignore:resource_tracker" not in sys.warnoptions:
            sys.warnoptions.append("ignore:resource_tracker")
        count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
        super().__init__(count, multiprocessing.get_context("spawn"), _set_up, (niceness, listen))

    def submit(self, work: Callable[..., T], /, *arguments: Any, **options: Any) -> Future[T]:
        """Ctrl+C is the parent's to handle, so a worker that starts here is deaf to it."""
        if sys.platform == "win32":
            return super().submit(work, *arguments, **options)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(work, *arguments, **options)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def stop(self) -> None:
        """End the workers now, and not once their jobs are done."""
        for process in list((self._processes or {}).values()):
            process.kill()
        self.shutdown(cancel_futures=True)


class Worker(Workers):
    """A worker is one process for one caller, who hears of its progress."""

    def __init__(self, niceness: int) -> None:
        self._reports, sender = multiprocessing.Pipe(duplex=False)
        super().__init__(1, niceness, sender.send)

    def call(self, work: Callable[..., T], *arguments: object) -> T:
        future = self.submit(work, *arguments)
        while True:
            is_done = wait([future], _LOOK_EVERY).done
            while self._reports.poll():
                report(*self._reports.recv())
            if is_done:
                return future.result()


def _set_up(niceness: int, listen: Listener | None) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    if listen:
        listener.set(listen)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
