"""What a set asks, how a trip paces it, and what it takes to be ready."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.training.drills.examples import plays_at
from casino_web.training.practice.blocks import blocks_at
from casino_web.training.practice.figure import Figure
from casino_web.training.practice.pace import Pace
from casino_web.training.practice.plan import Ask
from casino_web.training.practice.played import after_a_miss
from casino_web.training.practice.report import Report
from tests.helpers import FIVE_CARD, STRIP, only_long
from tests.training.learners import FIRST_DAY, Student, card_called, slipping

OTHERS = [name for name, table in TABLES.items() if table.game == "blackjack" and name != STRIP]


def block_of(play):
    return next(block for block in blocks_at(STRIP_RULES) if play in block.plays)


def attentive(rng, **options):
    """A student who plays as the dealer does, but for each rule from when it is taught."""
    taught, chart, dealers = (
        set(),
        analysis_of(STRIP_RULES).chart,
        card_called("the dealer's way", rng),
    )
    asked = []

    def hears(ask):
        asked.append(block_of(ask.play))
        taught.update(asked[-1:] if ask.teaches else ())

    def choose(decision):
        return (chart if asked[-1] in taught or not asked[-1].number else dealers).move(decision)

    return Student(choose, rng, hears=hears, **options)


@pytest.mark.parametrize("table", [STRIP, *only_long(*OTHERS)])
def test_every_play_is_in_one_block_and_every_short_rule_can_be_asked(table):
    analysis, blocks = analysis_of(TABLES[table].rules), blocks_at(TABLES[table].rules)
    plays = [play for block in blocks for play in block.plays]
    assert (len(plays), set(plays)) == (len(set(plays)), set(plays_at(analysis.chart)))
    assert [b.sentence for b in blocks if b.number] == [r.sentence for r in analysis.short_rules()]
    assert all(block.plays and set(block.edge) <= set(block.plays) for block in blocks)


def test_a_rule_is_asked_at_its_edges_and_just_outside_them():
    rule = blocks_at(STRIP_RULES)[1]
    assert rule.words == "Stand on hard 13 to 16 against 2 to 6"
    assert {"hard 13 v 2", "hard 16 v 6"} <= {str(play.situation) for play in rule.edge}
    assert "hard 15 v 4" not in {str(play.situation) for play in rule.edge}
    assert {"hard 12 v 2", "hard 16 v 7"} <= {str(play.situation) for play in rule.outside}


def test_the_first_set_asks_every_rule_and_teaches_none():
    asks, _ = Student(analysis_of(STRIP_RULES).chart.move, Random(0)).take_a_set()
    assert {block_of(ask.play).number for ask in asks} >= set(range(1, 13))
    assert (len({ask.play for ask in asks}), any(ask.teaches for ask in asks)) == (20, False)


@given(st.lists(st.booleans(), min_size=20, max_size=20))
def test_a_miss_comes_back_once_within_a_set_of_twenty(misses):
    asks = [Ask(number) for number in range(20)]
    for at, missed in enumerate(misses):
        has_room = any(not ask.comes_back for ask in asks[at + 1 :])
        before, asks = asks, after_a_miss(asks, at) if missed else asks
        assert (len(asks), asks[: at + 1]) == (20, before[: at + 1])
        assert {ask for ask in before if ask.comes_back} <= set(asks)
        if missed and has_room and not asks[at].comes_back:
            assert Ask(asks[at].play, comes_back=True) in asks[at + 1 :]
    assert len({ask.play for ask in asks}) >= 10


@pytest.mark.parametrize("seed", range(4))
def test_a_few_misses_all_come_back_the_next_day(seed):
    student = Student(analysis_of(STRIP_RULES).chart.move, rng := Random(seed))
    student.practise(3)
    student.choose = slipping(analysis_of(STRIP_RULES).chart, 0.15, rng)
    asks, missed = student.take_a_set()
    student.choose, student.today = (
        analysis_of(STRIP_RULES).chart.move,
        student.today + timedelta(1),
    )
    again = {ask.play for ask in student.take_a_set()[0]}
    assert {ask.play for ask, is_missed in zip(asks, missed, strict=True) if is_missed} <= again


def test_the_rules_are_taught_once_the_most_valuable_first_and_make_a_beginner_ready():
    student, taught = attentive(Random(0)), []
    for _ in range(14):
        taught += [block_of(ask.play).number for ask in student.take_a_set()[0] if ask.teaches]
        student.today += timedelta(1)
    rules = [number for number in taught if number]
    assert (len(rules), rules[:2] in ([1, 2], [2, 3])) == (len(set(rules)), True)
    assert student.standing.is_ready


def test_nobody_is_ready_on_one_day_and_a_miss_loses_it():
    chart = analysis_of(STRIP_RULES).chart
    student = Student(chart.move, Random(0))
    for _ in range(4):
        student.take_a_set()
    assert (student.standing.known, student.standing.is_cheap_enough) == ([], True)
    assert student.practise(2).is_ready
    student.choose = slipping(chart, 0.5, Random(0))
    assert not student.practise(1).is_ready


@pytest.mark.parametrize(("days", "most"), [(14, 1), (8, 2), (6, 3)])
def test_a_trip_spreads_the_rules_and_its_last_day_reviews_them_all(days, most):
    student = attentive(Random(1), trip=FIRST_DAY + timedelta(days))
    sets = []
    for _ in range(days):
        sets.append(student.take_a_set()[0])
        student.today += timedelta(1)
    taught = [sum(ask.teaches for ask in asks) for asks in sets]
    assert (max(taught), taught[0], taught[-1]) == (most, 0, 0)
    # The dealer's way has most of the first rule, so a miss in it may turn up only at the end.
    assert not any(block.number > 1 for block in student.standing.to_teach)
    assert student.standing.is_ready or days < 14
    assert {block_of(ask.play).number for ask in sets[-1]} >= set(range(1, 13))


@pytest.mark.parametrize(
    ("pace", "says"),
    [
        (Pace(12, 14, True), "12 new rules to learn in 12 days, up to 1 a day"),
        (Pace(9, 4), "9 new rules to learn in 3 days, up to 3 a day"),
        (Pace(10, 4), "will not do: you have 10 new rules to learn, and time for 9"),
        (
            Pace(12, 3, True),
            "time for 3. You get the most valuable first. All of them would take 4",
        ),
        (Pace(1, 1), "will not do: you have 1 new rule to learn, and no day left"),
        (Pace(0, 1), "for review"),
    ],
)
def test_it_says_plainly_if_five_minutes_a_day_will_not_do(pace, says):
    assert says in pace.advice


def test_the_sentence_goes_by_the_figure_the_table_and_the_first_day():
    standing = attentive(Random(0)).practise(5)
    report = Report(standing, standing.figure, analysis_of(STRIP_RULES).chart_return())
    first, *_, now = (round(1050 * each.cost) for each in report.over_the_days.values())
    assert first > now >= 2
    assert report.sentence == (
        f"Your mistakes would cost about ${now} an hour at $15 a hand, down from ${first}. "
        f"The table itself takes $3.50. You know {len(standing.known)} of the 12 rules."
    )
    assert replace(report, figure=Figure(0, 0, 0.0123)).range.startswith("The range is $0 to $13 ")


def test_a_table_that_pays_is_said_to():
    analysis = analysis_of(TABLES[FIVE_CARD].rules)
    standing = Student(analysis.chart.move, Random(0), FIVE_CARD).practise(3)
    assert Report(standing, standing.figure, analysis.chart_return()).sentence.endswith(
        "The table itself pays you $3.62 an hour. You know its one rule."
    )


def test_what_costs_most_is_most_worth_learning():
    standing = Student(card_called("never doubles", Random(0)).move, Random(0)).practise(4)
    assert [each.block.number for each in standing.most_worth_learning(3)][:2] == [3, 4]
