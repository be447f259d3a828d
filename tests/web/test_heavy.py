"""Heavy work is kept, is bounded, is dropped when unwanted, and never holds up a move."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.odds.analysis import TableAnalysis, analysis_of, kept, part_key
from casino_web.odds.bots import expected_return
from casino_web.odds.counting.plays import Plays
from casino_web.odds.counting.systems import HI_LO
from casino_web.web.heavy import MOST_WAITING, HeavyWork, TooBusy
from casino_web.web.store import cache
from casino_web.web.store.cache import Cache
from tests.helpers import QUICK, STRIP, policies_at, until, wait_for_edges
from tests.visitor import Visitor


class Held(TableAnalysis):
    """An analysis with a part that is not finished until `release` is set."""

    def __init__(self):
        super().__init__(STRIP_RULES)
        self.started, self.release = [], Event()

    @kept
    def doubled(self, number: int) -> int:
        self.started.append(number)
        assert self.release.wait(20)
        return number * 2


class Bench:
    def __init__(self, app, pool):
        self.app, self.pool, self.held = app, pool, Held()
        self.heavy = app.extensions["casino.heavy"]

    def waiting(self):
        return MOST_WAITING - self.heavy._room_to_wait._value

    def wait_for(self, number, has_gone=lambda: False):
        with self.app.test_request_context(environ_base={"waitress.client_disconnected": has_gone}):
            return self.heavy.wait_for(self.held.doubled, number)

    def ask(self, number, **how):
        before = self.waiting()
        asked = self.pool.submit(self.wait_for, number, **how)
        until(lambda: self.waiting() > before and len(self.held.started) >= min(before + 1, 2))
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
    bench.held.release.set()
    until(lambda: not bench.heavy._later)
    assert (bench.heavy.if_ready(bench.held.doubled, 5), bench.held.started) == (10, [*range(6)])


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
    bench.ask(0), bench.ask(1)
    pages = [bench.pool.submit(Visitor(app).get, path) for path in HEAVY_PAGES]
    until(lambda: bench.waiting() == 2 + len(pages))
    assert visitor.deal(STRIP, "T 9 T 8", "Stand").bankroll == 101_000
    assert "Best move" in visitor.get("/odds?hand=2+2&up=2").text
    bench.heavy.close()
    for path, page in zip(HEAVY_PAGES, (each.result() for each in pages), strict=True):
        assert (page.status, "Try again" in page.text) == (503, True)
        assert page.links()[0].endswith(path)


def test_a_process_sends_back_what_it_worked_out_and_a_killed_one_is_replaced(app):
    work, analysis = app.extensions["casino.heavy"], TableAnalysis(TABLES[QUICK].rules)
    work.use_processes()
    with closing(work), app.test_request_context():
        assert work.wait_for(analysis.column, 2) == analysis.parts["column (2,)"]
        for process in list(work._workers._processes.values()):
            process.kill()
            process.join()
        with pytest.raises(TooBusy):
            work.wait_for(analysis.expected_return)
        assert work.wait_for(analysis.expected_return) == expected_return(analysis.rules)


def test_every_part_of_an_analysis_comes_back_from_disk_as_it_was(tmp_path):
    analysis = analysis_of(STRIP_RULES)
    policies_at(STRIP_RULES), analysis.chart_return(), analysis.plain_ramp(HI_LO)
    parts = analysis.parts | {part_key("run", HI_LO, Plays.NONE): Counter({(-1, 15): 3})}
    Cache(tmp_path).save(TableAnalysis(STRIP_RULES, parts))
    loaded = Cache(tmp_path).load(STRIP_RULES)
    assert repr(loaded) == repr(parts)


def test_the_cache_is_bounded_and_a_file_that_is_damaged_or_of_other_source_is_not_used(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(cache, "MOST_FILES", 3)
    store, parts = Cache(tmp_path / "cache"), {"expected_return ()": 0.5}
    for decks in range(1, 7):
        store.save(TableAnalysis(CasinoRules(decks=decks), parts))
    files = list((tmp_path / "cache").iterdir())
    kept_rules = [rules for n in range(1, 7) if store.load(rules := CasinoRules(decks=n)) == parts]
    assert (len(files), len(kept_rules)) == (3, 3)
    with monkeypatch.context() as patch:
        patch.setattr(cache, "_source_fingerprint", lambda: b"changed")
        assert not any(map(store.load, kept_rules))
    for file, text in zip(files, ["", '{"column (2,)": 1}', "[]"], strict=True):
        file.write_text(text)
    assert not any(map(store.load, kept_rules))
    Cache(files[0] / "cannot be made").save(TableAnalysis(STRIP_RULES, parts))
