import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.helpers import ROOT
from tests.processes import CASINO


def test_a_counters_run_gives_each_count_and_a_ramp_is_arithmetic_on_them(casino):
    line = "simulate blackjack/strip --rounds 200,000 --seed 1 --json --count KO"
    flat, ramped = casino(line).json, casino(f"{line} --ramp=-30:0,0:3").json
    assert flat["by_count"] == ramped["by_count"]
    from_counts = (
        3 * c["frequency"] * c["mean_return"] for c in flat["by_count"] if c["count"] >= 0
    )
    below = (c["frequency"] * c["mean_return"] for c in flat["by_count"] if c["count"] < -30)
    assert ramped["mean_return"] == pytest.approx(sum(from_counts) + sum(below))
    assert flat["standard_deviation"] == pytest.approx(1.14, abs=0.02)


def test_a_trip_at_war_is_exact(casino):
    found = casino("trip war/even --bankroll $20 --bet 10 --rounds 4 --json").json
    assert found == pytest.approx({"ruin": 0.347888554974, "ahead": 0.348271692149, "goal": 0})


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("simulate blackjack/quick --rounds 5 --count ko", "casino blackjack tables"),
        ("simulate blackjack/strip --rounds 5 --count red7", "hi-lo, ko, zen"),
        ("simulate blackjack/strip --rounds 5 --ramp 1-2", "--ramp: '1-2' is not a step"),
        ("trip blackjack/strip --bankroll 500 --bet 15 --rounds 20001", "1 to 20,000 rounds"),
        ("trip blackjack/strip --bankroll 1,000,000 --bet 15 --rounds 9", "10,000 bets at most"),
        ("trip blackjack/strip --bankroll 500 --bet 1.50 --rounds 9", "--bet: Bets are in whole"),
        ("trip blackjack/strip --bankroll 500 --bet 5 --rounds 9 --goal 400", "more than $500"),
    ],
)
def test_bad_input_names_its_cause(casino, line, says):
    assert says in casino(line).refusal


def long_simulation():
    line = [*CASINO, "simulate", "war/casino", "--rounds", "1,000,000,000", "--cores", "2"]
    return subprocess.Popen(line, stderr=subprocess.PIPE, text=True, cwd=ROOT, process_group=0)


def until(condition):
    for _ in range(600):
        if found := condition():
            return found
        time.sleep(0.05)
    pytest.fail("it never came about")


def workers_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return children if len(children) == 2 else None


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it looks for workers in /proc")
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_workers_end_with_their_parent_and_nothing_is_printed(how):
    process = long_simulation()
    workers = until(lambda: workers_of(process))
    os.killpg(process.pid, how)
    assert process.communicate()[1] == ""
    until(lambda: not any(map(is_running, workers)))


@pytest.mark.long
@pytest.mark.parametrize("seconds", [0.25, 0.4, 0.6, 0.9, 2.5])
def test_ctrl_c_prints_no_traceback_whenever_it_comes(seconds):
    process = long_simulation()
    time.sleep(seconds)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == ("", 130)
