import re

import pytest

from casino_web.engine.account.saving import save_account
from casino_web.engine.cards import PACK
from casino_web.engine.view.decision import decisions_of
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.systems import HI_LO, KO
from casino_web.training.checkout import FEWEST_ROUNDS
from casino_web.web.learn.checkout import _load, _replay
from casino_web.web.store.database import db
from tests.helpers import DOWNTOWN, STRIP
from tests.visitor import as_holder_of


def checkout_of(visitor):
    with as_holder_of(visitor.app, visitor.cookie):
        return _replay(_load())


def start(visitor, table, count="hi-lo"):
    visitor.get("/train/checkout", table=table, count=count)
    return visitor.press("Start a new shoe")


def play_the_shoe(visitor, system, miscount=0, misjudge=0):
    """The count is kept from the cards on the page alone."""
    named, running, seen = {str(card): card for card in PACK}, None, 0
    while (checkout := checkout_of(visitor)).asks:
        page, rules = visitor.page, checkout.rules
        assert not re.search(r"\d", page.text_of(".total, #cards-left"))
        if "A fresh shoe" in page.text:
            assert not page.soup.select(".felt .card")
            running, seen = system.start(rules.decks), 0
        if checkout.asks == "move":
            decision = decisions_of(checkout.account.record)[-1]
            visitor.press(analysis_of(rules).counter(system).move(decision).label)
            continue
        if seen < checkout.dealt:
            cards = [named[each["aria-label"]] for each in page.soup.select(".felt .card")]
            running, seen = running + system.running(cards), seen + len(cards)
        if checkout.asks == "count":
            decks = max(round((rules.size - seen) / 26), 1) / 2
            visitor.press("Answer", answer=str(running + miscount), decks=str(decks + misjudge))
        else:
            bet = checkout.plan.bet_at(system.acted_on(running, rules.size - seen))
            visitor.press(f"${bet // 100}")
    return visitor.page


@pytest.mark.long
@pytest.mark.parametrize(("table", "system"), [(DOWNTOWN, KO), (STRIP, HI_LO)])
def test_a_flawless_counter_has_a_clean_shoe_and_the_account_is_untouched(visitor, table, system):
    start(visitor, table, system.key)
    before = save_account(visitor.account())
    page = play_the_shoe(visitor, system)
    assert (page.text_of("h1"), save_account(visitor.account())) == ("A clean shoe", before)
    assert int(page.text_of(".lead").split()[0]) >= FEWEST_ROUNDS
    assert page.text_of(".report h2") == "The count Deck estimates Bets Moves Count plays"
    assert "1 right of 1" in visitor.get("/train/counting", count=system.key).text


def test_a_slip_is_told_only_in_the_report(visitor):
    start(visitor, DOWNTOWN)
    page = play_the_shoe(visitor, HI_LO, miscount=1, misjudge=1)
    assert re.search(r"Deck estimates 0 of \d+ right", page.text)
    assert re.search(r"The count 0 of \d+ right Round \d\. You said", page.text)


def test_a_bet_sent_twice_is_made_once_and_a_bad_one_is_refused(visitor):
    page = start(visitor, STRIP)
    assert "not one of the bets" in visitor.post(*page.form("$10", bet="7")).alerts
    for _ in range(2):
        visitor.post(*page.form("$10"))
    assert checkout_of(visitor).rounds == 1
    assert len(visitor.page.soup.select(".other .hand")) >= 4


def test_a_checkout_from_release_1_1_ends_with_its_one_deck_and_is_no_clean_shoe(visitor):
    start(visitor, DOWNTOWN)
    with as_holder_of(visitor.app, visitor.cookie):
        db().execute("UPDATE games SET setup = json_remove(setup, '$.fewest_rounds')")
    page = play_the_shoe(visitor, HI_LO)
    assert (page.text_of("h1"), checkout_of(visitor).shoes) == ("Your checkout", 1)
    assert "Everything was right" in page.text


@pytest.mark.long
def test_pause_shows_the_ramp_of_the_checkout_and_no_other(visitor):
    def ramps(page):
        return [table.get_text().split() for table in page.soup.select("main table")]

    strips = ramps(visitor.get("/train/checkout", count="ko"))
    downtowns = ramps(visitor.get("/train/checkout", table=DOWNTOWN, count="ko"))
    paused = visitor.get(visitor.press("Start a new shoe").links(".rail a")[0])
    assert ramps(paused) == downtowns != strips
    assert "Start at 0" in paused.text_of("#paused")
    assert ramps(visitor.get("/train/checkout")) == downtowns + strips


def test_a_new_shoe_asks_before_it_erases_a_checkout_under_way(visitor):
    start(visitor, DOWNTOWN)
    visitor.press("$10")
    assert "1 round into a checkout at Downtown" in start(visitor, STRIP).text
    assert (checkout_of(visitor).table.name, checkout_of(visitor).rounds) == (DOWNTOWN, 1)
    assert "A fresh shoe" in visitor.press("Erase it and start anew").text
    assert (checkout_of(visitor).table.name, checkout_of(visitor).rounds) == (STRIP, 0)


def test_it_asks_again_if_the_checkout_has_gone_on_since_the_question(visitor):
    start(visitor, DOWNTOWN)
    visitor.press("$10")
    path, fields = start(visitor, STRIP).form("Erase it and start anew")
    assert "1 round into a checkout" in visitor.post(path, fields | {"erase": "0"}).text


@pytest.mark.long
def test_a_count_with_the_sign_that_parts_stored_answers_is_refused(visitor):
    visitor.get("/train/checkout", table=DOWNTOWN, count="ko")
    page = visitor.press("Start a new shoe")
    while not page.soup.select("#count"):
        page = visitor.press(page.soup.select(".controls button:not([disabled])")[-1].get_text())
    assert "'1|2' is not a whole number" in visitor.press("Answer", answer="1|2").alerts
