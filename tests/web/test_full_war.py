"""Full War through its pages."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.helpers import STRIP
from tests.matches import war_dealing
from tests.visitor import Visitor


def piles(page):
    return int(page.text_of("#your-pile")), int(page.text_of("#their-pile"))


def start(visitor, **choices):
    visitor.get("/war/full", new=1)
    return visitor.press("Start", **choices)


def test_it_starts_as_the_whole_game_against_antonella_with_no_money(visitor):
    visitor.get("/war/full")
    page = visitor.press("Start")
    assert (piles(page), page.enabled) == ((26, 26), {"Flip", "Play to the end"})
    assert "Antonella" in page.text_of("#pile-1")
    assert "Take all 52" in page.text
    assert "$" not in page.text_of("body")


def test_a_flip_shows_both_cards_and_gives_them_to_the_winner(visitor):
    with war_dealing("KH AS"):
        start(visitor)
        page = visitor.press("Flip")
    assert (page.hand(), page.hand("Dealer's hand")) == (["King of Hearts"], ["Ace of Spades"])
    assert (piles(page), page.text_of("#sentence")) == ((25, 27), "Ace beats King.")
    told = page.soup.select_one("[data-announce]")["data-announce"]
    assert told.startswith("You: King of Hearts. Antonella: Ace of Spades.")


def test_a_war_is_laid_out_face_down_and_then_shown(visitor):
    with war_dealing("8H 8S 2 3 4 5 6 7 QD JC"):
        start(visitor)
        page = visitor.press("Flip")
    cues = json.loads(page.soup.select_one("[data-cues]")["data-cues"])
    acts = ["down" if cue.get("face_down") else cue["do"] for cue in cues]
    laid = ["deal", "deal", "say", "war", *["down"] * 6, "deal", "deal"]
    assert acts == ["say", *laid, "result", *["turn"] * 6]
    assert (piles(page), len(page.hand())) == ((31, 21), 5)


def test_play_to_the_end_gives_an_ending_with_a_curve_and_another_game(visitor):
    start(visitor)
    page = visitor.press("Play to the end")
    assert (sorted(piles(page)), page.enabled) == ([0, 52], {"Start"})
    assert ("You win" in page.text_of("#line")) == (piles(page)[0] == 52)
    assert page.soup.select_one(".ending svg")["aria-label"].endswith(f"to {piles(page)[0]}")
    assert piles(visitor.press("Start")) == (26, 26)


def test_two_people_play_the_short_game_and_their_names_stay_text(visitor):
    page = start(visitor, against="friend", length="short", first="<i>Al</i>", second=" ")
    assert page.text_of(".deck bdi") == "Player 2 <i>Al</i>"
    flips = 0
    while "Flip" in page.enabled:
        page, flips = visitor.press("Flip"), flips + 1
    first, second = piles(page)
    assert flips <= 26
    winner = "<i>Al</i> wins" if first > second else "Player 2 wins" if second > first else "draw"
    assert winner in page.text_of("#line")
    assert "to turn" in visitor.press("Start").text
    assert start(visitor).text_of(".deck bdi") == "Player 2 <i>Al</i>"


def test_a_name_that_will_not_do_is_refused_and_kept(visitor):
    page = start(visitor, against="friend", first="Al", second="al")
    assert ("taken" in page.alerts, page.soup.select_one("#first")["value"]) == (True, "Al")


def test_it_survives_a_restart_and_leaves_an_open_round_alone(visitor):
    hand = visitor.deal(STRIP, "T 6 9 7").hand()
    start(visitor)
    before = visitor.press("Flip")
    after = visitor.restart().get("/war/full")
    assert (piles(after), after.hand()) == (piles(before), before.hand())
    visitor.press("Play to the end")
    table = visitor.get(f"/{STRIP}")
    assert (table.hand(), table.bankroll, visitor.history()) == (hand, 99_000, [])


@pytest.mark.parametrize("label", ["Flip", "Start"])
def test_racing_and_repeated_posts_play_once(app, visitor, label):
    start(visitor)
    form = (visitor.page if label == "Flip" else visitor.get("/war/full", new=1)).form(label)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: Visitor(app, visitor.cookie).post(*form), range(6)))
    assert visitor.get("/war/full").soup.select_one("#screen")["data-turn"] == "2"


def test_it_is_the_players_own_and_goes_with_their_history(app, visitor):
    start(visitor)
    assert "Flip" not in Visitor(app).get("/war/full").enabled
    visitor.get("/history/erase")
    visitor.press("Erase my history")
    assert visitor.get("/war/full").enabled == {"Start"}


def test_a_short_game_that_ends_on_a_tie_says_where_those_cards_went(visitor):
    with war_dealing("5 4 7 6 9 8 J T K Q " * 4 + "3 2 A 2 " * 2 + "A A 3 3"):
        start(visitor, length="short")
        page = visitor.press("Play to the end")
    assert sum(piles(page)) == 48
    assert "the last 4 cards go to nobody" in page.text_of("#sentence")
