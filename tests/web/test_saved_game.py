"""A private address takes a game up in any browser."""

import time
from urllib.parse import urlsplit

import pytest

from casino_web.cli import main
from tests.helpers import QUICK
from tests.visitor import Visitor


def test_an_address_takes_up_the_game_with_its_open_hand_and_history(app, visitor):
    visitor.deal("war/even", "K 2")
    hand = visitor.deal(QUICK, "T 9 T 8").hand()
    assert "/saved-game" in visitor.get("/players").links()
    phone = Visitor(app)
    assert "$1,000" in phone.get(visitor.private_address()).text
    page = phone.press("Use this game")
    assert (page.hand(), len(phone.history())) == (hand, 1)
    assert phone.press("Stand").bankroll == 102_000
    assert visitor.get("/").bankroll == 102_000


def test_opening_an_address_changes_neither_game(app, visitor):
    visitor.deal("war/even", "K 2")
    other = Visitor(app)
    other.deal("war/even", "2 K")
    address, cookie = visitor.private_address(), other.cookie
    assert "$1,010" in other.get(address).text
    assert "gone stale" in other.press("Use this game", csrf_token=None).alerts
    other.cookie = cookie
    other.get(address)
    assert (other.cookie, other.get("/").bankroll) == (cookie, 99_000)


def test_the_game_that_is_displaced_stays_reachable_from_that_browser_alone(app, visitor):
    visitor.deal("war/even", "K 2")
    other = Visitor(app)
    other.deal("war/even", "2 K")
    assert other.take_up(visitor.private_address()).bankroll == 101_000
    assert other.players() == {"Guest": "$1,010", "Guest 2": "$990"}
    assert visitor.players() == {"Guest": "$1,010"}
    assert other.play_as("Guest 2").bankroll == 99_000


def test_a_form_from_the_displaced_game_is_not_played_in_the_new_one(app, visitor):
    other = Visitor(app)
    deal = other.get("/war/even").form("Deal")
    other.get(visitor.private_address())
    other.press("Use this game")
    assert ("stale" in other.post(*deal).alerts, other.history()) == (True, [])


def test_an_address_noted_before_the_first_deal_outlives_a_change_of_secret(app, visitor):
    address = visitor.private_address()
    visitor.restart(SECRET_KEY="new", SECRET_KEY_FALLBACKS=[app.secret_key])
    visitor.deal("war/even", "K 2")
    later = Visitor(visitor.restart(SECRET_KEY="new").app)
    later.get(address)
    assert later.press("Use this game").bankroll == 101_000


def test_an_address_cannot_be_guessed_and_is_on_no_other_page(app, visitor):
    visitor.play("war/even")
    address = visitor.private_address()
    key = address.rpartition("/")[2]
    assert len(bytes.fromhex(key)) >= 16
    for wrong in (address[:-1], address[:-1] + "x", "/saved-game/1", "/saved-game/%25"):
        page = Visitor(app).get(wrong)
        assert (page.status, "No game" in page.text) == (404, True)
    for path in ("/", "/war/even", "/history", "/history/1", "/history.csv", "/shuffles", "/stats"):
        assert key not in visitor.get(path).html


@pytest.mark.parametrize("mangle", [str.upper, "{} ".format, "{}.".format])
def test_an_address_works_as_it_comes_out_of_a_message(app, visitor, mangle):
    folder, _, key = visitor.private_address().rpartition("/")
    assert Visitor(app).get(f"{folder}/{mangle(key)}").form("Use this game")


def test_a_game_under_another_secret_says_what_to_do(visitor):
    visitor.play("war/even")
    address = visitor.private_address()
    page = Visitor(visitor.restart(SECRET_KEY="typo").app).get(address)
    assert "secret" in page.text
    assert "Use this game" not in page.text


def test_the_address_is_one_that_a_phone_can_reach_if_there_is_any(app, visitor):
    assert "on this computer" in visitor.get("/saved-game").text
    app.config["PHONE_ADDRESS"] = "http://127.0.0.2:8021"
    page = visitor.get("/saved-game")
    assert page.text_of("#address").startswith("http://127.0.0.2:8021/saved-game/")
    assert "on this Wi-Fi" in page.text


def renew(visitor):
    visitor.get("/saved-game")
    visitor.press("New address")
    return visitor.private_address()


def test_after_a_new_address_neither_the_old_one_nor_another_browser_opens_the_game(app, visitor):
    app.config["PHONE_ADDRESS"] = "http://127.0.0.2:8021"
    visitor.add_player("Ann")
    visitor.deal("war/even", "K 2")
    for _ in range(2):
        old, link = visitor.private_address(), visitor.get("/phone").links("#address")[0]
        phone, tablet, copy = Visitor(app), Visitor(app), Visitor(app, visitor.cookie)
        phone.take_up(old)
        deal = phone.get("/war/even").form("Deal")
        tablet.take_up(old)
        switch = tablet.add_player("Bob").form("Play as Ann")
        new = renew(visitor)

        assert (Visitor(app).get(old).status, Visitor(app).get(urlsplit(link).path).status) == (
            404,
            410,
        )
        assert "new address" in phone.post(*deal).alerts
        assert "not in this browser" in tablet.post(*switch).alerts
        assert (phone.history(), copy.history(), list(tablet.players())) == ([], [], ["Bob"])
        assert Visitor(app).take_up(new).bankroll == visitor.get("/").bankroll == 101_000


def test_a_browser_that_is_shut_out_of_one_game_keeps_its_other_players(app, visitor):
    for name in ("Ann", "Bob"):
        visitor.add_player(name)
    (phone := Visitor(app)).take_up(visitor.private_address())
    address = renew(phone)
    assert list(visitor.players()) == ["Ann", "Guest"]
    visitor.take_up(address)
    visitor.play_as("Ann")
    assert visitor.play_as("Bob").text_of("#player") == "Bob"


def test_a_new_address_whose_answer_is_lost_does_not_shut_its_own_browser_out(app, visitor):
    visitor.deal("war/even", "K 2")
    path, fields = visitor.get("/saved-game").form("New address")
    old = visitor.private_address()
    Visitor(app, visitor.cookie).client.post(path, data=fields)
    assert visitor.post(path, fields).bankroll == 101_000
    assert visitor.get(old).status == 404


def test_a_key_that_another_browser_asked_for_and_held_back_opens_nothing(app, visitor):
    visitor.deal("war/even", "K 2")
    (other := Visitor(app)).take_up(visitor.private_address())
    path, fields = other.get("/saved-game").form("New address")
    other.client.post(path, data=fields)
    time.sleep(0.002)
    renew(visitor)
    assert (other.get("/").bankroll, visitor.get("/").bankroll) == (100_000, 101_000)


def test_a_new_address_outlasts_a_restore_from_before_it(app, visitor, tmp_path):
    visitor.add_player("Ann")
    old, phone = visitor.private_address(), Visitor(app)
    phone.take_up(old)
    assert main(["backup", str(tmp_path / "backup")]) == 0
    new = renew(visitor)
    assert main(["restore", str(tmp_path / "backup")]) == 0
    assert visitor.private_address() == new
    assert (phone.get(old).status, phone.page.text_of("#player")) == (404, "")


@pytest.mark.parametrize("database_is_lost", [False, True])
def test_a_restore_does_not_open_the_old_address_of_a_player_who_is_not_playing(
    app, visitor, tmp_path, database_is_lost
):
    visitor.add_player("Ann")
    old = visitor.private_address()
    assert main(["backup", str(tmp_path / "backup")]) == 0
    new = renew(visitor)
    visitor.add_player("Bob")
    if database_is_lost:
        (app.config["DATA_DIR"] / "casino.sqlite3").unlink()
    assert main(["restore", str(tmp_path / "backup")]) == 0
    if database_is_lost:
        visitor.get("/")  # only this browser's cookie still knows of the change
    assert [Visitor(app).get(address).status for address in (old, new)] == [404, 200]


def test_a_new_visitor_alone_is_asked_whether_they_played_here_before(visitor):
    link = visitor.get("/").soup.find("b", string="Played here before?").parent
    assert "casino players" in visitor.get(link["href"]).text
    visitor.play("war/even")
    assert "Played here before?" not in visitor.get("/").text


@pytest.mark.parametrize(
    "kept", ["http://192.168.1.5:8021{}", " My game: <HTTP://OLD{}>. ", "{}/?from=notes"]
)
def test_an_address_that_was_kept_finds_the_game_whatever_its_host(app, visitor, kept):
    visitor.deal("war/even", "K 2")
    (phone := Visitor(app)).get("/played-before")
    address = visitor.private_address()
    assert "not one whole" in phone.press("Find my game", address=kept.format(address[:-1])).alerts
    phone.press("Find my game", address=kept.format(address))
    assert phone.press("Use this game").bankroll == 101_000
    assert len(phone.players()) == 1
