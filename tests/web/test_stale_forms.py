"""With the game moved on in another tab, every button acts or says why not."""

import pytest

from casino_web.web.store import players
from tests.helpers import QUICK

PLACARD = "/blackjack/custom/rules"

ERRANDS = [
    (PLACARD, "Use these rules", {"decks": "2"}, lambda account: account.custom_rules.decks == 2),
    ("/shuffles", "Set phrase", {"phrase": "mine"}, lambda account: account.shoe.phrase == "mine"),
    ("/shuffles", "New shuffle", {}, lambda account: account.shoe.deck is None),
]
FOR_GOOD = [
    ("/history/erase", "Erase my history", {}, lambda account: account.record is None),
    ("/cash-out", "Cash out", {}, lambda account: account.cashed_out),
]


@pytest.mark.parametrize(("path", "label", "fields", "done"), FOR_GOOD)
def test_what_cannot_be_undone_asks_again(visitor, path, label, fields, done):
    form = visitor.get(path).form(label)
    visitor.deal("war/even", "K 2", bet=1000)
    page = visitor.post(*form)
    assert (page.path, "moved on" in page.alerts, done(visitor.account())) == (path, True, False)
    assert page.bankroll == 200_000
    form = page.form(label)
    visitor.deal(QUICK, "T 6 9 7")
    assert "round open" in visitor.post(*form).text
    assert ("Finish your round" in visitor.press(label).alerts, done(visitor.account())) == (
        True,
        False,
    )
    visitor.get(f"/{QUICK}")
    visitor.press("Stand")
    form = visitor.get(path).form(label)
    visitor.post(*form)
    assert (done(visitor.account()), visitor.post(*form).alerts) == (True, "")


@pytest.mark.parametrize(("path", "label", "fields", "done"), ERRANDS)
def test_what_does_not_depend_on_the_hand_acts_between_rounds(visitor, path, label, fields, done):
    visitor.play("war/even")
    form = visitor.get(path).form(label, **fields)
    visitor.play("war/even")
    visitor.post(*form)
    assert done(visitor.account())
    assert visitor.post(*form).alerts == ""


@pytest.mark.parametrize(("path", "label", "fields", "done"), ERRANDS)
def test_and_during_a_round_says_why_not_and_keeps_what_was_entered(
    visitor, path, label, fields, done
):
    visitor.play("war/even")
    form = visitor.get(path).form(label, **fields)
    visitor.deal(QUICK, "T 6 9 7")
    page = visitor.post(*form)
    assert ("Finish your round" in page.alerts, done(visitor.account())) == (True, False)
    assert not fields or page.form(label)[1].items() >= fields.items()


def test_an_errand_that_loses_a_race_is_done_on_the_winners_game(visitor, monkeypatch):
    form = visitor.get("/shuffles").form("Set phrase", phrase="mine")
    latest = players.latest

    def then_another_tab_deals(db, player):
        found = latest(db, player)
        monkeypatch.undo()
        with visitor.app.app_context():
            visitor.rig(lambda account: account.deal("war/even", 100))
        return found

    monkeypatch.setattr(players, "latest", then_another_tab_deals)
    visitor.post(*form)
    assert (visitor.account().shoe.phrase, visitor.account().record.bet) == ("mine", 100)


def test_a_stale_move_is_not_played_and_says_so(visitor):
    first = visitor.deal(QUICK, "2 3 9 7 4 5")
    visitor.press("Hit")
    page = visitor.post(*first.form("Stand"))
    assert (page.enabled, len(page.hand())) == ({"Hit", "Stand"}, 3)
    assert "moved on" in page.alerts


def test_a_stale_bet_is_not_dealt_says_so_and_stays_in_the_field(visitor):
    old = visitor.get("/war/even")
    visitor.press("Deal")
    page = visitor.post(*old.form("Deal", bet="$37"))
    assert ("moved on" in page.alerts, len(visitor.history())) == (True, 1)
    assert page.form("Deal")[1]["bet"] == "$37"


def test_the_twin_of_a_move_that_worked_is_silent_even_after_later_moves(visitor):
    hit = visitor.deal(QUICK, "2 3 9 7 4 5").form("Hit")
    visitor.post(*hit)
    visitor.press("Hit")
    page = visitor.restart().post(*hit)
    assert (page.alerts, len(page.hand())) == ("", 4)


def test_starting_again_from_an_old_page_acts_or_says_why_not(visitor):
    visitor.get("/cash-out")
    again = visitor.press("Cash out").form("Start again")
    visitor.get("/shuffles")
    visitor.press("Set phrase", phrase="mine")
    assert "A fresh start" in visitor.post(*again).text
    assert visitor.post(*again).alerts == ""
    assert "still have money" in visitor.post(again[0], again[1] | {"turn": "0"}).alerts


def test_a_count_for_a_round_that_has_gone_says_so(visitor):
    _, fields = visitor.get("/blackjack/strip").form("Deal", answer="1")
    visitor.play("blackjack/strip")
    assert "not marked" in visitor.post("/blackjack/strip/count", fields).alerts


def test_buttons_with_nothing_to_do_say_that(visitor):
    visitor.get("/shuffles")
    assert "No deck is in use" in visitor.press("New shuffle").alerts
    assert "phrase is set" in visitor.press("Set phrase", phrase="mine").alerts
    assert "phrase is cleared" in visitor.press("Set phrase", phrase="").alerts
    visitor.get(PLACARD)
    assert "already" in visitor.press("Use these rules").alerts
