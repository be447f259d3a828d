"""Figures that come late take the place of the first ones, without a reload."""

from threading import Event

import pytest

from casino_web.odds.analysis import TableAnalysis

pytestmark = pytest.mark.long

FIGURES = "#answer, #assumed, #figures, #suggestion, #counts"


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    monkeypatch.setattr("casino_web.odds.analysis.LONG_BATCHES", 2)


@pytest.fixture
def hold(monkeypatch):
    """Gives a new analysis, one of whose methods waits until the returned event is set."""

    def hold(name):
        released, method, analyses = Event(), getattr(TableAnalysis, name), {}

        def held(*arguments):
            released.wait(60)
            return method(*arguments)

        held.__name__, held.__annotations__ = name, method.__annotations__
        monkeypatch.setattr(TableAnalysis, name, held)
        monkeypatch.setattr(
            "casino_web.web.plan.counter.analysis_of",
            lambda rules: analyses.setdefault(rules, TableAnalysis(rules)),
        )
        return released

    return hold


def assert_the_figures_catch_up(tab, released):
    page = tab.page
    first = page.locator(FIGURES).all_inner_texts()
    page.fill("#asked-bankroll", "777")
    released.set()
    page.wait_for_function("() => !document.querySelector('[data-pending]')", timeout=120_000)
    caught_up = page.locator(FIGURES).all_inner_texts()
    assert page.input_value("#asked-bankroll") == "777"
    page.goto(page.url)
    assert caught_up == page.locator(FIGURES).all_inner_texts()
    assert caught_up[0] != first[0]


def test_the_figures_of_a_longer_run(tab, hold):
    released = hold("extend_run")
    tab.page.goto("/plan/counting?ramp=1:2,2:4,3:8")
    tab.press("Deal a longer run")
    assert_the_figures_catch_up(tab, released)


def test_a_slow_page_shows_its_progress_and_then_opens_by_itself(either_tab, hold, monkeypatch):
    released, page = hold("run"), either_tab.page
    monkeypatch.setattr("casino_web.web.heavy.PATIENCE", 0.3)
    page.goto("/history")
    page.goto("/plan/counting?ramp=1:2,2:4,3:8#answer")
    # Playwright cannot look into a page that is already asking for the next, so count the answers.
    for _ in range(3):
        page.wait_for_event("response", lambda response: response.status == 202)
    released.set()
    page.locator("#answer").wait_for(timeout=60_000)
    page.go_back()
    assert page.url.endswith("/history")
