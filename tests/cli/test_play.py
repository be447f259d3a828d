"""The menu and the two games of `casino play`."""

import io
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from casino_web.engine import Game, table_rules
from casino_web.engine.money import dollars
from tests.helpers import FIVE_CARD, ROOT, until
from tests.processes import CASINO


@pytest.fixture
def typing(casino, monkeypatch):
    """Play with these lines as the input, and return all that was printed."""

    def play(*lines, seed=7):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        run = casino(f"play --seed {seed}")
        assert (run.status, run.err) == (0, "")
        return run.out

    return play


def test_the_menu_offers_war_blackjack_and_quit(typing):
    out = typing("3", "1", "10")
    assert "You have $1,000.\n  1 War\n  2 Blackjack\n  3 Quit\n" in out
    assert out.endswith("Your choice: \nYou leave with $1,000. Thanks for playing.\n")


def test_every_card_and_result_is_the_engines_and_the_games_share_the_money(typing):
    war, five = (Game(table_rules(table), 10**7, seed=7) for table in ("war/simple", FIVE_CARD))
    lines, endings = [], []
    for bet in range(1, 41):
        endings.append(war.deal(bet * 100))
        lines += [1, bet, 2, bet]
        view = five.deal(bet * 100)
        while not view.over:
            lines.append("hit" if view.total < 17 else "stand")
            view = five.play(lines[-1])
        endings.append(view)

    out, bankroll = typing(*lines), 100_000
    told = re.findall(r"You: +(.*)\nDealer: (.*)\n(.*)\n\nYou have (\S+)\.", out)
    for view, (yours, hers, result, left) in zip(endings, told, strict=True):
        bankroll += view.net
        assert yours.startswith(", ".join(map(str, view.hand)))
        assert hers.startswith(", ".join(map(str, view.dealer)))
        assert ("bust" in yours, "bust" in hers) == (view.total > 21, view.dealer_total > 21)
        fate = "You win" if view.net > 0 else "You lose" if view.net else "A tie. Your"
        assert result.startswith(f"{fate} {dollars(view.bet)}")
        assert left == dollars(bankroll)


@pytest.mark.parametrize(
    "lines",
    [
        ("war", "$25", "Blackjack", "25.00", "H", "S", "quit"),
        (" WAR \r", " $ 25 ", "black jack", "25 dollars", "Hit me!", " Stand. ", "Q"),
        ("1.", "２５", "２", "25$", "'hit'", "stay", "3) Quit"),
        ("Simple War", "25", "Five-Card Blackjack", "25", "h", "s", "exit"),
    ],
)
def test_answers_are_read_as_people_type_them(typing, lines):
    assert typing(*lines) == typing(1, 25, 2, 25, "hit", "stand", 3)


@pytest.mark.parametrize(
    ("bet", "reason"),
    [
        ("", "No bet"),
        ("lots", "not an amount"),
        ("0", "minimum bet is $1"),
        ("-5", "minimum bet is $1"),
        ("2.50", "whole dollars"),
        ("1001", "more than the $1,000 you have"),
        ("9" * 5000, "too long"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bet_is_asked_for_again_with_the_reason(typing, bet, reason):
    out = typing(1, bet, 25)
    assert (reason in out, out.count("Your bet")) == (True, 2)
    assert out.partition("You:")[2] == typing(1, 25).partition("You:")[2]


def test_what_is_not_a_choice_is_asked_again_and_plays_nothing(typing):
    out = typing("", 4, -1, ".1", "1 2", "poker", 2, 25, "", "double", "split", 3, "stand")
    assert (out.count("Type 1, 2 or 3."), out.count("Type hit or stand")) == (6, 4)
    assert out.partition("Dealer:")[2] == typing(2, 25, "stand").partition("Dealer:")[2]


def test_going_broke_shows_the_losing_cards_and_ends_the_game(typing):
    rules = table_rules("war/simple")
    loser = next(seed for seed in range(99) if Game(rules, seed=seed).deal(100).net < 0)
    out = typing(1, "1,000", 1, 1, seed=loser)
    assert out.endswith(
        "You lose $1,000.\n\nYou are broke. You leave with $0. Thanks for playing.\n"
    )


@pytest.mark.parametrize("last", [(), ("quit",)], ids=["end of input", "quit"])
@pytest.mark.parametrize(("lines", "left"), [((), 1000), ((1,), 1000), ((2, 25), 975)])
def test_it_can_be_left_at_any_question(typing, lines, last, left):
    out = typing(*lines, *last)
    assert out.endswith(f"You leave with ${left:,}. Thanks for playing.\n")
    assert ("gives up your bet of $25" in out) == (left == 975)


def test_the_seed_decides_the_cards(typing):
    games = [typing(*[1, 1] * 5, seed=seed) for seed in (7, 7, 8, "lucky", "lucky")]
    assert games[0] == games[1] != games[2] != games[3] == games[4]


def test_it_has_no_json(casino):
    assert "--json" in casino("play --json").refusal


def start(home):
    places = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"], str(home))
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    environment = os.environ | places | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"}
    return subprocess.Popen([*CASINO, "play", "--seed", "7"], cwd=home, env=environment, **pipes)


def test_the_real_command_plays_the_same_game_and_saves_nothing(typing, tmp_path):
    process = start(tmp_path)
    out, err = process.communicate(b"\xff\nwar\n$25\n2\n10\ns")
    assert (process.returncode, err, list(tmp_path.iterdir())) == (0, b"", [])
    assert out.decode().splitlines() == typing("?", 1, 25, 2, 10, "stand").splitlines()


@pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="it looks in /proc")
def test_ctrl_c_in_mid_hand_gets_a_goodbye(tmp_path):
    with start(tmp_path) as process:
        process.stdin.write(b"2\n25\n")
        process.stdin.flush()
        out = b""
        while not out.endswith(b"Hit or stand? ") and (more := process.stdout.read1()):
            out += more
        # Python would not notice a signal that came between the question and the wait for a line.
        until(lambda: ") S " in Path(f"/proc/{process.pid}/stat").read_text())
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (0, b"")
        assert process.stdout.read().endswith(b"You leave with $975. Thanks for playing.\n")
