"""A match and Full War seat a browser's players, and each of them keeps a record."""

import shutil

import pytest

from casino_web import create_app
from casino_web.web.store.folder import DATABASE_FILE
from tests.helpers import DATA, figures
from tests.matches import match_dealing, war_dealing
from tests.visitor import Visitor
from tests.web.test_match import PLAIN, act, alone, invite, join, play_out, standings
from tests.web.test_players import change, remove

#: The first side wins each of the 26 battles, but for those of the twos, which come last.
FIRST_WINS = "A 3 K 4 Q 5 J 6 T 7 9 8 " * 4 + "2 2 2 2"
#: The second of two seats loses its bet in each of the first two rounds.
SECOND_LOSES = "T T T 6 T 9  T 6 T T T 9"


@pytest.fixture
def tablet(visitor):
    """Ann is playing."""
    visitor.add_player("Mia", betting="no")
    for name in ("Bob", "Ann"):
        visitor.add_player(name)
    return visitor


@pytest.fixture
def quick_matches():
    with match_dealing(SECOND_LOSES):
        yield


def finish(first, second):
    """The second seat stakes all that it may, and is out after two rounds."""
    while not first.page.path.endswith("/ending"):
        for each in dict.fromkeys([first, second]):
            page = each.get(first.page.path.removesuffix("/ending"))
            is_second = page.soup.select("#seat-1[data-in-turn]")
            act(each, bet="500" if is_second else "10")
    return first.page


def record(visitor):
    return [line.text for line in visitor.get("/matches").soup.select(".record li")]


def war(visitor, against, **fields):
    page = visitor.get("/war/full", new=1)
    choices = {
        each.parent.text.strip(): each["value"] for each in page.soup.select("[name=against]")
    }
    with war_dealing(FIRST_WINS):
        visitor.press("Start", against=choices[against], length="short", **fields)
        return visitor.press("Play to the end")


def test_full_war_seats_another_player_and_counts_for_both(tablet):
    page = war(tablet, "Mia")
    assert page.text_of(".deck bdi") == "Mia Ann"
    assert page.text_of(".so-far") == "Ann's record: 1 win in 1 against Mia"
    with war_dealing(FIRST_WINS):
        tablet.press("Start")
        form = tablet.page.form("Play to the end")
        for _ in range(2):
            assert tablet.post(*form).text_of(".so-far").endswith("2 wins in 2 against Mia")
    tablet.play_as("Mia")
    assert war(tablet, "Ann").text_of(".so-far").endswith("1 win in 3 against Ann")
    assert (
        war(tablet, "Antonella").text_of(".so-far") == "Your record: 1 win in 1 against Antonella"
    )
    assert record(tablet) == ["1 win in 1 against Antonella", "1 win in 3 against Ann"]


def test_a_typed_name_is_a_players_if_it_is_one_and_a_lent_place_counts_for_nobody(tablet):
    war(tablet, "Someone else", first="ann", second="BOB")
    war(tablet, "Someone else", first="Ann", second="Gran")
    assert war(tablet, "Someone else", first="Gran", second="Bob").text_of(".so-far") == ""
    assert record(tablet) == ["1 win in 1 against Gran", "1 win in 1 against Bob"]
    tablet.play_as("Bob")
    assert record(tablet) == ["0 wins in 1 against Gran", "0 wins in 1 against Ann"]


def test_a_record_outlasts_a_change_of_name_which_only_that_browser_learns(app, tablet):
    war(tablet, "Bob")
    (phone := Visitor(app)).take_up(tablet.private_address())
    change(tablet, "Bob", name="Robert")
    assert (record(tablet), record(phone)) == (
        ["1 win in 1 against Robert"],
        ["1 win in 1 against Bob"],
    )
    assert phone.get("/war/full", new=1).form("Start")[1]["against"] == "antonella"
    assert war(tablet, "Robert").text_of(".so-far").endswith("2 wins in 2 against Robert")


def test_a_match_seats_another_player_and_counts_for_both(tablet, quick_matches):
    tablet.get("/match")
    page = tablet.press("Invite friends")
    assert ("Add Bob" in page.text, "Add Mia" in page.text) == (True, False)
    assert "no betting" in tablet.press("Sit down", name="Mia").alerts
    assert "Add Bob" not in tablet.press("Add Bob").text
    tablet.press("Start")
    assert finish(tablet, tablet).text_of(".record") == "1 win in 1 against Bob"
    tablet.press("Rematch")
    ending = finish(tablet, tablet).path
    tablet.play_as("Bob")
    assert record(tablet) == ["0 wins in 2 against Ann"]
    assert tablet.page.links("#past a")[0] == ending
    assert "/matches" in [link["href"] for link in tablet.get("/history").soup.select("nav a")]


def test_a_player_seated_on_the_tablet_plays_there_and_on_their_own_phone(app, tablet):
    with match_dealing(PLAIN):
        address = invite(tablet)
        tablet.press("Add Bob")
        tablet.press("Start")
        tablet.play_as("Bob")
        (phone := Visitor(app)).take_up(tablet.private_address())
        assert tablet.get("/match").text_of("#line") == "Ann, your bet."
        assert phone.get("/match").text_of("#line") == "Waiting for Ann to bet."
        assert "turn of Ann" in phone.press("Bet").alerts
        tablet.press("Bet")
        phone.get(address)
        assert phone.press("Bet").text_of("#line") == "Waiting for Ann to move."


def test_an_erased_player_leaves_no_name_in_anyones_games_or_record(app, tablet, quick_matches):
    change(tablet, "Bob", name="Bartholomew")
    war(tablet, "Bartholomew")
    invite(tablet)
    tablet.press("Add Bartholomew")
    tablet.press("Start")
    finish(tablet, tablet)
    remove(tablet, "Bartholomew", "Erase everything")
    assert record(tablet) == ["1 win in 1 against Someone"] * 2
    assert b"Bartholomew" not in (app.config["DATA_DIR"] / DATABASE_FILE).read_bytes()


def test_a_match_is_not_on_the_record_of_someone_who_never_bet_in_it(app, visitor):
    address = invite(visitor)
    bob, cy = (join(app, address, name) for name in ("Bob", "Cy"))
    visitor.get(address)
    for button in ("Start", "Let Pip play for Cy"):
        visitor.press(button)
    while not visitor.page.path.endswith("/ending"):
        for each in (bob, visitor):
            each.get(address)
            act(each, bet="10")
    assert [[line.split()[-1] for line in record(each)] for each in (visitor, cy)] == [["Bob"], []]


def test_two_erased_opponents_are_not_counted_as_one(tablet):
    for name in ("Bob", "Mia"):
        war(tablet, name)
    for name in ("Bob", "Mia"):
        remove(tablet, name, "Erase everything")
    assert record(tablet) == ["1 win in 1 against Someone"] * 2


def test_the_matches_that_release_1_2_finished_are_on_the_record(tmp_path):
    app = create_app({"DATA_DIR": shutil.copytree(DATA / "release-1.2/data", tmp_path / "copy")})
    veteran = Visitor(app, figures("release-1.2/player")["cookie"])
    assert sorted(record(veteran)) == ["0 wins in 1 against Blaze", "0 wins in 1 against Sage"]
    veteran.get("/match")
    play_out(veteran)
    assert [" in 2 against " in line for line in record(veteran)] == [True, True]


def test_an_invitation_does_not_hide_a_match_under_way_and_can_be_cancelled(app, visitor):
    under_way, address = alone(visitor).path, invite(visitor)
    bob = join(app, address, "Bob")
    assert "Back to your match" in visitor.get("/").text
    assert (visitor.get("/match").path, bob.get("/match").path) == (under_way, address)
    assert "Only the host" in bob.press("Leave", remove=None, cancel="yes").alerts
    visitor.get(address)
    cancel = visitor.page.form("Cancel the invitation")
    assert visitor.post(*cancel).links("#past a") == [under_way]
    assert "cancelled" in bob.get(address).text
    assert "has begun" in visitor.post(under_way, cancel[1]).alerts


def test_a_guest_who_is_removed_is_told_and_one_who_left_is_not(app, visitor):
    address = invite(visitor)
    bob, cy = join(app, address, "Bob"), join(app, address, "Cy")
    assert cy.press("Leave").alerts == ""
    visitor.get(address)
    visitor.press("Remove Bob")
    assert bob.get(address).alerts == "Ann has removed you from this match."
    assert bob.get("/match").path == "/match"
    visitor.press("Add Pip")
    visitor.press("Start")
    assert "Ann has removed you" in bob.get(address).text


def test_one_who_comes_back_in_another_browser_is_told_how_to_get_their_seat(app, visitor):
    with match_dealing(PLAIN):
        bob, again = join(app, address := invite(visitor), "Bob"), Visitor(app)
        assert "/played-before" in again.get(address).links()
        visitor.get(address)
        visitor.press("Start")
        visitor.press("Bet")
        assert "/played-before" in again.get(address).links()
        assert "Back to your match" in again.take_up(bob.private_address()).text
        assert again.get("/match").enabled == {"Bet"}


@pytest.mark.parametrize("comes", ["during the match", "after it", "once the rematch has begun"])
def test_a_latecomer_joins_the_rematch(app, visitor, quick_matches, comes):
    def sit_down_if(now):
        if now == comes:
            if cy.get(address).path == address:
                cy.get(f"{address}/seats")
            else:
                cy.press("Join the rematch")
            cy.press("Sit down", name="Cy")

    bob, cy = join(app, address := invite(visitor), "Bob"), Visitor(app)
    visitor.get(address)
    visitor.press("Start")
    sit_down_if("during the match")
    finish(visitor, bob)
    sit_down_if("after it")
    rematch = visitor.press("Rematch").path
    visitor.press("Bet")
    sit_down_if("once the rematch has begun")
    assert standings(cy.get("/match")) == {"Ann": 1000, "Bob": 1000, "You": 1000}
    assert (cy.page.path, record(cy), cy.page.text_of("#past a")) == (
        rematch,
        [],
        "Still being played",
    )
    bob.get(rematch)
    assert bob.press("Bet").text_of("#line") == "Waiting for Cy to bet."


def test_a_rival_makes_room_for_a_latecomer_but_a_person_does_not(app, visitor):
    address = invite(visitor)
    for label in ("Add Sage", "Add Blaze", "Add Pip", "Add Echo", "Start"):
        visitor.press(label)
    for name in ("Bob", "Cy", "Di", "Ed"):
        (late := Visitor(app)).get(f"{address}/seats")
        form = late.page.form("Sit down", name=name)
        assert "a seat in the rematch" in late.post(*form).alerts
    assert "full" in late.post(form[0], form[1] | {"name": "Flo"}).alerts
    visitor.get(f"{address}/seats")
    visitor.press("Remove Ed")
    visitor.get(address)
    visitor.press("Bet", move=None, bet=None, **{"hand-over": "Ann"})
    play_out(visitor)
    assert set(standings(visitor.press("Rematch"))) == {"You", "Sage", "Bob", "Cy", "Di"}


def test_nobody_joins_one_who_plays_the_rivals_alone(app, visitor):
    page = Visitor(app).get(alone(visitor).path + "/seats")
    assert ("full" in page.text, page.soup.select("#name")) == (True, [])


def test_the_length_and_the_name_are_one_form(visitor):
    visitor.get("/match")
    page = visitor.press("Invite friends", name="x" * 21, rounds="20")
    assert page.form("Invite friends")[1].items() >= {"name": "x" * 21, "rounds": "20"}.items()
    assert "after 20 rounds" in visitor.press("Invite friends", name="Ann").text


def test_the_bet_that_is_offered_can_be_paid(visitor):
    with match_dealing("T 6 T T T T T 9  T T T T T 6 T 9"):
        alone(visitor)
        for label in ("Bet", "Stand", "Next", "Bet", "Stand", "Next"):
            visitor.press(label, **{"bet": "400"} if label == "Bet" else {})
        while "Bet" not in visitor.page.enabled:
            act(visitor)
        assert standings(visitor.page)["You"] == 200
        assert visitor.page.form("Bet")[1]["bet"] == "200"
