"""A betting plan is a player's own ramp, which their bets are checked against."""

from typing import NamedTuple

from casino_web.engine.account.record import Record
from casino_web.engine.money import MAX_BET, MIN_BET, dollars
from casino_web.engine.words import signed
from casino_web.odds.counting.ramp import FARTHEST_COUNT, Ramp
from casino_web.odds.counting.systems import CountSystem


class BetCheck(NamedTuple):
    count_then: int
    #: The ramp's bet is in cents, and is 0 where it sits out.
    wanted: int
    bet: int

    @property
    def right(self) -> bool:
        """No one can sit out at our tables, so the smallest bet stands for that."""
        return self.bet == max(self.wanted, MIN_BET)

    @property
    def in_words(self) -> str:
        if self.right:
            return "✓ Your bet is on your ramp."
        if not self.wanted:
            return f"Your ramp sits this round out: bet {dollars(MIN_BET)} for that."
        return f"Your ramp called for {dollars(self.wanted)}."


class BettingPlan(NamedTuple):
    system: CountSystem
    base: int
    ramp: Ramp

    def bet_at(self, count: int) -> int:
        return min(self.base * self.ramp.bets_at(count), MAX_BET)

    def check(self, record: Record) -> BetCheck:
        count = self.system.count_at(record.unseen)
        return BetCheck(count, self.bet_at(count), record.bet)

    @property
    def levels(self) -> list[tuple[str, int]]:
        starts = [count for count, _ in self.ramp.steps if count > -FARTHEST_COUNT]
        if not starts:
            return [("At any count", self.bet_at(0))]
        lowest = f"Below {signed(starts[0])}", self.bet_at(starts[0] - 1)
        return [lowest, *((f"From {signed(count)}", self.bet_at(count)) for count in starts)]


class BetsAtLevel(NamedTuple):
    """These are all the rounds in which a ramp called for one bet."""

    wanted: int
    rounds: int
    right: int
    bet: int

    @property
    def average(self) -> int:
        return round(self.bet / self.rounds)


def verdict_on_bets(levels: list[BetsAtLevel]) -> str:
    """Say how well the bets kept to the ramp, given its levels from the lowest up."""
    rounds, right = sum(each.rounds for each in levels), sum(each.right for each in levels)
    verdict = f"{right:,} of {rounds:,} bets were on your ramp."
    poor, *better = levels
    if better and poor.average > sum(e.bet for e in better) / sum(e.rounds for e in better):
        verdict += " You bet backwards: more on the worst counts than on the better ones."
    return verdict
