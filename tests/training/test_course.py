"""Every lesson plays through the real engine, and what it says is so."""

import re
from dataclasses import replace
from statistics import NormalDist

import pytest

from casino_web.engine.blackjack.rules import position_of
from casino_web.engine.play.side_bets import PAIRS
from casino_web.engine.tables import STRIP_RULES
from casino_web.engine.view.decision import decisions_of
from casino_web.engine.words import edge_in_words
from casino_web.odds.analysis import analysis_of
from casino_web.odds.bots import expected_return
from casino_web.odds.side_bets import side_odds
from casino_web.odds.values import odds_of
from casino_web.training.course import LESSONS
from casino_web.training.drills.examples import examples_of, situations_at
from casino_web.training.terms import terms_in
from tests.helpers import STRIP, figures, play
from tests.training.reader import Reader
from tests.training.test_printed_rules import hand_at

LINES = [step.line for lesson in LESSONS.values() for step in lesson.steps]


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_each_move_taught_is_the_charts_and_the_best_and_every_other_has_a_reason(lesson):
    for step in lesson.steps:
        assert len(step.line) <= 125
        if step.move:
            decision = decisions_of(step.record)[-1]
            assert step.move is analysis_of(decision.rules).chart.move(decision)
            assert step.move is odds_of(decision).best
            assert step.move in lesson.moves
            faults = {move: step.grade(move).why for move in step.round.legal_moves}
        else:
            faults = {choice: step.grade(choice).why for choice in step.choices}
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


@pytest.mark.long
def test_the_figures_in_the_lessons_are_the_solvers():
    finishes = odds_of(decisions_of(step_that_says("42% of the time").record)[-1]).dealer_finishes
    assert f"{finishes[-1][1]:.0%}" == "42%"
    six_to_five = replace(STRIP_RULES, blackjack_pays="6:5")
    for rules in (STRIP_RULES, six_to_five):
        assert edge_in_words(expected_return(rules)).split()[2] in step_that_says("6 to 5").line
    assert expected_return(replace(six_to_five, decks=1)) < expected_return(STRIP_RULES)


def test_insurance_costs_what_is_said():
    assert step_that_says("half your bet, $5 here, and wins $10").record.bet == 1000
    lost, won = play(STRIP, "T 9 A 8", "insure stand"), play(STRIP, "T 9 A K", "insure")
    assert (lost.net, won.net) == (-500, 1000 - 1000)  # beside a tie, and beside a lost hand
    wins = 16 * STRIP_RULES.decks / (STRIP_RULES.size - 1)  # the tens, with her ace out
    loss = (1 - wins) - 2 * wins
    assert (
        f"loses about ${100 * loss:.0f} of each $100"
        in step_that_says("under one time in three").line
    )


def rules_of_thumb():
    """Each sentence that tells the player to make a move on some hands."""
    for line in LINES:
        line = re.sub(r"(Hard \d+) (.*)\. Double it", r"Double \1", line)
        yield from re.findall(
            r"(?i)\b(?:stand on|double|split|surrender) (?:hard |soft )?\d[^.]*", line
        )


def test_the_rules_of_thumb_read_literally_play_as_the_chart_does():
    said = list(rules_of_thumb())
    assert {rule.split()[0].lower() for rule in said} == {"stand", "double", "split", "surrender"}
    reader, chart = (
        Reader([*said, "Otherwise hit"], " ".join(LINES)),
        analysis_of(STRIP_RULES).chart,
    )
    for situation in situations_at(chart):
        for decision, _ in examples_of(chart, situation).usual:
            hand = hand_at(decision.up_points, position_of(decision.points))
            taught = next((rule.move for rule in reader.rules if rule.fits(hand)), None)
            charted = chart.move(decision)
            # The other pairs are left to the card, and the lesson says so.
            if taught in decision.legal_moves and (taught == "split" or charted != "split"):
                assert taught == charted, situation


EXPLAINED_BY = {
    "soft": "While its ace counts 11",
    "hard": "with no ace is always called hard",
    "bust": "Going over 21 is a bust",
    "hit": "Hit would give you another",
    "draw": "draw, which means take a card",
    "stand": "keep it: press Stand",
    "double": "add a second bet",
    "split": "into two hands",
    "surrender": "get half your bet back",
    "insurance": "It costs half your bet",
    "side bet": "is an extra bet",
    "even money": "a sure $10",
    "peek": "looked at my hidden card",
    "3 to 2": "$15 on a $10 bet",
    "6 to 5": "only $12",
    "house edge": "The average loss",
}


def test_a_word_of_the_game_is_explained_where_the_course_first_uses_it():
    first_uses = {term: line for line in reversed(LINES) for term in terms_in(line)}
    assert first_uses.keys() == EXPLAINED_BY.keys()
    assert [term for term, line in first_uses.items() if EXPLAINED_BY[term] not in line] == []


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
