"""The menu that opens an evening, and the story that closes it."""

import random
import sqlite3
from contextlib import closing

import pytest

from casino_web.engine.tables import TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.judge import review
from casino_web.web.state.player import current_player
from casino_web.web.state.recording import record_round
from casino_web.web.store.database import db, transaction
from casino_web.web.store.folder import DATABASE_FILE
from casino_web.web.store.history import evenings, totals
from tests.helpers import QUICK, STRIP, random_step, seeded_account, wait_for_edges
from tests.visitor import as_holder_of


def test_the_menu_is_war_blackjack_and_cash_out(visitor):
    page = visitor.get("/")
    assert page.text_of(".doors :is(h2, button)") == "War Blackjack Cash out"
    assert page.links()[:2] == ["/war", "/blackjack"]
    assert page.text_of(".rooms a") == "Play Learn Tools Records"


@pytest.mark.parametrize(("game", "real"), [("war", "war/casino"), ("blackjack", STRIP)])
def test_behind_each_door_come_the_classic_tables_the_real_game_and_the_rest(visitor, game, real):
    wait_for_edges()
    page, tables = visitor.get(f"/{game}"), [t for t in TABLES.values() if t.game == game]
    assert page.links(".tile a") == [*(f"/{t.name}" for t in tables[:2] if t.classic), f"/{real}"]
    first, *rest = (link.removesuffix("/rules") for link in page.links(".other-games a"))
    assert first == {"war": "/war/full", "blackjack": "/match"}[game]
    assert rest == [f"/{table.name}" for table in tables[3:]]
    assert all(table.blurb in page.text for table in tables)
    assert page.text.count("edge") > len(tables)
    assert (page.text.count("House rules"), "classic" in page.text) == (2, False)


def test_one_table_is_marked_as_the_real_game_even_when_it_was_played_last(visitor):
    visitor.deal(STRIP, "A K 9 7")
    tiles = [tile.get_text() for tile in visitor.get("/blackjack").soup.select(".tile")]
    (real,) = (tile for tile in tiles if "The real casino game" in tile)
    assert all(words in real for words in ("Vegas Strip", "Last played", "now pay only 6:5"))


def test_each_door_leads_a_returning_player_to_the_table_last_played_there(visitor):
    visitor.deal(STRIP, "A K 9 7")
    assert visitor.get("/").links(".doors a") == ["/war", f"/{STRIP}", "/blackjack"]
    for table in ("war/simple", "war/even", "war/simple"):
        visitor.deal(table, "K 2")
    visitor.deal(QUICK, "T 9 T 8")
    assert visitor.get("/").links(".doors a") == ["/war/simple", "/war", f"/{QUICK}", "/blackjack"]
    assert "Finish your round at Quick 21 Other tables" in visitor.page.text
    visitor.get(f"/{QUICK}")
    visitor.press("Stand")
    visitor.press("Reset")
    assert "Back to Quick 21" in visitor.get("/").text


def test_the_rail_says_how_the_evening_stands_and_counts_no_stake_as_lost(visitor):
    assert visitor.get(f"/{QUICK}").text_of("#standing") == "Even this evening"
    assert visitor.deal("war/even", "K 2", bet=25).text_of("#standing") == "Up $25 this evening"
    assert visitor.deal(QUICK, "T 8 T 9", bet=100).text_of("#standing") == "Up $25 this evening"
    assert visitor.press("Stand").text_of("#standing") == "Down $75 this evening"
    assert visitor.page.text_of("#ledge button") == "Reset Cash out"


@pytest.mark.parametrize("path", ["/stats", "/evening"])
def test_the_records_have_one_front_page_with_one_chart_of_the_bankroll(visitor, path):
    visitor.deal("war/even", "K 2")
    page = visitor.get(path)
    assert page.soup.find("a", string="Records")["href"] == "/stats"
    assert (page.text_of("h1"), len(page.soup.select(".plot"))) == ("Your records", 1)
    assert (page.text_of("#evening"), bests(page)) == (
        "Rounds 1 Peak $1,010",
        "Wins without a loss New 1",
    )


def test_accuracy_is_graded_only_from_twenty_moves(visitor):
    for _ in range(19):
        visitor.deal(STRIP, "T 9 T 8", "Stand")
    assert "100.0%" not in visitor.get("/evening").text
    visitor.deal(STRIP, "T 6 7 T", "Stand")
    assert cash_out(visitor).text_of("#evening").endswith("Accuracy 95.0%")


def cash_out(visitor):
    visitor.get("/")
    visitor.press("Cash out")
    return visitor.press("Cash out")


def bests(page):
    return page.text_of("#bests li > :not(small)")


def test_cash_out_asks_first_and_says_what_it_ends(visitor):
    visitor.deal("war/even", "K 2", bet=250)
    visitor.get("/")
    page = visitor.press("Cash out")
    assert "ends your bankroll of $1,250 for good" in page.text
    assert "simply close the page. Everything is kept" in page.text
    assert (visitor.account().cashed_out, page.links()) == (False, ["/"])
    assert "$1,250 That is $250 more than the $1,000" in visitor.press("Cash out").text
    assert visitor.get("/cash-out").path == "/farewell"


def test_no_post_cashes_out_but_that_of_the_page_that_asks(visitor):
    _, fields = visitor.get("/").form("Cash out")
    page = visitor.post("/cash-out", {name: fields[name] for name in ("csrf_token", "turn")})
    assert (page.path, visitor.account().cashed_out) == ("/cash-out", False)


def test_cash_out_waits_for_an_open_round(visitor):
    visitor.deal(QUICK, "T 9 T 8")
    assert "Finish it at Quick 21 first" in visitor.get("/cash-out").text
    assert "Finish your round" in visitor.press("Cash out").alerts


def test_the_story_can_be_read_at_any_time_and_ends_nothing(visitor):
    assert "Nothing to count yet" in visitor.get("/evening").text
    visitor.deal("war/even", "K 2")
    assert "/evening" in visitor.get("/").links()
    visitor.deal(QUICK, "T 9 T 8", bet=100)
    page = visitor.get("/evening")
    assert "Quick 21 to have it counted. This evening From $1,000 to $1,010" in page.text
    assert bests(page) == "Wins without a loss New 1"
    visitor.get(f"/{QUICK}")
    assert visitor.press("Stand").bankroll == 111_000


def test_starting_again_keeps_the_bests_and_the_earlier_stories_in_reach(visitor):
    visitor.deal("war/even", "K 2", bet=70)
    for _ in range(2):
        cash_out(visitor)
        visitor.press("Start again")
    page = visitor.get("/evening")
    assert (page.text_of("#evening"), bests(page)) == ("", "Wins without a loss 1")
    earlier = visitor.get(page.links("[href*=start]")[0])
    assert earlier.text_of("h1, .panel:has(#evening) h2") == (
        "An earlier evening From $1,000 to $1,070"
    )


def test_a_story_that_lacks_its_erased_rounds_says_so(visitor):
    visitor.deal("war/even", "K 2", bet=250)
    visitor.get("/history/erase")
    visitor.press("Erase my history")
    visitor.deal("war/even", "2 K")
    text = cash_out(visitor).text
    assert "$240 more than the $1,000" in text
    assert "From $1,250 to $1,240 The evening began with $1,000, but its first rounds" in text


def test_only_a_round_that_paid_more_than_a_plain_win_is_singled_out(visitor):
    def singled_out():
        return visitor.get("/evening").text_of("#best-hand p")

    visitor.deal(STRIP, "T 9 T 8", "Stand", bet=100)
    assert singled_out() == ""
    visitor.deal(STRIP, "A K 9 7", bet=20)
    assert "won $30 for the $20 bet at the deal. No round paid more for its bet." in singled_out()
    visitor.deal(STRIP, "T 2 T 8 9", "Double")
    assert "$20 bet at the deal. No round paid more for its bet, of those with no" in singled_out()
    visitor.deal(STRIP, "6 5 6 T T T", "Double")
    assert "won $20 for the $10 bet at the deal." in singled_out()


def test_a_run_of_wins_says_that_it_passes_over_ties(visitor):
    for cards in ("K 2", "Q 3", "4 4", "J 5"):
        page = visitor.deal("war/even", cards)
    assert page.text_of(".new-best") == "New best: 3 wins without a loss"
    assert visitor.get("/evening").text_of("#bests").endswith("3 A tie does not end the run")
    assert "a tie does not end it" in visitor.get("/stats").text


def test_cashing_out_tells_this_evenings_story_and_rewards_play_over_stakes(visitor):
    visitor.deal("war/even", "K 2", bet=500)
    visitor.deal(STRIP, "AS KH 9 7", bet=2)
    visitor.deal(STRIP, "T 9 T 8", "Stand")
    visitor.deal(STRIP, "T 6 7 T", "Stand", bet=100)
    page = cash_out(visitor)
    assert page.text_of("#evening") == "Rounds 4 Peak $1,513"
    assert page.soup.select_one(".plot svg")["aria-label"] == "Your bankroll, from $1,000 to $1,413"
    assert len(page.soup.select_one(".plot .line")["d"].split()) == 5
    assert "Blackjack! It pays 3:2. You win $3." in page.text_of("#best-hand")
    assert bests(page) == "Right moves in a row New 1 Wins without a loss New 3"

    visitor.press("Start again")
    assert cash_out(visitor).text_of("#evening") == ""
    visitor.press("Start again")
    for _ in range(2):
        visitor.deal(STRIP, "T 8 T 9", "Stand")
    page = cash_out(visitor)
    assert page.text_of("#evening") == "Rounds 2 Peak $1,000"
    assert bests(page) == "Right moves in a row New 2 Wins without a loss 3"
    assert page.text_of("#best-hand") == ""


def test_a_new_best_is_marked_when_it_is_set_and_no_stake_can_buy_one(visitor):
    def marked(cards, bet=1):
        return visitor.deal("war/even", cards, bet=bet).text_of(".new-best")

    assert [marked("K 2", 900), marked("Q 4"), marked("Q 5")] == [
        "",
        "",
        "New best: 3 wins without a loss",
    ]
    assert "New best" in visitor.page.soup.select_one(".felt")["data-announce"]
    assert [marked(cards) for cards in ("7 J", "J 7", "J 8", "J 9")] == [""] * 4
    runs = [visitor.deal(STRIP, "T 8 T 9", "Stand").text_of(".new-best") for _ in range(11)]
    assert runs == [*[""] * 9, "New best: 10 right moves in a row", ""]


BACK_TO_VERSION_2 = """DROP TABLE evenings; DROP TABLE lessons; DROP TABLE stakes;
DROP TABLE ramps; DROP TABLE bet_checks; DROP TABLE side_bets; DROP TABLE mistakes;
DROP TABLE games; DROP TABLE phone_links; DROP TABLE identity; DROP TABLE answers;
DROP TABLE profiles; DROP TABLE results;
CREATE TABLE habits (player, table_name, spot, move, better, times, cost);
CREATE TABLE answers (player, drill, ticket, question, answer, seconds);
ALTER TABLE totals ADD COLUMN peak DEFAULT 0;
DROP TABLE memory; DROP TABLE trips;
CREATE TABLE skills (player, topic, spot, streak, due, misses, cost);
PRAGMA user_version = 2"""


def test_an_upgrade_works_out_the_evenings_and_stakes_that_play_would_have_kept(app, visitor):
    visitor.get("/")
    rng, account = random.Random(0), seeded_account(bankroll=20_000)
    with as_holder_of(app, visitor.cookie), transaction(db()):
        player = current_player().id
        for step in range(900):
            if step % 200 == 199 and not account.open_table:
                account.cash_out()
                account.start_again()
            account.just_finished = False
            random_step(account, QUICK, rng)
            if account.just_finished:
                verdicts = review(account.record, analysis_of(account.record.rules).chart)
                record_round(db(), player, account, account.reveal(), verdicts)
        kept, staked = evenings.every(db(), player), totals.stakes(db(), player)
    assert len(kept) >= 3

    with closing(sqlite3.connect(app.config["DATA_DIR"] / DATABASE_FILE)) as connection:
        connection.executescript(BACK_TO_VERSION_2)
    with as_holder_of(app, visitor.cookie):
        worked_out = evenings.every(db(), player)
        assert totals.stakes(db(), player) == staked
    assert worked_out == {start: each._replace(latest_best="") for start, each in kept.items()}
