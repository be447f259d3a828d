"""A private address takes a game up in any browser."""

from urllib.parse import urlsplit

import pytest

from tests.helpers import QUICK
from tests.visitor import Visitor


def address_of(visitor):
    return urlsplit(visitor.get("/saved-game").soup.select_one("#address")["href"]).path


def test_an_address_takes_up_the_game_with_its_open_hand_and_history(app, visitor):
    visitor.deal("war/even", "K 2")
    hand = visitor.deal(QUICK, "T 9 T 8").hand()
    assert "/saved-game" in visitor.get("/").links()
    phone = Visitor(app)
    assert "$1,000" in phone.get(address_of(visitor)).text
    page = phone.press("Use this game")
    assert (page.hand(), len(phone.history())) == (hand, 1)
    assert phone.press("Stand").bankroll == 102_000
    assert visitor.get("/").bankroll == 102_000


def test_opening_an_address_changes_neither_game(app, visitor):
    visitor.deal("war/even", "K 2")
    other = Visitor(app)
    other.deal("war/even", "2 K")
    address, cookie = address_of(visitor), other.cookie
    assert "$1,010" in other.get(address).text
    assert "gone stale" in other.press("Use this game", csrf_token=None).alerts
    other.cookie = cookie
    other.get(address)
    assert (other.cookie, other.get("/").bankroll) == (cookie, 99_000)


def test_the_game_that_is_displaced_stays_reachable_from_that_browser_alone(app, visitor):
    visitor.deal("war/even", "K 2")
    other = Visitor(app)
    other.deal("war/even", "2 K")
    displaced = address_of(other)
    other.get(address_of(visitor))
    assert displaced in other.press("Use this game").links()
    assert other.get("/saved-game").links("#other-games a") == [displaced]
    assert displaced not in visitor.get("/saved-game").html
    other.get(displaced)
    assert other.press("Use this game").bankroll == 99_000
    assert other.get("/saved-game").links("#other-games a") == [address_of(visitor)]


def test_a_form_from_the_displaced_game_is_not_played_in_the_new_one(app, visitor):
    other = Visitor(app)
    deal = other.get("/war/even").form("Deal")
    other.get(address_of(visitor))
    other.press("Use this game")
    assert ("stale" in other.post(*deal).alerts, other.history()) == (True, [])


def test_an_address_noted_before_the_first_deal_outlives_a_change_of_secret(app, visitor):
    address = address_of(visitor)
    visitor.restart(SECRET_KEY="new", SECRET_KEY_FALLBACKS=[app.secret_key])
    visitor.deal("war/even", "K 2")
    later = Visitor(visitor.restart(SECRET_KEY="new").app)
    later.get(address)
    assert later.press("Use this game").bankroll == 101_000


def test_an_address_cannot_be_guessed_and_is_on_no_other_page(app, visitor):
    visitor.play("war/even")
    address = address_of(visitor)
    key = address.rpartition("/")[2]
    assert len(bytes.fromhex(key)) >= 16
    for wrong in (address[:-1], address[:-1] + "x", "/saved-game/1", "/saved-game/%25"):
        page = Visitor(app).get(wrong)
        assert (page.status, "No game" in page.text) == (404, True)
    for path in ("/", "/war/even", "/history", "/history/1", "/history.csv", "/shuffles", "/stats"):
        assert key not in visitor.get(path).html


@pytest.mark.parametrize("mangle", [str.upper, "{} ".format, "{}.".format])
def test_an_address_works_as_it_comes_out_of_a_message(app, visitor, mangle):
    folder, _, key = address_of(visitor).rpartition("/")
    assert Visitor(app).get(f"{folder}/{mangle(key)}").form("Use this game")


def test_a_game_under_another_secret_says_what_to_do(visitor):
    visitor.play("war/even")
    address = address_of(visitor)
    page = Visitor(visitor.restart(SECRET_KEY="typo").app).get(address)
    assert "secret" in page.text
    assert "Use this game" not in page.text
