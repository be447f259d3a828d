import random
from collections import Counter

import pytest

from casino_web.engine import Deck, Move, Refused
from casino_web.engine.account.saving import ACCOUNT_VERSION, load_account, save_account
from casino_web.engine.blackjack.classic import FiveCardRules
from casino_web.engine.cards import PACK
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.tables import CUSTOM, TABLES, start_round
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
    seeded_account,
    stack,
)


def account_after(table, cards, *moves, leave=None, **fields):
    account = seeded_account(**fields)
    stack(account, table, cards, leave)
    account.deal(table, 1000)
    for move in moves:
        account.play(table, Move(move))
    return account


@pytest.mark.parametrize("table", TABLES)
def test_cards_and_money_are_conserved_and_saving_changes_nothing(table):
    rng = random.Random(table)
    account, saved = seeded_account(), save_account(seeded_account())
    expected = account.bankroll
    for _ in range(400):
        start, state = account.start, rng.getstate()
        random_step(account, table, rng)
        rng.setstate(state)
        random_step(twin := load_account(saved), table, rng)
        assert twin.reveal() == account.reveal()
        saved = save_account(twin)
        assert saved == save_account(account)

        on_table = account.round.cards if account.open_table else []
        if account.shoe.deck is not None:
            everything = Counter([*account.shoe.deck, *account.shoe.deck.discards, *on_table])
            assert everything == dict.fromkeys(
                TABLES[table].rules.pack, account.rules_at(table).decks
            )
        if account.start > start:
            expected = 100_000
        elif not account.open_table:
            expected += account.round.net
        assert account.bankroll + (account.round.staked if account.open_table else 0) == expected


def test_pair_heavy_shoes_and_short_bankrolls_never_lose_a_card_or_a_cent():
    rng = random.Random(1)
    most_hands = 0
    for _ in range(4_000):
        rules, ranks = random_rules(rng), rng.sample(PACK, rng.randint(1, 3))
        deck = Deck.stacked(rng.choices(ranks, k=120))
        bet = rng.randint(1, 9) * 100
        bankroll = bet + rng.randrange(0, 8 * bet, 10)
        round_ = start_round(rules, deck.draw_next_card, bet, bankroll)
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
    rng, account = random.Random(2), seeded_account(2)
    for _ in range(600):
        random_step(account, table, rng)
        if account.open_table:
            shoe, decision = account.shoe, decisions_of(account.record)[-1]
            unseen = [*account.round.hidden_cards, *shoe.burned]
            later = list((Counter(shoe.deck.discards) - Counter(shoe.burned)).elements())
            # A hole card that has outlasted its deck is known to be none of the new deck's.
            outlasted = (
                account.record.recycled
                and min(account.round.face_down, default=99) < account.record.left
            )
            (later if outlasted else unseen).extend(shoe.deck)
            assert (decision.unseen, decision.discards) == (
                Unseen.of(unseen),
                Unseen.of(later),
            )
        if account.record:
            assert view_of(account.round) == view_of(account.record.replay())


def test_a_classic_deck_recycles_mid_round_without_the_cards_on_the_table():
    account = account_after(QUICK, "2H 3H 9H 7H", "hit", leave=4)
    assert set(account.shoe.shuffle.left_out) == set(parse_cards("2H 3H 9H 7H"))
    assert account.shoe.shuffle.order() == [account.round.cards[-1], *account.shoe.deck]


def test_a_seed_is_kept_until_the_last_round_that_drew_from_it_is_over():
    account = account_after(QUICK, "2H 3H 9H 7H", "hit", leave=4)
    assert account.reveal() == []
    account.play(QUICK, Move.STAND)
    assert [shuffle.number for shuffle in account.reveal()] == [1]


@pytest.mark.parametrize(("table", "behind"), [(STRIP, 78), (DOWNTOWN, 26)])
def test_the_shoe_is_shuffled_after_the_round_in_which_the_cut_card_comes_up(table, behind):
    assert account_after(table, "T K 9 Q", "stand", leave=behind + 5).reveal() == []
    account = account_after(table, "T K 9 Q", leave=behind + 1)
    assert account.shoe.deck is not None
    account.play(table, Move.STAND)
    assert (len(account.reveal()), account.shoe.deck) == (1, None)


def test_dealing_at_another_table_retires_the_deck():
    account = account_after("war/simple", "K 2")
    account.deal("war/even", 100)
    assert [shuffle.table for shuffle in account.reveal()] == ["war/simple"]
    assert len(account.shoe.deck) == 50


def test_the_next_seed_is_fixed_before_the_phrase_is_chosen():
    account = seeded_account()
    promised = account.shoe.commitment(1)
    account.set_phrase("mine")
    account.deal("war/even", 100)
    assert (account.shoe.shuffle.commitment, account.shoe.shuffle.phrase) == (promised, "mine")


@pytest.mark.parametrize(
    "wish",
    [
        lambda account: account.deal(QUICK, 100),
        lambda account: account.deal("war/even", 100),
        lambda account: account.reset(QUICK),
        lambda account: account.cash_out(),
        lambda account: account.start_again(),
        lambda account: account.new_shuffle(),
        lambda account: account.set_phrase("x"),
        lambda account: account.set_rules(random_rules(random.Random(0))),
        lambda account: account.forget_history(),
    ],
)
def test_an_open_round_must_be_finished_first(wish):
    account = account_after(QUICK, "T 6 9 7")
    before = save_account(account)
    with pytest.raises(Refused, match="Finish your round at Quick 21"):
        wish(account)
    assert save_account(account) == before


def test_reset_clears_the_cards_and_one_scoreboard_and_no_money():
    account = account_after("war/even", "K 2")
    account.deal("war/simple", 100)
    bankroll = account.bankroll
    account.reset("war/simple")
    assert (account.round, account.scores, account.bankroll) == (
        None,
        {"war/even": (1, 0, 0)},
        bankroll,
    )


def test_a_player_who_is_all_in_is_not_broke_until_the_round_is_lost():
    account = account_after(QUICK, "T 6 9 T", bankroll=1050)
    assert not account.broke
    account.play(QUICK, Move.STAND)
    assert (account.broke, account.bankroll) == (True, 50)


def test_only_a_player_who_is_broke_or_has_cashed_out_starts_again():
    account = account_after("war/even", "2 K")
    with pytest.raises(Refused, match="Cash out before"):
        account.start_again()
    account.cash_out()
    with pytest.raises(Refused, match="cashed out"):
        account.deal("war/even", 100)
    account.start_again()
    assert (account.bankroll, account.start) == (100_000, 2)


def test_new_rules_take_a_new_shoe():
    account = account_after(CUSTOM, "A K 9 7")
    account.set_rules(TABLES[DOWNTOWN].rules)
    assert len(account.reveal()) == 1
    account.deal(CUSTOM, 100)
    assert len(account.shoe.deck) == 48


def test_the_dealers_total_counts_only_face_up_cards():
    dealer = view_of(account_after(QUICK, "T 6 9 7").round).dealer
    assert (dealer.total, dealer.cards[1].card) == ("9", None)


def test_the_hole_card_is_turned_between_the_players_card_and_the_dealers():
    view = view_of(account_after(STRIP, "6 5 6 T 9 5", "double").round)
    assert [(beat.place, beat.turned) for beat in view.card_moves] == [
        (4, False),
        (3, True),
        (5, False),
    ]


def test_a_shoe_that_ran_out_mid_round_is_still_shuffled_whole_afterwards():
    account = account_after(STRIP, "T K 9", "stand", leave=3, seed=1)
    assert ([shuffle.number for shuffle in account.reveal()], account.shoe.deck) == ([1, 2], None)


def test_a_retired_deck_is_not_held_back_by_a_round_that_never_drew_from_it():
    account = account_after("war/even", "K 2")
    account.deal(FIVE_CARD, 100)
    assert [shuffle.table for shuffle in account.reveal()] == ["war/even"]


@pytest.mark.parametrize(("moves", "bankroll"), [(["hit"], 100_000), (["hit", "stand"], 99_000)])
def test_a_round_that_corrected_rules_cannot_replay_is_cleared(monkeypatch, moves, bankroll):
    saved = save_account(account_after(FIVE_CARD, "A K 2 T 9", *moves))
    monkeypatch.delattr(FiveCardRules, "moves")  # 21 now ends the turn
    account = load_account(saved)
    assert (account.round, account.bankroll) == (None, bankroll)
    account.deal(FIVE_CARD, 100)
    assert len(account.shoe.deck) + len(account.shoe.deck.discards) + len(account.round.cards) == 52


def test_an_account_saved_by_a_newer_release_is_refused():
    saved = save_account(seeded_account())
    with pytest.raises(Refused, match="newer version"):
        load_account(saved._replace(rest=bytes([ACCOUNT_VERSION + 1]) + saved.rest[1:]))
