"""Each policy names a move, and one judge says what any move comes to under it."""

import random
import re
from itertools import product

import pytest

from casino_web.engine.moves import Move
from casino_web.engine.tables import STRIP_RULES
from casino_web.engine.view.decision import decisions_of
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.comments import Comment
from casino_web.odds.strategy.judge import Ruling, judge
from casino_web.training.drills.moves import drill_policy
from tests.helpers import (
    DOWNTOWN,
    QUICK,
    STRIP,
    policies_at,
    policy_at,
    random_step,
    seeded_account,
    stack,
    typed,
)
from tests.visitor import cents


def verdict_on(move, advice, hand, up, removed=""):
    decision = typed(STRIP_RULES, hand, up, removed=removed)
    return judge(decision, Move(move), policy_at(STRIP_RULES, advice))


@pytest.mark.parametrize(
    ("move", "advice", "question", "kind", "better"),
    [
        ("hit", "chart", ("T 6", "7"), Ruling.BEST, "hit"),
        ("stand", "chart", ("T 6", "7"), Ruling.MISTAKE, "hit"),
        # The short rules leave this double out.
        ("hit", "short", ("A 2", "6"), Ruling.AS_TAUGHT, "hit"),
        ("hit", "chart", ("A 2", "6"), Ruling.MISTAKE, "double"),
        ("stand", "short", ("A 2", "6"), Ruling.MISTAKE, "hit"),
        # The cards left overrule the chart.
        ("hit", "exact", ("T 2", "3", "4 5 6 " * 15), Ruling.AS_TAUGHT, "hit"),
        ("stand", "chart", ("T 2", "3", "4 5 6 " * 15), Ruling.BEST, "stand"),
        ("double", "exact", ("T 2", "3", "4 5 6 " * 15), Ruling.MISTAKE, "stand"),
        ("hit", "count", ("T 2", "3", "4 5 6 " * 15), Ruling.MISTAKE, "stand"),
        # The count says stand, and the very cards do not.
        ("stand", "count", ("T 2", "3", "2 " * 12), Ruling.AS_TAUGHT, "stand"),
        ("stand", "exact", ("T 2", "3", "2 " * 12), Ruling.MISTAKE, "hit"),
        # Better than the hit of the short rules, and not as good as a split.
        ("double", "short", ("4 4", "5", "4 5 6 " * 6), Ruling.BEYOND, "double"),
    ],
)
def test_a_verdict_has_a_kind_and_after_a_mistake_the_policys_move(
    move, advice, question, kind, better
):
    verdict = verdict_on(move, advice, *question)
    assert (verdict.kind, verdict.right_move) == (kind, better)


@pytest.mark.parametrize("table", [STRIP, QUICK, "war/casino"])
def test_what_is_taught_is_never_a_mistake_and_a_price_is_the_gap_to_the_move_named(table):
    rng, account, mistakes = random.Random(1), seeded_account(1, bankroll=10**8), 0
    for _ in range(400 if table == "war/casino" else 120):
        random_step(account, table, rng)
        if not account.open_table:
            continue
        decision = decisions_of(account.record)[-1]
        for policy, move in product(policies_at(decision.rules).values(), decision.legal_moves):
            comment = Comment(verdict := judge(decision, move, policy), 700)
            assert verdict.mistake == (verdict.odds.gap(verdict.right_move, verdict.move) > 0)
            assert not (verdict.mistake and move is policy.move(decision))
            if re.search("best move|was right", comment.headline + comment.in_brief):
                assert not verdict.odds.shortfall(move)
            if verdict.mistake and verdict.cost_in_cents(700):
                said = re.search(r"cost (\S+) on average. (.*)", comment.headline)
                (named,) = (each for each in decision.legal_moves if each.label in said[2])
                bars = {each: round(700 * value) for each, value in verdict.odds.values.items()}
                assert cents(said[1]) == bars[named] - bars[move]
                mistakes += 1
    assert mistakes > 20


def test_a_move_is_not_judged_where_the_odds_are_approximate():
    account = seeded_account()
    stack(account, DOWNTOWN, "T T 6 9", leave=5)
    account.deal(DOWNTOWN, 100)
    verdict = judge(
        decisions_of(account.record)[0], Move.HIT, analysis_of(account.record.rules).chart
    )
    assert (verdict.kind, verdict.cost_in_cents(10_000)) == (Ruling.NOT_JUDGED, 0)


def test_a_move_that_ties_with_the_advice_is_not_said_to_do_better():
    decision = typed(STRIP_RULES, "T 6", "T", unseen="0,0,0,0,1,0,1,0,0,3")
    first_rule = drill_policy(analysis_of(STRIP_RULES), short_rules=1)
    verdict = judge(decision, Move.STAND, first_rule)
    assert (verdict.kind, verdict.advice.move) == (Ruling.BEYOND, Move.HIT)
    assert "does as well here as the short rules" in Comment(verdict, 100).headline


def comment_on(decision, move, advice):
    return Comment(judge(decision, move, policy_at(decision.rules, advice)), 10_000)


@pytest.mark.parametrize(
    ("decision", "move", "advice", "because"),
    [
        (typed(STRIP_RULES, "A 6", "3"), Move.HIT, "short", "short rules leave this hand out"),
        (typed(STRIP_RULES, "T 2", "4"), Move.STAND, "short", "the very cards in this hand"),
        (typed(STRIP_RULES, "T 2", "4"), Move.STAND, "exact", "very cards in this hand"),
        (typed(STRIP_RULES, "9 3", "3", "456" * 15), Move.HIT, "chart", "the cards left"),
        (typed(STRIP_RULES, "4 4", "5")._replace(spare=1), Move.SPLIT, "chart", "the money"),
        (typed(STRIP_RULES, "4 4", "5")._replace(spare=1), Move.HIT, "exact", "money"),
    ],
)
def test_a_taught_move_that_is_not_the_best_is_given_its_true_reason(
    decision, move, advice, because
):
    told = comment_on(decision, move, advice).explanation
    assert because in told
    assert ("cards left" in told) == ("cards left" in because)


def test_a_move_between_the_short_rules_and_the_chart_is_not_put_down_to_the_cards_left():
    comment = comment_on(typed(STRIP_RULES, "4 4", "6"), Move.DOUBLE, "short")
    assert "cards left" not in comment.in_brief + comment.explanation
