"""What the coach has to say of one decision: each move's worth, and the cost of a mistake."""

from dataclasses import dataclass, replace

from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision
from casino_web.odds.reasons import reason_for
from casino_web.odds.solver.hand import Odds

#: The two decisions that have no place on the chart.
INSURANCE, TIE = "insurance", "a tie"
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Advice:
    decision: Decision
    odds: Odds
    #: Such as "hard 16 v 10".
    situation: str
    chart: Move

    @classmethod
    def of(cls, decision: Decision, odds: Odds, situation: str, chart: Move) -> "Advice":
        """With the values of the legal moves alone."""
        legal = {move: odds.values[move] for move in decision.legal_moves}
        return cls(decision, replace(odds, values=legal), situation, chart)

    def shortfall(self, move: Move) -> float:
        """How much less a move returns than the best one, per initial bet."""
        gap = self.odds.values[self.odds.best] - self.odds.values[move]
        return gap if gap > _ROUNDING else 0

    @property
    def overrules_chart(self) -> bool:
        return bool(self.shortfall(self.chart))

    @property
    def best(self) -> Move:
        return self.odds.best if self.overrules_chart else self.chart

    def cost(self, move: Move) -> float:
        """Zero unless the move is surely a mistake: neither the chart's nor the best here."""
        return 0 if move is self.chart or self.odds.approximate else self.shortfall(move)

    @property
    def why(self) -> str:
        return reason_for(self.best, self.decision, self.odds)
