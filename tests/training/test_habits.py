import random
from dataclasses import replace

import pytest

from casino_web.engine import Move
from casino_web.engine.tables import CUSTOM, STRIP_RULES, TABLES, table_with
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.judge import review
from casino_web.odds.strategy.short_rules import ShortRules
from casino_web.odds.strategy.situations import situation_of
from casino_web.training.codecs import read_situation, read_table, write_table
from casino_web.training.drills.asking import ask_example, ask_habit, ask_strategy
from casino_web.training.drills.examples import examples_of, situations_at
from casino_web.training.drills.habits import Mistake, habits_from
from casino_web.training.practice.blocks import blocks_at
from tests.helpers import (
    FIVE_CARD,
    QUICK,
    STRIP,
    only_long,
    random_rules,
    random_step,
    seeded_account,
)


def mistakes_of_random_play(table, seed):
    rng = random.Random(seed)
    account = seeded_account(seed, bankroll=8_000, custom_rules=random_rules(rng))
    for _ in range(250):
        account.just_finished = False
        random_step(account, table, rng)
        chart = analysis_of(rules := account.rules_at(table)).chart
        for verdict in review(account.record, chart) if account.just_finished else ():
            if verdict.mistake:
                situation = situation_of(verdict.decision)
                yield Mistake(
                    table_with(table, rules), situation, verdict.move, verdict.right_move, 1, 100
                )


@pytest.mark.parametrize(
    ("table", "seed"),
    [
        *((table, 0) for table in (STRIP, QUICK, FIVE_CARD, "war/casino")),
        *(pytest.param(CUSTOM, seed, marks=pytest.mark.long) for seed in range(4)),
    ],
)
def test_a_habits_drill_asks_only_hands_where_it_is_wrong_and_the_advice_is_right(table, seed):
    rng, mistakes = random.Random(0), list(mistakes_of_random_play(table, seed))
    asked, situations = 0, situations_at(analysis_of(mistakes[0].table.rules).chart)
    for mistake in mistakes:
        assert mistake.situation in situations
        if question := ask_habit(habits_from([mistake])[0], 0, rng):
            asked += 1
            assert situation_of(question.decision) == mistake.situation
            assert question.grade(mistake.better).right
            assert not question.grade(mistake.move).right
    assert asked >= 0.95 * len(mistakes) > 0


def habit(*mistakes):
    (found,) = habits_from(
        Mistake(TABLES[STRIP], read_situation(each[0]), *map(Move, each[1:]), 1, 10)
        for each in mistakes
    )
    return found


@pytest.mark.parametrize(
    ("mistake", "cards"),
    [(("hard 11 v 5", "hit", "double"), 2), (("hard 16 v 9", "stand", "hit"), 3)],
)
def test_the_drill_deals_as_many_cards_as_make_the_advice_right(mistake, cards):
    rng = random.Random(0)
    assert {len(ask_habit(habit(mistake), 0, rng).hand) for _ in range(20)} == {cards}


@pytest.mark.parametrize(
    ("name", "mistakes"),
    [
        ("You do not double hard 11", ["hard 11 v 5/hit/double", "hard 11 v 10/stand/double"]),
        ("You stand on hard 14 and 16", ["hard 16 v 7/stand/hit", "hard 14 v A/stand/hit"]),
        ("You split 10s", ["10,10 v 6/split/stand", "10,10 v 2/split/stand"]),
        ("You do not split aces", ["A,A v 6/hit/split"]),
        ("You hit soft 19", ["soft 19 v 6/hit/stand"]),
        ("You take insurance", ["insurance/insure/decline"]),
    ],
)
def test_habits_are_grouped_and_named_as_a_teacher_would(name, mistakes):
    assert habit(*(each.split("/") for each in mistakes)).name == name


def test_a_placard_is_read_back_as_it_was_stored():
    for rules in map(random_rules, map(random.Random, range(30))):
        read_back = read_table(write_table(table_with(CUSTOM, rules)))
        assert read_back == table_with(CUSTOM, replace(rules, penetration=None))


def test_a_cells_other_move_is_a_play_of_its_own():
    situation = read_situation("hard 11 v 5")
    example = examples_of(analysis_of(STRIP_RULES).chart, situation).longer[0]
    longer = ask_example(TABLES[STRIP], example, 0, random.Random(0))
    assert (longer.grade("hit").mark, longer.grade("stand").mark) == ("right", "missed")
    assert longer.grade("stand").skill == (TABLES[STRIP], (situation, "hit"))


@pytest.mark.parametrize("name", ["hard 20 v 6", "hard 4 v 6", "soft 12 v 6"])
def test_a_pair_that_cannot_be_split_says_why(name):
    (example,) = examples_of(analysis_of(STRIP_RULES).chart, read_situation(name)).usual
    assert ("split" in example.decision.legal_moves, "split" in example.note) == (False, True)


@pytest.mark.parametrize("table", [FIVE_CARD, *only_long(QUICK, STRIP)])
def test_a_rules_drill_can_be_answered_from_the_rules_so_far(table):
    analysis, rng = analysis_of(TABLES[table].rules), random.Random(0)
    for rule in (known := analysis.short_rules()):
        policy, deciding = ShortRules(analysis.chart, known[: rule.number]), []
        block = blocks_at(analysis.rules)[rule.number - 1]
        for _ in range(12):
            question = ask_strategy(TABLES[table], block.any_play(rng), rule.number, rng)
            move, rationale = policy.advise(question.decision)
            deciding.append(rationale)
            assert question.grade(move).right
            # The rule stands above the question, so where it fits it has to be the answer.
            assert move is rule.move or situation_of(question.decision) not in rule.situations
        assert deciding.count(rule) >= 4
