"""Several spots, other players and side bets."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from casino_web.engine import Deck, Move, Refused
from casino_web.engine.account.saving import load_account, save_account
from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.cards import PACK
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.play.layout import Layout
from casino_web.engine.play.side_bets import PAIRS, TWENTY_ONE_PLUS_THREE
from casino_web.engine.tables import CUSTOM
from casino_web.engine.unseen import Unseen
from casino_web.engine.view.decision import decisions_of
from casino_web.engine.view.narration import narrate
from casino_web.engine.view.view import view_of
from casino_web.odds.bots import others_choose
from tests.helpers import (
    DOWNTOWN,
    EUROPEAN,
    STRIP,
    only_long,
    random_layout,
    random_rules,
    seeded_account,
    stack,
)


def account_at(table, cards, *moves, leave=None, **layout):
    account = seeded_account()
    account.set_layout(table, Layout(**layout))
    stack(account, table, cards, leave)
    account.deal(table, 1000)
    for move in moves:
        account.play(table, Move(move))
    return account


def any_move(round_):
    return random.Random(len(round_.cards)).choice(round_.legal_moves)


def assert_nothing_hidden_is_shown(account):
    round_, view = account.round, view_of(account.round)
    hands = (view.dealer, *view.hands, *(hand for spot in view.others for hand in spot.hands))
    shown = {each.place for hand in hands for each in hand.cards if each.card}
    shown |= {beat.place for beat in view.card_moves if beat.card}
    assert shown == set(range(len(round_.cards))) - set(round_.face_down)
    insured = [dict(spot.side_bets).get("insurance") for spot in view.spots]
    if not round_.over:  # it is known to be lost after a peek, and otherwise nothing is known
        assert all(bet.net == -bet.stake * round_.rules.peek for bet in filter(None, insured))
    if not round_.over and not account.record.recycled:
        unseen = Unseen.of([*account.shoe.deck, *round_.hidden_cards])
        assert decisions_of(account.record)[-1].unseen == unseen


@pytest.mark.parametrize("seed", [*range(8), *only_long(*range(8, 12))])
def test_any_rules_and_layout_conserve_cards_and_money_and_show_no_hidden_card(seed):
    rng = random.Random(seed)
    rules = replace(random_rules(rng), decks=rng.choice([1, 1, 2]))
    account = seeded_account(seed, custom_rules=rules)
    account.others_choose = any_move
    for _ in range(60):
        account.set_layout(CUSTOM, layout := random_layout(rules, rng))
        bet = rng.randint(1, 9) * 100
        before = account.bankroll = layout.cost(bet) + rng.randrange(0, 6 * bet, 10)
        account.deal(CUSTOM, bet)
        while True:
            account = load_account(save_account(account), any_move)
            assert_nothing_hidden_is_shown(account)
            round_, deck = account.round, account.shoe.deck
            if deck is not None:
                held = [*deck, *deck.discards, *([] if round_.over else round_.cards)]
                assert Counter(held) == dict.fromkeys(PACK, rules.decks)
            if round_.over:
                break
            assert account.bankroll == before - round_.staked >= 0
            moves = round_.legal_moves
            account.play(CUSTOM, Move.SPLIT if Move.SPLIT in moves else rng.choice(moves))

        bets = [*round_.hands, *(bet for spot in round_.spots for bet in spot.side_bets.values())]
        assert round_.staked == sum(each.stake for each in bets)
        assert account.bankroll == before + sum(each.net for each in bets) >= 0
        on_felt = [card for hand in (*round_.every_hand, round_.dealer) for card in hand.cards]
        assert Counter(on_felt) == Counter(round_.cards)
        account.reveal()


@pytest.mark.parametrize("cards", range(1, 22))
def test_a_round_that_runs_out_of_cards_is_called_off_with_every_stake_returned(cards):
    account = seeded_account(cards)
    account.set_layout(DOWNTOWN, Layout(3, 1, (("pairs", 500),)))
    account.shoe.deck_for(DOWNTOWN, account.rules_at(DOWNTOWN))
    low = random.Random(cards).sample([card for card in PACK if card.value <= 6], cards)
    account.shoe.deck = Deck.stacked(low, shuffler=account.shoe.shuffle_cards)
    account.deal(DOWNTOWN, 1000)
    while account.open_table:
        moves = account.round.legal_moves
        account.play(DOWNTOWN, next(m for m in ("split", "insure", "hit") if m in moves))
    account = load_account(save_account(account), others_choose)
    assert (account.bankroll, account.round.net, account.shoe.deck) == (100_000, 0, None)
    assert "called off" in view_of(account.round).sentence
    account.deal(DOWNTOWN, 1000)


def test_a_deck_that_ends_at_a_full_table_goes_on_into_the_discards():
    account = account_at(DOWNTOWN, "T 9 T 8 K 9 Q 8 7 J", leave=7, spots=3, others=1)
    assert (account.record.recycled, len(account.round.cards)) == (True, 10)


def test_other_players_are_dealt_and_play_first_and_have_no_money():
    round_ = account_at(STRIP, "8 8 T 9 6 T 3 K 9", others=1).round
    assert [len(hand.cards) for hand in round_.others[0].hands] == [3, 2]
    assert (round_.others_moves, round_.staked) == (["split", "double", "stand"], 1000)


def test_another_players_waiting_hand_makes_the_dealer_draw():
    assert len(account_at(STRIP, "T 9 A K 6 T 5", others=1).round.dealer.cards) == 3


def test_other_players_wait_for_the_peek_and_never_insure():
    account = account_at(STRIP, "5 3 T 9 A K", others=1)
    assert (account.round.legal_moves, account.round.others_moves) == (("insure", "decline"), [])
    account.play(STRIP, Move.INSURE)
    assert (account.round.net, len(account.round.cards)) == (0, 6)


def test_a_blackjack_and_a_side_bet_are_not_paid_until_the_round_ends():
    account = account_at(STRIP, "AH KH 9H 9D 6S T", spots=2, side_bets=(("pairs", 500),))
    assert account.bankroll == 97_000
    assert view_of(account.round).side_news == ("Perfect Pairs wins $55 in all (coloured pair).",)


def test_with_no_hole_card_nothing_is_said_of_a_peek():
    assert narrate(account_at(EUROPEAN, "T 9 A", "insure").round) == "You have 19. Your move."


@pytest.mark.parametrize(
    ("game", "cards", "pays"),
    [
        *((PAIRS, *each) for each in [("9H 9H", 25), ("9H 9D", 12), ("9H 9S", 6), ("TH JH", None)]),
        *(
            (TWENTY_ONE_PLUS_THREE, *each)
            for each in [
                *(("9H 9H 9H", 100), ("AH 2H 3H", 40), ("9H 9H 9S", 30), ("KH AS QD", 10)),
                *(("9H 9H 2H", 5), ("KH AS 2D", None)),
            ]
        ),
    ],
)
def test_only_the_best_line_is_paid(game, cards, pays):
    line = game.line_for(parse_cards(cards))
    assert (line and line.pays) == pays


@pytest.mark.parametrize(
    ("decks", "penetration", "behind"),
    [(6, None, 78), (1, None, 26), (2, None, 26), (6, 85, 47), (1, 85, 18), (8, 25, 312)],
)
def test_the_cut_card_leaves_its_share_and_never_fewer_than_18(decks, penetration, behind):
    rules = CasinoRules(decks=decks, penetration=penetration)
    assert [rules.ends_the_deck(left) for left in (behind + 1, behind)] == [False, True]


def test_at_no_penetration_every_round_has_a_new_shuffle():
    account = seeded_account(custom_rules=CasinoRules(penetration=0))
    stack(account, CUSTOM, "A K 9 7")
    account.deal(CUSTOM, 100)
    assert (account.shoe.deck, len(account.reveal())) == (None, 1)


def test_a_single_deck_seats_four_and_a_smaller_shoe_sends_a_player_away():
    account = seeded_account()
    with pytest.raises(Refused, match="has 4 spots"):
        account.set_layout(DOWNTOWN, Layout(3, 2))
    account.set_layout(CUSTOM, Layout(3, 2))
    account.set_rules(CasinoRules(decks=1))
    assert account.layout_at(CUSTOM) == Layout(3, 1)


def test_starting_again_goes_back_to_one_spot_and_no_side_bet():
    account = seeded_account()
    account.set_layout(STRIP, Layout(3, 1, (("pairs", 10_000),)))
    account.cash_out()
    account.start_again()
    assert account.layout_at(STRIP) == Layout()
