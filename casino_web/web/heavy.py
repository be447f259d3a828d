"""Heavy work is any method of a `TableAnalysis`. It is done apart, so that no move waits for it.

A request may wait for the answer, or take it only if it is ready. Under the `casino` command the
work is done in other processes. Under another server it stays in threads, because a new process
would run that server's main script again.

There are two lanes, so that a chart never queues behind count plays or a simulation.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from math import inf
from threading import BoundedSemaphore, Lock, Thread
from time import monotonic
from typing import Any, TypeVar, cast

from flask import current_app, g, request

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.rules import Rules
from casino_web.engine.tables import PRESETS, TABLES, Table
from casino_web.odds.analysis import analysis_of, part_key
from casino_web.odds.counting.plays import Plays
from casino_web.odds.counting.systems import HI_LO
from casino_web.odds.progress import Progress
from casino_web.odds.strategy.chart import Chart
from casino_web.web.lanes import Job, Lane, TooBusy, analysis_behind, has_an_answer
from casino_web.web.store.cache import Cache

T = TypeVar("T")

#: So many requests may wait at once. A server needs more threads, to leave some for moves.
MOST_WAITING = 16
#: So many unawaited jobs may queue in a lane. A page that lacks its figure asks again.
_MOST_FOR_LATER = 6
#: These take well under a second, and so have a lane to themselves.
_QUICK = {"edge", "expected_return", "chart_return", "plain_ramp", "card_costs"}
#: A browser waits so many seconds before it is shown the progress.
PATIENCE = 1
_LOOK_EVERY = 0.05


class StillWorking(Exception):
    """A browser has waited long enough to be shown how far the work has got."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress


class HeavyWork:
    """Work is named by a bound method, such as `analysis.count_plays`, and its arguments."""

    def __init__(self, cache: Cache) -> None:
        self._cache, self._room_to_wait = cache, BoundedSemaphore(MOST_WAITING)
        self._quick, self._slow, self._lock = Lane(), Lane(), Lock()
        #: This is the work that is being done again and again, if any is.
        self.repeating: tuple[Any, ...] = ()

    def use_processes(self) -> None:
        self._quick.uses_a_process = self._slow.uses_a_process = True

    def if_known(self, method: Callable[..., T], *arguments: object) -> T | None:
        analysis = analysis_behind(method)
        analysis.store = self._cache
        return cast(T | None, analysis.known(part_key(method.__name__, *arguments)))

    def if_ready(self, method: Callable[..., T], *arguments: object) -> T | None:
        """Return the answer if it is known. If not, it is worked out for a later request."""
        if (answer := self.if_known(method, *arguments)) is None:
            with suppress(TooBusy):
                future = self._lane_for(method).add(Job(method, arguments), _MOST_FOR_LATER).future
                answer = future.result() if has_an_answer(future) else None
        return answer

    def wait_for(self, method: Callable[..., T], *arguments: object) -> T:
        """Return the answer. Raises `StillWorking`, or `TooBusy` if too many are waiting."""
        if (answer := self.if_known(method, *arguments)) is not None:
            return answer
        if not self._room_to_wait.acquire(blocking=False):
            raise TooBusy
        has_gone = request.environ.get("waitress.client_disconnected", lambda: False)
        lane, waiting_since = self._lane_for(method), g.setdefault("waiting_since", monotonic())
        try:
            while True:
                # It is added each time, which tells the lane that it is still wanted.
                job = lane.add(Job(method, arguments, is_awaited=True), MOST_WAITING)
                with suppress(TimeoutError, CancelledError):
                    return cast(T, job.future.result(_LOOK_EVERY))
                if has_gone():
                    job.future.cancel()
                    raise TooBusy
                if _can_show_progress() and monotonic() > waiting_since + PATIENCE:
                    raise StillWorking(job.progress)
        finally:
            self._room_to_wait.release()

    def wait_for_each(self, stage: str, methods: Sequence[Callable[[], T]]) -> list[T]:
        """Return the answers of many methods, whose progress is shown as that of one."""
        answers: list[T] = []
        for method in methods:
            try:
                answers.append(self.wait_for(method))
            except StillWorking:
                raise StillWorking(Progress(stage, len(answers) / len(methods))) from None
        return answers

    def warm_up(self, work: Iterable[tuple[Any, ...]]) -> None:
        """Do one piece at a time, so that pages get their turns. Call it in a thread of its own."""
        with suppress(TooBusy):  # which is how a lane says that it has closed
            for each in work:
                if self.if_known(*each) is None:
                    self._do(*each)

    def repeat(self, *work: Any) -> bool:
        """Do work in the background until it answers False. Say no if other work is repeating."""
        self.if_known(*work)  # which gives its analysis the cache
        with self._lock:
            if not self.repeating:
                self.repeating = work
                Thread(target=self._until_done, daemon=True).start()
            return self.repeating == work

    def close(self) -> None:
        """Drop all work and send away all who wait, so that the server can stop."""
        self._quick.close()
        self._slow.close()

    def _until_done(self) -> None:
        try:
            with suppress(TooBusy):
                while self._do(*self.repeating):
                    pass
        finally:
            self.repeating = ()

    def _do(self, method: Callable[..., T], *arguments: object) -> T | None:
        with suppress(CancelledError):  # a request took the job over, and then went away
            return cast(
                T, self._lane_for(method).add(Job(method, arguments, asked_at=-inf)).future.result()
            )
        return None

    def _lane_for(self, method: Callable[..., Any]) -> Lane:
        return self._quick if method.__name__ in _QUICK else self._slow


def _can_show_progress() -> bool:
    """Tell whether a browser is opening a page. A script or a program wants only the answer."""
    # Browsers send this with just those requests. `Sec-Fetch-Mode` is not sent to a home network.
    return request.method == "GET" and "Upgrade-Insecure-Requests" in request.headers


def heavy() -> HeavyWork:
    found: HeavyWork = current_app.extensions["casino.heavy"]
    return found


def usual_charts_cost(table: Table) -> float | None:
    """Return what Strip's chart would give up at a variant's table, once that is known."""
    cost = analysis_of(table.rules).cost_of_the_usual_chart
    return heavy().if_ready(cost) if table.is_variant else None


def whole_chart(rules: Rules) -> Chart:
    analysis = analysis_of(rules)
    heavy().wait_for(analysis.expected_return)
    return analysis.chart


def wanted_at_the_start() -> Iterator[tuple[Any, ...]]:
    """Yield the work behind every named table's pages, with Hi-Lo, in the order that players go."""
    named = [analysis_of(table.rules) for table in TABLES.values()]
    blackjack = [each for each in named if is_blackjack(each.rules)]
    counted = [each for each in named if each.rules.countable]
    yield from ((each.expected_return,) for each in named)
    variants = [analysis_of(table.rules) for table in TABLES.values() if table.is_variant]
    yield from ((each.cost_of_the_usual_chart,) for each in variants)
    yield from ((analysis_of(rules).edge,) for rules in PRESETS.values())
    for each in blackjack:
        yield from ((each.short_rules,), (each.prices,), (each.chart_return,), (each.round_odds,))
    yield from ((analysis_of(PRESETS[name]).round_odds,) for name in ("Vegas 6:5", "Vegas 3:2"))
    for each in counted:
        yield from ((each.plain_ramp, HI_LO), (each.count_plays, HI_LO))
    yield from ((each.run, HI_LO, plays) for plays in Plays for each in counted)
