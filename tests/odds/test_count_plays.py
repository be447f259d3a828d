"""A taught move is the better one over the shoes that really show its count."""

import random
from collections import defaultdict
from dataclasses import replace
from statistics import mean, stdev

import pytest

from casino_web.engine import Move
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.odds.counting.plays import count_plays, play_named
from casino_web.odds.counting.shoes import shoes_by_count
from casino_web.odds.counting.systems import HI_LO
from casino_web.odds.solver.card_sets import by_points
from casino_web.odds.solver.hand import hand_odds, insurance_value
from tests.helpers import DOWNTOWN

SINGLE_DECK = TABLES[DOWNTOWN].rules


def sampled_shoes(rules, out, samples):
    """Part-dealt shoes without these points, by the true count that the table would show."""
    rng, found = random.Random(0), defaultdict(list)
    cards = [at + 1 for at, count in enumerate(by_points(rules.full_shoe)) for _ in range(count)]
    for points in out:
        cards.remove(points)
    depths = [gone for gone in range(rules.size) if not rules.ends_the_deck(rules.size - gone)]
    for _ in range(samples):
        left = rng.sample(cards, len(cards) - rng.choice(depths))
        unseen = tuple(map(left.count, range(1, 11)))
        found[HI_LO.count_from(unseen).true].append(unseen)
    return found


@pytest.mark.parametrize("rules", [SINGLE_DECK, STRIP_RULES])
def test_the_average_shoe_at_a_count_is_that_of_dealt_shoes(rules):
    derived, dealt = shoes_by_count(rules, (10, 6, 10)), sampled_shoes(rules, (10, 6, 10), 4_000)
    for count in (-2, 0, 2):
        assert derived[count].chance == pytest.approx(len(dealt[count]) / 4_000, abs=0.025)
        assert derived[count].unseen == pytest.approx(
            list(map(mean, zip(*dealt[count], strict=True))), rel=0.08
        )


@pytest.mark.parametrize(
    ("rules", "name", "threshold"),
    [
        (SINGLE_DECK, "insurance", 2),
        (SINGLE_DECK, "hard 16 v 10: stand or hit", 3),
        (STRIP_RULES, "hard 12 v 3: stand or hit", 2),
    ],
)
def test_thresholds_allow_for_the_cards_in_the_hand(rules, name, threshold):
    assert play_named(rules, name).threshold == threshold


def lead_of_the_high_move(play, unseen):
    rules, _, hand, up, *_ = play.contest
    if play.high is Move.INSURE:
        return insurance_value(rules, up, unseen)
    values = hand_odds(rules, hand, up, unseen, split=Move.SPLIT in (play.high, play.low)).values
    return values[play.high] - values[play.low]


@pytest.mark.long
@pytest.mark.parametrize("rules", [SINGLE_DECK, replace(STRIP_RULES, decks=2), STRIP_RULES])
def test_no_taught_move_loses_on_either_side_of_its_threshold(rules):
    for play in count_plays(rules):
        shoes = sampled_shoes(rules, (*play.contest.hand, play.contest.up), 2_500)
        for count, sign in ((play.threshold, 1), (play.threshold - 1, -1)):
            leads = [sign * lead_of_the_high_move(play, unseen) for unseen in shoes[count][:60]]
            if len(leads) > 5:
                assert mean(leads) > -3 * stdev(leads) / len(leads) ** 0.5, (play.name, count)
