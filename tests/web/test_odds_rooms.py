import pytest

from casino_web.engine.account.codecs import write_rules
from casino_web.engine.tables import TABLES
from casino_web.odds.analysis import TableAnalysis
from casino_web.web.lanes import Lane
from casino_web.web.parts.choices import AT_BLACKJACK
from tests.helpers import DOWNTOWN, FIVE_CARD, STRIP, only_long
from tests.visitor import Visitor


def test_the_menu_never_waits_for_the_solver(visitor, monkeypatch):
    monkeypatch.setattr("casino_web.web.lobby.menu.analysis_of", TableAnalysis)  # nothing is known
    monkeypatch.setattr(Lane, "add", lambda lane, job, most: job)  # or ever will be
    text = visitor.get("/war").text + visitor.get("/blackjack").text
    assert text.count("Working out the house edge") == len(TABLES)


@pytest.mark.parametrize(
    "table",
    [STRIP, FIVE_CARD, *only_long(*(t for t in AT_BLACKJACK if t not in (STRIP, FIVE_CARD)))],
)
def test_each_cell_of_a_chart_leads_to_numbers_that_agree_with_it(visitor, table):
    cells = visitor.get("/strategy", table=table).soup.select("a.mark")
    assert len(cells) >= 25
    for cell in cells[:: len(cells) // 12]:
        move = cell["aria-label"].split()[1]
        assert f"Best move: {move.capitalize()}." in visitor.get(cell["href"]).text


@pytest.mark.parametrize("hand", ["10 6", "t,6", "K-6", "Qh 6d"])
def test_the_calculator_reads_hands_as_people_type_them(visitor, hand):
    page = visitor.get("/odds", hand=hand, up="10", table="blackjack/quick")
    assert "hit -0.503890, stand -0.542952" in page.text


def test_removed_cards_change_the_answer(visitor):
    assert "Best move: Hit" in visitor.get("/odds", hand="T 2", up="3").text
    assert "Best move: Stand" in visitor.get("/odds", hand="T 2", up="3", removed="456" * 15).text


def test_a_shared_address_carries_your_rules_to_someone_else(app, visitor):
    visitor.get("/blackjack/custom/rules")
    visitor.press("Use these rules", decks="1", surrender="False")
    address = visitor.client.get("/odds?table=blackjack/custom&hand=T6&up=T").location
    page = Visitor(app).get(address)
    assert "49 cards unseen" in page.text
    assert "Surrender" not in page.text_of(".values")


@pytest.mark.parametrize("path", ["/strategy", "/odds", *only_long("/plan", "/plan/counting")])
def test_the_address_in_the_bar_shows_the_senders_rules_to_anyone(app, visitor, path):
    visitor.get("/blackjack/custom/rules")
    visitor.press("Use these rules", **write_rules(TABLES[DOWNTOWN].rules))
    address = visitor.client.get(f"{path}?table=blackjack/custom").location
    page = Visitor(app).get(address)
    assert page.text_of("[aria-label=Table] [selected]") == "1-deck 3:2"
    assert "1 deck," in page.text
    assert "1 deck" in visitor.get(address).text
    assert visitor.page.text_of("[aria-label=Table] [selected]") == "Your Rules"


def test_a_presets_chart_is_named_and_leads_to_its_own_numbers(visitor):
    visitor.get("/strategy")
    page = visitor.choose(table="vegas-6-5")
    assert (page.text_of("h1"), page.text_of("[aria-label=Table] [selected]")) == (
        "Strategy for Vegas 6:5",
        "Vegas 6:5",
    )
    assert "Vegas 6:5, with 413 cards unseen" in visitor.get(page.links("a.mark")[0]).text


def test_the_presets_keep_their_names_in_addresses():
    presets = AT_BLACKJACK.keys() - TABLES.keys()
    assert presets >= {"vegas-double-deck", "vegas-6-5", "atlantic-city", "british", "vegas-3-2"}


def test_a_bad_question_keeps_its_text_and_names_the_cause(visitor):
    page = visitor.get("/odds", hand="A A A A", up="A", table="blackjack/downtown")
    assert "5 Aces, and there are only 4 in 1 deck" in page.alerts
    assert page.soup.select_one("#hand")["value"] == "A A A A"


def test_a_rule_that_an_address_lacks_takes_its_default(visitor):
    visitor.get("/blackjack/custom/rules")
    visitor.press("Use these rules", decks="1", surrender="False")
    page = visitor.get("/odds", table="blackjack/custom", hand="T 6", up="T", max_hands="2")
    assert ("309 cards unseen" in page.text, "Best move: Surrender" in page.text) == (True, True)


@pytest.mark.long
def test_a_presets_short_rules_are_its_own_and_offer_no_account_under_other_rules(visitor):
    link = visitor.get("/strategy", table="british").soup.find("a", string="A few short rules")
    page = visitor.get(link["href"])
    assert "At British" in page.text_of("#summary")
    assert ("Take a seat at" in page.text, "Play at a table like this" in page.text) == (
        False,
        True,
    )


def test_the_list_of_count_plays_says_where_the_books_differ_and_whose_they_are(visitor):
    page = visitor.get("/train/count-plays/chart")
    assert "Split at +5 or higher; below that, stand. The books say +4." in page.text
    assert "Schlesinger" in page.text_of("#books")


def test_the_up_card_may_be_typed_as_it_is_said(visitor):
    assert "Read as A,K v 3." in visitor.get("/odds", hand="blackjack", up="dealer shows a 3").text


def test_a_hand_typed_with_its_up_card_over_an_example_replaces_the_old_up_card(visitor):
    visitor.get("/odds", hand="10 6", up="K")
    path, fields = visitor.page.form("Work it out", hand="A7 vs 9")
    told = visitor.get(path, **fields).text_of("#understood")
    assert ("Read as A,7 v 9." in told, "in place of “K”" in told) == (True, True)
    path, fields = visitor.page.form("Work it out", up="2")
    assert visitor.get(path, **fields).text_of("#understood") == "Read as A,7 v 2."


def test_taps_build_a_hand_which_is_answered_as_soon_as_it_is_whole(visitor):
    visitor.get("/odds")
    page = visitor.choose("8")
    assert (page.alerts, page.text_of("#to-do")) == ("", "The dealer's up card is missing.")
    visitor.choose("8")
    path, fields = visitor.page.form("Work it out", shows="6")
    assert visitor.get(path, **fields).text_of("#answer b") == "Best move: Split."
    assert visitor.choose("5").text_of("#understood") == "Read as 8,8,5 v 6."
    assert "is bust" in visitor.choose("10").text_of("#to-do")
