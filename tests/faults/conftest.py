import pytest

from casino_web.cli import main
from tests.cli.conftest import Run


@pytest.fixture
def casino(capsys):
    return lambda *words: Run(main(list(map(str, words))), *capsys.readouterr())


@pytest.fixture
def folder(app):
    return app.config["DATA_DIR"]


@pytest.fixture
def backup(casino, visitor, tmp_path):
    """Of a casino whose visitor has won one round."""
    visitor.deal("war/even", "K 2")
    assert casino("backup", tmp_path / "backup.zip").status == 0
    return tmp_path / "backup.zip"
