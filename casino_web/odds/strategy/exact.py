"""This policy has a perfect memory, and makes the best move for the very cards that are left."""

from dataclasses import dataclass

from casino_web.engine.view.decision import Decision
from casino_web.odds.strategy.chart import Chart
from casino_web.odds.strategy.policy import Advice, Policy
from casino_web.odds.values import odds_of


@dataclass(frozen=True)
class ExactCards(Policy):
    chart: Chart

    name = "the cards left"
    says = "the cards left say"

    def advise(self, decision: Decision) -> Advice:
        odds, charted = odds_of(decision), self.chart.move(decision)
        return Advice(odds.best if odds.shortfall(charted) else charted)

    def teachers(self) -> tuple[Policy, ...]:
        # Nobody can work this out at a table, so the chart's move is good enough.
        return self, self.chart
