"""A match, rule by rule."""

import random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casino_web.engine import Refused
from casino_web.engine.match.match import NEXT, Match, leaders, nearest_bet
from casino_web.engine.match.needs import target
from casino_web.engine.match.replay import replay, shared_replay
from casino_web.engine.parsing.names import parse_name
from casino_web.engine.shuffle.fair import SeededShuffler
from tests.matches import on_top, take


def match_of(cards, *chips):
    match = Match(len(chips), 10, on_top(cards))
    match.history = [chips]
    return match


def any_choice(match, rng):
    if match.turn is None:
        return NEXT
    if match.round:
        return rng.choice(match.round.legal_moves)
    return nearest_bet(rng.randint(10, 600), match.chips[match.turn])


@pytest.mark.parametrize(("seats", "rounds"), [(1, 10), (6, 10), (2, 15)])
def test_it_has_two_to_five_seats_and_ten_or_twenty_rounds(seats, rounds):
    with pytest.raises(Refused, match="A match"):
        Match(seats, rounds)


@pytest.mark.parametrize(
    ("bet", "why"),
    [(0, "from 10 to 500"), (510, "from 10 to 500"), (25, "tens"), (310, "300 chips")],
)
def test_a_bet_is_10_to_500_in_tens_and_no_more_than_is_held(bet, why):
    match = match_of("2", 300, 1000)
    with pytest.raises(Refused, match=why):
        match.take(bet)
    assert (match.bets, match.turn) == ({}, 0)


def test_each_seat_wins_or_loses_its_own_bet():
    match = take(match_of("T T  T 7  A K  T 8", 1000, 1000, 1000), 100, 20, 50, "stand", "stand")
    assert (match.chips, match.turn) == ((1100, 980, 1075), None)


def test_who_goes_first_moves_on_and_cards_and_turns_follow_the_bets():
    match = match_of("T T T T T T T T  2 3 4 5 6 7 T 9", 1000, 1000, 1000)
    take(match, 10, 10, 10, "stand", "stand", "stand", NEXT, 20, 30, 40)
    assert (match.bets, match.turn) == ({1: 20, 2: 30, 0: 40}, 1)
    hands = {seat: spot.hands[0].points for seat, spot in match.spots.items()}
    assert hands == {1: (2, 3), 2: (4, 5), 0: (6, 7)}


def test_each_seat_pays_for_its_own_doubles_and_splits():
    match = take(match_of("8 8  6 5  6 T  T T T T", 150, 1000), 100, 200)
    with pytest.raises(Refused, match="Split takes another 100 chips, and you have 50"):
        match.take("split")
    assert take(match, "stand", "double").chips == (250, 1400)


def test_each_seat_that_can_pay_answers_for_its_own_insurance():
    match = take(match_of("T 9  T 9  T 9  T 9  A K", 1000, 100, 1000, 1000), 100, 100, 40, 20)
    asked = []
    for answer in ("insure", "decline", "insure"):
        asked.append(match.turn)
        match.take(answer)
    assert (asked, match.chips) == ([0, 2, 3], (1000, 0, 960, 1000))


def test_one_with_under_ten_chips_is_out_and_is_passed_over():
    match = take(match_of("T T  T 7  T T  T 9", 1000, 15, 1000), 10, 10, 10, *["stand"] * 3, NEXT)
    assert (match.chips[1], match.order) == (5, [2, 0])


def test_it_ends_when_one_seat_is_left():
    match = take(match_of("T 7  T T  T 9", 500, 1000), 500, 10, "stand", "stand")
    assert (match.over, leaders(match.chips)) == (True, [1])
    with pytest.raises(Refused, match="match is over"):
        match.take(NEXT)


def test_equal_leaders_share_the_win():
    assert leaders((1200, 600, 1200)) == [0, 2]


@pytest.mark.parametrize("choices", [["hit"], [NEXT], [10, 10, 10], [10, 10, NEXT]])
def test_a_choice_at_the_wrong_time_is_refused(choices):
    match = take(match_of("T 7 T 7 T 7", 1000, 1000), *choices[:-1])
    with pytest.raises(Refused):
        match.take(choices[-1])


@settings(max_examples=25)
@given(st.integers(), st.integers(2, 5), st.sampled_from([10, 20]))
def test_chips_change_by_the_hands_alone_and_no_card_is_lost(seed, seats, rounds):
    rng = random.Random(seed)
    match = Match(seats, rounds, rng.shuffle)
    while not match.over:
        match.take(any_choice(match, rng))
        if match.turn is None:
            nets = {seat: spot.net for seat, spot in match.spots.items()}
            before = enumerate(match.history[-2])
            assert match.chips == tuple(chips + nets.get(seat, 0) for seat, chips in before)
            assert min(match.chips) >= 0
            deck = match.shoe.deck
            assert deck is None or len(deck) + len(deck.discards) == 312
    assert match.number == rounds or len(match.still_in) < 2


def test_a_stored_seed_deals_the_same_cards_in_every_release():
    match = take(Match(2, 10, SeededShuffler(bytes(32))), 10, 10)
    assert [card.short for card in match.round.cards] == ["2C", "4D", "KS", "2H", "8C", "AS"]


def test_a_replay_is_the_match_as_it_was_played_and_takes_only_its_last_round_again():
    rng = random.Random(1)
    seed, choices = rng.randbytes(32), ()
    match = Match(5, 20, shuffler := SeededShuffler(seed))
    while not match.over:
        moves = match.round.legal_moves if match.round else [10]
        choices += (choice := NEXT if match.turn is None else rng.choice(moves),)
        replay(seed, 5, 20, choices[:-1]).match.take(choice)  # which must not change any other
        match.take(choice)
        again = shared_replay(seed, 5, 20, choices).match
        assert (again.history, again.turn, again.bets) == (match.history, match.turn, match.bets)
        assert list(again.shoe.deck or ()) == list(match.shoe.deck or ())
    assert shuffler.shuffles > 1

    with patch.object(Match, "take", autospec=True, side_effect=Match.take) as taken:
        replay(seed, 5, 20, choices)
    assert taken.call_count == choices[::-1].index(NEXT)


def test_a_target_passes_the_highest_that_anyone_has_bet_to_reach():
    match = take(match_of("2", 1100, 1000, 1205, 400, 1400), 200)
    assert target(match, 4) == (0, 0, 90, True, True)
    assert target(match, 1) == (4, 410, 0, False, True)
    assert target(match, 2) == (4, 200, 0, False, True)
    assert target(match, 3) == (4, 1010, 0, False, False)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ann \t Lee\n", "Ann Lee"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eAnn\x00", "Ann"),
        ("<b>{you}", "<b>{you}"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("x" * 20, "x" * 20),
    ],
)
def test_a_name_is_tidied_and_stays_text(typed, name):
    assert parse_name(typed) == name


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *((blank, "Give") for blank in ("", " \u200d ", "\u3164", "\u2800\uffa0", "\u115f\u1160")),
        ("x" * 21, "21 char"),
        *(
            (ann, "taken")
            for ann in ("ANN", "Ann\u200d", "A\u200cnn", "Ann\ufe0f", "Ann\u3164", "Ａnn")
        ),
    ],
)
def test_a_name_that_will_not_do_says_why(typed, why):
    with pytest.raises(Refused, match=why):
        parse_name(typed, taken=["Ann"])
