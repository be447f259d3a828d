"""Installed the ways that people install it, and started in another folder."""

import os
import random
import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.helpers import QUICK, ROOT
from tests.processes import Client, running


@pytest.mark.parametrize(
    ("system", "machine", "newest_with_a_wheel"),
    [
        ("win32", "x86", "48.0.1"),
        ("win32", "AMD64", "48.0.1"),  # which 32-bit Python reports too, on 64-bit Windows
        ("win32", "ARM64", "51.0.1"),
        ("darwin", "x86_64", "48.0.1"),
        ("darwin", "arm64", "51.0.1"),
        ("linux", "x86_64", "51.0.1"),
        ("linux", "aarch64", "51.0.1"),
    ],
)
def test_each_platform_gets_a_cryptography_that_needs_no_compiler(
    system, machine, newest_with_a_wheel
):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    platform = {"sys_platform": system, "platform_machine": machine}
    versions = ["48.0.1", "49.0.0", "51.0.1"]
    for each in map(Requirement, project["dependencies"]):
        if each.name == "cryptography" and (not each.marker or each.marker.evaluate(platform)):
            versions = list(each.specifier.filter(versions))
    assert versions[-1] == newest_with_a_wheel


def from_a_wheel(folder):
    build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT]
    subprocess.run(build, check=True)
    return next(folder.glob("*.whl"))


def from_a_git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """Both ways install into this one, so that the dependencies are unpacked only once."""
    folder = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    return folder


@pytest.mark.long
@pytest.mark.parametrize("source", [from_a_wheel, from_a_git_url])
def test_an_installed_casino_serves_a_styled_table_a_lesson_and_a_plan(tmp_path, venv, source):
    scripts = venv / ("Scripts" if os.name == "nt" else "bin")
    pip = sys.executable, "-m", "pip", "-q", "--python", venv
    subprocess.run([*pip, "uninstall", "-y", "antonellas-cyber-casino"], check=True)
    subprocess.run([*pip, "install", "--no-compile", source(tmp_path)], check=True)

    with running(command=[scripts / "casino"], cwd=tmp_path) as port:
        client, path = Client(port), f"/{QUICK}"
        client.look(path)
        client.request(path, client.form(move="deal", bet="10"))
        client.finish_round(path, random.Random(0))
        assert client.ledger_adds_up()
        files = {*re.findall(r"/static/[\w./]+", client.html)}
        assert {name.rpartition(".")[2] for name in files} == {"svg", "css", "js", "webmanifest"}
        assert all(map(client.request, files))
        client.connection.request("GET", "/static/v000000/art/icon-180.png")
        assert client.connection.getresponse().read().startswith(b"\x89PNG")
        assert "You play against me" in client.look("/learn/goal")
        assert "you go broke <b>9%</b>" in client.look("/plan?bankroll=500&bet=15&hours=4")

    line = [scripts / "casino", "simulate", "war/casino", "--rounds", "4000000", "--cores", "2"]
    subprocess.run(line, check=True, cwd=tmp_path)
