"""What players stored with an earlier release opens, whole, in this one."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from casino_web import create_app
from casino_web.cli import main
from casino_web.engine.tables import PRESETS
from casino_web.web.store import migrations
from casino_web.web.store.folder import DATABASE_FILE, CannotStart
from tests.faults.troubles import dump
from tests.helpers import DATA, figures, first_is_quick
from tests.practising import answer
from tests.visitor import Visitor, cents
from tests.web.test_saved_game import renew

RELEASE = DATA / "release-1.0"
RECKONING = "worth", "mistakes", "luck", "net"
PLAYER = json.loads((RELEASE / "player.json").read_text())


@pytest.fixture
def old_casino(tmp_path):
    return create_app({"DATA_DIR": shutil.copytree(RELEASE / "data", tmp_path / "copy")})


def assert_the_open_round_plays_on(visitor):
    page = visitor.get("/blackjack/custom")
    assert (page.bankroll, page.alerts) == (PLAYER["bankroll"], "")
    assert (page.hand(), page.hand("Your hand 2")) == (
        ["8 of Hearts", "3 of Clubs"],
        ["8 of Spades"],
    )
    assert all(words in page.text for words in ("6 to 5", "2 decks", "Best move", "Running count"))
    visitor.press("Double")
    assert visitor.press("Stand").bankroll == PLAYER["bankroll"] + 7500


@pytest.mark.parametrize("cookie", ["cookie", "older_cookie"])
def test_the_game_opens_from_the_cookie_or_from_the_database(old_casino, cookie):
    assert_the_open_round_plays_on(Visitor(old_casino, PLAYER[cookie]))


def test_the_cookie_opens_with_the_secret_alone():
    secret = (RELEASE / "data" / "secret.key").read_text().strip()
    visitor = Visitor(create_app({"SECRET_KEY": secret}), PLAYER["cookie"])
    assert "not in the casino's database" in visitor.get("/").alerts
    assert_the_open_round_plays_on(visitor)


def test_history_shuffles_statistics_and_training_are_whole(old_casino):
    visitor = Visitor(old_casino, PLAYER["cookie"])
    assert [row["net"] for row in visitor.history()] == PLAYER["nets"]
    replays = visitor.get("/history").links(".rounds a")
    assert ("New start" in visitor.page.text, len(replays)) == (True, len(PLAYER["nets"]))
    assert all("1. The deal" in visitor.get(link).text for link in replays)
    proofs = visitor.get("/shuffles").links(".rounds a")
    assert "Café ♠" in visitor.page.text
    assert ["Verified" in visitor.get(link).text for link in proofs] == [True] * PLAYER["shuffles"]
    page = visitor.get("/stats")
    edge, cost, luck, net = (cents(page.text_of(f"#{name}")) for name in RECKONING)
    assert (cost, net, edge + cost + luck) == (-1957, -6300, -6300)
    assert ("with $132 bet" in page.text, edge) == (True, -302)
    assert "Hit" in visitor.get(page.links("#habits a")[0]).text_of(".moves")
    assert "The answer is Split" in visitor.get(PLAYER["answered"]).text
    assert visitor.get("/train/mastery").soup.select("a.missed")


def test_a_downloaded_shuffle_is_verified():
    assert main(["verify", str(RELEASE / "shuffle.json")]) == 0


def test_a_shared_address_still_means_the_same_rules(visitor):
    address = figures("release-1.0-forms")["odds"]
    assert "101 cards unseen" in visitor.get(address).text
    assert "6 to 5" in visitor.page.text


def test_the_game_is_listed_and_its_address_opens_it_whole(old_casino, capsys):
    main(["players", "--json", "--data-dir", str(old_casino.config["DATA_DIR"])])
    (game,) = json.loads(capsys.readouterr().out)["players"]
    assert (game["bankroll_cents"], game["rounds"]) == (PLAYER["bankroll"], len(PLAYER["nets"]))
    visitor = Visitor(old_casino)
    visitor.get(game["path"])
    assert visitor.press("Use this game").hand("Your hand 2") == ["8 of Spades"]


def test_an_upgrade_that_fails_half_way_changes_nothing(tmp_path, monkeypatch):
    folder = shutil.copytree(RELEASE / "data", tmp_path / "copy")
    steps = migrations._statements_after
    monkeypatch.setattr(migrations, "_statements_after", lambda version: [*steps(version), "fail"])
    with pytest.raises(CannotStart):
        create_app({"DATA_DIR": folder})
    monkeypatch.undo()
    assert_the_open_round_plays_on(
        Visitor(create_app({"DATA_DIR": folder}), PLAYER["older_cookie"])
    )


@pytest.mark.parametrize("secret_in_a_setting", [False, True])
def test_an_upgrade_is_backed_up_first_and_once(tmp_path, secret_in_a_setting):
    folder = shutil.copytree(RELEASE / "data", tmp_path / "copy")
    before, config = dump(folder / DATABASE_FILE), {"DATA_DIR": folder}
    if secret_in_a_setting:
        config["SECRET_KEY"] = (folder / "secret.key").read_text().strip()
        (folder / "secret.key").unlink()
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(create_app, [config] * 3))
    (backup,) = (folder / "backups").iterdir()
    assert main(["restore", str(backup)]) == 0
    assert dump(tmp_path / "data" / DATABASE_FILE) == before != dump(folder / DATABASE_FILE)
    assert_the_open_round_plays_on(Visitor(create_app(), PLAYER["older_cookie"]))


def test_only_the_latest_backups_of_upgrades_are_kept(tmp_path):
    folder = shutil.copytree(RELEASE / "data", tmp_path / "copy")
    (folder / "backups").mkdir()
    others = ["before-restore-2001.zip", "mine.zip"]
    # As if the clock had since been put back.
    upgrades = [f"before-upgrade-{year}.zip" for year in range(2991, 2995)]
    for name in (*others, *upgrades):
        (folder / "backups" / name).touch()
    create_app({"DATA_DIR": folder})
    left = {path.name: path.stat().st_size for path in (folder / "backups").iterdir()}
    assert {name for name, size in left.items() if not size} == {*others, *upgrades[-2:]}
    assert len(left) == 5


def test_an_upgrade_that_cannot_be_backed_up_is_not_begun(tmp_path):
    folder = shutil.copytree(RELEASE / "data", tmp_path / "copy")
    before = dump(folder / DATABASE_FILE)
    (folder / "backups").touch()
    with pytest.raises(CannotStart, match=r"was not upgraded.*backed up in .*backups"):
        create_app({"DATA_DIR": folder})
    assert dump(folder / DATABASE_FILE) == before


@pytest.mark.parametrize("release", ["release-1.0", "release-1.1", "release-1.2", "release-1.3"])
def test_a_copied_folder_is_backed_up_as_it_is_and_restores_whole(tmp_path, release):
    folder, player = DATA / release / "data", figures(f"{release}/player")
    copy, backup = shutil.copytree(folder, tmp_path / "copy"), str(tmp_path / "backup")
    assert main(["backup", backup, "--data-dir", str(copy)]) == 0
    assert {path.name: path.read_bytes() for path in copy.iterdir()} == {
        path.name: path.read_bytes() for path in folder.iterdir()
    }
    assert main(["restore", backup]) == 0
    history = Visitor(create_app(), player["cookie"]).history()
    assert [row["net"] for row in history] == player["nets"]


def test_listing_the_games_does_not_upgrade_the_database(tmp_path, capsys):
    folder = shutil.copytree(RELEASE / "data", tmp_path / "copy")
    assert main(["players", "--data-dir", str(folder)]) == 0
    assert "after 24 rounds" in capsys.readouterr().out
    for name in ("casino.sqlite3", "secret.key"):
        assert (folder / name).read_bytes() == (RELEASE / "data" / name).read_bytes()


def assert_pages_say(visitor, pages):
    for path, texts in pages.items():
        page = visitor.get(path)
        assert {selector: page.text_of(selector) for selector in texts} == texts


@pytest.mark.parametrize("release", first_is_quick("release-1.2", "release-1.1"))
@pytest.mark.parametrize("cookie", ["cookie", "older_cookie"])
def test_all_that_a_later_release_stored_opens_whole(tmp_path, release, cookie):
    """Each has a round open. Release 1.2's pages take in two matches, a War and two days' tens."""
    player = figures(f"{release}/player")
    app = create_app({"DATA_DIR": shutil.copytree(DATA / release / "data", tmp_path / "copy")})
    visitor = Visitor(app, player[cookie])
    assert [row["net"] for row in visitor.history()] == player["nets"]
    assert_pages_say(visitor, player["pages"])
    assert all(
        "1. The deal" in visitor.get(link).text
        for link in visitor.get("/history").links(".rounds a")
    )
    assert "Verified" in visitor.get(visitor.get("/shuffles").links(".rounds a")[0]).text

    page = visitor.get(f"/{visitor.account().open_table}")
    assert page.bankroll == player["bankroll"]
    if release == "release-1.1":
        assert page.hand("Your hand 3") == ["10 of Clubs", "9 of Clubs"]
    while "Stand" in page.enabled:
        page = visitor.press("Stand")
    assert page.bankroll == player["bankroll_after"]


def test_the_games_that_release_1_2_left_open_play_on(tmp_path):
    folder = shutil.copytree(DATA / "release-1.2" / "data", tmp_path / "copy")
    visitor = Visitor(create_app({"DATA_DIR": folder}), figures("release-1.2/player")["cookie"])
    visitor.get("/war/full")
    assert visitor.press("Play to the end").text_of("#your-pile") in ("0", "52")
    visitor.get("/daily", date="2025-12-26")
    visitor.press("Stand")
    assert "Hand 6 of 10" in visitor.press("Next").text
    page = visitor.get("/match")
    while choices := page.enabled & {"Bet", "No insurance", "Stand", "Next"}:
        page = visitor.press(choices.pop())
    assert page.path.endswith("/ending")


@pytest.mark.parametrize("release", ["release-1.1", "release-1.2", "release-1.3"])
def test_a_shuffle_downloaded_from_a_later_release_is_verified(release):
    assert main(["verify", str(DATA / release / "shuffle.json")]) == 0


@pytest.fixture(params=["folder", "backup"])
def casino_of_1_3(request, tmp_path, clock):
    """It opens on the day that it was left, since what is due and what is known go by the date."""
    written_at = datetime.fromisoformat(figures("release-1.3/player")["written_at"])
    clock.move_to(written_at.replace(tzinfo=ZoneInfo("UTC")))
    if request.param == "folder":
        shutil.copytree(DATA / "release-1.3" / "data", tmp_path / "data")
    else:
        assert main(["restore", str(DATA / "release-1.3" / "backup.zip")]) == 0
    return create_app()


def test_both_players_of_release_1_3_open_whole(casino_of_1_3):
    ann = figures("release-1.3/player")
    zoe, tablet = ann["other_player"], Visitor(casino_of_1_3, ann["cookie"])
    assert [row["net"] for row in tablet.history()] == ann["nets"]
    assert_pages_say(tablet, ann["pages"])
    assert len(tablet.get("/train/mastery").soup.select("a.mastered")) == ann["mastered"] > 0
    assert "Your trip is in 10 days" in tablet.get("/").text

    assert tablet.play_as("Zoë").bankroll == zoe["bankroll"]
    assert [row["net"] for row in tablet.history()] == zoe["nets"]
    assert_pages_say(tablet, zoe["pages"])
    assert Visitor(casino_of_1_3).take_up(zoe["address"]).text_of("#player") == "Zoë"


def test_the_games_that_release_1_3_left_open_play_on(casino_of_1_3):
    ann = figures("release-1.3/player")
    tablet = Visitor(casino_of_1_3, ann["older_cookie"])
    assert tablet.get("/blackjack/strip").bankroll == ann["bankroll"]
    assert tablet.press("Stand").bankroll == ann["bankroll_after"]
    tablet.get("/war/full")
    assert tablet.press("Play to the end").text_of("#your-pile") in ("0", "52")
    page = tablet.get("/match")
    while choices := page.enabled & {"Bet", "No insurance", "Stand", "Next"}:
        page = tablet.press(choices.pop())
    assert page.path.endswith("/ending")

    tablet.play_as("Zoë")
    tablet.get("/practice")
    for _ in range(13):
        answer(tablet, rules=PRESETS["Vegas 3:2"])
    assert tablet.page.text_of("#score") == "20 of 20 right"


def test_a_new_address_outlasts_the_restore_of_an_earlier_releases_backup(old_casino):
    owner, folder = Visitor(old_casino, PLAYER["cookie"]), old_casino.config["DATA_DIR"]
    old, new = owner.private_address(), renew(owner)
    (backup,) = folder.glob("backups/before-upgrade-*")
    assert main(["restore", str(backup), "--data-dir", str(folder)]) == 0
    stranger = Visitor(create_app({"DATA_DIR": folder}))
    assert [stranger.get(address).status for address in (old, new)] == [404, 200]
