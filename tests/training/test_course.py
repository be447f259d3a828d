"""Every lesson plays through the real engine, and what it says is so."""

from dataclasses import replace
from statistics import NormalDist

import pytest

from casino_web.engine.play.side_bets import PAIRS
from casino_web.engine.tables import STRIP_RULES
from casino_web.engine.view.decision import decisions_of
from casino_web.engine.words import edge_in_words
from casino_web.odds.analysis import analysis_of
from casino_web.odds.bots import expected_return
from casino_web.odds.side_bets import side_odds
from casino_web.odds.values import odds_of
from casino_web.training.course import LESSONS
from tests.helpers import figures


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_each_move_taught_is_the_charts_and_the_best_and_every_other_has_a_reason(lesson):
    for step in lesson.steps:
        assert len(step.line) <= 125
        if step.move:
            decision = decisions_of(step.record)[-1]
            assert step.move is analysis_of(decision.rules).chart.move(decision)
            assert step.move is odds_of(decision).best
            assert step.move in lesson.moves
            faults = {move: step.fault_in(move) for move in step.round.legal_moves}
        else:
            faults = {choice: step.fault_in(choice) for choice in step.choices}
        assert [given for given, fault in faults.items() if not fault] == (
            [step.move or step.answer] if step.asks else []
        )


@pytest.mark.parametrize(
    ("words", "net"),
    [
        ("A $10 bet wins another $10", 10),
        ("also called a push", 0),
        ("Your 20 beats my 18", 10),
        ("Over 21 is a bust", -10),
        ("A tie. So far", 0),
        ("You win, thanks to an ace", 10),
        ("17 would have lost", 10),
        ("$15 on a $10 bet", 15),
        ("I had to draw on 16, and bust", 10),
        ("I got lucky", -10),
        ("your bust loses", -10),
        ("twice the money on it", 20),
        ("became two winners", 30),
        ("wins one bet: it is not a blackjack", 20),
        ("$15 instead of $10", 15),
        ("your blackjack wins $15", 15),
        ("only $12", 12),
    ],
)
def test_a_line_that_tells_a_result_tells_the_engines(words, net):
    assert step_that_says(words).round.net == 100 * net


def step_that_says(words):
    (step,) = (s for lesson in LESSONS.values() for s in lesson.steps if words in s.line)
    return step


def test_the_figures_in_the_lessons_are_the_solvers():
    finishes = odds_of(decisions_of(step_that_says("42% of the time").record)[-1]).dealer_finishes
    assert f"{finishes[-1][1]:.0%}" == "42%"
    six_to_five = replace(STRIP_RULES, blackjack_pays="6:5")
    for rules in (STRIP_RULES, six_to_five):
        assert edge_in_words(expected_return(rules)).split()[2] in step_that_says("6 to 5").line
    assert expected_return(replace(six_to_five, decks=1)) < expected_return(STRIP_RULES)


def test_the_side_bet_in_the_lesson_costs_what_is_said():
    step, expected = (
        step_that_says("dealt a pair"),
        side_odds(PAIRS, STRIP_RULES.full_shoe).expected,
    )
    assert f"about ${-100 * expected:.0f} of each $100" in step.line
    assert f"{int(expected / expected_return(STRIP_RULES))} times" in str(step.wrong)


def test_what_is_said_of_counting_is_what_a_long_simulation_found(visitor):
    run, said = figures("counting")["runs"][1], visitor.get("/learn").text_of("#about-counting")
    hourly, swing = 10 * 70 * run["mean_return"], 10 * 70**0.5 * run["standard_deviation"]
    assert f"about ${hourly:.0f} an hour, give or take ${round(swing, -1):.0f}" in said
    assert round(1 / NormalDist(100 * hourly, 10 * swing).cdf(0)) == 3
