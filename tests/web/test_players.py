"""A browser has up to eight players, and what is theirs follows them."""

import re
import shutil
import time
from urllib.parse import urlsplit

import pytest

from casino_web import create_app
from casino_web.engine.tables import TABLES
from tests.helpers import DATA, QUICK, STRIP, figures
from tests.visitor import Visitor

FAMILY = {"Ann": "$1,010", "Bob": "$990"}


@pytest.fixture
def tablet(visitor):
    """Bob is playing."""
    for name, cards in (("Ann", "K 2"), ("Bob", "2 K")):
        visitor.add_player(name)
        visitor.deal("war/even", cards)
    return visitor


def page_of(visitor, name):
    rows = visitor.get("/players").soup.select("#players li")
    return next(row.a["href"] for row in rows if row.bdi.text == name)


def change(visitor, who, /, **fields):
    visitor.get(page_of(visitor, who))
    return visitor.press("Save", **fields)


def remove(visitor, name, how):
    visitor.get(page_of(visitor, name) + "/remove")
    return visitor.press(how)


def settings(visitor):
    pressed = visitor.get(f"/{STRIP}").soup.select("button[aria-pressed=true]")
    return {button["name"]: button["value"] for button in pressed}


def test_a_first_visit_opens_on_the_menu_and_asks_for_no_name(visitor):
    page = visitor.get("/")
    assert (page.text_of(".door h2"), page.soup.select("#player, #name")) == ("War Blackjack", [])
    assert page.soup.select_one("header .avatar")["href"] == "/players"
    assert visitor.players() == {"Guest": "$1,000"}


def test_each_player_has_a_name_a_picture_a_bankroll_and_a_history(tablet):
    assert (tablet.players(), tablet.page.text_of("#player")) == (FAMILY, "Bob")
    pictures = {image["src"] for image in tablet.page.soup.select("#players img")}
    assert len(pictures) == 2
    page = tablet.play_as("Ann")
    assert (page.text_of("#player"), page.bankroll) == ("Ann", 101_000)
    assert [row["net"] for row in tablet.history()] == ["10.00"]
    assert tablet.players() == FAMILY


def test_every_picture_on_offer_is_there(visitor):
    images = visitor.get(page_of(visitor, "Guest")).soup.select("img")
    assert len({image["src"] for image in images}) == 9
    for image in images:
        with visitor.client.get(image["src"]) as response:
            assert response.status_code == 200


def test_the_list_says_when_each_last_played_at_any_game(visitor, monkeypatch):
    for name in ("Idle", "Drill", "War", "Table"):
        visitor.add_player(name)
    for days, name, path, presses in [
        (40, "Drill", "/train/true-count", ["Check"]),
        (1, "War", "/war/full", ["Start"]),
        (0, "Table", "/war/even", ["Deal"]),
    ]:
        then = time.time() - days * 86_400
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda then=then: then)
            visitor.play_as(name)
            visitor.get(path)
            visitor.press(*presses, **{"answer": "1"} if name == "Drill" else {})
    said = [
        each.text.partition("· ")[2] for each in visitor.get("/players").soup.select("li small")
    ]
    assert said[:1] + said[2:] == ["not played yet", "played yesterday", "played today"]
    assert re.fullmatch(r"played on \d+ \w+ \d{4}", said[1])


def test_a_guest_who_has_played_stays_and_can_be_given_a_name(visitor):
    visitor.deal("war/even", "K 2")
    visitor.add_player("Bob")
    assert visitor.players() == {"Guest": "$1,010", "Bob": "$1,000"}
    change(visitor, "Guest", name=" Ann ", picture="frog")
    assert visitor.players() == {"Ann": "$1,010", "Bob": "$1,000"}
    assert visitor.play_as("Ann").soup.select_one(".avatar img")["src"].endswith("frog.svg")


def test_a_hand_waits_for_its_player(tablet):
    hand = tablet.deal(QUICK, "T 9 T 8").hand()
    assert tablet.play_as("Ann").path == "/"
    tablet.deal(STRIP, "T 6 9 7")
    page = tablet.play_as("Bob")
    assert (page.path, page.hand()) == (f"/{QUICK}", hand)
    assert tablet.press("Stand").bankroll == 100_000


@pytest.mark.parametrize(
    ("path", "label"),
    [
        ("/war/even", "Deal"),
        (f"/{STRIP}", "Hints"),
        ("/war/full", "Start"),
        ("/match", "Start"),
        ("/train/true-count", "Check"),
        ("/daily", "Stand"),
        ("/cash-out", "Cash out"),
        ("/history/erase", "Erase my history"),
        ("/saved-game", "New address"),
    ],
)
def test_a_form_left_open_by_one_player_never_plays_for_another(tablet, path, label):
    form = tablet.get(path).form(label)
    tablet.play_as("Ann")
    assert "nothing was done" in tablet.post(*form).alerts
    assert (tablet.players(), len(tablet.history())) == (FAMILY, 1)


def test_a_bet_that_one_player_left_undealt_is_not_offered_to_the_next(tablet):
    tablet.get("/war/even")
    tablet.press("100")
    tablet.play_as("Ann")
    assert tablet.get("/war/even").form("Deal")[1]["bet"] == "10"


@pytest.mark.parametrize(
    ("name", "why"), [(" ", "Give"), ("x" * 21, "long"), ("ANN\u200d", "taken"), ("Pip", "uses")]
)
def test_a_name_that_will_not_do_says_why_and_stays_in_its_field(tablet, name, why):
    for page in (tablet.add_player(name), change(tablet, "Bob", name=name)):
        assert (why in page.alerts, page.soup.select_one("#name")["value"]) == (True, name)
    assert tablet.players() == FAMILY


def test_a_name_stays_text_on_every_page_and_is_in_no_export(tablet):
    name = "=<b>'{0}\"&%s</b>"
    change(tablet, "Bob", name=name)
    own = page_of(tablet, name)
    for path in ("/", "/players", own, f"{own}/remove", "/war/full", tablet.private_address()):
        page = tablet.get(path)
        assert (page.text_of("#player"), "<b>'" in page.html) == (name, False)
    assert "<b>" not in tablet.client.get("/history.csv").text
    tablet.play_as("Ann")
    assert tablet.play_as(name).bankroll == 99_000


def test_a_browser_holds_eight_and_drops_nobody_for_a_ninth(app, visitor):
    names = [f"Player {number}" for number in range(8)]
    for name in names:
        form = visitor.get("/players").form("Add player", name=name)
        visitor.post(*form)
    token = {"csrf_token": visitor.page.form("Play as Player 0")[1]["csrf_token"]}
    assert "room for 8" in visitor.post(form[0], form[1] | token | {"name": "Nine"}).alerts
    assert "room for 8" in visitor.take_up(Visitor(app).private_address()).alerts
    assert visitor.play_as("Player 0").text_of("#player") == "Player 0"
    assert list(visitor.players()) == names


def test_two_of_one_name_from_different_browsers_are_told_apart(app, tablet):
    (phone := Visitor(app)).add_player("Bob")
    tablet.take_up(phone.private_address())
    assert tablet.players() == FAMILY | {"Bob 2": "$1,000"}


def test_no_visitor_can_list_open_or_change_anothers_players(app, tablet):
    bobs, key = page_of(tablet, "Bob"), tablet.private_address().rpartition("/")[2]
    assert key not in tablet.get("/players").html + tablet.get(bobs).html
    (stranger := Visitor(app)).add_player("Cy")
    token = stranger.page.form("Add player")[1]["csrf_token"]
    fields = {"csrf_token": token, "name": "Mine", "game": "erase", "turn": "2"}
    pages = [stranger.get(path) for path in ("/", "/played-before", bobs, f"{bobs}/remove")]
    pages += [stranger.post(bobs + action, fields) for action in ("", "/play", "/remove")]
    assert not any("Bob" in page.html or "Ann" in page.html for page in pages)
    assert (stranger.players(), tablet.players()) == ({"Cy": "$1,000"}, FAMILY)


def test_settings_rules_and_the_table_in_mind_follow_their_player_alone(app, tablet):
    usual = settings(tablet)
    chosen = {"coach": "hints", "advice": "short", "counting": "show", "pace": "relaxed"}
    tablet.press("Hints", **chosen, system="ko")
    tablet.get("/blackjack/custom/rules")
    tablet.press("Use these rules", decks="2")
    tablet.play("blackjack/custom")
    (phone := Visitor(app)).take_up(tablet.private_address())
    assert settings(phone) == chosen | {"system": "ko"}
    assert "blackjack/custom&decks=2" in phone.get("/").soup.find("a", string="Tools")["href"]
    assert phone.account().custom_rules.decks == 2
    phone.get(f"/{STRIP}")
    phone.press("Instant")
    assert settings(tablet)["pace"] == "instant"
    tablet.play_as("Ann")
    assert settings(tablet) == usual


def with_old_settings(visitor, **fields):
    with visitor.client.session_transaction() as session:
        session.update(fields)
    visitor.get("/")


def test_an_older_cookies_settings_are_taken_over_but_not_over_later_ones(app, tablet):
    (phone := Visitor(app)).take_up(tablet.private_address())
    with_old_settings(tablet, coach="off", pace="relaxed")
    with_old_settings(phone, pace="instant", counting="show")
    for device in (tablet, phone):
        assert settings(device).items() >= {"coach": "off", "pace": "relaxed"}.items()
        assert settings(device)["counting"] == "show"


def test_release_1_0s_settings_reach_a_phone_by_its_private_address(tmp_path):
    app = create_app({"DATA_DIR": shutil.copytree(DATA / "release-1.0/data", tmp_path / "copy")})
    veteran = Visitor(app, figures("release-1.0/player")["cookie"])
    assert "Running count" in Visitor(app).take_up(veteran.private_address()).text


def test_the_other_games_of_an_older_cookie_are_the_list_even_if_they_make_nine(app, visitor):
    others = [Visitor(app).private_address().rpartition("/")[2] for _ in range(8)]
    visitor.deal("war/even", "K 2")
    with_old_settings(visitor, other_games=others)
    assert len(visitor.players()) == 9
    visitor.play_as("Guest 3")
    assert list(visitor.players().values()) == ["$1,000"] * 8 + ["$1,010"]


def test_a_player_who_is_removed_can_be_left_saved(tablet):
    page = tablet.get(page_of(tablet, "Bob") + "/remove")
    address = urlsplit(page.text_of("main code")).path
    assert tablet.players() == FAMILY
    page = remove(tablet, "Bob", "Remove, but keep the game")
    assert (page.text_of("#player"), tablet.players()) == ("Ann", {"Ann": "$1,010"})
    assert tablet.take_up(address).bankroll == 99_000
    assert tablet.players() == FAMILY


def test_the_last_to_be_removed_leaves_a_guest(tablet):
    for name in FAMILY:
        remove(tablet, name, "Remove, but keep the game")
    assert (tablet.players(), tablet.page.alerts) == ({"Guest": "$1,000"}, "")


def test_an_erased_player_does_not_come_back_from_their_phones_cookie(app, tablet):
    address = tablet.private_address()
    (phone := Visitor(app)).take_up(address)
    stand = phone.deal(QUICK, "T 9 T 8").form("Stand")
    tablet.play_as("Ann")
    assert "erased" in remove(tablet, "Bob", "Erase everything").alerts
    page = phone.post(*stand)
    assert ("erased" in page.alerts, page.bankroll, page.text_of("#player")) == (True, 100_000, "")
    assert (phone.get(address).status, tablet.players()) == (404, {"Ann": "$1,010"})


def test_erasing_a_player_who_has_played_on_since_that_page_asks_again(app, tablet):
    (phone := Visitor(app)).take_up(tablet.private_address())
    form = tablet.get(page_of(tablet, "Bob") + "/remove").form("Erase everything")
    phone.deal("war/even", "K 2", bet=500)
    page = tablet.post(*form)
    assert ("moved on" in page.alerts, "$1,490" in page.text) == (True, True)


def test_erasing_a_history_keeps_the_name_and_settings(tablet):
    tablet.get(f"/{STRIP}")
    tablet.press("Hints")
    tablet.get("/history/erase")
    tablet.press("Erase my history")
    assert (tablet.players(), settings(tablet)["coach"]) == (FAMILY, "hints")


@pytest.fixture
def child(tablet):
    tablet.add_player("Mia", betting="no")
    return tablet


def test_a_childs_front_page_offers_a_short_full_war_and_no_money(child):
    assert child.get("/").links() == ["/war/full"]
    pages = [child.page, child.get("/war/full"), child.press("Start"), child.get("/matches")]
    assert "26 to turn" in pages[2].text
    for page in pages:
        assert not re.search(r"\$|%|edge|bankroll", page.text_of("body"), re.IGNORECASE)


def test_no_page_of_betting_opens_for_a_child(child):
    paths = ["/war", "/blackjack", "/match", "/strategy", "/plan", "/learn", "/stats", "/cash-out"]
    for path in (*paths, *(f"/{table}" for table in TABLES)):
        page = child.get(path)
        assert (page.path, "switched off" in page.alerts) == ("/", True)


def test_no_betting_holds_on_every_device_at_once_and_keeps_the_money(app, tablet):
    (phone := Visitor(app)).take_up(tablet.private_address())
    deal = phone.get("/war/even").form("Deal")
    change(tablet, "Bob", betting="no")
    assert "switched off" in phone.post(*deal).alerts
    assert tablet.players()["Bob"] == "No betting"
    change(tablet, "Bob", betting="yes")
    assert (phone.get("/").bankroll, len(phone.history())) == (99_000, 1)


def test_a_child_cannot_remove_anyone(child):
    address = page_of(child, "Ann")
    assert "Remove" not in child.get(address).text
    fields = child.page.form("Save", game="erase", turn="1")[1]
    assert "cannot remove" in child.post(f"{address}/remove", fields).alerts
    assert list(child.players()) == ["Ann", "Bob", "Mia"]
