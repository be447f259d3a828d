"""The answer to each of these questions is a move. The judge marks it, as it does at a table."""

from dataclasses import dataclass

from casino_web.engine.blackjack.rules import is_blackjack, position_of
from casino_web.engine.cards import ACE, Card
from casino_web.engine.moves import Move, parse_move
from casino_web.engine.tables import Table
from casino_web.engine.view.decision import Decision
from casino_web.odds.analysis import TableAnalysis, analysis_of
from casino_web.odds.counting.plays import PlayAtCount
from casino_web.odds.counting.shoes import odds_at_count
from casino_web.odds.counting.systems import HI_LO, CountSystem
from casino_web.odds.strategy.comments import QUOTED_BET, Comment
from casino_web.odds.strategy.judge import Verdict, judge
from casino_web.odds.strategy.policy import Policy
from casino_web.odds.strategy.short_rules import ShortRules
from casino_web.training.question import Grade, subject_of

#: Per bet. A move that is further behind the best is right only by someone's advice.
_NEAR_THE_BEST = 0.01


@dataclass(frozen=True)
class MoveQuestion:
    table: Table
    hand: tuple[Card, ...]
    up: Card | None
    choices: tuple[Move, ...]

    @property
    def decision(self) -> Decision:
        return Decision(self.table.rules, self.hand, self.up, self.choices).from_a_full_shoe()


@dataclass(frozen=True)
class StrategyQuestion(MoveQuestion):
    #: Why a move is missing that the cards alone would allow.
    note: str = ""
    #: How many of the short rules it is marked by. With none, it is marked by the chart.
    short_rules: int = 0
    #: Whether the hand was split off with the house's stake, and whether it has been doubled.
    free: bool = False
    doubled: bool = False

    @property
    def decision(self) -> Decision:
        hands = 2 if self.free else 1
        return super().decision._replace(hands=hands, free=self.free, doubled=self.doubled)

    def grade(self, answer: str) -> Grade:
        policy = drill_policy(analysis_of(self.table.rules), self.short_rules)
        verdict = judge(self.decision, parse_move(answer), policy)
        return grade_of(verdict)._replace(skill=(self.table, subject_of(verdict)))


@dataclass(frozen=True)
class PlayQuestion(MoveQuestion):
    true_count: int
    system: CountSystem = HI_LO

    @property
    def surrender_is_ruled_out(self) -> bool:
        """This is true if the table would offer surrender, though the question does not."""
        rules, decision = self.table.rules, self.decision
        position = position_of(decision.points, 1, decision.up_points)
        offered = is_blackjack(rules) and Move.SURRENDER in rules.moves(position)
        return offered and not {Move.SURRENDER, Move.INSURE} & set(self.choices)

    def grade(self, answer: str) -> Grade:
        analysis, decision = analysis_of(self.table.rules), self.decision
        hand = () if Move.INSURE in self.choices else sorted(decision.points)
        shoes = analysis.shoes_by_count(self.system, (*hand, decision.up_points or ACE))
        policy = analysis.counter(self.system).at(self.true_count)
        odds = odds_at_count(decision, shoes, self.true_count)
        grade = grade_of(verdict := judge(decision, parse_move(answer), policy, odds))
        if isinstance(rationale := verdict.advice.rationale, PlayAtCount):
            return grade._replace(why=rationale.sentence, skill=(self.table, rationale.play))
        return grade._replace(why="No count play is taught for this hand.")


def drill_policy(analysis: TableAnalysis, short_rules: int) -> Policy:
    """Return the policy of the first so many short rules, or with none the chart."""
    if not short_rules:
        return analysis.chart
    return ShortRules(analysis.chart, analysis.short_rules()[:short_rules])


def grade_of(verdict: Verdict) -> Grade:
    comment, move = Comment(verdict, QUOTED_BET), verdict.move
    answer = verdict.decision.label(verdict.right_move)
    grade = Grade(not verdict.mistake, answer, comment.explanation, verdict=verdict)
    if verdict.mistake:
        return grade._replace(loss=comment.loss)
    if verdict.odds.shortfall(move) <= _NEAR_THE_BEST:
        return grade
    if verdict.teacher:
        return grade._replace(praise=f"Right by {verdict.teacher.name}")
    return grade._replace(praise=f"Better than {verdict.policy.name}")
