"""Full War, rule by rule."""

import random
from collections import Counter
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casino_web.engine import Deck, Refused
from casino_web.engine.cards import PACK
from casino_web.engine.full_war import FullWar
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.shuffle.fair import SeededShuffler


def game_of(first, second, short=False):
    game = FullWar(short=short)
    game.decks = [Deck.stacked(parse_cards(cards)) for cards in (first, second)]
    return game


def seeded(seed, short=False):
    return FullWar(short=short, shuffler=random.Random(seed).shuffle)


def test_one_deck_is_dealt_out_evenly():
    game = FullWar()
    assert game.piles == [26, 26]
    assert Counter([*game.decks[0], *game.decks[1]]) == Counter(PACK)


@pytest.mark.parametrize(
    ("first", "second", "winner"), [("9", "8", 0), ("K", "A", 1), ("A", "2", 0)]
)
def test_the_higher_card_takes_both_and_aces_are_high(first, second, winner):
    game = game_of(f"{first} 3", f"{second} 4")
    assert game.flip().winner == winner
    assert [len(deck.discards) for deck in game.decks] == [2 * (side == winner) for side in (0, 1)]


def test_a_tie_lays_three_down_and_turns_a_fourth_as_often_as_it_takes():
    game = game_of("7 A A A 9 2 2 2 3 5", "7 4 4 4 9 K K K J 5")
    battle = game.flip()
    assert [len(clash.cards[0]) for clash in battle.clashes] == [1, 4, 4]
    assert (battle.winner, game.piles) == (1, [1, 19])


def test_one_who_is_short_of_cards_keeps_the_last_to_turn():
    game = game_of("7 2 K", "7 A A A Q 5")
    battle = game.flip()
    assert [len(cards) for cards in battle.clashes[1].cards] == [2, 4]
    assert (battle.winner, game.piles) == (0, [8, 1])


def test_a_war_goes_on_into_the_discards():
    game = game_of("K 7 9", "2 7 3 3 3 3 4")
    game.flip()
    assert [len(cards) for cards in game.flip().clashes[1].cards] == [3, 4]


def test_one_who_has_no_card_to_turn_loses():
    game = game_of("7", "7 2 3")
    assert (game.flip().winner, game.piles, game.over, game.leader) == (1, [0, 4], True, 1)


def test_if_neither_has_a_card_to_turn_the_game_is_drawn():
    game = game_of("7 2 9", "7 3 9")
    assert (game.flip().winner, game.over, game.leader) == (None, True, None)


def test_the_short_game_ends_with_the_dealt_cards_and_the_larger_pile_wins():
    game = game_of("K K 2", "3 3 A", short=True)
    game.play_to_the_end()
    assert (len(game.battles), game.piles, game.leader) == (3, [4, 2], 0)


def test_cards_still_tied_at_the_end_of_the_short_game_go_to_nobody():
    game = game_of("2 7 5 9", "3 7 6 9", short=True)
    game.play_to_the_end()
    assert (game.piles, game.leader) == ([0, 2], 1)


def test_a_finished_game_refuses_a_flip():
    (game := seeded(1)).play_to_the_end()
    with pytest.raises(Refused, match="over"):
        game.flip()


@settings(max_examples=40)
@given(st.integers(), st.booleans())
def test_all_52_cards_are_kept(seed, short):
    game, nobodys = seeded(seed, short), []
    while not game.over:
        if (battle := game.flip()).winner is None:
            nobodys = battle.cards
            assert game.over
        held = [card for deck in game.decks for card in (*deck, *deck.discards)]
        assert sorted(card.code for card in held + nobodys) == list(range(52))
    assert len(game.battles) <= 26 if short else sorted(game.piles) == [0, 52]


@pytest.mark.long
def test_a_game_lasts_about_as_long_as_the_manual_says():
    games = list(map(seeded, range(300)))
    for game in games:
        game.play_to_the_end()
    assert mean(len(game.battles) for game in games) == pytest.approx(268, abs=40)  # 3 errors


def test_a_stored_seed_gives_the_same_game_in_every_release():
    (game := FullWar(shuffler=SeededShuffler(bytes(32)))).play_to_the_end()
    assert [card.short for card in game.battles[0].cards] == ["4C", "8C"]
    assert (len(game.battles), game.piles) == (428, [0, 52])
