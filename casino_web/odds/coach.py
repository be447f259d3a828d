"""The coach: what each legal move is worth, which is best, and what a mistake costs.

It is given a `Decision`, which holds only what the player could have seen.
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from casino_web.engine.moves import Move
from casino_web.engine.seat.record import Record
from casino_web.engine.view.decision import Decision, decisions_of
from casino_web.odds.advice import Advice
from casino_web.odds.games import analyst_for
from casino_web.odds.solver.hand import TooFewCards


@lru_cache(maxsize=1024)
def advise(decision: Decision) -> Advice:
    """Exact advice if it can be had. If not, the discards are mixed in, and it says so."""
    try:
        return advise_exactly(decision)
    except TooFewCards:
        topped_up = tuple(map(sum, zip(decision.unseen, decision.discards, strict=True)))
        advice = advise_exactly(replace(decision, unseen=topped_up, discards=(0,) * len(topped_up)))
        return replace(advice, odds=replace(advice.odds, approximate=True))


def advise_exactly(decision: Decision) -> Advice:
    """Raises `TooFewCards` if the deck could run out in a way that cannot be valued exactly."""
    return analyst_for(decision.rules).advise(decision)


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


def verdicts_on(record: Record) -> list[Verdict]:
    """One for each move of a finished round."""
    moves = zip(decisions_of(record), record.moves, strict=True)
    return [Verdict(advise(decision), move) for decision, move in moves]


def review(record: Record, net: int) -> Review:
    verdicts = verdicts_on(record)
    # A round that is over at the deal was worth just what it paid.
    worth = round(max(verdicts[0].advice.odds.values.values()) * record.bet) if verdicts else net
    cost = sum(round(verdict.cost * record.bet) for verdict in verdicts)
    return Review(worth, cost, tuple(v for v in verdicts if len(v.advice.odds.values) > 1))
