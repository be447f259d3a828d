"""Earlier releases, out of git, to be measured beside today's source in the same run."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager

from tests.helpers import ROOT

COMMITS = {"1.0": "469ae39", "1.1": "0167f3a", "1.2": "e5bb4f1"}


@contextmanager
def source_of(release):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", COMMITS[release]], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield folder


def python(source, *arguments):
    """Return what a new process prints. It starts in `source`, and imports the casino there."""
    return subprocess.check_output([sys.executable, *map(str, arguments)], cwd=source, text=True)
