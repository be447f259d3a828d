import json
import shlex
from typing import NamedTuple

import pytest

from casino_web.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)

    @property
    def refusal(self):
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1)
        return self.err


@pytest.fixture
def casino(capsys):
    return lambda line: Run(main(shlex.split(line)), *capsys.readouterr())
