"""The rivals have ways of their own, and see only what a player sees."""

import pytest

from casino_web.engine.match.match import Match, Standings
from casino_web.odds.rivals import RIVALS
from tests.benchmarks.together import shares_of_the_wins
from tests.matches import between_rivals, on_top, take


def dealt(cards):
    return take(Match(2, 10, on_top(cards)), 10, 10)


@pytest.mark.parametrize(
    ("cards", "moves"),
    [
        ("T 5  9 9  9 7", {"owl": "hit", "fox": "hit", "mouse": "stand", "parrot": "hit"}),
        ("T K  9 9  6 7", {"owl": "stand", "fox": "split", "mouse": "stand", "parrot": "stand"}),
        ("6 5  9 9  6 7", {"owl": "double", "fox": "double", "mouse": "hit", "parrot": "hit"}),
        ("T 9  9 9  A 7", dict.fromkeys(RIVALS, "decline") | {"mouse": "insure"}),
    ],
)
def test_each_plays_in_its_own_way(cards, moves):
    assert {key: rival.choose(dealt(cards)) for key, rival in RIVALS.items()} == moves


@pytest.mark.parametrize("key", RIVALS)
def test_neither_the_hole_card_nor_the_next_card_changes_a_choice(key):
    hidden = ("6 5", "T T", "9 A", "2 6")
    assert len({RIVALS[key].choose(dealt(f"T 6  9 9  7 {cards}")) for cards in hidden}) == 1


def test_the_owl_bets_little_early_and_enough_to_lead_late():
    bet = RIVALS["owl"].wants_to_bet
    assert bet(Standings(1, (1200, 1000), {0: 100}, rounds_left=9)) < 50
    assert 1000 + bet(Standings(1, (1200, 1000), {0: 100}, rounds_left=1)) > 1300


@pytest.mark.parametrize("seed", range(5))
def test_they_finish_a_long_match_with_legal_choices(seed):
    match = between_rivals(list(RIVALS), seed, rounds=20)
    assert match.number == 20 or len(match.still_in) < 2


def test_the_one_who_bets_to_the_standings_wins_most():
    wins = shares_of_the_wins(tuple(RIVALS), 120)
    assert wins.pop("owl") > 1.5 * max(wins.values())
