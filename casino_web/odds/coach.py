"""The coach: what each legal move is worth, which is best, and what a mistake costs.

It is given a `Decision`, which holds only what the player could have seen.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from casino_web.engine.blackjack.round import position_of
from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.round import Move
from casino_web.engine.seat.record import RoundLog
from casino_web.engine.view.decision import Decision, decisions_of
from casino_web.engine.war import CasinoWarRules
from casino_web.odds.chart import Spot, chart_move, row_of
from casino_web.odds.reasons import reason_for
from casino_web.odds.solver.card_sets import by_points
from casino_web.odds.solver.hand import Odds, TooFewCards, hand_odds, insurance_odds
from casino_web.odds.war import tie_odds

#: The two decisions that have no place on the chart.
INSURANCE, TIE = "insurance", "a tie"
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Advice:
    decision: Decision
    odds: Odds
    #: Such as "hard 16 v 10".
    spot: str
    chart: Move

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
        """Zero unless the move is a mistake: neither the chart's nor the best for these cards."""
        return 0 if move is self.chart else self.shortfall(move)

    @property
    def why(self) -> str:
        return reason_for(self.best, self.decision, self.odds)


@lru_cache(maxsize=1024)
def advise(decision: Decision) -> Advice:
    try:
        advice = advise_exactly(decision)
    except TooFewCards:
        topped_up = tuple(map(sum, zip(decision.unseen, decision.discards, strict=True)))
        return _approximate(advise_exactly(replace(decision, unseen=topped_up)))
    return _approximate(advice) if decision.hole_is_from_old_deck else advice


def _approximate(advice: Advice) -> Advice:
    return replace(advice, odds=replace(advice.odds, approximate=True))


def advise_exactly(decision: Decision) -> Advice:
    """Advice from the unseen cards alone. Raises `TooFewCards` if they could run out."""
    rules, legal = decision.rules, decision.legal_moves
    if isinstance(rules, CasinoWarRules):
        odds = _only(legal, tie_odds(rules, decision.unseen))
        return Advice(decision, odds, TIE, _only(legal, tie_odds(rules, rules.full_shoe)).best)

    assert isinstance(rules, BlackjackRules)
    hand, unseen = tuple(card.points for card in decision.hand), by_points(decision.unseen)
    up = decision.up.points if decision.up else None
    position, may_split = position_of(hand, decision.hands), Move.SPLIT in legal
    if up and Move.INSURE in legal:
        odds, spot = insurance_odds(rules, hand, up, unseen), INSURANCE
    else:
        odds = hand_odds(
            rules, hand, up, unseen, hands=decision.hands, waiting=decision.waiting, split=may_split
        )
        spot = str(Spot(row_of(position, may_split), up))
    return Advice(decision, _only(legal, odds), spot, chart_move(rules, up, position, legal))


def _only(legal: tuple[Move, ...], odds: Odds) -> Odds:
    return replace(odds, values={move: odds.values[move] for move in legal})


class Verdict(NamedTuple):
    advice: Advice
    move: Move

    @property
    def cost(self) -> float:
        return self.advice.cost(self.move)


class Review(NamedTuple):
    """A finished round in cents. What is left of its net after these two is luck."""

    worth: int
    cost: int
    #: One for each real choice.
    verdicts: tuple[Verdict, ...]


def verdicts_on(log: RoundLog) -> list[Verdict]:
    """One for each move of a finished round."""
    moves = zip(decisions_of(log), log.moves, strict=True)
    return [Verdict(advise(decision), move) for decision, move in moves]


def review(log: RoundLog, net: int) -> Review:
    verdicts = verdicts_on(log)
    # A round that is over at the deal was worth just what it paid.
    worth = round(max(verdicts[0].advice.odds.values.values()) * log.bet) if verdicts else net
    cost = sum(round(verdict.cost * log.bet) for verdict in verdicts)
    return Review(worth, cost, tuple(v for v in verdicts if len(v.advice.odds.values) > 1))
