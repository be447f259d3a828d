import os

import pytest
from hypothesis import settings

# Test workers already fill the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("CASINO_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path / "data"))


@pytest.fixture
def app():
    from casino_web import create_app

    return create_app({"TESTING": True})


@pytest.fixture
def visitor(app):
    from tests.visitor import Visitor

    return Visitor(app)
