"""The figure is tried on players whose true cost is known exactly."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from casino_web.engine.moves import Move
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.card import StrategyCard
from casino_web.odds.strategy.chart import Code
from casino_web.training.codecs import read_play
from tests.helpers import DOWNTOWN, FIVE_CARD, FREE_BET, SPANISH, STRIP, only_long
from tests.training.learners import CARDS, Student, card_called, is_close, slipping, true_cost


def after_ten_days(card, rng, slips=0, table=STRIP):
    return Student(slipping(card, slips, rng), rng, table).practise(10)


@pytest.mark.parametrize(
    ("play", "move"),
    [("hard 11 v 6: double", "hit"), ("8,8 v 9: split", "stand"), ("soft 19 v 7: stand", "hit")],
)
def test_a_wrong_moves_price_is_what_a_card_with_that_cell_costs(play, move):
    analysis, play = analysis_of(STRIP_RULES), read_play(play)
    card = StrategyCard.of(analysis.chart, {play.situation: Code(Move(move))})
    # The card never meets the pairs that a split would have brought.
    assert analysis.prices()[play][move] == pytest.approx(true_cost(card), rel=0.01)


def test_insurance_costs_its_edge_on_half_a_bet_whenever_an_ace_shows():
    price = analysis_of(STRIP_RULES).prices()[read_play("insurance: decline")]["insure"]
    assert price == pytest.approx(1 / 13 * (215 - 2 * 96) / 311 / 2)


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name in CARDS if name != "wrong patches"])
def test_after_ten_days_it_is_within_a_quarter_or_twenty_cents(name):
    for seed in range(2000, 2008 if name == "wrong blocks" else 2003):
        card = card_called(name, rng := Random(seed))
        figure, truth = after_ten_days(card, rng).figure, true_cost(card)
        assert is_close(figure, truth), (seed, figure, truth)
        assert figure.low <= truth <= figure.high


@pytest.mark.long
@pytest.mark.parametrize("name", ["never doubles", "fears to hit 14 to 16", "the dealer's way"])
def test_ten_sets_on_one_day_do_as_well(name):
    student = Student((card := card_called(name, Random(0))).move, Random(0))
    for _ in range(10):
        student.take_a_set()
    assert is_close(student.standing.figure, true_cost(card))


@pytest.mark.long
@pytest.mark.parametrize("table", [DOWNTOWN, "blackjack/european", SPANISH, FREE_BET])
def test_it_is_as_close_at_other_tables(table):
    card = card_called("never doubles", rng := Random(0), table)
    assert is_close(after_ten_days(card, rng, table=table).figure, true_cost(card))


@pytest.mark.long
def test_wrong_patches_anywhere_are_mostly_found():
    """Two hundred answers cannot try every corner of the chart. The range allows for that."""
    cards = [card_called("wrong patches", Random(seed)) for seed in range(2000, 2020)]
    found = [(after_ten_days(card, Random(0)).figure, true_cost(card)) for card in cards]
    assert sum(is_close(*each) for each in found) >= 15
    assert sum(figure.low <= truth <= figure.high for figure, truth in found) >= 18


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "slips"), [("the chart", 0.02), ("the chart", 0.1), ("never doubles", 0.05)]
)
def test_the_range_holds_a_player_who_slips_eight_times_in_ten(name, slips):
    truth = true_cost(card := card_called(name, Random(0)), slips)
    figures = [after_ten_days(card, Random(seed), slips).figure for seed in range(2000, 2020)]
    assert sum(figure.low <= truth <= figure.high for figure in figures) >= 16


@pytest.mark.parametrize("name", ["the chart", *only_long("never doubles", "the dealer's way")])
def test_the_range_narrows_with_answers_and_widens_for_a_player_who_stays_away(name):
    student = Student(card_called(name, Random(0)).move, Random(0))
    first, standing = student.practise(1), student.practise(4)
    later = [replace(standing, today=standing.today + timedelta(days)) for days in (0, 7, 60, 365)]
    widths = [each.figure.high - each.figure.low for each in later]
    assert widths[0] < widths[1] < min(widths[2:])
    assert widths[0] < first.figure.high - first.figure.low
    assert not later[-1].is_ready


def test_a_player_who_was_right_and_now_always_blunders_is_found_out():
    chart = analysis_of(STRIP_RULES).chart
    student = Student(chart.move, Random(0))
    student.practise(8)
    card = StrategyCard.of(
        chart, {at: Code(Move.SPLIT) for at in chart.codes() if "10,10" in str(at)}
    )
    student.choose = card.move
    assert student.practise(6).figure.cost > true_cost(card) / 2


@pytest.mark.parametrize("table", [STRIP, FIVE_CARD])
def test_a_first_set_gives_a_figure_even_if_every_answer_is_wrong(table):
    chart = analysis_of(TABLES[table].rules).chart
    student = Student(slipping(chart, 1, Random(0)), Random(0), table)
    assert student.standing.figure is None
    assert student.practise(1).figure.cost > 0.1
