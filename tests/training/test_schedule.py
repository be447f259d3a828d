import random
from collections import Counter

import pytest

from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.situations import situation_of
from casino_web.training.codecs import read_situation, write_subject
from casino_web.training.drills.asking import ask_strategy
from casino_web.training.drills.examples import examples_of, situations_at
from casino_web.training.drills.schedule import GAPS, Skill, choose_next
from tests.helpers import DOWNTOWN, FIVE_CARD, STRIP, only_long

PLANTED = {"hard 12 v 3", "soft 18 v 9", "hard 16 v 10", "hard 11 v 10"}


def study(skills, start, questions, misses, rng):
    frequencies = {
        str(each): often for each, often in situations_at(analysis_of(STRIP_RULES).chart).items()
    }
    met = Counter()
    for asked in range(start, start + questions):
        spot = choose_next(frequencies, skills, asked, rng)
        skills[spot] = skills.get(spot, Skill()).after(spot not in misses, 0.1, asked + 1)
        met[spot] += 1
    planted = sum(met[spot] for spot in PLANTED)
    return planted / len(PLANTED), (questions - planted) / (len(frequencies) - len(PLANTED))


def test_a_learner_meets_weak_spots_far_more_often_and_less_once_they_are_mastered():
    skills, rng = {}, random.Random(0)
    while_weak, others = study(skills, 0, 1000, PLANTED, rng)
    assert while_weak > 20 * others
    once_learnt, _ = study(skills, 1000, 1000, set(), rng)
    assert once_learnt < while_weak / 8
    assert all(skills[spot].mastery == "mastered" for spot in PLANTED)


def test_a_missed_spot_waits_before_it_comes_back():
    skills = {"missed": Skill().after(False, 0.5, asked=10)}
    frequencies, rng = {"missed": 0.5, "other": 0.5}, random.Random(0)

    def choices(asked):
        return {choose_next(frequencies, skills, asked, rng) for _ in range(50)}

    assert choices(10 + GAPS[0] - 1) == {"other"}
    assert choices(10 + GAPS[0]) == {"missed", "other"}


def test_right_moves_that_do_not_master_a_cell_still_clear_it_as_a_weak_spot():
    skill, weak = Skill().after_table_mistake(0.1), []
    for _ in range(5):
        skill = skill.after(True, 0, 1, masters=False)
        weak.append(skill.weak)
    assert (weak, skill.mastery) == ([True, True, False, False, False], "missed")
    assert skill.after(True, 0, 1).mastery == "learning"
    assert Skill().after(True, 0, 1, masters=False) == Skill()


def test_frequent_and_costly_misses_come_first():
    skills = {
        "cheap": Skill(0, 0, 1, 0.01),
        "dear": Skill(0, 0, 1, 0.5),
        "rare": Skill(0, 0, 1, 0.5),
    }
    frequencies, rng = {"cheap": 0.01, "dear": 0.01, "rare": 0.0002}, random.Random(0)
    met = Counter(choose_next(frequencies, skills, 0, rng, weak_only=True) for _ in range(500))
    assert met["dear"] > 10 * (met["cheap"] + met["rare"])


@pytest.mark.parametrize("table", [STRIP, FIVE_CARD, "war/casino", *only_long(DOWNTOWN)])
def test_a_question_is_about_its_situation_and_the_charts_move_is_right(table):
    chart, rng = analysis_of(TABLES[table].rules).chart, random.Random(0)
    for situation in situations_at(chart):
        question = ask_strategy(TABLES[table], situation, 0, rng)
        grade = question.grade(move := chart.move(question.decision))
        assert (grade.right, situation_of(question.decision)) == (True, situation)
        masters = move is chart.move(examples_of(chart, situation).usual[0].decision)
        assert (grade.skill, grade.masters) == ((TABLES[table], situation), masters)
        assert read_situation(write_subject(situation)) == situation
