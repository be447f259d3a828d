import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from tests.helpers import ROOT, first_is_quick, until
from tests.processes import CASINO


@pytest.mark.long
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
    exact = {"ruin": 0.347888554974, "ahead": 0.348271692149, "goal": 0, "cost_cents": 0}
    assert {name: found[name] for name in exact} == pytest.approx(exact)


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


TRIP = "trip war/even --bankroll 20 --bet 10 --rounds 4"
REPLAY = "replay blackjack/custom --cards 'T T T T 9 9 9 9 8 8 8 8' --bet 5"


@pytest.mark.parametrize(
    ("line", "option"),
    [
        *((TRIP, option) for option in ("--bankroll", "--bet", "--rounds", "--goal")),
        *((REPLAY, option) for option in ("--decks", "--max-hands", "--penetration", "--spots")),
    ],
)
def test_the_example_in_a_refusal_is_accepted_by_its_option(casino, line, option):
    example = re.search(r"such as (\S+)\.$", casino(f"{line} {option} lots").refusal.strip())[1]
    assert casino(f"{line} {option} {example} --json").json


def test_odds_says_how_it_read_a_hand_that_was_not_given_card_by_card(casino):
    plain = casino("odds blackjack/strip --hand 5,5,5 --up T").out
    counted = casino("odds blackjack/strip --hand 'three fives v T'").out
    assert counted == f"Read as 5,5,5 v 10.\n{plain}"


def test_plays_says_where_it_differs_from_the_books_and_whose_they_are(casino):
    lines = casino("plays blackjack/strip").out.splitlines()[1:]
    plays = casino("plays blackjack/strip --json").json["plays"]
    for play, line in zip(plays, lines, strict=False):
        differs = play["published"] not in (None, play["threshold"])
        assert ("The books say" in line) == differs
    assert "Schlesinger" in lines[-1]


SMALL_TRIP = "trip blackjack/quick --bankroll 100 --bet 10 --rounds 50 --json"


@pytest.mark.long
def test_a_trip_is_the_same_on_any_number_of_cores(casino):
    assert casino(f"{SMALL_TRIP} --cores 1").json == casino(f"{SMALL_TRIP} --cores 2").json


@pytest.mark.long
@pytest.mark.parametrize(
    ("line", "stage"),
    [
        (f"{SMALL_TRIP} --cores 1", "Dealing rounds"),
        ("trip war/casino --bankroll 100 --bet 10 --rounds 50 --json", "Following the bankroll"),
        ("simulate war/casino --rounds 1000 --json", "Dealing rounds"),
        ("plays blackjack/custom --decks 3 --penetration 41 --json", "Finding the count plays"),
    ],
)
def test_a_terminal_is_shown_the_progress_apart_from_the_answer(casino, monkeypatch, line, stage):
    monkeypatch.setattr("casino_web.cli.options._QUIET_SECONDS", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    _, answer, shown = casino(line)
    assert re.search(rf"{stage} +\[#+\] +100%", shown)
    assert json.loads(answer)


def long_simulation():
    line = [*CASINO, "simulate", "war/casino", "--rounds", "1,000,000,000", "--cores", "2"]
    return subprocess.Popen(line, stderr=subprocess.PIPE, text=True, cwd=ROOT, process_group=0)


def proc(pid, name):
    """A process may end at any moment, and then has nothing to read."""
    try:
        return Path(f"/proc/{pid}/{name}").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return ""


def workers_of(process):
    children = proc(process.pid, f"task/{process.pid}/children").split()
    return [pid for pid in children if "spawn_main" in proc(pid, "cmdline")]


def has_numpy(pid):
    return "numpy" in proc(pid, "maps")


def is_running(pid):
    return proc(pid, "stat").rpartition(") ")[2][:1] not in ("", "Z")


needs_proc = pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it looks in /proc")


@needs_proc
@pytest.mark.parametrize("how", first_is_quick(signal.SIGKILL, signal.SIGINT))
def test_workers_end_with_their_parent_and_nothing_is_printed(how):
    process = long_simulation()
    until(lambda: sum(map(has_numpy, workers_of(process))) == 2)
    workers = workers_of(process)
    os.kill(process.pid, how)
    assert process.communicate()[1] == ""
    until(lambda: not any(map(is_running, workers)))


MOMENTS = {
    "while it loads": lambda process: has_numpy(process.pid),
    "as a worker starts": workers_of,
    "as the second starts": lambda process: len(workers_of(process)) == 2,
    "while they load": lambda process: any(map(has_numpy, workers_of(process))),
}


@needs_proc
@pytest.mark.long
@pytest.mark.parametrize("moment", MOMENTS)
def test_ctrl_c_prints_no_traceback_whenever_it_comes(moment):
    process = long_simulation()
    until(lambda: MOMENTS[moment](process))
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == ("", 130)


WAR_TRIP = "trip war/even --bankroll 70 --bet 10 --rounds 30"


def test_a_system_is_set_beside_flat_bets(casino):
    flat, found = (casino(f"{WAR_TRIP} {more} --json").json for more in ("", "--system Martingale"))
    assert flat == {key: found["flat"][key] for key in flat}
    assert found["ruin"] > flat["ruin"]
    printed = casino(f"{WAR_TRIP} --system martingale").out
    assert re.search(rf"Go broke +{flat['ruin']:.0%} +{found['ruin']:.0%}", printed)


def test_flat_bets_have_their_cost_and_what_they_stake_too(casino):
    line = "trip war/simple --bankroll 900 --bet 10 --rounds 51"
    found = casino(f"{line} --json").json
    assert (found["staked_cents"], found["cost_cents"]) == pytest.approx((51_000, 3_000))
    assert casino(line).out.splitlines()[1] == "On average the whole trip costs $30.00."


def test_a_players_own_steps_are_a_system_like_any_other(casino):
    named = casino(f"{WAR_TRIP} --system martingale --table-max $45 --json").json
    assert named == casino(f"{WAR_TRIP} --steps '1, 2, 4' --after Loss --json").json


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--system labouchere", "--system: 'labouchere' is not a system. Choose flat, martingale"),
        ("--steps 1,2", "needs both options"),
        ("--after win", "needs both options"),
        ("--system paroli --steps 1,2 --after win", "not both"),
        ("--steps 1,2 --after tie", "--after: A system moves on after a win or a loss"),
        ("--table-max 5", "--table-max: It has to allow the first bet, which is $10"),
        ("--steps 5,9 --after win --table-max 40", "the first bet, which is $50"),
    ],
)
def test_a_system_that_makes_no_sense_is_refused(casino, options, says):
    assert says in casino(f"{WAR_TRIP} {options}").refusal


def test_what_would_take_too_long_is_refused_with_the_limit_before_any_round_is_dealt(
    casino, monkeypatch
):
    monkeypatch.setattr("casino_web.cli.planning.round_odds", None)
    line = "trip blackjack/strip --bankroll 9000 --bet 1 --system martingale --rounds"
    limit = int(re.search(r"The limit is (\d+) rounds", casino(f"{line} 20000").refusal)[1])
    assert f"The limit is {limit} rounds" in casino(f"{line} {limit + 1}").refusal


def test_a_trip_can_be_played_by_a_card(casino, tmp_path):
    (card := tmp_path / "card.csv").write_text("hand,any\na tie,R")
    line = f"trip war/casino --bankroll 900 --bet 10 --rounds 9 --card {card} --system paroli"
    assert casino(f"{line} --json").json["flat"]["cost_cents"] == pytest.approx(
        9_000 * 23 / 311 / 2
    )


def test_a_trip_says_what_its_card_left_out(casino, tmp_path):
    (card := tmp_path / "card.csv").write_text("hand,any\na tie,R\nNever bet on a tie")
    printed = casino(f"trip war/casino --bankroll 900 --bet 10 --rounds 9 --card {card}").out
    assert "this was passed over: 'Never bet on a tie'." in printed


@pytest.mark.parametrize("command", ["simulate", "trip --bankroll 10 --bet 1"])
def test_one_round_is_not_called_rounds(casino, command):
    assert re.search(r" 1 round\b", casino(f"{command} war/even --rounds 1").out)
