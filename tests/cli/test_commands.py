import csv
import multiprocessing
import socket
import threading
import webbrowser

import pytest

from tests.helpers import figures, until


def test_replay_referees_every_worked_round(casino):
    for case in figures("rounds")["rounds"]:
        run = casino(
            f"replay {case['table']} --cards '{case['cards']}' --bet {case['bet']} --json "
            f"--bankroll {case['bankroll']} --moves '{','.join(case['moves'])}'"
        )
        if case["expect"] == "refused":
            assert run.refusal
        else:
            assert run.json.items() >= case["expect"].items()


def test_replay_narrates(casino):
    run = casino("replay blackjack/strip --cards 'th 2 T 4 k' --bet 10 --moves Stand")
    assert run.out.splitlines() == [
        "Vegas Strip Blackjack: you bet $10.",
        "Deal: you 10 2 (12); dealer 10 ?",
        "Stand: you 10 2 (12); dealer 10 4 K (24)",
        "Dealer must draw on 14, and busts with 24. You win $10.",
        "Bankroll: $1,010.",
    ]


def test_rule_options_make_your_rules(casino):
    options = "--decks 1 --soft-17 hit --no-double-after-split --no-surrender --json"
    edge = casino(f"edge blackjack/custom {options}").json["expected_return"]
    assert edge == casino("edge blackjack/downtown --json").json["expected_return"]
    assert edge == pytest.approx(-0.001521391461, abs=1e-9)
    replay = "replay blackjack/custom --bet 5 --json --cards"
    assert casino(f"{replay} 'A K 9 7' --blackjack-pays 6:5").json["net_cents"] == 600
    limited = casino(f"{replay} '4 4 9 7' --double 9-11 --max-hands 1 --soft-17 stand")
    assert limited.json["legal_moves"] == ["hit", "stand", "surrender"]


def test_odds_of_a_hand_with_given_unseen_cards(casino):
    case = figures("hands")["hands"][-2]
    unseen = ",".join(map(str, case["unseen"]))
    values = casino(f"odds blackjack/strip --hand 8,8 --up T --unseen {unseen} --json").json[
        "values"
    ]
    expected = {move: case[move] for move in ("stand", "hit", "double")}
    assert values == pytest.approx(expected | {"split": max(case["split"]), "surrender": -0.5})


def test_odds_at_war_and_of_insurance(casino):
    assert casino("odds war/casino --hand 8 --up 8 --json").json["best"] == "war"
    insurance = casino("odds blackjack/strip --hand 9,9 --up A --json").json["insurance"]
    assert insurance == pytest.approx((3 * 96 / 309 - 1) / 2)


def test_simulate_prints_its_error_beside_the_exact_figure(casino):
    line = "simulate war/simple --rounds 2000 --seed 3"
    assert casino(f"{line} --json").json == casino(f"{line} --cores 1 --json").json
    assert casino(f"{line} --json").json["standard_error"] == pytest.approx(2000**-0.5, rel=0.01)
    assert all(words in casino(line).out for words in ("standard error", "-5.8824%"))


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("edge poker", "no table 'poker'"),
        ("edge", "Missing argument"),
        ("fly", "No such command"),
        ("edge blackjack/strip --decks 2", "are fixed"),
        ("edge blackjack/custom --decks 9", "1 to 8 decks"),
        ("edge blackjack/custom --decks 0", "1 to 8 decks"),
        ("edge blackjack/custom --blackjack-pays 2:1", "'2:1' is not one of"),
        ("replay war/even --cards 'K Z' --bet 1", "'Z' is not a card"),
        ("replay war/even --cards K --bet 1", "Too few cards"),
        ("replay war/even --cards 'K 2' --bet 1.5", "whole dollars"),
        ("replay war/even --cards 'K 2' --bet 1 --bankroll -4", "--bankroll"),
        ("replay war/even --cards 'K 2' --bet 1 --moves hit", "the round is over"),
        ("replay blackjack/quick --cards 'K 2 3 4' --bet 1 --moves fold", "'fold' is not a move"),
        ("odds blackjack/strip --hand T,6", "up card is missing"),
        ("simulate war/even --rounds 0", "from 1 to"),
        ("simulate war/even --rounds 99999999999999", "from 1 to"),
        ("verify no-such-file", "No such file"),
        ("--port 70000", "--port"),
        ("--port 0 --data-dir '~no-such-user/data'", "Cannot use the data folder"),
        ("--host ::1", "Cannot listen"),
    ],
)
def test_bad_input_exits_2_with_one_line_that_names_the_cause(casino, line, says):
    assert says in casino(line).refusal


def test_a_busy_port_gets_one_line(casino):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in casino(f"--port {taken.getsockname()[1]}").refusal


def test_an_unwritable_data_folder_gets_one_line(casino, tmp_path):
    (tmp_path / "file").touch()
    refusal = casino(f"--port 0 --data-dir '{tmp_path / 'file' / 'data'}'").refusal
    assert "Cannot use the data folder" in refusal


@pytest.fixture
def opened(monkeypatch):
    """Gives the addresses opened in a browser. The server closes as soon as there is one."""
    addresses, done = [], threading.Event()
    monkeypatch.setattr(webbrowser, "open", lambda address: (addresses.append(address), done.set()))
    monkeypatch.setattr("waitress.server.BaseWSGIServer.run", lambda server: done.wait(10))
    monkeypatch.setattr("signal.signal", lambda *handler: None)
    return addresses


def test_serving_prints_the_address_and_opens_the_browser_there(casino, opened):
    out = casino("--port 0").out
    assert opened[0].startswith("http://127.0.0.1:")
    assert opened[0] in out


@pytest.mark.usefixtures("opened")
def test_a_casino_that_has_closed_leaves_nothing_at_work(casino):
    def at_work():
        running = *threading.enumerate(), *multiprocessing.active_children()
        idle_pools = "waitress", "ThreadPoolExecutor"
        return {each for each in running if not each.name.startswith(idle_pools)}

    before = at_work()
    assert casino("--port 0").status == 0
    assert until(lambda: at_work() <= before)


@pytest.mark.parametrize("name", ["CASINO_PORT", "CASINO_NO_BROWSER"])
def test_a_bad_variable_for_serving_stops_only_serving(casino, monkeypatch, name):
    monkeypatch.setenv(name, "eighty")
    assert casino("edge war/even --json").json["expected_return"] == 0
    assert f"{name}: 'eighty'" in casino("").refusal


def test_the_commands_read_what_the_casino_prints(casino):
    plain = (
        "odds blackjack/custom --soft-17 hit --double 9-11 --blackjack-pays 6:5 --hand T,6 --up T"
    )
    typed = "odds 'Your Rules' --soft-17 Hits --double 'hard 9–11' --blackjack-pays '6 to 5'"
    assert casino(f"{typed} --hand '16 v 10'").out == (
        f"That total is assumed to be 10,6.\n{casino(plain).out}"
    )
    assert casino("simulate War/Even --rounds 1,000 --cores 1 --json").json["rounds"] == 1000
    replay = "replay Blackjack/Strip --bet 10 --json --cards 'ten nine ace 7'"
    assert casino(f"{replay} --moves 'No insurance, Stand'").json["net_cents"] == 1000


def test_plays_lists_the_count_plays_best_first(casino):
    first, second, *_ = casino("plays blackjack/strip --json").json["plays"]
    assert first | {"up": "A", "high": "insure", "low": "decline", "threshold": 3} == first
    assert (second["hand"], second["up"], second["high"]) == (["T", "4", "2"], "T", "stand")
    assert "10,2 v 3     Stand at +2 or higher" in casino("plays blackjack/strip").out
    assert "casino blackjack tables" in casino("plays blackjack/quick").refusal


def test_a_chart_is_the_same_for_people_spreadsheets_and_programs(casino):
    chart = casino("chart blackjack/strip --json").json["chart"]
    rows = csv.DictReader(casino("chart blackjack/strip --csv").out.splitlines())
    assert {row.pop("hand"): row for row in rows} == chart
    assert (chart["hard 16"]["10"], chart["8,8"]["A"]) == ("Rh", "P")
    assert "hard 11  Dh Dh Dh Dh Dh Dh Dh Dh Dh H\n" in casino("chart blackjack/strip").out
    assert casino("chart war/casino --json").json["chart"] == {"a tie": {"any": "W"}}
    assert casino("chart blackjack/five-card --json").json["chart"]["hard 16"] == {"any": "H"}
    assert "no chart" in casino("chart war/even").refusal
