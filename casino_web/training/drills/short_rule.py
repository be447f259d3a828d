"""Questions on one of the short rules: mostly its own hands, and some from just outside it."""

from random import Random

from casino_web.engine.blackjack.round import position_of
from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.moves import Move
from casino_web.odds.chart import Row
from casino_web.odds.short_rules import ShortRule, rule_for, short_rules
from casino_web.training.drills.moves import StrategyQuestion, ask_posed
from casino_web.training.drills.situations import Pose, strategy_situations

_NEAR_MISS_SHARE = 0.35


def ask_rule(table: str, rules: BlackjackRules, number: int, rng: Random) -> StrategyQuestion:
    """Only hands that the rules up to this one play as the chart does. The first is number 1."""
    known = [learnt.rule for learnt in short_rules(rules)[:number]]
    rule = known[-1]
    own: list[tuple[Pose, int | None]] = []
    near = own.copy()
    for drillable in strategy_situations(rules).values():
        if not drillable.row or (number > 1 and not _is_near(rule, drillable.row, drillable.up)):
            continue
        for posed in drillable.usual + drillable.longer[:1] * (rule.move is Move.STAND):
            decides = rule_for(known, drillable.up, position_of(posed.hand), posed.legal)
            if posed.move is (decides.move if decides else Move.HIT):
                (own if decides == rule else near).append((posed, drillable.up))
    among = near if near and rng.random() < _NEAR_MISS_SHARE else own
    return ask_posed(table, rules, *rng.choice(among), rng)


def _is_near(rule: ShortRule, row: Row, up: int | None) -> bool:
    """The rule's hands against any card, and their neighbours against the rule's cards."""
    beside = any(row.kind == its.kind and abs(row.number - its.number) == 1 for its in rule.rows)
    return row in rule.rows or (beside and up in rule.ups)
