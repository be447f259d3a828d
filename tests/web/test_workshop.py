"""Heavy work is done once, is bounded, is dropped when unwanted, and never holds up a move."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from casino_web.web import workshop as module
from casino_web.web.workshop import MOST_WAITING, TooBusy, Workshop
from tests.helpers import wait_for_edges
from tests.visitor import Visitor


def until(condition):
    for _ in range(2_000):
        if condition():
            return
        time.sleep(0.005)
    pytest.fail("it never happened")


class Bench:
    """A workshop whose jobs are held until `release` is set."""

    def __init__(self, pool):
        self.workshop, self.pool, self.started, self.release = Workshop(), pool, [], Event()

    def work(self, question):
        self.started.append(question)
        assert self.release.wait(20)
        return question * 2

    def waiting(self):
        return sum(job.waiting for job in list(self.workshop._jobs.values()))

    def ask(self, question, **options):
        before = self.waiting()
        asked = self.pool.submit(self.workshop.answer, self.work, question, **options)
        until(lambda: self.started and self.waiting() > before)
        return asked


@pytest.fixture
def bench():
    with ThreadPoolExecutor(MOST_WAITING + 1) as pool:
        yield (bench := Bench(pool))
        bench.release.set()


def test_one_question_is_worked_out_once_for_all_who_ask(bench):
    asked = [bench.ask(21) for _ in range(4)]
    assert bench.workshop.if_ready(bench.work, 21) is None
    bench.release.set()
    assert [each.result() for each in asked] == [42] * 4
    assert (bench.workshop.if_ready(bench.work, 21), bench.started) == (42, [21])


def test_only_so_many_may_wait(bench):
    asked = [bench.ask(question) for question in range(MOST_WAITING)]
    with pytest.raises(TooBusy):
        bench.workshop.answer(bench.work, 99)
    bench.release.set()
    assert [each.result() for each in asked] == list(range(0, 2 * MOST_WAITING, 2))


def test_a_question_whose_asker_has_gone_is_dropped(bench):
    gone = Event()
    _, abandoned, last = bench.ask(1), bench.ask(2, gone=gone.is_set), bench.ask(3)
    gone.set()
    assert type(abandoned.exception()) is TooBusy
    bench.release.set()
    assert (last.result(), bench.started) == (6, [1, 3])


def test_wishes_are_bounded_lapse_and_give_way_to_those_who_wait(bench, monkeypatch):
    bench.ask(0)
    monkeypatch.setattr(module, "_WISH_LASTS", 0)
    bench.workshop.if_ready(bench.work, 1)
    monkeypatch.undo()
    for question in range(100, 200):
        bench.workshop.if_ready(bench.work, question)
    bench.ask(2)
    bench.release.set()
    until(lambda: not bench.workshop._jobs)
    assert bench.started == [0, 2, *range(168, 200)]


def test_stopping_waits_for_nothing_that_is_queued(bench):
    asked = [bench.ask(question) for question in range(8)]
    bench.workshop.drop_everything()
    assert {type(each.exception()) for each in asked} == {TooBusy}
    bench.release.set()
    assert (bench.workshop.answer(bench.work, 9), bench.started) == (18, [0, 9])


def test_a_failure_reaches_the_asker_and_the_next_job_is_still_done():
    workshop = Workshop()
    with pytest.raises(ZeroDivisionError):
        workshop.answer(divmod, 1, 0)
    assert workshop.answer(divmod, 7, 2) == (3, 1)


HEAVY_PAGES = [
    *("/strategy", "/odds?hand=2+2&up=2", "/blackjack/custom/rules", "/train/mastery"),
    *("/train/strategy", "/train/count-plays", "/train/count-plays/chart"),
]


def test_every_heavy_page_queues_and_a_move_does_not(app, visitor, bench, monkeypatch):
    wait_for_edges()
    monkeypatch.setattr(module, "WORKSHOP", bench.workshop)
    bench.ask(0)
    pages = [bench.pool.submit(Visitor(app).get, path) for path in HEAVY_PAGES]
    until(lambda: bench.waiting() == 1 + len(pages))
    assert visitor.deal("blackjack/strip", "T 9 T 8", "Stand").bankroll == 101_000

    bench.workshop.drop_everything()
    for path, page in zip(HEAVY_PAGES, (each.result() for each in pages), strict=True):
        assert (page.status, "Try again" in page.text) == (503, True)
        assert page.links()[0].endswith(path)
