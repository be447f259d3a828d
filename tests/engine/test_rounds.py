"""The rules of each table, a sentence at a time."""

from dataclasses import replace

import pytest

from casino_web.engine import Deck, Refused
from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.blackjack.classic import QuickRules
from casino_web.engine.blackjack.score import hand_score
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.play.layout import Layout
from casino_web.engine.tables import STRIP_RULES, TABLES, start_round
from casino_web.engine.view.narration import narrate
from tests.helpers import DOWNTOWN, FIVE_CARD, FREE_BET, QUICK, SPANISH, STRIP, figures, play


@pytest.mark.parametrize(
    "case", figures("rounds")["rounds"], ids=lambda case: f"{case['table']} {case['cards']}"
)
def test_worked_rounds(case):
    inputs = case["table"], case["cards"], " ".join(case["moves"]), case["bet"], case["bankroll"]
    if case["expect"] == "refused":
        with pytest.raises(Refused):
            play(*inputs)
    else:
        round_ = play(*inputs)
        assert case["expect"] == {
            "net_cents": round_.net,
            "cards_used": len(round_.cards),
            "legal_moves": sorted(round_.legal_moves),
        }


def house(**changes):
    return replace(STRIP_RULES, **changes)


def test_the_stake_leaves_the_bankroll_at_the_deal():
    assert play(QUICK, "T 6 9 7").bankroll == 99_000


def test_the_five_card_dealer_has_no_cards_until_the_player_is_done():
    assert play(FIVE_CARD, "2 3 4", "hit").dealer.cards == []


def test_five_card_lets_a_player_hit_21():
    assert play(FIVE_CARD, "T 9 2 5 T 7", "hit hit").net == -1000


def test_a_soft_21_wins_at_once_at_quick_21():
    round_ = play(QUICK, "A 5 T 6 5", "hit")
    assert (round_.net, len(round_.dealer.cards)) == (1000, 2)


def test_a_hand_at_21_stands_by_itself_and_can_be_tied():
    assert play(STRIP, "5 6 T 6 T 5", "hit").net == 0


def test_a_dealer_who_hits_soft_17_stands_on_hard_17_with_an_ace():
    assert len(play(DOWNTOWN, "T 8 6 A T 4", "stand").dealer.cards) == 3


def test_a_dealer_who_hits_soft_17_hits_one_of_three_cards():
    assert hand_score(play(DOWNTOWN, "T 8 2 A 4 3", "stand").dealer.cards).total == 20


@pytest.mark.parametrize(("pays", "net"), [("3:2", 1050), ("6:5", 840), ("1:1", 700)])
def test_blackjack_pays_to_the_cent(pays, net):
    assert play(house(blackjack_pays=pays), "A K 9 7", bet=7).net == net


@pytest.mark.parametrize(
    ("double", "allowed"),
    [
        ("any", {"5 3", "5 4", "6 4", "6 5", "7 5", "A 8", "A 9"}),
        ("9-11", {"5 4", "6 4", "6 5"}),
        ("10-11", {"6 4", "6 5"}),
    ],
)
def test_doubling_is_limited_to_hard_totals(double, allowed):
    hands = ["5 3", "5 4", "6 4", "6 5", "7 5", "A 8", "A 9"]
    rules = house(double=double)
    assert {h for h in hands if "double" in play(rules, f"{h} 6 T").legal_moves} == allowed


def test_a_double_takes_exactly_one_card():
    round_ = play(STRIP, "3 2 T 7 2", "double")
    assert (round_.net, len(round_.hands[0].cards)) == (-2000, 3)


def test_a_doubled_bust_loses_both_bets_and_the_dealer_draws_nothing():
    round_ = play(STRIP, "T 6 6 T T", "double")
    assert (round_.net, len(round_.cards)) == (-2000, 5)


@pytest.mark.parametrize("most", [1, 2, 3, 4])
def test_splitting_stops_at_the_most_hands(most):
    round_ = play(house(max_hands=most), "8 8 6 T 8 8 8", "split " * (most - 1))
    assert len(round_.hands) == most
    assert "split" not in round_.legal_moves


def test_the_first_split_hand_is_played_out_before_the_next_gets_a_card():
    round_ = play(STRIP, "8 8 6 T 2 3", "split hit")
    assert [len(hand.cards) for hand in round_.hands] == [3, 1]


def test_a_resplit_hand_is_played_next():
    round_ = play(STRIP, "K Q 6 T J 9 8", "split split stand")
    assert [hand.cards[0].rank for hand in round_.hands] == ["K", "J", "Q"]


def test_split_aces_get_one_card_each_and_are_not_resplit():
    round_ = play(STRIP, "A A 9 T A A", "split")
    assert (round_.net, len(round_.hands)) == (-2000, 2)


def test_an_ace_on_a_split_ten_is_21_and_ties_a_drawn_21():
    assert play(STRIP, "T T 6 5 A A T", "split").net == 0


def test_a_bust_split_hand_loses_even_when_the_dealer_busts():
    round_ = play(STRIP, "8 8 6 T 8 K 9 K", "split hit stand")
    assert [hand.net for hand in round_.hands] == [-1000, 1000]


def test_surrender_may_follow_the_insurance_question_but_not_a_hit():
    assert play(STRIP, "T 6 A 9", "insure surrender").net == -1000
    assert "surrender" not in play(STRIP, "T 2 9 9 2", "hit").legal_moves


def test_insurance_is_offered_only_under_an_ace_to_a_player_who_can_pay():
    assert play(STRIP, "T 6 A 9", bankroll=15).legal_moves == ("insure", "decline")
    assert "insure" not in play(STRIP, "T 6 A 9", bankroll=14.5).offered
    assert "insure" not in play(STRIP, "T 6 K 9").offered
    assert "insure" not in play(QUICK, "T 6 A 9").offered


@pytest.mark.parametrize("hole", ["K", "9"])
def test_even_money_wins_one_bet_either_way(hole):
    assert "even money" in narrate(play(STRIP, f"A K A {hole}"))
    assert play(STRIP, f"A K A {hole}", "insure", bet=5).net == 500


def test_insurance_is_not_even_money_at_six_to_five():
    assert "even money" not in narrate(play(house(blackjack_pays="6:5"), "A K A 9"))


def test_money_spent_on_insurance_cannot_also_pay_for_a_double():
    with pytest.raises(Refused, match=r"Double takes another \$10, and you have \$5"):
        play(STRIP, "6 5 A 9", "insure double", bankroll=20)


def test_a_player_who_cannot_match_the_bet_can_only_surrender_the_war():
    assert play("war/casino", "8 8", bankroll=19).legal_moves == ("surrender",)


@pytest.mark.parametrize(
    "changes", [{"decks": 0}, {"decks": 9}, {"max_hands": 5}, {"blackjack_pays": "2:1"}]
)
def test_impossible_rules_are_refused(changes):
    with pytest.raises(Refused, match=str(*changes.values())):
        house(**changes)


def test_the_placard_follows_the_rules():
    rules = house(decks=2, hits_soft_17=True, blackjack_pays="6:5", double="10-11", max_hands=1)
    assert set(rules.placard()) >= {
        "Blackjack pays 6 to 5",
        "Dealer hits soft 17",
        "2 decks",
        "Double on hard 10–11",
        "No splitting",
    }


@pytest.mark.parametrize(
    ("round_", "sentence"),
    [
        ((QUICK, "T 2 T 4 K", "stand"), "Dealer must draw on 14, and busts with 24. You win $10."),
        (
            (QUICK, "T 9 9 T", "stand"),
            "Dealer stands on 19. You have 19 too. Your $10 is returned.",
        ),
        ((FIVE_CARD, "T 6 K T 9", "hit"), "You bust with 26. Dealer stands on 19. You lose $10."),
        (("war/simple", "K 7"), "Your King beats the dealer's 7. You win $10."),
        ((STRIP, "A K 9 7"), "Blackjack! It pays 3:2. You win $15."),
        ((STRIP, "T 9 A K", "insure"), "Dealer has blackjack. Insurance pays $10. You break even."),
        (
            (STRIP, "A A 9 T K 8", "split"),
            "Dealer stands on 19. Hand 1 wins, hand 2 ties. You win $10.",
        ),
    ],
)
def test_each_result_says_why(round_, sentence):
    assert narrate(play(*round_)) == sentence


def test_a_move_may_be_named_in_any_case():
    assert play(QUICK, "T 9 T 8", "Stand").net == 1000


def test_a_round_that_ran_out_of_cards_takes_no_more_money():
    round_ = play(STRIP, "6 5 6 T")
    for says in ("no cards left", "cannot go on"):
        with pytest.raises(Refused, match=says):
            round_.play("double")
    assert round_.bankroll + round_.staked == 100_000 == round_.bankroll + 2000


class NoInsuranceAnd21Wins(CasinoRules):
    def offers_insurance(self, up):
        return False

    settled_alone = QuickRules().settled_alone


def test_the_placard_and_the_sentence_follow_a_variants_own_rules():
    rules = NoInsuranceAnd21Wins()
    assert "Insurance" not in " ".join(rules.placard())
    assert narrate(play(rules, "T T 6 T A A", "split")) == "Hand 1 wins, hand 2 wins. You win $20."


@pytest.mark.parametrize(
    ("table", "spots", "cards", "moves", "says"),
    [
        (SPANISH, 1, "6H 7C 5 K 8D", "double", "at once. A doubled 21 gets no bonus. You win $20."),
        (SPANISH, 1, "6H 5C 5 K KD", "double", "which wins at once. You win $20."),
        (
            SPANISH,
            3,
            "6S 7S 6H 7C K K 9 K 8S 8D",
            "hit double stand",
            "Hand 3 wins. Hand 1 wins $30 (bonus: 6-7-8 of spades pays 3:1). "
            "Hand 2 wins $20 (a doubled 21 gets no bonus). You win $60.",
        ),
        (
            STRIP,
            3,
            "A K T 6 A Q 9 T",
            "surrender",
            "Hands 1 and 3 each win $15 (a blackjack pays 3:2). "
            "Hand 2 loses $5 (a surrender gives up half).",
        ),
        (
            FREE_BET,
            2,
            "6 5 T 2 6 T T T 6",
            "double hit",
            "Hand 2 is bust. Hand 1 ties (here her 22 does not lose: it ties).",
        ),
        (
            FREE_BET,
            2,
            "6 5 T 8 7 T T",
            "double stand",
            "Hand 2 wins. Hand 1 wins $20 (the house's bet wins too).",
        ),
        (
            STRIP,
            3,
            "8 8 8 8 A K 7 T 8 T T T T T",
            "split split stand stand stand split stand stand",
            "Of 6 hands you win 6, lose 0 and tie 0. Hand 6 wins $15 (a blackjack pays 3:2).",
        ),
    ],
)
def test_an_unusual_payout_says_which_hand_why_and_how_much(table, spots, cards, moves, says):
    deck = Deck.stacked(parse_cards(cards))
    round_ = start_round(TABLES[table].rules, deck.draw_next_card, 1_000, 100_000, Layout(spots))
    for move in moves.split():
        round_.play(move)
    assert says in narrate(round_)


def test_the_rules_sheet_at_spanish_21_promises_no_bonus_to_a_doubled_hand():
    assert "A doubled 21 gets no bonus" in TABLES[SPANISH].rules.placard()
