import random
import re
from dataclasses import replace

import pytest

from casino_web.engine.account.saving import save_account
from casino_web.engine.play.layout import Layout
from casino_web.engine.tables import CUSTOM, PRESETS, STRIP_RULES
from casino_web.engine.words import edge_in_figures
from casino_web.odds.bots import expected_return
from casino_web.web.state.player import current_player
from casino_web.web.store.database import db
from casino_web.web.store.history import evenings
from tests.helpers import EUROPEAN, QUICK, STRIP, first_is_quick, random_layout
from tests.visitor import as_holder_of, cents

PLACARD = f"/{CUSTOM}/rules"


def arrange(visitor, table=STRIP, **fields):
    visitor.get(f"/{table}/layout")
    return visitor.press("Play this way", **fields)


def test_spots_and_side_bets_are_off_until_asked_for_and_belong_to_one_table(visitor):
    assert visitor.deal(STRIP, "A K 9 7").bankroll == 101_500
    arrange(visitor, spots="2", **{"side-pairs": "$5"})
    assert visitor.deal(STRIP, "T 9 T 8 7 T").bankroll == 101_500 - 3000
    visitor.press("Stand")
    visitor.press("Stand")
    assert not visitor.deal(EUROPEAN, "T 9 7").soup.select(".crowded, .ledger")
    assert visitor.get(f"/{QUICK}/layout").status == 404


def test_a_full_table_is_in_the_history_the_export_the_proof_and_the_announcement(visitor):
    arrange(visitor, spots="2", others="1", **{"side-pairs": "5", "side-21+3": "2"})
    page = visitor.deal(STRIP, "6C 5C 9H 9D TS 8S 7D TC KD")
    aloud = page.soup.select_one("[data-announce]")["data-announce"]
    assert aloud.startswith("Player 1 gets 6 of Clubs. Player 1 gets 5 of Clubs. Hand 1 gets 9 of")
    assert "Player 1 gets King of Diamonds. Perfect Pairs wins $55 in all (coloured pair)." in aloud
    assert page.hand("Your hand 2") == ["10 of Spades", "8 of Spades"]
    visitor.press("Stand")
    visitor.press("Stand")

    (row,) = visitor.history()
    assert list(row.items())[-5:] == [
        ("spots", "2"),
        ("side_bets", "pairs=5.00 21+3=2.00"),
        ("side_net", "51.00"),
        ("other_players", "1"),
        ("other_hands", "6C 5C KD"),
    ]
    assert (row["net"], row["hands"], row["moves"]) == ("71.00", "9H 9D | TS 8S", "stand stand")
    replay = visitor.get(visitor.get("/history").links(".rounds a")[0])
    assert "$10 on the hand, $5 on Perfect Pairs and $2 on 21+3, on each of 2 spots" in replay.text
    assert len(replay.hand("Player 1's hand")) == 3

    stats = visitor.get("/stats")
    assert (stats.text_of("#net"), "with $20 bet" in stats.text) == ("+$20", True)
    assert "Perfect Pairs Rounds1 Staked$10 Expected−$0.61 Result+$55" in re.sub(
        r"(Rounds|Staked|Expected|Result) ", r"\1", stats.text_of("#side-bets")
    )


def test_the_shuffle_of_a_full_table_is_verified(visitor):
    arrange(visitor, "blackjack/downtown", spots="2", others="2")
    for _ in range(4):
        visitor.play("blackjack/downtown")
    assert "Verified" in visitor.get(visitor.get("/shuffles").links(".rounds a")[0]).text


def test_a_side_bet_shows_its_pay_table_and_its_edge_for_the_cards_left(visitor):
    page = arrange(visitor, "blackjack/downtown", **{"side-pairs": "1"})
    assert "Perfect pair 25 to 1 cannot come" in page.text_of(".pays")
    visitor.deal("blackjack/downtown", "AH KD 9S 7C")
    fresh, left = re.findall(r"house edge ([\d.]+)%", visitor.page.text_of("#pays-1"))
    assert fresh == "47.06" != left


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"side-pairs": "101"}, "from $1 to $100"),
        ({"side-pairs": "lots"}, "not an amount"),
        ({"side-tie": "5"}, "not offered at this table"),
        ({"side-lucky": "5"}, "no side bet 'lucky'"),
        ({"spots": "3", "others": "3"}, "room for 0 to 2"),
        ({"spots": "two"}, "not a whole number"),
    ],
)
def test_a_layout_that_cannot_be_is_refused_with_its_cause(visitor, fields, says):
    assert says in arrange(visitor, **fields).alerts
    assert visitor.account().layouts == {}


def test_a_refused_side_bet_is_marked_and_any_nought_turns_one_off(visitor):
    page = arrange(visitor, **{"side-pairs": "5", "side-21+3": "2.50"})
    marked = [(each["name"], each["value"]) for each in page.soup.select("[aria-invalid]")]
    assert marked == [("side-21+3", "2.50")]
    for nought in ("0", "0.00", "$0", "0,00", "00", " "):
        arrange(visitor, **{"side-pairs": "5", "side-21+3": nought})
        assert visitor.account().layout_at(STRIP).side_bets == (("pairs", 500),)


def amounts(text):
    return [cents(each.lstrip("+")) for each in re.findall(r"[+−]?\$[\d,.]*\d", text)]


@pytest.mark.parametrize("table", first_is_quick(STRIP, EUROPEAN))
def test_the_money_on_the_felt_adds_up_at_every_step_and_in_the_replay(visitor, table):
    def check(felt, staked, net):
        figures = re.findall(r"([+−]?)(\$[\d,.]*\d)", felt.get_text(" "))
        if net is None:
            assert sum(cents(amount) for sign, amount in figures if not sign) == staked
            return
        nets = []
        for spot in felt.select(".spot:not(.other)"):
            results = spot.select(".result, .ledger span .pill")
            nets.append(sum(amounts(" ".join(each.get_text() for each in results))))
            assert amounts(spot.select_one(".ledger strong").get_text()) == nets[-1:]
        assert sum(nets) == net

    rng = random.Random(2)
    for _ in range(6):
        layout = Layout(rng.choice([2, 3]), 1, random_layout(STRIP_RULES, rng).side_bets)
        visitor.rig(lambda account, layout=layout: account.set_layout(table, layout))
        page = visitor.deal(table, "9 9 8 8 " + rng.choice(["", "5 5 A", "A A T"]))
        while (round_ := visitor.account().round).net is None:
            check(page.soup.select_one(".hands"), round_.staked, None)
            assert amounts(page.text_of(".staked-so-far b")) == [round_.staked]
            page = visitor.press(rng.choice(round_.legal_moves).label)
        check(page.soup.select_one(".hands"), round_.staked, round_.net)
        replay = visitor.get(visitor.get("/history").links(".rounds a")[0])
        check(replay.soup.select(".hands")[-1], round_.staked, round_.net)


def test_a_short_bankroll_does_not_change_the_bet_and_the_table_says_what_to_do(visitor):
    arrange(visitor, spots="3", **{"side-pairs": "5"})
    page = visitor.deal(STRIP, "T 9 T 8 T 7 A K", "No insurance", bet=200)
    assert (page.bankroll, page.form("Deal")[1]["bet"]) == (38_500, "200")
    assert page.text_of("#outlay") == (
        "The next deal stakes $615: $200 + $5 in side bets on each of 3 spots. "
        "You have only $385. Drop some"
    )
    assert page.links("#outlay a") == [f"/{STRIP}/layout"]
    assert (visitor.press("Deal").bankroll, len(visitor.history())) == (38_500, 1)
    assert "You have only $85." in visitor.deal("war/even", "2 K", bet=300).text_of("#outlay")


def test_a_player_who_has_to_leave_a_single_deck_is_not_dropped_in_silence(visitor):
    arrange(visitor, CUSTOM, spots="2", others="3")
    visitor.get(PLACARD)
    assert (
        "4 spots, so 1 other player had to go" in visitor.press("Use these rules", decks="1").alerts
    )


@pytest.mark.long
def test_rules_that_were_chosen_and_left_are_offered_again(visitor):
    visitor.get(PLACARD)
    visitor.press("Work out the edge", decks="2", surrender="False")
    assert "are not in use" in visitor.get(f"/{CUSTOM}").text_of(".notice")
    assert not visitor.play(CUSTOM).text_of(".felt .notice")  # the table asks just once
    page = visitor.get(visitor.get(PLACARD).links(".notice a")[0])
    assert "not in use yet" in page.text
    visitor.press("Use these rules")
    assert visitor.account().custom_rules == replace(STRIP_RULES, decks=2, surrender=False)
    assert not visitor.get(PLACARD).text_of(".notice")


def test_a_bet_that_cannot_be_paid_for_on_all_spots_deals_nothing_and_max_fits(visitor):
    arrange(visitor, spots="3", **{"side-pairs": "5"})
    before = save_account(visitor.account())
    assert "takes $1,005, and you have $1,000" in visitor.press("Deal", bet="330").alerts
    assert save_account(visitor.account()) == before
    assert visitor.press("Max").form("Deal")[1]["bet"] == "328"


def test_the_coach_counts_every_card_and_insures_every_spot(visitor):
    arrange(visitor, spots="2", others="1")
    visitor.press("Show")
    page = visitor.deal(STRIP, "2 3 4 5 6 6 A 9")
    assert page.text_of("#count-shown").startswith("Count +5")
    bars = visitor.press("Hints").soup.select(".values td:last-child")
    decline, insure = (cents(bar.get_text()) for bar in bars)
    assert decline - insure == pytest.approx(1000 * (1 - 3 * 96 / 305), abs=1)


def test_your_rules_leads_to_the_placard_until_rules_have_been_set(visitor):
    assert PLACARD in visitor.get("/blackjack").links()
    visitor.get(PLACARD)
    visitor.press("Use these rules")
    assert f"/{CUSTOM}" in visitor.get("/blackjack").links()


def test_a_preset_fills_the_placard_in_and_reaches_the_felt_and_the_chart(visitor):
    british = visitor.get(PLACARD).soup.find(string="British").find_parent("a")["href"]
    assert "not in use yet" in visitor.get(british).text
    assert "Dealer takes no hole card" in visitor.press("Use these rules").text_of(".print")
    assert visitor.account().custom_rules == PRESETS["British"]
    chart = visitor.get("/strategy", table=CUSTOM)
    assert chart.soup.find(attrs={"aria-label": "H: hit on hard 11 v 10"})
    assert (
        "include the chance of a dealer blackjack"
        in visitor.get("/odds", table=CUSTOM, hand="11 v T").text
    )


@pytest.mark.long
def test_the_placard_prices_every_preset_and_every_change(visitor):
    page = visitor.get(PLACARD, figures="now")
    for title, rules in PRESETS.items():
        assert f"{title} {edge_in_figures(expected_return(rules))}" in page.text_of("#presets")
    assert all(
        words in page.text for words in ("6:5 costs $1.36", "Hits costs 20¢", "Yes saves 7¢")
    )
    assert not page.soup.select("[data-pending]")


@pytest.mark.parametrize(
    ("depth", "says"), [("90", "25% to 85% deep"), ("x", "not a whole percentage")]
)
def test_a_cut_card_out_of_range_is_refused(visitor, depth, says):
    visitor.get(PLACARD)
    assert says in visitor.press("Use these rules", penetration=depth).alerts
    assert visitor.account().custom_rules.penetration is None


@pytest.mark.parametrize(
    ("depth", "says"), [("67", "Cut card 67% deep"), ("0", "after every round")]
)
def test_any_depth_in_range_is_kept(visitor, depth, says):
    visitor.get(PLACARD)
    assert says in visitor.press("Use these rules", penetration=depth).text
    assert visitor.get(PLACARD).form("Use these rules")[1]["penetration"] == depth


def test_the_tools_and_drills_open_on_the_table_that_is_being_played(visitor):
    visitor.deal(EUROPEAN, "A K 9 7")
    tools = visitor.get("/train").soup.find("a", string="Tools")["href"]
    assert "at European Blackjack?" in visitor.get(visitor.page.links(".tile a")[0]).text
    assert visitor.get(tools).text_of("h1") == "Strategy for European Blackjack"


def test_a_side_bet_cannot_buy_the_best_hand(visitor):
    arrange(visitor, **{"side-pairs": "100"})
    visitor.deal(STRIP, "A K 9 7")
    visitor.deal(STRIP, "TH TH 9 8", "Stand")
    with as_holder_of(visitor.app, visitor.cookie):
        evening = evenings.every(db(), current_player().id)[1]
    assert (evening.best_round, evening.best_multiple) == (1, 1.5)


@pytest.mark.parametrize(
    ("cards", "presses", "why"),
    [
        ("6 5 K T A", ["Double"], "Blackjack beats any other 21. With no hole card, it takes"),
        (
            "8 8 K T T A",
            ["Split", "Stand", "Stand"],
            "doubles and splits too. You lose $20",
        ),
        ("7 7 K 7 A", ["Hit"], "Dealer has blackjack. Blackjack beats any other 21. You lose $10."),
    ],
)
def test_a_blackjack_that_comes_last_is_warned_of_and_explained(visitor, cards, presses, why):
    assert "blackjack would take a double or split too" in visitor.deal(EUROPEAN, cards).text
    for label in presses:
        page = visitor.press(label)
    assert why in page.text_of("#sentence")
    assert page.text_of(".dealer .total") == "blackjack"
    assert "all along" not in page.text
    assert "Blackjack8%" in page.text_of("#coach .finishes")


def test_a_review_does_not_speak_of_the_hand_that_is_now_in_play(visitor):
    review = visitor.deal(STRIP, "6 4 T 7 K", "Hit").text_of("#coach")
    assert "You have 20" in visitor.page.text
    assert "On 10, the chance that a card would bust was 0%. The dealer's chances were" in review
    assert "cannot bust" not in review.partition("What do")[0]


def test_a_blackjack_among_several_hands_is_called_one_and_a_split_21_is_not(visitor):
    arrange(visitor, spots="2")
    page = visitor.deal(STRIP, "A K A A 9 2 K 5 T", "Split")
    assert page.text_of(".total") == "21 blackjack 21 soft 16"
    assert "Hand 2 ties, hand 3 loses. Hand 1 wins $15 (a blackjack pays 3:2)." in page.text_of(
        "#sentence"
    )
    assert "Split aces get one card each." in page.text_of(".bubble")
    assert "bet $20 on 2 spots, split" in visitor.get("/history").text


@pytest.mark.parametrize(("dealer", "says_why"), [("9 4", True), ("9 8", False)])
def test_a_dealer_who_stops_short_of_17_says_why(visitor, dealer, says_why):
    page = visitor.deal(STRIP, f"T 6 {dealer} K", "Hit")
    assert ("the dealer does not draw" in page.text_of(".bubble")) == says_why


def test_a_bet_that_is_being_built_outlives_a_change_of_spots(visitor):
    arrange(visitor, spots="2")
    visitor.get(visitor.press("25").links("#outlay a")[0])
    assert visitor.press("Play this way", spots="3").form("Deal")[1]["bet"] == "25"


def test_a_deal_that_is_refused_for_its_side_bets_offers_to_drop_some(visitor):
    visitor.rig(lambda account: account.set_layout(STRIP, Layout(side_bets=(("pairs", 500),))))
    visitor.get(f"/{STRIP}")
    page = visitor.press("Deal", bet="1000")
    assert ("Drop some" in page.alerts, page.links(".error a")) == (True, [f"/{STRIP}/layout"])
