"""One step to the phone: the link, its QR code, and the icon."""

import io
import time
from urllib.parse import urljoin, urlsplit

import pytest
import segno

from tests.visitor import Visitor

ON_THE_NETWORK = "http://127.0.0.2:8021"


@pytest.fixture
def laptop(app, visitor):
    app.config["PHONE_ADDRESS"] = ON_THE_NETWORK
    visitor.deal("war/even", "K 2")
    return visitor


def link_of(laptop):
    (address,) = laptop.get("/phone").links("#address")
    assert address.startswith(f"{ON_THE_NETWORK}/phone/")
    return urlsplit(address).path


def test_without_the_flag_the_page_says_how_to_turn_it_on(visitor):
    page = visitor.get(visitor.get("/players").soup.find("a", string="Play on my phone")["href"])
    assert ("casino --phone" in page.text, page.soup.select(".qr")) == (True, [])


def test_the_code_is_that_of_the_link_and_the_page_warns(laptop):
    expected = io.BytesIO()
    segno.make_qr(ON_THE_NETWORK + link_of(laptop)).save(expected, kind="svg")
    assert laptop.page.soup.select(".qr path")[-1]["d"].encode() in expected.getvalue()
    assert "a network that you trust" in laptop.page.text


def test_the_link_opens_my_game_once_and_the_laptop_keeps_it(app, laptop):
    link, phone = link_of(laptop), Visitor(app)
    phone.client.head(link)
    assert phone.get(link).bankroll == 101_000
    phone.deal("war/even", "K 2")
    assert laptop.get("/").bankroll == 102_000
    again = Visitor(app).get(link)
    assert (again.status, again.bankroll) == (410, 100_000)


def test_the_link_lasts_a_few_minutes(app, laptop, monkeypatch):
    link, later = link_of(laptop), time.time() + 301
    monkeypatch.setattr(time, "time", lambda: later)
    assert "no longer works" in Visitor(app).get(link).text


def test_only_the_last_few_links_are_kept(app, laptop):
    links = [link_of(laptop) for _ in range(4)]
    assert [Visitor(app).get(link).status for link in links] == [410, 200, 200, 200]


def test_a_game_that_the_phone_had_is_kept_even_if_it_was_only_a_match(app, laptop):
    (phone := Visitor(app)).get("/match")
    phone.press("Start")
    assert "is kept" in phone.get(link_of(laptop)).alerts
    assert len(phone.players()) == 2


def test_a_visitor_gets_a_new_game_and_no_way_to_anothers(app, laptop):
    key = laptop.get("/saved-game").links("#address")[0].rpartition("/")[2]
    laptop.get("/match")
    match = laptop.press("Invite friends", name="Ann").path
    guest = Visitor(app)
    assert guest.get("/").bankroll == 100_000
    assert match not in guest.get("/match").html
    for path in ("/saved-game", "/phone", "/history", match):
        assert key not in guest.get(path).html


def test_a_casino_reached_by_its_network_name_offers_that(app):
    app.config["TRUSTED_HOSTS"].append("casino.example")
    assert (
        "http://casino.example/phone/" in app.test_client().get("http://casino.example/phone").text
    )


def test_it_has_a_name_and_icons_for_a_home_screen(visitor):
    page = visitor.get("/")
    address = page.soup.find("link", rel="manifest")["href"]
    with visitor.client.get(address) as response:
        manifest = response.json
    assert (manifest["short_name"], manifest["start_url"]) == ("Antonella's", "/")
    icons = {urljoin(address, icon["src"]): icon["sizes"] for icon in manifest["icons"]}
    assert page.soup.find("link", rel="apple-touch-icon")["href"] in icons
    for icon, sizes in icons.items():
        with visitor.client.get(icon) as png:
            assert sizes == "{0}x{0}".format(int.from_bytes(png.data[16:20], "big"))


@pytest.mark.parametrize("path", ["/war/even", "/war/full", "/match"])
def test_turning_sound_on_tells_of_the_silent_switch(visitor, path):
    if "Deal" not in visitor.get(path).enabled:
        visitor.press("Start")
    speaker = visitor.page.soup.select_one("#sound")
    fields = {field["name"]: field["value"] for field in speaker.parent.select("[name]")}
    assert "silent switch" in speaker["title"]
    assert "silent switch" in visitor.post(speaker.parent["action"], fields).alerts
