"""What /stats says of the money is true, and adds up."""

from tests.helpers import STRIP
from tests.visitor import cents

LOSS = "T 8 T 9", "Stand"


def parts(page):
    rows = page.soup.select("#in-all div")
    return {row.dt.get_text(): cents(row.dd.get_text()) for row in rows}


def test_a_loss_in_coached_rounds_is_not_told_as_the_whole_loss(visitor):
    visitor.deal("war/even", "2 K", bet=100)
    visitor.deal(STRIP, *LOSS, bet=40)
    page = visitor.get("/stats")
    assert "From $1,000 to $860 over 2 rounds. You lost $140 in all." in page.text
    assert "You lost $40" not in page.text
    assert "In the coached rounds (1 of your 2) you lost $40, so" in page.text_of("#verdict")
    assert parts(page) == {"Coached rounds": -4000, "Other rounds": -10_000, "In all": -14_000}


def test_side_bets_and_rounds_with_the_coach_off_make_up_the_rest(visitor):
    visitor.get(f"/{STRIP}/layout")
    visitor.press("Play this way", **{"side-pairs": "5"})
    visitor.deal(STRIP, "9H 9D TS 7C", "Stand")
    assert "Side bets aside, you won $10, so" in visitor.get("/stats").text_of("#verdict")
    visitor.get(f"/{STRIP}")
    visitor.press("Off")
    visitor.deal(STRIP, *LOSS, bet=30)
    page = visitor.get("/stats")
    assert "In the coached rounds (1 of your 2), side bets aside, you won $10" in page.text
    *split, whole = parts(page).values()
    assert (split, whole) == ([1000, -3000, 5500], page.bankroll - 100_000)


def test_a_tie_with_the_coach_does_not_deny_the_rounds_won_without_her(visitor):
    visitor.deal("war/even", "K 2")
    visitor.deal(STRIP, "T 9 T 9", "Stand")
    assert "no coached round has been won or lost" in visitor.get("/stats").text_of("#verdict")


def test_starting_again_hides_no_loss(visitor):
    visitor.deal("war/even", "2 K", bet=1000)
    visitor.get("/broke")
    visitor.press("Start again")
    assert visitor.get("/stats").text_of("#money") == (
        "From $1,000 to $0 over 1 round. You lost $1,000 in all. The most you held was $1,000. "
        "You have since started again, with $1,000."
    )
    visitor.deal("war/even", "K 2")
    assert visitor.get("/stats").text_of("#money") == (
        "You lost $990 over 2 rounds, starting again once. "
        "The latest of those evenings went from $1,000 to $1,010. The most you held was $1,010."
    )


def test_a_win_over_several_evenings_is_not_told_as_a_fall_of_the_bankroll(visitor):
    visitor.deal("war/even", "K 2", bet=60)
    visitor.get("/cash-out")
    visitor.press("Cash out")
    visitor.press("Start again")
    visitor.deal("war/even", "2 K", bet=30)
    told = visitor.get("/stats").text_of("#money")
    assert told.startswith("You won $30 over 2 rounds, starting again once. The latest of those")


def test_an_open_round_is_said_to_be_left_out(visitor):
    visitor.deal("war/even", "K 2")
    visitor.deal(STRIP, "T 9 T 8", bet=100)
    page = visitor.get("/stats")
    assert (page.bankroll, "From $1,000 to $1,010 over 1 round" in page.text) == (91_000, True)
    assert "Finish it at Vegas Strip Blackjack to have it counted" in page.text


def test_after_an_erased_history_the_figures_start_from_the_bankroll_then(visitor):
    visitor.deal("war/even", "K 2", bet=250)
    visitor.get("/history/erase")
    visitor.press("Erase my history")
    visitor.deal(STRIP, *LOSS)
    page = visitor.get("/stats")
    assert page.text_of("#money") == (
        "From $1,250 to $1,240 over 1 round. You lost $10 in all. The most you held was $1,250."
    )
    assert ("You lost $10, so" in page.text_of("#verdict"), parts(page)) == (True, {})


def test_a_gap_in_the_history_is_owned_up_to(visitor):
    visitor.deal("war/even", "K 2")
    visitor.rig(lambda account: setattr(account, "bankroll", 50_000))  # as after restoring a backup
    visitor.deal("war/even", "K 2")
    said = visitor.get("/stats").text_of("#money")
    assert "From $1,000 to $510 over 2 rounds. You won $20 in those" in said
    assert "other rounds are missing" in said
