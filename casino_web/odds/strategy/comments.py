"""A comment puts a verdict into the coach's words. Nothing is judged here."""

from math import inf
from typing import NamedTuple

from casino_web.engine.blackjack.rules import HIT_OR_STAND
from casino_web.engine.money import DOLLAR, dollars
from casino_web.engine.moves import Move
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.plays import CountPlays
from casino_web.odds.strategy.exact import ExactCards
from casino_web.odds.strategy.judge import Ruling, Verdict
from casino_web.odds.strategy.policy import Policy
from casino_web.odds.strategy.reasons import reason_against, reason_for
from casino_web.odds.strategy.short_rules import ShortRule, ShortRules
from casino_web.odds.strategy.situations import INSURANCE, situation_of
from casino_web.odds.values import odds_of

#: The bet for which a cost is quoted, away from a table.
QUOTED_BET = 100 * DOLLAR
#: A plain hit or stand that is this far ahead of every other move, per bet, needs no reason.
_FAR_AHEAD = 0.15
_MONEY = "the money that you have left"


class Comment(NamedTuple):
    verdict: Verdict
    bet: int
    #: Whether the move is only recommended, and has not been made.
    is_hint: bool = False
    #: False while the player is asked for the count, which a count play would give away.
    shows_rationale: bool = True

    @property
    def headline(self) -> str:
        verdict, move, odds = self.verdict, self.verdict.move, self.verdict.odds
        label = verdict.decision.label
        advised = self._says(verdict.policy, verdict.advice.move)
        if self.is_hint:
            return advised if odds.shortfall(move) else f"Best move: {label(move)}."
        situation = situation_of(verdict.decision)
        made = move.label if situation == INSURANCE else f"{label(move)} on {situation}"
        if verdict.kind is Ruling.NOT_JUDGED:
            return f"{made} is not judged. {label(odds.best)} looks best."
        if verdict.kind is Ruling.BEST:
            return f"✓ {made}." if is_obvious(verdict) else f"{made} was the best move."
        if verdict.teacher:
            return f"{made} follows {self._voice(verdict.teacher).name}."
        if verdict.kind is Ruling.BEYOND:
            how = "better here than" if odds.gap(move, verdict.advice.move) else "as well here as"
            return f"{made} does {how} {self._voice(verdict.policy).name}."
        better = verdict.right_move
        instead = advised if odds.shortfall(better) else f"{label(better)} was best."
        return f"A mistake: {made} cost {self._gap(better, move)} on average. {instead}"

    @property
    def in_brief(self) -> str:
        """Return the headline for the felt, where it has one line."""
        verdict, move = self.verdict, self.verdict.decision.label(self.verdict.move)
        if verdict.kind is Ruling.NOT_JUDGED:
            return "figures are approximate here"
        if self.is_hint:
            if isinstance(rule := verdict.advice.rationale, ShortRule):
                return f"{move}, by rule {rule.number}"
            if verdict.kind is Ruling.BEST:
                return f"{move} is best"
            return f"{self._voice(verdict.policy).says} {move}"
        if verdict.mistake:
            return f"your {move} cost {self._gap(verdict.right_move, verdict.move)}. Why?"
        if not verdict.teacher:
            if not verdict.odds.gap(verdict.move, verdict.advice.move):
                return f"✓ {move} did as well"
            if self._is_left_out(verdict.advice.move):
                return f"✓ {move} beats {verdict.policy.name}"
            return f"✓ {move}, but only for {self._what_favours(verdict.move, verdict.advice.move)}"
        if verdict.kind is Ruling.AS_TAUGHT:
            return f"✓ {move} follows {self._voice(verdict.teacher).name}"
        return "✓" if is_obvious(verdict) else f"✓ {move} was right"

    @property
    def reason(self) -> str:
        verdict = self.verdict
        if verdict.mistake:
            return reason_against(verdict.move, verdict.right_move, verdict.decision, verdict.odds)
        if verdict.odds.shortfall(verdict.move) or (is_obvious(verdict) and not self.is_hint):
            return ""
        return reason_for(verdict.move, verdict.decision, verdict.odds)

    @property
    def loss(self) -> str:
        cost = dollars(self.verdict.cost_in_cents(self.bet), padded=True)
        made = self.verdict.decision.label(self.verdict.move)
        return f"{made} costs {cost} on average, on a {dollars(self.bet)} bet."

    @property
    def notes(self) -> list[str]:
        """Return sentences on the policy's rationale, and on who would have played otherwise."""
        verdict, odds, notes = self.verdict, self.verdict.odds, []
        rationale, label = verdict.advice.rationale, verdict.decision.label
        if rationale and self.shows_rationale and (self.is_hint or not is_obvious(verdict)):
            notes.append(rationale.sentence)
        if isinstance(policy := verdict.policy, ExactCards):
            if (charted := policy.chart.move(verdict.decision)) is not verdict.advice.move:
                gain = f"{label(odds.best)} is worth {self._gap(odds.best, charted)} more"
                cause = self._what_favours(odds.best, charted)
                overrule = "overrules" if cause == _MONEY else "overrule"
                notes.append(
                    f"{cause.capitalize()} {overrule} the chart: {gain} than {label(charted)}."
                )
            return notes
        for teacher in policy.teachers():
            if (move := teacher.move(verdict.decision)) is not verdict.right_move:
                notes.append(self._says(teacher, move))
        if verdict.kind is Ruling.AS_TAUGHT and self._is_left_out(verdict.move):
            notes.append(
                f"The short rules leave this hand out, so {label(verdict.move)} is no mistake."
            )
        elif verdict.kind is Ruling.AS_TAUGHT:
            cause = self._what_favours(odds.best, verdict.move)
            notes.append(f"{label(verdict.move)} is still the move to learn.")
            notes.append(f"Another does better only for {cause}.")
        return notes

    @property
    def explanation(self) -> str:
        return " ".join([self.reason, *self.notes]).strip()

    def _is_left_out(self, taught: Move) -> bool:
        """Return whether the short rules teach this move only for want of a rule for the hand."""
        policy = self.verdict.policy
        return isinstance(policy, ShortRules) and taught is not policy.chart.move(
            self.verdict.decision
        )

    def _what_favours(self, better: Move, taught: Move) -> str:
        """Name what makes another move better than the one that was taught."""
        decision = self.verdict.decision
        ample = decision._replace(spare=inf)
        if decision != ample and not odds_of(ample).gap(better, taught):
            return _MONEY
        is_charted = taught is analysis_of(decision.rules).chart.move(decision)
        if is_charted and odds_of(ample.from_a_full_shoe()).gap(better, taught):
            return "the very cards in this hand"
        return "the cards left"

    def _voice(self, policy: Policy) -> Policy:
        """Return the policy to name. The count has a say only in a hand that it has a play for."""
        if isinstance(policy, CountPlays) and not self.verdict.advice.rationale:
            return policy.chart
        return policy

    def _says(self, policy: Policy, move: Move) -> str:
        return says(self._voice(policy), self.verdict.decision.label(move))

    def _gap(self, better: Move, worse: Move) -> str:
        cents = self.verdict.odds.gap_in_cents(better, worse, self.bet)
        return dollars(cents) if cents else "less than 1¢"


def is_obvious(verdict: Verdict) -> bool:
    """Return whether the move is the policy's plain hit or stand, with no other move near it."""
    move, odds = verdict.move, verdict.odds
    far_ahead = all(odds.shortfall(each) >= _FAR_AHEAD for each in odds.values if each is not move)
    return far_ahead and move in HIT_OR_STAND and move is verdict.advice.move


def says(policy: Policy, label: str) -> str:
    return f"{policy.says.capitalize()} {label}."
