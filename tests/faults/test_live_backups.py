"""Backups and restores beside real servers on 127.0.0.1, and real kills."""

import http.client
import itertools
import random
import shutil
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from threading import Event

import pytest

from casino_web import create_app
from casino_web.web.store.folder import DATABASE_FILE
from tests.faults.troubles import dump, has_a_hot_journal
from tests.helpers import QUICK, STRIP, figures
from tests.old_database import with_rounds
from tests.processes import CASINO, Client, port_of, running, start, stop
from tests.visitor import Visitor

pytestmark = pytest.mark.long

PLANNER = f"/plan/counting?table={STRIP}&bankroll=5000"
MOST_STEPS = 20_000


def play(client, path):
    rng = random.Random(path)
    while True:
        client.look(path)
        client.request(path, client.next_move(rng))
        yield


def plan(client):
    client.look("/")
    for top in itertools.cycle(range(3, 9)):
        client.look(f"/{STRIP}")
        client.request(PLANNER, client.form(do="replace", ramp=f"1:2,2:{top}"))
        yield


@contextmanager
def busy(port, expected=()):
    """Three players and a planner. Any answer but the right one fails the test."""
    done, clients = Event(), [Client(port) for _ in range(4)]
    paths = f"/{QUICK}", "/war/even", "/war/casino"
    visits = [*map(play, clients, paths), plan(clients[-1])]

    def go_on(visit):
        with suppress(*expected):
            for _ in itertools.islice(visit, MOST_STEPS):
                if done.is_set():
                    break

    for visit in visits:
        next(visit)
    with ThreadPoolExecutor(len(visits)) as pool:
        going = [pool.submit(go_on, visit) for visit in visits]
        try:
            yield clients
        finally:
            done.set()
    for each in going:
        each.result()


def audit(folder):
    """Check the file and every ledger. Returns the number of rounds, and the saved ramp."""
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for (player,) in db.execute("SELECT id FROM players").fetchall():
            query = "SELECT net, bankroll FROM rounds WHERE player = ? ORDER BY number"
            rounds, held = db.execute(query, (player,)).fetchall(), 100_000
            for net, bankroll in rounds:
                held += net
                assert held == bankroll
            query = "SELECT total(rounds), total(net) FROM totals WHERE player = ?"
            assert db.execute(query, (player,)).fetchone() == (len(rounds), held - 100_000)
        return db.execute("SELECT (SELECT count(*) FROM rounds), ramp FROM ramps").fetchone()


def test_80_backups_taken_during_play_and_planning_all_restore_whole(
    casino, warm_data_folder, tmp_path
):
    backups = [tmp_path / f"{number}.zip" for number in range(80)]
    with running() as port, busy(port) as clients:
        for file in backups:
            assert casino("backup", file).status == 0
    found, new = [], tmp_path / "new"
    for file in backups:
        shutil.rmtree(new, ignore_errors=True)
        assert casino("restore", file, "--data-dir", new).status == 0
        found.append(audit(new))
    rounds, ramps = zip(*found, strict=True)
    assert (sorted(rounds), len({*rounds}) > 20, len({*ramps}) > 2) == ([*rounds], True, True)
    app = create_app({"DATA_DIR": new})
    for client in clients[:3]:
        assert Visitor(app, client.cookie.partition("=")[2]).history()


def kill_in_mid_write(process, database):
    """Whether the kill left a hot journal. The write may have ended just before it."""
    deadline = time.monotonic() + 20
    while not has_a_hot_journal(database) and process.poll() is None:
        assert time.monotonic() < deadline
    process.kill()
    process.wait()
    return has_a_hot_journal(database)


def test_restores_after_the_server_is_killed_in_mid_write(casino, warm_data_folder, tmp_path):
    folder, backup, hot = tmp_path / "data", tmp_path / "backup", 0
    for _ in range(20):
        server = start()
        try:
            with busy(port_of(server), expected=(OSError, http.client.HTTPException)):
                assert casino("backup", backup).status == 0
                time.sleep(0.1)
                hot += kill_in_mid_write(server, folder / DATABASE_FILE)
        finally:
            stop(server)
        aside = casino("restore", backup, "--json").json["set_aside"]
        for file, name in ((aside, "as killed"), (backup, "as backed up")):
            assert casino("restore", file, "--data-dir", tmp_path / name).status == 0
        assert dump(folder / DATABASE_FILE) == dump(tmp_path / "as backed up" / DATABASE_FILE)
        assert audit(folder)[0] <= audit(tmp_path / "as killed")[0]
        if hot == 3:
            break
    assert hot == 3


@pytest.mark.parametrize("was_empty", [False, True])
def test_a_restore_that_is_killed_leaves_the_casino_as_it_was_and_can_be_run_again(
    casino, visitor, folder, tmp_path, monkeypatch, was_empty
):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    backup, database = tmp_path / "backup", folder / DATABASE_FILE
    casino("backup", backup, "--data-dir", with_rounds(tmp_path / "old", 10_000))
    visitor.deal("war/even", "K 2")
    if was_empty:
        shutil.rmtree(folder)
    assert kill_in_mid_write(subprocess.Popen([*CASINO, "restore", backup]), database)
    assert len(visitor.restart().history()) == (not was_empty)
    assert casino("restore", backup).status == 0
    veteran = Visitor(create_app(), figures("release-1.0/player")["cookie"])
    assert "Round 10,000" in veteran.get("/history").text


def test_restores_under_a_busy_server_fail_no_move(casino, warm_data_folder, tmp_path):
    with running() as port, busy(port):
        casino("backup", tmp_path / "backup")
        for _ in range(10):
            assert casino("restore", tmp_path / "backup").status == 0
    assert dump(tmp_path / "data" / DATABASE_FILE)
    assert len([*tmp_path.glob("data/backups/before-restore-*")]) == 10


def test_two_servers_that_start_together_back_an_old_database_up_once(casino, tmp_path):
    folder = with_rounds(tmp_path / "old", 10_000)
    servers = [start("--data-dir", folder) for _ in range(2)]
    try:
        assert all(map(port_of, servers))
    finally:
        for server in servers:
            stop(server)
    (backup,) = folder.glob("backups/before-upgrade-*")
    assert casino("restore", backup).status == 0
    assert dump(tmp_path / "data" / DATABASE_FILE)[0] == (1,)
