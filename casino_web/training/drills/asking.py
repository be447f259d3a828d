"""A question of a move is made up for a situation, a short rule, a habit or a count play."""

from random import Random

from casino_web.engine.moves import Move
from casino_web.engine.tables import Table
from casino_web.engine.view.decision import decision_for
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.plays import CountPlay
from casino_web.odds.strategy.short_rules import ShortRule
from casino_web.odds.strategy.situations import INSURANCE, Situation
from casino_web.training.drills.examples import Example, any_cards, examples_of, situations_at
from casino_web.training.drills.habits import Habit
from casino_web.training.drills.moves import PlayQuestion, StrategyQuestion, drill_policy

_LONGER_SHARE = 0.2
_NEAR_MISS_SHARE = 0.35
# The hand that insurance is asked with, which makes no difference to it.
_ANY_HAND = (10, 9)


def ask_strategy(
    table: Table, situation: Situation, short_rules: int, rng: Random
) -> StrategyQuestion:
    usual, longer, _ = examples_of(analysis_of(table.rules).chart, situation)
    among = longer if longer and rng.random() < _LONGER_SHARE else usual
    return ask_example(table, rng.choice(among), short_rules, rng)


def ask_example(table: Table, example: Example, short_rules: int, rng: Random) -> StrategyQuestion:
    decision, note = example
    hand, up = any_cards(decision, rng)
    moves, free, doubled = decision.legal_moves, decision.free, decision.doubled
    return StrategyQuestion(table, hand, up, moves, note, short_rules, free, doubled)


def ask_rule(table: Table, number: int, rng: Random) -> StrategyQuestion:
    """Ask one of a short rule's own hands, or now and then one just outside it. Rules count from 1.

    Only hands that the rules up to this one play as the chart does are asked, and none where
    this rule fits but another goes before it.
    """
    analysis = analysis_of(table.rules)
    chart, rule = analysis.chart, analysis.short_rules()[number - 1]
    policy, own, near = drill_policy(analysis, number), list[Example](), list[Example]()
    for situation in situations_at(chart):
        is_its_kind = situation.row in (situation.row.plain, *rule.rows) and situation != INSURANCE
        if not is_its_kind or (number > 1 and not _is_near(rule, situation)):
            continue
        usual, longer, _ = examples_of(chart, situation)
        for example in (*usual, *longer[:1]) if rule.move is Move.STAND else usual:
            move, rationale = policy.advise(example.decision)
            overruled = situation in rule.situations and move is not rule.move
            if move is chart.move(example.decision) and not overruled:
                (own if rationale == rule else near).append(example)
    among = near if near and rng.random() < _NEAR_MISS_SHARE else own
    return ask_example(table, rng.choice(among), number, rng)


def _is_near(rule: ShortRule, situation: Situation) -> bool:
    """Tell whether it is one of the rule's hands against any card, or the next up or down."""
    row, up = situation
    beside = any(row.kind is its.kind and abs(row.number - its.number) == 1 for its in rule.rows)
    return row in rule.rows or (beside and up in rule.ups)


def ask_habit(habit: Habit, short_rules: int, rng: Random) -> StrategyQuestion | None:
    """Ask a hand on which the habit is a mistake, and the move recommended instead is right.

    None if the habit was wrong only for the cards that were left at the time.
    """
    analysis = analysis_of(habit.table.rules)
    policy = drill_policy(analysis, short_rules)
    for mistake in rng.sample(habit.mistakes, len(habit.mistakes)):
        for examples in examples_of(analysis.chart, mistake.situation):  # the plainest first
            for example in rng.sample(examples, len(examples)):
                legal = example.decision.legal_moves
                if mistake.move in legal and policy.move(example.decision) is mistake.better:
                    question = ask_example(habit.table, example, short_rules, rng)
                    if not question.grade(mistake.move).right:
                        return question
    return None


def ask_play(table: Table, play: CountPlay, rng: Random) -> PlayQuestion:
    choices = tuple(move for move in Move if move in (play.high, play.low))
    hand, up = any_cards(decision_for(table.rules, play.hand or _ANY_HAND, play.up, choices), rng)
    # As often below the threshold as at or above it, and mostly close to it.
    true_count = play.threshold + rng.choice([-3, -2, -1, -1, 0, 0, 1, 2])
    return PlayQuestion(table, hand, up, choices, true_count, play.system)
