import io

import pytest
import segno

from casino_web.web.store.folder import DataFolder
from tests.visitor import Visitor


def test_games_are_listed_latest_first_with_addresses_that_work(casino, app, visitor):
    other = Visitor(app)
    visitor.deal("war/even", "K 2")
    other.deal("war/even", "2 K")
    visitor.deal("war/even", "K 2", bet=5)
    games = casino("players --json").json["players"]
    assert [(game["bankroll_cents"], game["rounds"]) for game in games] == [
        (101_500, 2),
        (99_000, 1),
    ]
    newcomer = Visitor(app)
    newcomer.get(games[1]["path"])
    assert newcomer.press("Use this game").bankroll == 99_000

    folder = app.config["DATA_DIR"]
    for line in (f"players --data-dir '{folder}'", f"--data-dir '{folder}' players"):
        out = casino(line).out
        assert "$1,015 after 2 rounds" in out
        assert f"http://127.0.0.1:8021{games[0]['path']}" in out


def test_listing_makes_no_folder_secret_or_database(casino, tmp_path):
    assert casino(f"players --json --data-dir '{tmp_path}'").json == {"players": []}
    assert "no data folder" in casino(f"players --data-dir '{tmp_path / 'typo'}'").refusal
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_database_gets_one_line(casino, tmp_path):
    (tmp_path / "casino.sqlite3").write_bytes(b"not a database" * 500)
    assert "is damaged" in casino(f"players --data-dir '{tmp_path}'").refusal


@pytest.fixture
def family(app, visitor):
    visitor.add_player("Ann Marie")
    visitor.deal("war/even", "K 2")
    (phone := Visitor(app)).get("/match")
    phone.press("Invite friends", name="Bob")
    return {"Ann Marie": visitor, "Bob": phone}


@pytest.fixture
def wifi(monkeypatch):
    monkeypatch.setattr("casino_web.cli.players.home_addresses", lambda: {"192.168.1.5": "wifi"})


def code_of(address):
    segno.make_qr(address).terminal(picture := io.StringIO(), compact=True, border=2)
    return picture.getvalue()


def test_players_are_listed_by_name_even_one_who_only_sat_down_in_a_match(casino, app, family):
    listed = casino("players --json").json["players"]
    assert [each["name"] for each in listed] == ["Bob", "Ann Marie"]
    assert "Back to your match" in Visitor(app).take_up(listed[0]["path"]).text


def test_one_who_has_only_drilled_can_be_found_again(casino, app, visitor):
    visitor.get("/train/true-count")
    visitor.press("Check", answer="1")
    Visitor(app).get("/")
    (listed,) = casino("players --json").json["players"]
    (phone := Visitor(app)).take_up(listed["path"])
    assert "right of 1" in phone.get("/train").text


def test_the_one_who_is_asked_for_gets_a_code_that_a_phone_can_use(casino, family, wifi):
    family["Ann Marie"].get("/saved-game")
    family["Ann Marie"].press("New address")
    address = "http://192.168.1.5:8021" + family["Ann Marie"].private_address()
    out = casino("players").out
    assert (address in out, "casino --phone" in out, code_of(address) in out) == (True, True, False)
    for asked in ("ann marie", "'Ann Marie'", address[-32:-26]):
        out = casino(f"players {asked}").out
        assert (code_of(address) in out, "Bob" in out) == (True, False)
    assert "No player is called 'Cy'" in casino("players Cy").refusal


def test_the_addresses_are_those_of_the_casino_that_is_running(casino, app, family, wifi):
    with DataFolder(app.config["DATA_DIR"]).serving_at("http://127.0.0.1:9/", "http://10.0.0.7:9/"):
        out = casino("players").out
    assert ("http://10.0.0.7:9/saved-game/" in out, "192.168" in out) == (True, False)
    assert ("http://127.0.0.1:9/saved-game/" in out, "--phone" in out) == (True, False)
    assert "10.0.0.7" not in casino("players").out


def test_a_name_cannot_command_the_terminal(casino, visitor):
    visitor.add_player("\x1b[2J\u202eA\nn\x07n")
    assert "\n[2JA nn\n" in casino("players").out
