"""Heavy work is kept, is bounded, is dropped when unwanted, and never holds up a move."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from casino_web import create_app
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.odds.analysis import TableAnalysis, kept
from casino_web.odds.bots import expected_return
from casino_web.odds.progress import report
from casino_web.odds.workers import Worker
from casino_web.web.heavy import MOST_WAITING, HeavyWork, StillWorking
from casino_web.web.lanes import Job, Lane, TooBusy
from tests.helpers import QUICK, STRIP, until, wait_for_edges
from tests.visitor import Page, Visitor

BROWSER = {"Upgrade-Insecure-Requests": "1"}


class Held(TableAnalysis):
    """An analysis with a part that is not finished until `release` is set."""

    def __init__(self):
        super().__init__(STRIP_RULES)
        self.started, self.release = [], Event()

    @kept
    def doubled(self, number: int) -> int:
        self.started.append(number)
        report("Doubling", 0.25)
        assert self.release.wait(20)
        return number * 2

    def chart_return(self):
        """A quick job, which is not kept."""
        return self.doubled(-1)


class Bench:
    def __init__(self, app, pool):
        self.app, self.pool, self.held = app, pool, Held()
        self.heavy = app.extensions["casino.heavy"]

    def waiting(self):
        return MOST_WAITING - self.heavy._room_to_wait._value

    def wait_for(self, number, has_gone=lambda: False, **request):
        environ = {"waitress.client_disconnected": has_gone}
        with self.app.test_request_context(environ_base=environ, **request):
            return self.heavy.wait_for(self.held.doubled, number)

    def job(self, number):
        return self.heavy._slow._jobs.get((STRIP_RULES, "doubled", (number,)))

    def ask(self, number, **how):
        before = self.waiting()
        asked = self.pool.submit(self.wait_for, number, **how)
        until(lambda: self.waiting() > before and self.held.started and self.job(number))
        return asked


@pytest.fixture
def bench(app, monkeypatch):
    monkeypatch.setattr(TableAnalysis, "doubled", Held.doubled, raising=False)
    with ThreadPoolExecutor(MOST_WAITING + 1) as pool:
        yield (bench := Bench(app, pool))
        bench.held.release.set()


def test_only_so_many_may_wait_and_an_answer_is_kept(bench):
    asked = [bench.ask(number) for number in range(MOST_WAITING)]
    with pytest.raises(TooBusy):
        bench.wait_for(99)
    bench.held.release.set()
    assert [each.result() for each in asked] == list(range(0, 2 * MOST_WAITING, 2))
    assert (bench.wait_for(3), len(bench.held.started)) == (6, MOST_WAITING)


def test_a_job_whose_browser_has_gone_is_dropped(bench):
    gone = Event()
    *_, abandoned, last = (
        bench.ask(1),
        bench.ask(2),
        bench.ask(3, has_gone=gone.is_set),
        bench.ask(4),
    )
    gone.set()
    assert type(abandoned.exception()) is TooBusy
    bench.held.release.set()
    assert (last.result(), bench.held.started) == (8, [1, 2, 4])


def test_jobs_that_nobody_waits_for_are_bounded_and_done_once(bench):
    for number in [*range(100), *range(100)]:
        assert bench.heavy.if_ready(bench.held.doubled, number) is None
    last = bench.job(5)
    bench.held.release.set()
    last.future.result()
    assert (bench.heavy.if_ready(bench.held.doubled, 5), bench.held.started) == (10, [*range(6)])


def test_a_job_is_done_once_for_all_who_want_it_even_if_one_of_them_goes(bench):
    gone = Event()
    _, abandoned, other = bench.ask(1), bench.ask(2, has_gone=gone.is_set), bench.ask(2)
    bench.heavy.if_ready(bench.held.doubled, 2)
    gone.set()
    assert type(abandoned.exception()) is TooBusy
    bench.held.release.set()
    assert (other.result(), bench.held.started) == (4, [1, 2])


def test_a_job_that_is_now_waited_for_does_not_stay_behind_those_that_are_not(bench):
    for number in (1, 2, 3):
        bench.heavy.if_ready(bench.held.doubled, number)
    until(lambda: bench.held.started)
    asked = bench.ask(3)
    until(lambda: bench.job(3).is_awaited)
    bench.held.release.set()
    assert (asked.result(), bench.held.started[:2]) == (6, [1, 3])


def test_a_chart_does_not_wait_behind_slow_jobs(app, bench):
    slow = [bench.ask(1), bench.ask(2)]
    bench.heavy.if_ready(bench.held.doubled, 3)
    with app.test_request_context():
        assert bench.heavy.wait_for(TableAnalysis(TABLES[QUICK].rules).expected_return)
    assert not any(each.done() for each in slow)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("casino_web.web.heavy.PATIENCE", 0)


def test_a_browser_is_shown_the_progress_and_finds_the_answer_when_it_asks_again(bench, impatient):
    app = create_app()  # its own, since it gains a route

    @app.get("/slow")
    def slow():
        return str(bench.heavy.wait_for(bench.held.chart_return))

    client = app.test_client()
    until(lambda: "25%" in client.get("/slow", headers=BROWSER).text)
    response = client.get(address := "/slow?hand=%E2%99%A0+8%26%0D%0A%FF", headers=BROWSER)
    page = Page(response.text, "/slow", response.status_code)
    assert (page.status, response.headers["Refresh"]) == (202, f"0; url=http://localhost{address}")
    bar = page.soup.progress
    assert (page.text_of(f"#{bar['aria-labelledby']}"), bar["value"]) == ("Doubling: 25%", "0.25")
    bench.held.release.set()
    until(lambda: client.get("/slow", headers=BROWSER).text == "-2")
    assert bench.held.started == [-1]


@pytest.mark.parametrize("how", [{}, {"method": "POST", "headers": BROWSER}])
def test_a_program_or_a_form_is_given_nothing_but_the_answer(bench, impatient, how):
    asked = bench.ask(1, **how)
    with pytest.raises(StillWorking):
        bench.wait_for(2, headers=BROWSER)
    bench.held.release.set()
    assert asked.result() == 2


def test_pages_of_progress_that_are_left_behind_queue_only_so_many_jobs(bench, impatient):
    for number in range(MOST_WAITING):
        with pytest.raises(StillWorking):
            bench.wait_for(number, headers=BROWSER)
    with pytest.raises(TooBusy):
        bench.wait_for(99, headers=BROWSER)


def test_the_progress_of_many_jobs_is_the_share_of_them_that_are_done(app, bench, impatient):
    known = TableAnalysis(STRIP_RULES, {"expected_return ()": 0.5}).expected_return
    with app.test_request_context(headers=BROWSER), pytest.raises(StillWorking) as waiting:
        bench.heavy.wait_for_each("All", [known, known, known, bench.held.chart_return])
    assert waiting.value.progress == ("All", 0.75)


def test_stopping_waits_for_nothing(bench):
    asked = [bench.ask(number) for number in range(8)]
    bench.heavy.close()
    assert {type(each.exception()) for each in asked} == {TooBusy}


def test_a_failure_reaches_the_asker_and_the_next_job_is_still_done(bench):
    bench.held.release.set()
    with pytest.raises(TypeError):
        bench.wait_for(None)
    assert bench.wait_for(7) == 14


HEAVY_PAGES = [
    *("/strategy", "/learn/rules", "/blackjack/custom/rules", "/train/mastery", "/plan?bet=5"),
    *("/train/strategy", "/train/count-plays", "/train/count-plays/chart", "/plan/counting"),
]


def test_every_heavy_page_queues_and_a_move_does_not(app, visitor, bench, monkeypatch):
    wait_for_edges()
    monkeypatch.setattr(HeavyWork, "if_known", lambda *job: None)
    bench.ask(0)
    bench.heavy._quick._thread.submit(bench.held.release.wait)
    bench.heavy.if_ready(bench.held.doubled, 1)
    pages = [bench.pool.submit(Visitor(app).get, path) for path in HEAVY_PAGES]
    until(lambda: bench.waiting() == 1 + len(pages))
    assert visitor.deal(STRIP, "T 9 T 8", "Stand").bankroll == 101_000
    assert "Best move" in visitor.get("/odds?hand=2+2&up=2").text
    bench.heavy.close()
    for path, page in zip(HEAVY_PAGES, (each.result() for each in pages), strict=True):
        assert (page.status, "Try again" in page.text) == (503, True)
        assert page.links()[0].endswith(path)


def lane_with_a_process():
    (lane := Lane()).uses_a_process = True
    return lane


def test_a_process_sends_back_its_progress_and_its_parts_and_a_killed_one_is_replaced():
    analysis, heard = TableAnalysis(TABLES[QUICK].rules), []
    with closing(lane := lane_with_a_process()):
        assert lane.add(Job(analysis.column, (2,))).future.result() == analysis.parts["column (2,)"]
        (process,) = lane._worker._processes.values()
        assert os.getpriority(os.PRIO_PROCESS, process.pid) == min(os.nice(0) + 10, 19)
        process.kill()
        process.join()
        (job := Job(analysis.expected_return)).report = heard.append
        assert lane.add(job).future.result() == expected_return(analysis.rules)
    assert heard[-11:] == [("Working out the chart", done / 10) for done in range(11)]


class Endless(TableAnalysis):
    def expected_return(self):
        while True:
            report("Going on", 0)
            time.sleep(0.01)


@pytest.mark.parametrize("in_a_process", [False, True])
def test_work_stops_once_nobody_waits_for_it_and_the_next_job_is_done(
    app, impatient, monkeypatch, in_a_process
):
    monkeypatch.setattr("casino_web.web.lanes._GONE_AFTER", 0.5)
    with closing(heavy := app.extensions["casino.heavy"]):
        if in_a_process:
            heavy.use_processes()
        with app.test_request_context(headers=BROWSER), pytest.raises(StillWorking):
            heavy.wait_for(Endless(STRIP_RULES).expected_return)
        with app.test_request_context():
            assert heavy.wait_for(TableAnalysis(TABLES["war/simple"].rules).edge) < 0


def test_a_worker_is_stopped_once_however_often_its_busy_lane_is_closed(monkeypatch):
    """Two threads that stop it at the same time would close its pipe twice."""
    stopped, stop = [], Worker.stop
    monkeypatch.setattr(Worker, "stop", lambda worker: (stopped.append(worker), stop(worker)))
    lane = lane_with_a_process()
    job = lane.add(Job(Endless(STRIP_RULES).expected_return))
    until(lambda: job.progress.stage == "Going on")
    lane.close()
    lane.close()
    assert (type(job.future.exception()), len(stopped)) == (TooBusy, 1)


def test_warming_up_stops_with_the_server(app):
    """A job that was asked for while Python is exiting would end in a traceback."""
    heavy, analysis = app.extensions["casino.heavy"], Held()
    jobs = iter([(analysis.doubled, number) for number in range(3)])
    heavy.close()
    heavy.warm_up(jobs)
    assert len(list(jobs)) == 2
