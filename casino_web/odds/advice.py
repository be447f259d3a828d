"""What the coach has to say of one decision: each move's worth, and the cost of a mistake."""

from dataclasses import dataclass, replace

from casino_web.engine.blackjack.rules import HIT_OR_STAND
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision
from casino_web.odds.reasons import reason_against, reason_for
from casino_web.odds.solver.hand import Odds

_ROUNDING = 1e-12
#: Per bet.
_FAR_BEHIND = 0.15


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

    def cents(self, move: Move, bet: int) -> int:
        return round(self.odds.values[move] * bet)

    def cents_short(self, move: Move, bet: int) -> int:
        """The shortfall as the gap between two rounded figures, so that the three agree."""
        return max(self.cents(self.best, bet) - self.cents(move, bet), 0)

    def is_obvious(self, move: Move) -> bool:
        """A plain hit or stand, with nothing else near it."""
        others = (self.shortfall(other) for other in self.odds.values if other is not move)
        return move in HIT_OR_STAND and min(others, default=_FAR_BEHIND) >= _FAR_BEHIND

    def cost(self, move: Move) -> float:
        """Zero unless the move is surely a mistake: neither the chart's nor the best here."""
        return 0 if move is self.chart or self.odds.approximate else self.shortfall(move)

    @property
    def why(self) -> str:
        return reason_for(self.best, self.decision, self.odds)

    def why_not(self, move: Move, better: Move | None = None) -> str:
        """What is wrong with a move, and what is better about another that is worth more."""
        return reason_against(move, better or self.best, self.decision, self.odds)
