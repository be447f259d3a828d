import random
from collections import Counter

import pytest

from casino_web.engine import Deck, Move, Refused
from casino_web.engine.blackjack.classic import FiveCardRules
from casino_web.engine.cards import PACK
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.seat.saving import SEAT_VERSION, load_seat, save_seat
from casino_web.engine.tables import CUSTOM, TABLES
from casino_web.engine.unseen import Unseen
from casino_web.engine.view.decision import decisions_of
from casino_web.engine.view.view import view_of
from tests.helpers import (
    DOWNTOWN,
    FIVE_CARD,
    QUICK,
    STRIP,
    random_rules,
    random_step,
    seeded_seat,
    stack,
)


def seat_after(table, cards, *moves, leave=None, **fields):
    seat = seeded_seat(**fields)
    stack(seat, table, cards, leave)
    seat.deal(table, 1000)
    for move in moves:
        seat.play(table, Move(move))
    return seat


@pytest.mark.parametrize("table", TABLES)
def test_cards_and_money_are_conserved_and_saving_changes_nothing(table):
    rng = random.Random(table)
    seat, saved = seeded_seat(), save_seat(seeded_seat())
    expected = seat.bankroll
    for _ in range(400):
        start, state = seat.start, rng.getstate()
        random_step(seat, table, rng)
        rng.setstate(state)
        random_step(twin := load_seat(saved), table, rng)
        assert twin.reveal() == seat.reveal()
        saved = save_seat(twin)
        assert saved == save_seat(seat)

        on_table = seat.round.cards if seat.open_table else []
        if seat.shoe.deck is not None:
            everything = Counter([*seat.shoe.deck, *seat.shoe.deck.discards, *on_table])
            assert everything == dict.fromkeys(TABLES[table].rules.pack, seat.rules_at(table).decks)
        if seat.start > start:
            expected = 100_000
        elif not seat.open_table:
            expected += seat.round.net
        assert seat.bankroll + (seat.round.staked if seat.open_table else 0) == expected


def test_pair_heavy_shoes_and_short_bankrolls_never_lose_a_card_or_a_cent():
    rng = random.Random(1)
    most_hands = 0
    for _ in range(4_000):
        rules, ranks = random_rules(rng), rng.sample(PACK, rng.randint(1, 3))
        deck = Deck.stacked(rng.choices(ranks, k=120))
        bet = rng.randint(1, 9) * 100
        bankroll = bet + rng.randrange(0, 8 * bet, 10)
        round_ = rules.deal(deck.draw_next_card, bet, bankroll)
        while not round_.over:
            assert round_.bankroll >= 0
            moves = round_.legal_moves
            round_.play(Move.SPLIT if Move.SPLIT in moves else rng.choice(moves))
        hands = round_.hands
        assert round_.bankroll == bankroll + round_.net >= 0
        assert (
            round_.staked == sum(hand.stake for hand in hands) + round_.side_bet("insurance").stake
        )
        assert all(hand.net == hand.stake * hand.outcome.pays for hand in hands)
        held = [card for hand in (*hands, round_.dealer) for card in hand.cards]
        assert Counter(held) == Counter(round_.cards)
        assert len(held) + len(deck) == 120
        assert len(hands) <= rules.max_hands
        most_hands = max(most_hands, len(hands))
    assert most_hands == 4


@pytest.mark.parametrize("table", TABLES)
def test_the_coach_is_told_exactly_the_cards_that_the_player_has_not_seen(table):
    rng, seat = random.Random(2), seeded_seat(2)
    for _ in range(600):
        random_step(seat, table, rng)
        if seat.open_table:
            shoe, decision = seat.shoe, decisions_of(seat.record)[-1]
            unseen = [*seat.round.hidden_cards, *shoe.burned]
            later = list((Counter(shoe.deck.discards) - Counter(shoe.burned)).elements())
            # A hole card that has outlasted its deck is known to be none of the new deck's.
            outlasted = (
                seat.record.recycled and min(seat.round.face_down, default=99) < seat.record.left
            )
            (later if outlasted else unseen).extend(shoe.deck)
            assert (decision.unseen, decision.discards) == (
                Unseen.of(unseen),
                Unseen.of(later),
            )
        if seat.record:
            assert view_of(seat.round) == view_of(seat.record.replay())


def test_a_classic_deck_recycles_mid_round_without_the_cards_on_the_table():
    seat = seat_after(QUICK, "2H 3H 9H 7H", "hit", leave=4)
    assert set(seat.shoe.shuffle.left_out) == set(parse_cards("2H 3H 9H 7H"))
    assert seat.shoe.shuffle.order() == [seat.round.cards[-1], *seat.shoe.deck]


def test_a_seed_is_kept_until_the_last_round_that_drew_from_it_is_over():
    seat = seat_after(QUICK, "2H 3H 9H 7H", "hit", leave=4)
    assert seat.reveal() == []
    seat.play(QUICK, Move.STAND)
    assert [shuffle.number for shuffle in seat.reveal()] == [1]


@pytest.mark.parametrize(("table", "behind"), [(STRIP, 78), (DOWNTOWN, 26)])
def test_the_shoe_is_shuffled_after_the_round_in_which_the_cut_card_comes_up(table, behind):
    assert seat_after(table, "T K 9 Q", "stand", leave=behind + 5).reveal() == []
    seat = seat_after(table, "T K 9 Q", leave=behind + 1)
    assert seat.shoe.deck is not None
    seat.play(table, Move.STAND)
    assert (len(seat.reveal()), seat.shoe.deck) == (1, None)


def test_dealing_at_another_table_retires_the_deck():
    seat = seat_after("war/simple", "K 2")
    seat.deal("war/even", 100)
    assert [shuffle.table for shuffle in seat.reveal()] == ["war/simple"]
    assert len(seat.shoe.deck) == 50


def test_the_next_seed_is_fixed_before_the_phrase_is_chosen():
    seat = seeded_seat()
    promised = seat.shoe.commitment(1)
    seat.set_phrase("mine")
    seat.deal("war/even", 100)
    assert (seat.shoe.shuffle.commitment, seat.shoe.shuffle.phrase) == (promised, "mine")


@pytest.mark.parametrize(
    "wish",
    [
        lambda seat: seat.deal(QUICK, 100),
        lambda seat: seat.deal("war/even", 100),
        lambda seat: seat.reset(QUICK),
        lambda seat: seat.cash_out(),
        lambda seat: seat.start_again(),
        lambda seat: seat.new_shuffle(),
        lambda seat: seat.set_phrase("x"),
        lambda seat: seat.set_rules(random_rules(random.Random(0))),
        lambda seat: seat.forget_history(),
    ],
)
def test_an_open_round_must_be_finished_first(wish):
    seat = seat_after(QUICK, "T 6 9 7")
    before = save_seat(seat)
    with pytest.raises(Refused, match="Finish your round at Quick 21"):
        wish(seat)
    assert save_seat(seat) == before


def test_reset_clears_the_cards_and_one_scoreboard_and_no_money():
    seat = seat_after("war/even", "K 2")
    seat.deal("war/simple", 100)
    bankroll = seat.bankroll
    seat.reset("war/simple")
    assert (seat.round, seat.scores, seat.bankroll) == (None, {"war/even": (1, 0, 0)}, bankroll)


def test_a_player_who_is_all_in_is_not_broke_until_the_round_is_lost():
    seat = seat_after(QUICK, "T 6 9 T", bankroll=1050)
    assert not seat.broke
    seat.play(QUICK, Move.STAND)
    assert (seat.broke, seat.bankroll) == (True, 50)


def test_only_a_player_who_is_broke_or_has_cashed_out_starts_again():
    seat = seat_after("war/even", "2 K")
    with pytest.raises(Refused, match="Cash out before"):
        seat.start_again()
    seat.cash_out()
    with pytest.raises(Refused, match="cashed out"):
        seat.deal("war/even", 100)
    seat.start_again()
    assert (seat.bankroll, seat.start) == (100_000, 2)


def test_new_rules_take_a_new_shoe():
    seat = seat_after(CUSTOM, "A K 9 7")
    seat.set_rules(TABLES[DOWNTOWN].rules)
    assert len(seat.reveal()) == 1
    seat.deal(CUSTOM, 100)
    assert len(seat.shoe.deck) == 48


def test_the_dealers_total_counts_only_face_up_cards():
    dealer = view_of(seat_after(QUICK, "T 6 9 7").round).dealer
    assert (dealer.total, dealer.cards[1].card) == ("9", None)


def test_the_hole_card_is_turned_between_the_players_card_and_the_dealers():
    view = view_of(seat_after(STRIP, "6 5 6 T 9 5", "double").round)
    assert [(beat.place, beat.turned) for beat in view.card_moves] == [
        (4, False),
        (3, True),
        (5, False),
    ]


def test_a_shoe_that_ran_out_mid_round_is_still_shuffled_whole_afterwards():
    seat = seat_after(STRIP, "T K 9", "stand", leave=3, seed=1)
    assert ([shuffle.number for shuffle in seat.reveal()], seat.shoe.deck) == ([1, 2], None)


def test_a_retired_deck_is_not_held_back_by_a_round_that_never_drew_from_it():
    seat = seat_after("war/even", "K 2")
    seat.deal(FIVE_CARD, 100)
    assert [shuffle.table for shuffle in seat.reveal()] == ["war/even"]


@pytest.mark.parametrize(("moves", "bankroll"), [(["hit"], 100_000), (["hit", "stand"], 99_000)])
def test_a_round_that_corrected_rules_cannot_replay_is_cleared(monkeypatch, moves, bankroll):
    saved = save_seat(seat_after(FIVE_CARD, "A K 2 T 9", *moves))
    monkeypatch.delattr(FiveCardRules, "moves")  # 21 now ends the turn
    seat = load_seat(saved)
    assert (seat.round, seat.bankroll) == (None, bankroll)
    seat.deal(FIVE_CARD, 100)
    assert len(seat.shoe.deck) + len(seat.shoe.deck.discards) + len(seat.round.cards) == 52


def test_a_seat_saved_by_a_newer_release_is_refused():
    saved = save_seat(seeded_seat())
    with pytest.raises(Refused, match="newer version"):
        load_seat(saved._replace(rest=bytes([SEAT_VERSION + 1]) + saved.rest[1:]))
