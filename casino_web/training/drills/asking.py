"""A question of a move is made up for a play of the chart, a habit or a count play."""

from random import Random

from casino_web.engine.moves import Move
from casino_web.engine.tables import Table
from casino_web.engine.view.decision import decision_for
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.plays import CountPlay
from casino_web.odds.strategy.prices import ChartPlay
from casino_web.training.drills.examples import Example, any_cards, examples_of, plays_at
from casino_web.training.drills.habits import Habit
from casino_web.training.drills.moves import PlayQuestion, StrategyQuestion, drill_policy

_LONGER_SHARE = 0.2
# The hand that insurance is asked with, which makes no difference to it.
_ANY_HAND = (10, 9)


def ask_strategy(table: Table, play: ChartPlay, short_rules: int, rng: Random) -> StrategyQuestion:
    usual, longer, _ = plays_at(analysis_of(table.rules).chart)[play]
    among = longer if longer and rng.random() < _LONGER_SHARE else usual
    return ask_example(table, rng.choice(among), short_rules, rng)


def ask_example(table: Table, example: Example, short_rules: int, rng: Random) -> StrategyQuestion:
    decision, note = example
    hand, up = any_cards(decision, rng)
    moves, free, doubled = decision.legal_moves, decision.free, decision.doubled
    return StrategyQuestion(table, hand, up, moves, note, short_rules, free, doubled)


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
