"""Five-Card Blackjack. In `play`, all your cards come before the dealer's, and the bet is $10."""

from tests.helpers import FIVE_CARD, play


def test_the_higher_total_wins_and_equal_totals_tie():
    nets = [play(FIVE_CARD, f"K 9 Q {card}", "stand").net for card in "89T"]
    assert nets == [1000, 0, -1000]


def test_the_dealer_draws_on_16_and_stands_on_17():
    assert len(play(FIVE_CARD, "K 9 T 6 A 4", "stand").dealer.cards) == 3


def test_an_ace_counts_eleven_unless_that_would_bust():
    assert play(FIVE_CARD, "A 9 K 9", "stand").net == 1000
    assert play(FIVE_CARD, "A 9 9 K 9", "hit stand").net == 0


def test_the_fifth_card_ends_the_turn_and_wins_nothing_by_itself():
    assert play(FIVE_CARD, "2 2 3 3 4 K 9", "hit hit hit").net == -1000


def test_a_bust_loses_unless_the_dealer_busts_too():
    assert play(FIVE_CARD, "K Q 5 T 7", "hit").net == -1000
    assert play(FIVE_CARD, "K Q 5 T 6 J", "hit").net == 0


def test_21_in_two_cards_pays_no_more_than_any_other_win():
    assert play(FIVE_CARD, "A K T 9", "stand").net == 1000
