"""The coach: what each legal move is worth, which is best, and what a mistake costs.

It is given a `Decision`, which holds only what the player could have seen.
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from casino_web.engine.moves import Move
from casino_web.engine.seat.record import Record
from casino_web.engine.unseen import Unseen
from casino_web.engine.view.decision import Decision, decisions_of
from casino_web.odds.advice import Advice
from casino_web.odds.counting.advice import play_that_applies
from casino_web.odds.counting.systems import HI_LO, CountSystem
from casino_web.odds.games import analyst_for
from casino_web.odds.solver.hand import TooFewCards


@lru_cache(maxsize=1024)
def advise(decision: Decision) -> Advice:
    """Exact advice if it can be had. If not, the discards are mixed in, and it says so."""
    try:
        return advise_exactly(decision)
    except TooFewCards:
        topped_up = decision.unseen + decision.discards
        advice = advise_exactly(decision._replace(unseen=topped_up, discards=Unseen()))
        return replace(advice, odds=replace(advice.odds, approximate=True))


def advise_exactly(decision: Decision) -> Advice:
    """Raises `TooFewCards` if the deck could run out in a way that cannot be valued exactly."""
    return analyst_for(decision.rules).advise(decision)


class Verdict(NamedTuple):
    advice: Advice
    move: Move
    #: The count that the player keeps, if they keep one.
    system: CountSystem = HI_LO

    @property
    def cost(self) -> float:
        """Per bet. What the house teaches is never a mistake, whoever's advice was asked for."""
        cost = self.advice.cost(self.move)
        return 0 if cost and self.move is move_by_the_count(self.advice, self.system) else cost

    def cents(self, bet: int) -> int:
        return self.advice.cents_short(self.move, bet) if self.cost else 0


def move_by_the_count(advice: Advice, system: CountSystem = HI_LO) -> Move:
    play = play_that_applies(advice.decision, system)
    return play.move_at(system.count_at(advice.decision.unseen)) if play else advice.chart


def verdicts_on(record: Record, system: CountSystem = HI_LO) -> list[Verdict]:
    """One for each move of a finished round."""
    moves = zip(decisions_of(record), record.moves, strict=True)
    return [Verdict(advise(decision), move, system) for decision, move in moves]


def review(record: Record, system: CountSystem = HI_LO) -> tuple[Verdict, ...]:
    """The verdicts on the moves that were real choices."""
    return tuple(each for each in verdicts_on(record, system) if len(each.advice.odds.values) > 1)
