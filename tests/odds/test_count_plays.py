"""A taught move is the better one over the shoes that really show its count."""

import random
import re
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import mean, stdev

import numpy as np
import pytest

from casino_web.engine import Move
from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.blackjack.rules import position_of
from casino_web.engine.blackjack.score import score_of
from casino_web.engine.cards import PACK
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.engine.unseen import Unseen
from casino_web.engine.view.decision import decision_for
from casino_web.engine.words import signed
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.books import PUBLISHED
from casino_web.odds.counting.hands import longer_hands
from casino_web.odds.counting.shoes import Shoes
from casino_web.odds.counting.systems import HI_LO, KO, SYSTEMS, ZEN
from casino_web.odds.solver.hand import hand_odds, insurance_value
from casino_web.odds.strategy.situations import Kind, Row, Situation, row_of
from casino_web.training.codecs import write_subject
from tests.helpers import DOWNTOWN, ROOT, figures, typed

SINGLE_DECK = TABLES[DOWNTOWN].rules
TWO_DECKS = replace(STRIP_RULES, decks=2)


def sampled_shoes(rules, system, out, samples):
    """Part-dealt shoes without these points, by the true count that the table would show."""
    rng, found = np.random.default_rng(0), defaultdict(list)
    shoe = [count - out.count(points) for points, count in enumerate(rules.full_shoe.by_points, 1)]
    depths = [gone for gone in range(rules.size) if not rules.ends_the_deck(rules.size - gone)]
    for gone in rng.choice(depths, samples):
        unseen = tuple(rng.multivariate_hypergeometric(shoe, sum(shoe) - gone).tolist())
        found[system.count_at(Unseen.of_values(unseen))].append(unseen)
    return found


@pytest.mark.parametrize(
    ("rules", "system"),
    [(SINGLE_DECK, HI_LO), (STRIP_RULES, HI_LO), (SINGLE_DECK, KO), (SINGLE_DECK, ZEN)],
)
def test_the_average_shoe_at_a_count_is_that_of_dealt_shoes(rules, system):
    derived = analysis_of(rules).shoes_by_count(system, (10, 6, 10))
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
        (SINGLE_DECK, "9,7 v A: stand or hit", 2),
        (SINGLE_DECK, "longer hard 16 v 9: stand or hit", 4),
        (STRIP_RULES, "hard 12 v 3: stand or hit", 2),
    ],
)
def test_thresholds_allow_for_the_cards_in_the_hand(rules, name, threshold):
    plays = {write_subject(play): play for play in analysis_of(rules).count_plays(HI_LO)}
    assert plays[name].threshold == threshold


def lead_of_the_high_move(rules, play, hand, unseen):
    up = play.up
    if play.high is Move.INSURE:
        return insurance_value(rules, up, unseen)
    values = hand_odds(rules, hand, up, unseen, split=Move.SPLIT in (play.high, play.low)).values
    return values[play.high] - values[play.low]


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "system", "first"),
    [
        *((rules, HI_LO, None) for rules in (SINGLE_DECK, STRIP_RULES)),
        *((TWO_DECKS, system, 25) for system in (KO, ZEN)),
    ],
)
def test_no_taught_move_loses_on_either_side_of_its_threshold(rules, system, first):
    for play in analysis_of(rules).count_plays(system)[:first]:
        shoes = sampled_shoes(rules, system, (*play.hand, play.up), 1_500)
        for count, sign in ((play.threshold, 1), (play.threshold - 1, -1)):
            leads = [
                sign * lead_of_the_high_move(rules, play, play.hand, unseen)
                for unseen in shoes[count][:40]
            ]
            if len(leads) > 5:
                assert mean(leads) > -3 * stdev(leads) / len(leads) ** 0.5, (play.cards, count)


def test_every_published_play_is_there_within_a_point_and_the_best_come_first():
    plays = analysis_of(STRIP_RULES).count_plays(HI_LO)
    derived = {(str(play.situation), play.high): play.threshold for play in plays}
    published = figures("counting")["plays"]
    assert len(published) == 22
    for play in published:
        assert abs(derived[play["situation"], play["move"]] - play["from"]) <= 1, play
    assert [str(play.situation) for play in plays[:2]] == ["insurance", "hard 16 v 10"]


def test_the_books_are_quoted_rightly_and_the_manual_lists_each_play_that_differs():
    quoted = {(str(situation), move): at for (situation, move), at in PUBLISHED.items()}
    assert quoted == {(p["situation"], p["move"]): p["from"] for p in figures("counting")["plays"]}
    differing = {
        f"| {play.situation}: {play.high} | {signed(play.threshold)} | {signed(play.published)} |"
        for play in analysis_of(STRIP_RULES).count_plays(HI_LO)
        if play.against_the_books
    }
    manual = (ROOT / "docs" / "odds.md").read_text("utf-8")
    assert set(re.findall(r"(?m)^\| .+ v .+: .+\|$", manual)) == differing


def test_a_threshold_comes_from_the_hands_that_do_not_surrender():
    plays = {write_subject(play): play for play in analysis_of(STRIP_RULES).count_plays(HI_LO)}
    sixteen = plays["hard 16 v 10: stand or hit"]
    assert (sixteen.threshold, len(sixteen.hand), sixteen.covers) == (0, 3, "any hard 16")


@pytest.mark.long
def test_hands_are_weighed_by_how_often_play_by_the_chart_brings_them():
    chart, rng, rounds, met = analysis_of(STRIP_RULES).chart, random.Random(0), 20_000, Counter()
    situation, shoe = Situation(Row(Kind.HARD, 16), 10), [card.points for card in PACK * 6]
    for _ in range(rounds):
        cards = rng.sample(shoe, 12)
        hand = (cards.pop(), cards.pop())
        while moves := STRIP_RULES.moves(position_of(hand, 1, 10)):
            if len(hand) > 2 and row_of(score_of(hand)) == situation.row:
                met[tuple(sorted(hand, reverse=True))] += 1
            if chart.move(decision_for(STRIP_RULES, hand, 10, moves)) is not Move.HIT:
                break
            hand += (cards.pop(),)
    hands, ten_without_blackjack = longer_hands(chart, situation), 4 / 13 * 12 / 13
    expected = met.total() / rounds * ten_without_blackjack
    assert sum(hands.values()) == pytest.approx(expected, rel=0.1)
    assert set(hands) == {hand for hand in met if len(hand) == 3}
    assert next(iter(hands)) == met.most_common(1)[0][0]


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "system"),
    [(SINGLE_DECK, HI_LO), (SINGLE_DECK, KO), (SINGLE_DECK, ZEN), (STRIP_RULES, HI_LO)],
)
def test_each_play_is_true_within_one_percent_of_every_hand_and_count_that_it_claims(rules, system):
    taught, shoes = analysis_of(rules).count_plays(system), Shoes(rules, system)
    assert len({write_subject(play) for play in taught}) == len(taught) <= 36
    for play in taught:
        for hand in {play.hand, *play.hands}:
            for count, shoe in shoes.by_count((*hand, play.up)).items():
                lead = lead_of_the_high_move(rules, play, hand, shoe.unseen)
                assert (lead if count >= play.threshold else -lead) >= -0.01, (play, hand, count)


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
    counter = analysis_of(STRIP_RULES).counter(HI_LO)
    assert counter.move(typed(STRIP_RULES, hand, up, removed=gone)) == move


def test_the_systems_have_their_published_tags_and_ko_starts_below_zero():
    published = {each["name"]: tuple(each["tags"]) for each in figures("counting")["systems"]}
    assert {system.name: system.tags for system in SYSTEMS.values()} == published
    assert [KO.count_at(CasinoRules(decks=decks).full_shoe) for decks in (1, 6)] == [0, -20]
