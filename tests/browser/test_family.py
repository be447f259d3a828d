"""A family of four, with a tablet and two phones, loses nothing to a kill or a restore."""

from contextlib import ExitStack, contextmanager

import pytest

from casino_web.cli import main
from tests.browser.chromium import PHONE, Tab
from tests.browser.tour_players import add_player
from tests.processes import port_of, start, stop

pytestmark = pytest.mark.long


@contextmanager
def casino(*options):
    process = start(*options)
    try:
        yield process, f"http://127.0.0.1:{port_of(process)}"
    finally:
        stop(process)


def play_as(tab, name):
    tab.page.goto("/")
    tab.follow("Players")
    tab.press(f"Play as {name}")


def all_they_have(device):
    seen = []
    for path, selector in [("/players", "#players"), ("/matches", "main"), ("/history", "main")]:
        device.page.goto(path)
        seen += device.text("header"), device.text(selector)
    return seen


@pytest.mark.parametrize("scripts", [True, False])
def test_each_keeps_their_own_bankroll_and_progress(browser, warm_data_folder, tmp_path, scripts):
    with ExitStack() as stack:
        process, address = stack.enter_context(casino())
        devices = [
            Tab(browser, address, viewport=PHONE, java_script_enabled=scripts) for _ in range(3)
        ]
        for device in devices:
            stack.callback(device.context.close)
        tablet, *phones = devices
        for name, bet in (("Ann", 10), ("Bob", 20), ("Cy", 30)):
            add_player(tablet, name)
            tablet.page.goto("/war/simple")
            tablet.page.fill("#bet", str(bet))
            tablet.press("Deal")
            assert tablet.text("#bankroll") in (f"${1000 + bet:,}", f"${1000 - bet}")
        for phone, name in zip(phones, ("Bob", "Cy"), strict=True):
            play_as(tablet, name)
            tablet.page.goto("/saved-game")
            phone.page.goto(tablet.text("#address"))
            phone.press("Use this game")
            assert phone.page.locator("header").inner_text() == tablet.text("header")
        add_player(tablet, "Mia", no_betting=True)
        tablet.follow("Play", exact=True)
        tablet.follow("Full War")
        tablet.press("Start", "Play to the end")
        before = list(map(all_they_have, devices))
        assert "in 1 against Antonella" in before[0][3]

        same_port = "--port", address.rpartition(":")[2]
        for end in ("terminate", "kill"):
            getattr(process, end)()
            process.wait()
            process, _ = stack.enter_context(casino(*same_port))
            assert list(map(all_they_have, devices)) == before
        assert main(["backup", str(tmp_path / "backup")]) == 0
        process.kill()
        process.wait()
        assert main(["restore", str(tmp_path / "backup"), "--data-dir", str(tmp_path / "new")]) == 0
        stack.enter_context(casino(*same_port, "--data-dir", tmp_path / "new"))
        assert list(map(all_they_have, devices)) == before
