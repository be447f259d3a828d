"""A taught move is the better one over the shoes that really show its count."""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import product
from statistics import mean, stdev

import pytest

from casino_web.engine import Move
from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.engine.unseen import Unseen
from casino_web.odds.calculator import pose
from casino_web.odds.chart import chart
from casino_web.odds.coach import Verdict, advise, move_by_the_count
from casino_web.odds.counting.plays import count_plays, line_for, play_named, plays_in
from casino_web.odds.counting.shoes import shoes_by_count
from casino_web.odds.counting.systems import HI_LO, KO, SYSTEMS, ZEN
from casino_web.odds.solver.hand import hand_odds, insurance_value
from tests.helpers import DOWNTOWN, figures

SINGLE_DECK = TABLES[DOWNTOWN].rules
TWO_DECKS = replace(STRIP_RULES, decks=2)


def sampled_shoes(rules, system, out, samples):
    """Part-dealt shoes without these points, by the true count that the table would show."""
    rng, found = random.Random(0), defaultdict(list)
    cards = [at + 1 for at, count in enumerate(rules.full_shoe.by_points) for _ in range(count)]
    for points in out:
        cards.remove(points)
    depths = [gone for gone in range(rules.size) if not rules.ends_the_deck(rules.size - gone)]
    for _ in range(samples):
        left = rng.sample(cards, len(cards) - rng.choice(depths))
        unseen = tuple(map(left.count, range(1, 11)))
        found[system.count_at(Unseen.of_values(unseen))].append(unseen)
    return found


@pytest.mark.parametrize(
    ("rules", "system"),
    [(SINGLE_DECK, HI_LO), (STRIP_RULES, HI_LO), (SINGLE_DECK, KO), (SINGLE_DECK, ZEN)],
)
def test_the_average_shoe_at_a_count_is_that_of_dealt_shoes(rules, system):
    derived = shoes_by_count(rules, system, (10, 6, 10))
    dealt = sampled_shoes(rules, system, (10, 6, 10), 4_000)
    for count in (-2, 0, 2):
        assert derived[count].chance == pytest.approx(len(dealt[count]) / 4_000, abs=0.025)
        assert derived[count].unseen == pytest.approx(
            list(map(mean, zip(*dealt[count], strict=True))), rel=0.08
        )


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "name", "threshold"),
    [
        (SINGLE_DECK, "insurance", 2),
        (SINGLE_DECK, "hard 16 v 10: stand or hit", 3),
        (SINGLE_DECK, "9,7 v 10: stand or hit", 0),
        (SINGLE_DECK, "longer hard 16 v 10: stand or hit", -1),
        (STRIP_RULES, "hard 12 v 3: stand or hit", 2),
    ],
)
def test_thresholds_allow_for_the_cards_in_the_hand(rules, name, threshold):
    assert play_named(rules, HI_LO, name).threshold == threshold


def lead_of_the_high_move(play, unseen):
    rules, hand, up = play.contest.rules, play.contest.hand, play.contest.up
    if play.high is Move.INSURE:
        return insurance_value(rules, up, unseen)
    values = hand_odds(rules, hand, up, unseen, split=Move.SPLIT in (play.high, play.low)).values
    return values[play.high] - values[play.low]


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "system", "first"),
    [
        *((rules, HI_LO, None) for rules in (SINGLE_DECK, TWO_DECKS, STRIP_RULES)),
        *((TWO_DECKS, system, 25) for system in (KO, ZEN)),
    ],
)
def test_no_taught_move_loses_on_either_side_of_its_threshold(rules, system, first):
    for play in count_plays(rules, system)[:first]:
        shoes = sampled_shoes(rules, system, (*play.contest.hand, play.contest.up), 1_500)
        for count, sign in ((play.threshold, 1), (play.threshold - 1, -1)):
            leads = [sign * lead_of_the_high_move(play, unseen) for unseen in shoes[count][:40]]
            if len(leads) > 5:
                assert mean(leads) > -3 * stdev(leads) / len(leads) ** 0.5, (play.name, count)


def test_every_published_play_is_there_within_a_point_and_the_best_come_first():
    plays = count_plays(STRIP_RULES, HI_LO)
    derived = {(play.situation, play.high): play.threshold for play in plays}
    published = figures("counting")["plays"]
    assert len(published) == 22
    for play in published:
        assert abs(derived[play["situation"], play["move"]] - play["from"]) <= 1, play
    assert [play.cards for play in plays[:2]] == ["Insurance", "10,6 v 10"]


@pytest.mark.long
def test_at_one_deck_no_two_card_hand_loses_over_one_percent_by_the_line_that_it_follows():
    taught = count_plays(SINGLE_DECK, HI_LO)
    for cell in (cell for cells in chart(SINGLE_DECK).values() for cell in cells):
        for play, hand in product(plays_in(SINGLE_DECK, HI_LO, cell.situation), cell.hands):
            line, own = line_for(play, cell.situation, hand), play.contest.holding(hand)
            assert line in taught
            for count in range(-4, 8):
                departs = line.move_at(count) is own.rival
                # No one threshold can catch a gain at +7 that is a loss again at +8.
                if not departs and count == 7 and own.gain(8) < 0:
                    continue
                assert own.gain(count) * (1 if departs else -1) > -0.0101, (line.name, hand, count)


@pytest.mark.parametrize(
    ("hand", "up", "gone", "move"),
    [
        ("5 4", "2", "", "hit"),
        ("5 4", "2", "5 " * 6, "double"),
        ("T 6", "T", "5 " * 14, "surrender"),
        ("T 4 2", "T", "5 " * 14, "stand"),
        ("T 5", "T", "T " * 8, "hit"),
        ("T 4", "T", "5 " * 22, "surrender"),
        ("T 3", "2", "T " * 14, "hit"),
    ],
)
def test_a_counter_plays_the_chart_but_for_the_taught_plays_with_surrender_first(
    hand, up, gone, move
):
    assert move_by_the_count(advise(pose(STRIP_RULES, hand, up, removed=gone))) == move


def test_a_taught_play_is_no_mistake_even_where_the_very_cards_are_against_it():
    advice = advise(pose(STRIP_RULES, "T 2", "3", removed="2 " * 12))
    assert (advice.best, advice.chart, move_by_the_count(advice)) == ("hit", "hit", "stand")
    assert Verdict(advice, Move.STAND).cost == 0 < Verdict(advice, Move.DOUBLE).cost


def test_the_systems_have_their_published_tags_and_ko_starts_below_zero():
    published = {each["name"]: tuple(each["tags"]) for each in figures("counting")["systems"]}
    assert {system.name: system.tags for system in SYSTEMS.values()} == published
    assert [KO.count_at(CasinoRules(decks=decks).full_shoe) for decks in (1, 6)] == [0, -20]
