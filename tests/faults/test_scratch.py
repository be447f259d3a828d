"""Any run of the casino sweeps as it starts, so a sweep may come at any moment of another run."""

import sys
import tempfile
from contextlib import contextmanager

import pytest

from casino_web.web.store.scratch import replacing, scratch_folder, sweep

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a POSIX matter")


@pytest.fixture(autouse=True)
def own_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


@contextmanager
def swept_at_every_call(folder):
    sys.setprofile(lambda frame, event, argument: sweep(folder))
    try:
        yield
    finally:
        sys.setprofile(None)


def test_a_scratch_folder_lasts_as_long_as_it_is_in_use(tmp_path):
    with swept_at_every_call(tmp_path), scratch_folder() as folder:
        (folder / "copy").write_text("whole")
        assert (folder / "copy").read_text() == "whole"
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("content", [b"whole", b""])
def test_a_partial_file_lasts_until_it_takes_its_name(tmp_path, content):
    with swept_at_every_call(tmp_path), replacing(tmp_path / "file") as stream:
        stream.write(content)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"file": content}
