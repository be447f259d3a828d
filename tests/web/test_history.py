import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from decimal import Decimal

import pytest

from casino_web.engine.blackjack.classic import FiveCardRules
from tests.helpers import FIVE_CARD, QUICK, STRIP
from tests.visitor import Visitor


def numbers(page):
    return [int(link.get_text().split()[1][:-1]) for link in page.soup.select(".rounds a")]


def test_history_is_newest_first_paged_and_filtered(visitor):
    visitor.play("war/simple")
    visitor.get("/war/even")
    for _ in range(30):
        visitor.press("Deal", bet="1")
    first = visitor.get("/history")
    second = visitor.get(first.links("[rel=next]")[0])
    assert numbers(first) + numbers(second) == list(range(31, 0, -1))
    assert (second.links("[rel=next]"), first.links("[rel=prev]")) == ([], [])
    assert numbers(visitor.get(second.links("[rel=prev]")[0])) == numbers(first)
    assert numbers(visitor.get("/history", table="war/simple")) == [1]


def test_history_marks_a_new_start_between_rounds(visitor):
    visitor.play("war/even")
    visitor.get("/cash-out")
    visitor.press("Cash out")
    visitor.press("Start again")
    visitor.play("war/even")
    entries = visitor.get("/history").soup.select(".rounds li")
    assert ["New start" in entry.get_text() for entry in entries] == [False, True, False]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="it changes the zone")
@pytest.mark.parametrize(
    ("zone", "named", "minutes"),
    [("UTC0", "UTC", 0), ("IST-5:30", "UTC+05:30", 330), ("PST8", "UTC-08:00", -480)],
)
def test_every_time_names_its_zone(visitor, monkeypatch, request, zone, named, minutes):
    request.addfinalizer(lambda: (monkeypatch.undo(), time.tzset()))
    monkeypatch.setenv("TZ", zone)
    time.tzset()
    visitor.play("war/even")
    exported = datetime.fromisoformat(visitor.history()[0]["played_at"])
    assert exported.utcoffset() == timedelta()
    shown = f"{exported + timedelta(minutes=minutes):%d %b %Y, %H:%M} {named}"
    assert all(shown in visitor.get(path).text for path in ("/history", "/history/1"))
    assert f" {named}." in visitor.get(visitor.get("/saved-game").links("#address")[0]).text


def test_a_replay_shows_each_step_with_the_coachs_analysis(visitor):
    at_table = visitor.deal(STRIP, "TH 2S 7D KC 4C", "Hit", "Stand").text_of(".analysis")
    page = visitor.get(visitor.get("/history").links(".rounds a")[0])
    assert page.text_of(".steps h2") == "1. The deal 2. Hit 3. Stand"
    assert page.hand("Dealer's hand") == ["7 of Diamonds", "Face-down card"]
    assert "✓ Hit on hard 12 v 7." in page.text
    assert at_table in page.text


def test_a_replay_keeps_the_rules_that_it_was_played_under(visitor):
    visitor.deal("blackjack/custom", "A K 9 7")
    visitor.get("/blackjack/custom/rules")
    visitor.press("Use these rules", blackjack_pays="6:5")
    assert "Blackjack +$15" in visitor.get("/history/1").text


def test_another_players_round_is_a_404(app, visitor):
    visitor.play("war/even")
    link = visitor.get("/history").links(".rounds a")[0]
    other = Visitor(app)
    other.play("war/even")
    assert (other.get(link).status, len(other.history())) == (404, 1)


def test_the_export_has_a_row_per_round_with_net_in_plain_dollars(visitor):
    visitor.deal(STRIP, "A K 9 7", bet=5)
    visitor.deal(STRIP, "T 6 T 9", "Surrender", bet=1)
    visitor.deal(QUICK, "T 9 9 T", "Stand", bet=1000)
    rows = visitor.history()
    assert [row["net"] for row in rows] == ["7.50", "-0.50", "0.00"]
    assert (1000 + sum(Decimal(row["net"]) for row in rows)) * 100 == visitor.page.bankroll
    assert visitor.client.get("/history.csv").is_streamed


@pytest.mark.parametrize("phrase", ["=1+1", "+x", "-x", "@x", "\t=x", " =x", "＝x", "007", '"a",b'])
def test_a_phrase_stays_text_in_a_spreadsheet(visitor, phrase):
    visitor.get("/shuffles")
    visitor.press("Set phrase", phrase=phrase)
    visitor.play("war/even")
    assert visitor.history()[0]["phrase"] == f"'{phrase}"


def test_erasing_asks_first_and_keeps_the_bankroll_and_the_guard(app, visitor):
    other = Visitor(app)
    other.play("war/even")
    visitor.get("/")
    first_cookie = visitor.cookie
    visitor.deal(STRIP, "T 6 7 T", "Stand")
    visitor.get("/train/strategy")
    visitor.press("Hit")
    assert "cannot be undone" in visitor.get("/history/erase").text
    assert len(visitor.history()) == 1

    assert "No rounds here yet" in visitor.press("Erase my history").text
    assert "Nothing to count yet" in visitor.get("/stats").text
    assert "right of" not in visitor.get("/train").text
    assert not visitor.get("/train/mastery").soup.select("a.missed")
    visitor.cookie = first_cookie
    assert (visitor.get("/").bankroll, len(other.history())) == (99_000, 1)


def test_a_round_that_corrected_rules_cannot_replay_is_shown_as_it_ended(visitor, monkeypatch):
    visitor.deal(FIVE_CARD, "AH KH 2H TS 9S", "Hit", "Stand")
    monkeypatch.delattr(FiveCardRules, "moves")  # 21 now ends the turn
    page = visitor.get("/history/1")
    assert page.hand() == ["Ace of Hearts", "King of Hearts", "2 of Hearts"]
    assert "Your 13 loses to 19" in page.text


def test_an_export_can_be_read_on_in_another_thread(visitor):
    visitor.play("war/even")
    with visitor.client.get("/history.csv") as response, ThreadPoolExecutor(1) as pool:
        assert len(pool.submit(response.get_data).result().splitlines()) == 2
