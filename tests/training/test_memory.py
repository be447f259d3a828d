"""What is known, weak and due follows from the days of the answers, and not from their count."""

import random
from collections import Counter
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_web.engine.tables import TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.training.codecs import read_play, write_subject
from casino_web.training.drills.asking import ask_strategy
from casino_web.training.drills.choosing import COMES_BACK_AFTER, choose_next, unlocked
from casino_web.training.drills.examples import plays_at
from casino_web.training.memory import KEPT, Mark, Skill, Trial
from tests.helpers import DOWNTOWN, FIVE_CARD, STRIP, only_long

DAY = date(2027, 3, 1)
MARKS = {"+": Mark.RIGHT, "-": Mark.MISSED, "~": Mark.EXCUSED, "t": Mark.RIGHT}


def after(answers, first=1):
    """`-0 +0.1 +1` is a miss at midnight, a right answer a tenth of a day on, and one next day."""
    skill = Skill()
    for number, each in enumerate(answers.split(), first):
        day = DAY.toordinal() + float(each[1:])
        skill = skill.after(
            Trial(number, int(day), day * 86400, MARKS[each[0]], "hit", each[0] == "t")
        )
    return skill


@pytest.mark.parametrize(
    ("answers", "known", "weak", "mastery"),
    [
        ("+0 +0 +0", False, False, "learning"),
        ("+0 +1", True, False, "mastered"),
        ("+0.99 +1.01", False, False, "learning"),  # two minutes either side of midnight
        ("-0", False, True, "missed"),
        ("-0 +0 +0.5", False, True, "learning"),
        ("-0 +1", False, False, "learning"),
        ("-0 +0 +1", True, False, "mastered"),
        ("+0 +1 +2 -3", False, True, "missed"),
        ("t0 +1", False, False, "learning"),
        ("-0 t1", False, True, "missed"),
        ("-0 ~1 ~2", False, False, "new"),
        ("+400 -0 +0 +1", True, False, "mastered"),  # the clock was a year fast
        ("-400 +0 +1", True, False, "mastered"),
    ],
)
def test_nothing_is_known_until_it_has_been_right_on_a_later_day(answers, known, weak, mastery):
    skill = after(answers)
    assert (skill.known, skill.weak, skill.mastery) == (known, weak, mastery)


def due_in(skill):
    last = date.fromordinal(skill.trials[-1].day)
    return next(days for days in range(100) if skill.is_due(last + timedelta(days)))


def test_a_miss_is_due_at_once_and_then_later_and_later():
    waits = [due_in(after(each)) for each in ("-0", "-0 +0", "-0 +0 +1", "+0 +1", "+0 +1 +8")]
    assert (waits[:2], sorted(set(waits))) == ([0, 1], waits)


def test_many_right_answers_on_one_day_earn_no_longer_a_wait():
    assert due_in(after("+0 +1")) == due_in(after("+0 +0 +0 +1 +1 +1 +1"))


def test_a_rule_goes_by_all_its_hands_in_the_order_of_their_answers():
    one, other = after("+0"), after("+1", first=2)
    assert Skill.of_all([other, one]).known
    assert not Skill.of_all([after("-1", first=3), one, other]).known


@given(st.lists(st.tuples(st.sampled_from(list(MARKS)), st.integers(-30_000, 30_000)), max_size=30))
def test_whatever_the_clock_does_a_skill_stays_small_and_comes_due(answers):
    skill = after(" ".join(f"{mark}{day}" for mark, day in answers))
    assert len(skill.trials) <= KEPT
    assert not (skill.known and skill.weak)
    assert not answers or due_in(skill) <= 60


def test_a_drill_lets_a_miss_wait_a_few_questions_and_then_asks_it_most():
    hands, rng = dict.fromkeys("abcdefghij", 0.1), random.Random(0)

    def asked(since):
        skills = {"a": after("-0"), "b": after("+0", first=1 + since)}
        return Counter(choose_next(hands, skills, DAY, rng) for _ in range(200))["a"]

    assert (asked(COMES_BACK_AFTER - 1), asked(COMES_BACK_AFTER) > 110) == (0, True)


def test_the_weak_spots_take_turns_those_not_yet_put_right_first():
    skills = {"a": after("-0 +0"), "b": after("-0", first=5), "c": after("-0", first=4)}
    assert choose_next(dict.fromkeys("abcd", 1), skills, DAY, random.Random(0), True) == "c"


def test_new_plays_come_a_few_at_a_time_the_most_valuable_first():
    names, skills = list("abcdefghij"), {"a": after("+0 +1"), "b": after("+0"), "j": after("-0")}
    assert (unlocked(names, {}), unlocked(names, skills)) == (list("abcde"), list("abcdefj"))


@pytest.mark.parametrize("table", [STRIP, FIVE_CARD, "war/casino", *only_long(DOWNTOWN)])
def test_a_question_is_about_its_play_whose_move_is_right(table):
    rng = random.Random(0)
    for play in plays_at(analysis_of(TABLES[table].rules).chart):
        grade = ask_strategy(TABLES[table], play, 0, rng).grade(play.move)
        assert (grade.mark, grade.skill) == (Mark.RIGHT, (TABLES[table], play))
        assert read_play(write_subject(play)) == play
