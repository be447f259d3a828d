"""The figures where NumPy's own integer has 32 bits, which is imitated in a new process."""

import subprocess
import sys

import pytest

from tests.helpers import ROOT

NARROW = """
import numpy as np, numpy.random

def arange(*bounds, dtype=None, wide=np.arange):
    found = wide(*bounds, dtype=dtype)
    return found.astype(np.int32) if dtype is None and found.dtype == np.int64 else found

np.intp, np.arange = np.int32, arange
"""
FIGURES = """
from casino_web.engine import table_rules
from casino_web.odds.analysis import analysis_of
from casino_web.odds.planning.forecast import endings
from casino_web.odds.planning.trip import Trip
from casino_web.odds.simulation.run import Simulator

table = analysis_of(table_rules("blackjack/custom", max_hands=2))
war = analysis_of(table_rules("war/even"))
print(table.expected_return(), sorted(Simulator(table.rules, table.chart).batch(0, 9_000).items()))
print(endings(war.forecasts(Trip(3_000_000_000, 1_000_000, 100))))
"""


def printed(program):
    return subprocess.check_output([sys.executable, "-c", program], cwd=ROOT)


@pytest.mark.long
def test_the_edge_the_shuffles_and_a_rich_players_trip_are_the_same_as_with_64():
    assert printed(NARROW + FIGURES) == printed(FIGURES)
