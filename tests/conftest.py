import os

import pytest
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

from casino_web import create_app
from tests.visitor import Visitor

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("CASINO_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path / "data"))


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
