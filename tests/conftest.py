import gc
import os

import pytest
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

from casino_web import create_app
from casino_web.engine.tables import TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.web.store.cache import Cache
from tests.shared_analyses import SharedAnalyses
from tests.visitor import Visitor

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Parsed pages make much garbage, and each collection would walk every loaded module again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("CASINO_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path / "data"))


@pytest.fixture(scope="session")
def shared_analyses(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    return SharedAnalyses((own if worker_id == "master" else own.parent) / "analyses")


@pytest.fixture(autouse=True)
def nothing_is_worked_out_twice(shared_analyses):
    shared_analyses.hand_out()
    yield
    shared_analyses.collect()


@pytest.fixture
def warm_data_folder(tmp_path):
    """A real server then finds the named tables' charts in its cache."""
    (tmp_path / "data").mkdir(exist_ok=True)
    for table in TABLES.values():
        (analysis := analysis_of(table.rules)).expected_return()
        for key, part in analysis.parts.copy().items():
            Cache(tmp_path / "data" / "cache").save(table.rules, key, part)


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Each test has an app of its own, but need not compile every template again."""
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def app(compiled_templates):
    app = create_app({"TESTING": True})
    app.jinja_env.bytecode_cache = compiled_templates
    return app


@pytest.fixture
def visitor(app):
    return Visitor(app)
