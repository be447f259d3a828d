import gc
import os
import shutil
from copy import copy
from datetime import datetime
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from uuid import uuid4

import pytest
import time_machine
from hypothesis import settings

from casino_web import create_app
from casino_web.engine.tables import TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.web import app as web_app
from casino_web.web.heavy import HeavyWork
from casino_web.web.store.cache import Cache
from tests import shortcuts
from tests.shared_analyses import SharedAnalyses
from tests.visitor import Visitor

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Parsed pages make much garbage, and each collection would walk every loaded module again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Pytest's own lists the folders of all earlier tests, to number the next."""
    return tmp_path_factory.mktemp(uuid4().hex[:12], numbered=False)


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("CASINO_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path / "data"))


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """One for all the workers of this run. CI names one for both of its runs."""
    if named := os.environ.get("SHARED_BY_TESTS"):
        return Path(named)
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session", autouse=True)
def with_shortcuts(shared_folder):
    with pytest.MonkeyPatch.context() as patch:
        shortcuts.share_compiled_templates(patch, shared_folder / "templates")
        shortcuts.compile_routes_when_used(patch)
        yield


@pytest.fixture(autouse=True)
def throw_away_databases(request):
    with pytest.MonkeyPatch.context() as patch:
        if not request.node.get_closest_marker("durable"):
            shortcuts.do_not_wait_for_the_disk(patch)
        yield


@pytest.fixture(scope="session")
def shared_analyses(shared_folder):
    """A table's first simulation is one batch long in every test, so that all can share it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("casino_web.odds.analysis.FIRST_BATCHES", 1)
        yield SharedAnalyses(shared_folder / "analyses")


@pytest.fixture(autouse=True)
def nothing_is_worked_out_twice(shared_analyses):
    shared_analyses.hand_out()
    yield
    shared_analyses.collect()


@pytest.fixture(autouse=True)
def no_work_is_left_for_later_tests():
    """Whichever apps a test builds, what they have queued or are repeating ends with it."""
    begun = []

    def heavy_work(cache):
        begun.append(HeavyWork(cache))
        return begun[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(web_app, "HeavyWork", heavy_work)
        yield
    for work in begun:
        work.close()


@pytest.fixture
def warm_data_folder(tmp_path):
    """A real server then finds the named tables' charts in its cache."""
    (tmp_path / "data").mkdir(exist_ok=True)
    for table in TABLES.values():
        (analysis := analysis_of(table.rules)).expected_return()
        for key, part in analysis.parts.copy().items():
            Cache(tmp_path / "data" / "cache").save(table.rules, key, part)


@pytest.fixture(scope="session")
def workers_app(tmp_path_factory):
    return create_app({"DATA_DIR": tmp_path_factory.mktemp("new") / "data", "SECRET_KEY": None})


@pytest.fixture
def app(workers_app, tmp_path):
    """The routes and templates are built once. The settings and data folder are the test's own."""
    if not (tmp_path / "data").exists():
        shutil.copytree(workers_app.config["DATA_DIR"], tmp_path / "data")
    app = copy(workers_app)
    app.config, app.extensions = copy(app.config), copy(app.extensions)
    web_app.open_casino(app, {"TESTING": True})
    return app


@pytest.fixture
def clock():
    """It is noon on Monday 1 March 2027, until `clock.shift` or `clock.move_to`."""
    with time_machine.travel(datetime(2027, 3, 1, 12).timestamp()) as traveller:
        yield traveller


@pytest.fixture(autouse=True)
def seeded_practice(monkeypatch):
    """A test gets the same sets of practice on every run."""
    seeds = map(str, count())
    source = SimpleNamespace(token_hex=lambda size: next(seeds))
    monkeypatch.setattr("casino_web.web.learn.practice.secrets", source)


@pytest.fixture
def visitor(app):
    return Visitor(app)
