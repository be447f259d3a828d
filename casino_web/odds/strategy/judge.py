"""There is one judge of a move. The table, drills, lessons, checkout and statistics all ask it."""

from enum import Enum, auto
from typing import NamedTuple

from casino_web.engine.account.record import Record
from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision, decisions_of
from casino_web.odds.analysis import analysis_of
from casino_web.odds.solver.assumptions import check_assumptions
from casino_web.odds.solver.hand import Odds
from casino_web.odds.strategy.policy import Advice, Policy
from casino_web.odds.strategy.situations import Situation
from casino_web.odds.values import odds_of


class Ruling(Enum):
    BEST = auto()
    #: The player's policy says so, though another move is better for these very cards.
    AS_TAUGHT = auto()
    #: Not the best, but no worse than the policy's move.
    BEYOND = auto()
    MISTAKE = auto()
    #: The odds are only approximate, because the cards could run out.
    NOT_JUDGED = auto()


class Verdict(NamedTuple):
    kind: Ruling
    decision: Decision
    move: Move
    odds: Odds
    policy: Policy
    advice: Advice
    #: The policy that teaches this move, if one of the player's does.
    teacher: Policy | None

    @property
    def mistake(self) -> bool:
        return self.kind is Ruling.MISTAKE

    @property
    def situation(self) -> Situation:
        """Return the chart's cell for this hand, under which a mistake is booked."""
        return analysis_of(self.decision.rules).chart.situation_of(self.decision)

    @property
    def right_move(self) -> Move:
        """Return the policy's move after a mistake, and otherwise the move that was made."""
        return self.advice.move if self.mistake else self.move

    def cost_in_cents(self, bet: int) -> int:
        return self.odds.gap_in_cents(self.right_move, self.move, bet)


def judge(decision: Decision, move: Move, policy: Policy, odds: Odds | None = None) -> Verdict:
    """Return the verdict on a move, by the given odds or those of the decision's unseen cards."""
    if move not in decision.legal_moves:
        raise Refused(f"{move.label} is not one of the choices for this hand.")
    odds, advice = odds or odds_of(decision), policy.advise(decision)
    teacher = next((each for each in policy.teachers() if each.move(decision) is move), None)
    if odds.approximate:
        kind = Ruling.NOT_JUDGED
    elif not odds.shortfall(move):
        kind = Ruling.BEST
    elif teacher:
        kind = Ruling.AS_TAUGHT
    elif not odds.gap(advice.move, move):
        kind = Ruling.BEYOND
    else:
        kind = Ruling.MISTAKE
    return Verdict(kind, decision, move, odds, policy, advice, teacher)


def hint(decision: Decision, policy: Policy, odds: Odds | None = None) -> Verdict:
    """Return the verdict on the policy's own move."""
    return judge(decision, policy.move(decision), policy, odds)


def review(record: Record, policy: Policy) -> list[Verdict]:
    if is_blackjack(record.rules):
        check_assumptions(record.rules)  # even with no move, or the round would pass as coached
    moves = zip(decisions_of(record), record.moves, strict=False)
    return [judge(decision, move, policy) for decision, move in moves]
