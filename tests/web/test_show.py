"""What the felt shows, what Antonella says, and the cues by which a move is acted out."""

import json
import random
import re

import pytest

from casino_web.engine.play.outcome import Moment
from casino_web.engine.tables import TABLES
from casino_web.engine.view.view import view_of
from casino_web.web.felt import antonella
from casino_web.web.felt.cues import cues_for
from casino_web.web.felt.rounds import lay_out
from tests.helpers import DOWNTOWN, FIVE_CARD, QUICK, STRIP, random_step, seeded_account


def cues(page):
    return json.loads(page.soup.select_one("[data-cues]")["data-cues"])


def acts(page):
    """The cues in short, with each card by the total that it shows."""
    return [
        " ".join(str(cue[key]) for key in ("do", "total", "moment") if cue.get(key))
        for cue in cues(page)
    ]


def test_the_hole_card_turns_and_then_the_dealer_draws_with_her_total_running(visitor):
    page = visitor.deal(STRIP, "6 5 4 2 9 A 5 K K", "Double")
    assert acts(page) == [
        *("say", "stake", "deal 20", "say", "turn 6", "deal soft 17"),
        *("result double-won", "settle", "count"),
    ]
    assert "y turn" in cues(page)[3]["line"]
    assert [cue.get("slow", False) for cue in cues(page)[2:6]] == [False, False, True, True]
    assert cues(page)[-1] == {"do": "count", "amounts": [f"${n:,}" for n in range(984, 1021, 4)]}


def test_at_war_both_cards_come_face_down_and_the_dealers_turns_last(visitor):
    visitor.play("war/casino")
    assert acts(visitor.deal("war/casino", "8 8 2 3 4 J 5")) == [
        *("say", "clear", "stake", "deal", "deal", "turn 8", "turn 8", "result war"),
    ]
    assert acts(visitor.press("Go to war"))[2:10] == [
        *["deal"] * 5,
        *("turn Jack", "turn 5", "result war-won"),
    ]


def test_each_kind_of_shuffle_has_its_cue_where_it_happens(visitor):
    assert acts(visitor.play("war/even"))[:4] == ["say", "clear", "shuffle", "stake"]
    assert "shuffle" not in acts(visitor.play("war/even"))
    assert acts(visitor.deal("war/even", "K", leave=1))[3:6] == ["deal", "shuffle", "deal"]
    at_the_cut = visitor.deal(DOWNTOWN, "A K 9 7", leave=28)
    assert acts(at_the_cut)[-1] == "shuffle"
    # The next deal names the same shuffle, which is how the script knows not to show it twice.
    shown = at_the_cut.soup.select_one(".shoe")["data-shuffle"]
    assert str(cues(visitor.press("Deal"))[2]["number"]) == shown


def test_the_tray_fills_to_scale_and_the_shoe_empties(visitor):
    visitor.get("/war/even")
    for played in range(1, 27):
        soup = visitor.press("Deal", bet="1").soup
        in_tray = 52 - int(soup.select_one("#in-tray")["y"])
        assert (in_tray, int(soup.select_one("#in-shoe")["width"])) == (
            2 * played - 2,
            52 - 2 * played,
        )


@pytest.mark.parametrize(
    ("table", "cards", "presses", "moment", "banners"),
    [
        (STRIP, "A K 9 7", [], "blackjack", "Blackjack!"),
        (STRIP, "T 6 9 7 K", ["Hit"], "bust", "Bust"),
        (STRIP, "T 6 6 T K", ["Stand"], "dealer-bust", "Dealer busts"),
        (STRIP, "6 5 T 7 K", ["Double"], "double-won", "Double!"),
        (STRIP, "6 5 T 7 2", ["Double"], "loss", ""),
        (STRIP, "T 6 K A", [], "dealer-blackjack", "Blackjack"),
        (STRIP, "T 6 A K", ["Insurance"], "tie", ""),
        (STRIP, "T 6 T 9", ["Surrender"], "surrender", ""),
        (STRIP, "A A 9 T K 8", ["Split"], "win", ""),
        (STRIP, "8 8 6 T 8 K 9 K", ["Split", "Hit", "Stand"], "tie", "Dealer busts"),
        (QUICK, "T 6 9 7 5", ["Hit"], "twenty-one", "21!"),
        (FIVE_CARD, "A K T 9", ["Stand"], "win", ""),
        (FIVE_CARD, "T 6 K T 6 Q", ["Hit"], "tie", "Dealer busts Bust"),
        ("war/casino", "8 8", [], "war", "War!"),
        ("war/casino", "8 8 2 3 4 5 6", ["Go to war"], "war-lost", ""),
        ("war/simple", "8 8", [], "loss", ""),
    ],
)
def test_each_moment_is_marked_as_itself(visitor, table, cards, presses, moment, banners):
    page = visitor.deal(table, cards, *presses)
    assert (page.soup.select_one(".felt")["data-moment"], page.text_of(".banner")) == (
        moment,
        banners,
    )
    assert page.text_of("#line") in (*antonella.LINES[moment], antonella.MIXED[0])


def chips_worth(piles):
    return sum(sum(pile.chips) for pile in piles)


@pytest.mark.parametrize("table", TABLES)
def test_words_chips_and_cues_agree_with_the_cards_and_the_money(table):
    rng, account, heard = random.Random(5), seeded_account(5), set()
    for _ in range(600):
        account.bankroll = (
            max(account.bankroll, 50_000) if not account.open_table else account.bankroll
        )
        staked = account.round.staked if account.open_table else 0
        if account.open_table:
            random_step(account, table, rng)
        else:
            account.deal(table, 1000)  # so that every stake and payout is a few whole chips
        view, record = view_of(account.round), account.record
        line, show = antonella.speech(view, record).line, cues_for(view, record)
        heard.add(line)
        says_won = bool(re.search("You win|yours|You beat me|comes home", line))
        says_lost = bool(re.search("I win|[Hh]alf", line))
        assert (says_won, says_lost) == ((view.net or 0) > 0, (view.net or 0) < 0), line

        hands = lay_out(TABLES[table], view).hands
        piles = [pile for hand in hands for pile in (*hand.insurance, *hand.stacks)]
        left = chips_worth(pile for pile in piles if "swept" not in pile.role)
        assert left * 100 == account.round.staked + (view.net or 0)
        price = account.round.staked - staked
        assert sum("free" in pile.role for pile in piles) * view.bet == sum(
            hand.free_stake for hand in view.hands
        )
        assert chips_worth(pile for pile in piles if "staked" in pile.role) * 100 == price

        dealt = [cue for cue in show if cue.do == "deal"]
        assert [cue.card for cue in dealt] == [
            *range(account.round.drawn_before, len(record.cards))
        ]
        assert all(
            cue.face_down and not cue.total for cue in dealt if cue.card in account.round.face_down
        )
        if dealt and account.shoe.deck is not None:
            assert dealt[-1].left == len(account.shoe.deck)
    assert len(heard) >= 7


def test_she_notices_a_streak_a_mixed_result_a_low_ace_and_the_last_chip(visitor):
    lines = [visitor.deal("war/even", cards).text_of("#line") for cards in ("K 2", "Q 3", "J 4")]
    assert ["3 without a loss" in line for line in lines] == [False, False, True]
    page = visitor.deal(STRIP, "T 6 A K", "Insurance")
    assert page.text_of("#line") == "Mixed fortunes. We are even."
    assert page.text_of(".ledger") == "Insured $5 +$10 In all $0"
    assert "Aces are low" not in visitor.deal("war/casino", "A 8").text_of(".bubble")
    page = visitor.deal("war/even", "A 8", bet=1040)
    assert all(words in page.text_of(".bubble") for words in ("last chip", "Aces are low"))


def test_antonella_has_a_line_for_every_moment_of_a_round_and_never_urges_more_play():
    assert set(antonella.LINES) == set(Moment) - {Moment.GAME_WON, Moment.GAME_LOST}
    every = " ".join(line for lines in antonella.LINES.values() for line in lines)
    assert not re.search("again|another|bet|next|back|luck", every, re.IGNORECASE)


def press_chips(visitor, *chips):
    return [visitor.press(chip).form("Deal")[1]["bet"] for chip in chips]


def test_the_first_chip_makes_the_bet_further_ones_add_and_undo_takes_them_back(visitor):
    visitor.deal("war/even", "K 2")
    assert press_chips(visitor, "5", "5", "25", "Max", "1") == ["5", "10", "35", "1010", "1010"]
    assert "would make $1,011, and the most that you can bet is $1,010" in visitor.page.alerts
    assert press_chips(visitor, *["Undo"] * 4) == ["35", "10", "5", "10"]
    assert visitor.page.soup.select_one("[value=undo]").has_attr("disabled")
    assert press_chips(visitor, "25", "Clear", "Undo", "100") == ["25", "", "25", "125"]
    assert [chip["class"] for chip in visitor.page.soup.select(".next-bet i")] == [
        ["c100"],
        ["c25"],
    ]
    assert len(visitor.history()) == 1

    assert visitor.press("Deal").form("Deal")[1]["bet"] == "125"
    assert press_chips(visitor, "25") == ["25"]
    assert visitor.press("5", bet="$40", earlier="").form("Deal")[1]["bet"] == "45"


@pytest.mark.parametrize(
    ("typed", "says"), [("12.50", "whole dollars"), ("-5", "minimum"), ("20000", "maximum")]
)
def test_a_chip_does_not_round_or_cut_what_was_typed(visitor, typed, says):
    visitor.get("/war/even")
    page = visitor.press("5", bet=typed)
    assert (says in page.alerts, page.form("Deal")[1]["bet"]) == (True, typed)


def test_a_chip_adds_to_a_typed_bet_that_happens_to_be_the_last_one(visitor):
    visitor.deal("war/even", "K 2", bet=45)
    assert visitor.press("5", bet="$45").form("Deal")[1]["bet"] == "50"


@pytest.mark.parametrize("button", ["Reset", "Hints", "Instant"])
def test_a_bet_that_is_being_built_outlives_the_tables_other_buttons(visitor, button):
    visitor.deal(STRIP, "A K 9 7")
    assert press_chips(visitor, "25", "5", button, "Undo") == ["25", "30", "30", "25"]


def test_a_bet_that_was_built_stays_wherever_the_player_goes_until_it_is_dealt(visitor):
    def offered(table=STRIP):
        return visitor.get(f"/{table}").form("Deal")[1]["bet"]

    visitor.deal(STRIP, "A K 9 7", bet=500)
    press_chips(visitor, "5")
    visitor.get(visitor.page.links("#settings a")[0])
    assert visitor.press("Play this way", **{"side-pairs": "5"}).form("Deal")[1]["bet"] == "5"
    visitor.get("/shuffles")
    assert (offered(), offered("war/even")) == ("5", "5")
    visitor.press("Deal", bet="20")
    assert offered("war/even") == "20"


def test_what_is_no_bet_stays_at_the_table_where_it_was_typed(visitor):
    visitor.get(f"/{STRIP}")
    visitor.press("Deal", bet="12,50")
    offered = [visitor.get(f"/{table}").form("Deal")[1]["bet"] for table in (STRIP, "war/even")]
    assert offered == ["12,50", "10"]


def test_a_new_evening_does_not_begin_with_the_bet_that_the_last_one_built(visitor):
    visitor.get("/war/even")
    press_chips(visitor, "500")
    visitor.get("/cash-out")
    visitor.press("Cash out")
    visitor.press("Start again")
    assert visitor.get("/war/even").form("Deal")[1]["bet"] == "10"


def test_insurance_that_cannot_be_paid_for_is_not_skipped_without_a_word(visitor):
    visitor.rig(lambda account: setattr(account, "bankroll", 1400))
    page = visitor.deal(STRIP, "T 2 A 9 3")
    assert "No insurance: it takes $5, and you had $4." in page.text
    assert "No insurance: it" in page.soup.select_one(".felt")["data-announce"]
    assert "No insurance: it" not in visitor.press("Hit").text


def test_fifty_cents_is_not_called_no_money(visitor):
    visitor.rig(lambda account: setattr(account, "bankroll", 50))
    assert (
        visitor.get("/war/even").text_of("#sentence")
        == "You have $0.50, and the smallest bet is $1."
    )


def test_the_felt_keeps_three_lines_and_the_rest_is_in_a_sheet(visitor):
    page = visitor.get(f"/{STRIP}")
    assert [line.get_text() for line in page.soup.select(".print text")] == [
        *("Blackjack pays 3 to 2", "Dealer stands on all 17s", "Insurance pays 2 to 1"),
    ]
    assert ("surrender" in page.text_of(".felt"), "Late surrender" in page.text_of("#about")) == (
        False,
        True,
    )


def test_pace_and_sound_are_kept_and_sound_starts_off(visitor):
    def settings():
        play = visitor.get("/war/even").soup.select_one(".play")
        return play["data-pace"], play["data-sound"]

    assert settings() == ("normal", "off")
    visitor.press("Instant", sound="on")
    assert settings() == ("instant", "on")
    assert "Pace is one of" in visitor.press("Instant", pace="slow").alerts


def test_whose_turn_it_is_is_said_once(visitor):
    page = visitor.deal(STRIP, "5 4 T 8")
    assert page.text_of("#sentence") == "You have 9. Your move."
    assert page.text_of("#line") in antonella.WAITING
    assert not re.search(r"(?i)turn|move|call|over to", " ".join(antonella.WAITING))
