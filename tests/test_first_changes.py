"""The two changes that the docs walk a student through are made on a copy, step by step."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.helpers import ROOT, blocks
from tests.processes import CASINO, Client, running

README, DESIGN = ROOT / "README.md", ROOT / "docs" / "design.md"


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """A command that is run in this folder imports the casino from it."""
    monkeypatch.delenv("SHARED_BY_TESTS", raising=False)  # since its rules are not this run's
    for part in ("casino_web", "templates", "static", "tests"):
        shutil.copytree(ROOT / part, tmp_path / "copy" / part)
    shutil.copy(ROOT / "pyproject.toml", tmp_path / "copy")
    return tmp_path / "copy"


def file_and_text(copy, block):
    """A block's first line is a comment that names its file."""
    comment, _, text = block.partition("\n")
    return copy / comment.removeprefix("# "), text


def apply_diff(copy, block):
    file, diff = file_and_text(copy, block)
    for hunk in diff.split("...\n"):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
        text = file.read_text("utf-8")
        if new not in text:  # or a student has made the change already
            assert text.count(old) == 1
            file.write_text(text.replace(old, new), "utf-8")


def run(copy, page, command):
    """Run the one command of the page that begins so, and return what it prints."""
    (line,) = re.findall(rf"`\.venv/bin/({command}[^`]*)`", page.read_text("utf-8"))
    program, *arguments = shlex.split(line)
    start = CASINO if program == "casino" else (sys.executable, "-m", program)
    return subprocess.run([*start, *arguments], cwd=copy, capture_output=True, text=True).stdout


def test_the_changes_still_fit_the_source(copy):
    changes = [*blocks(README, "diff"), *blocks(DESIGN, "diff")]
    for change in changes:
        apply_diff(copy, change)
    assert len(changes) >= 3


@pytest.mark.long
def test_changing_the_first_rule(copy):
    the_rule, *its_tests = blocks(README, "diff")
    with running(cwd=copy) as port:
        player = Client(port)
        player.look("/war/simple")
        player.request("/war/simple", player.form(move="deal", bet="10"))
        assert "Aces are high" not in player.look("/war/simple")
    bankroll = player.bankroll

    apply_diff(copy, the_rule)
    (failed,) = re.findall(r"FAILED \S+::(\S+)", run(copy, README, "pytest tests/engine"))
    assert f"`{failed}`" in README.read_text("utf-8")
    for change in its_tests:
        apply_diff(copy, change)
    assert re.search(r"= \d+ passed in", run(copy, README, "pytest tests/engine"))

    rounds = copy / "tests" / "data" / "rounds.json"
    mended, count = re.subn(r'("A 2".*"net_cents": )-1000', r"\g<1>1000", rounds.read_text("utf-8"))
    rounds.write_text(mended, "utf-8")
    worked = [sys.executable, "-m", "pytest", "-n0", "tests/engine", "tests/cli", "-k", "worked"]
    assert (count, subprocess.run(worked, cwd=copy).returncode) == (1, 0)

    with running(cwd=copy) as port:
        player.move_to(port)
        felt = player.look("/war/simple")
    assert "Aces are high" in felt
    assert player.bankroll == bankroll != 100_000
    assert "Your Ace beats the dealer's King. You win $10." in run(copy, README, "casino replay")


@pytest.mark.long
def test_adding_a_table(copy):
    ((rules,), (listing,)) = blocks(DESIGN, "python"), blocks(DESIGN, "diff")
    file, source = file_and_text(copy, rules)
    file.write_text(source, "utf-8")
    apply_diff(copy, listing)

    assert "Three sevens pay 5 to 1. You win $50." in run(copy, DESIGN, "casino replay")
    with running(cwd=copy) as port:
        player, table = Client(port), "blackjack/sevens"
        for room in ("/strategy", "/train/strategy", "/learn/rules", "/plan"):
            assert "Lucky Sevens" in player.visit(f"{room}?table={table}")
        assert "Best move" in player.visit(f"/odds?table={table}&hand=7+7&up=T")
        assert "Lucky Sevens" in player.visit("/blackjack")
        for page in (f"/{table}/how-to-play", f"/{table}"):
            assert "7-7-7 pays 5 to 1" in player.visit(page)
    assert re.search(r"= \d+ passed", run(copy, DESIGN, "pytest -m long tests/odds"))
