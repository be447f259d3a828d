"""A counter's question to the planner: its fields, the ramp that they describe, and the answer."""

from functools import partial
from typing import Any, NamedTuple

from casino_web.engine.errors import BadField
from casino_web.engine.money import DOLLAR, MAX_BET, dollars
from casino_web.engine.parsing.numbers import parse_bet, parse_integer, within
from casino_web.odds import analysis as analyses
from casino_web.odds.analysis import TableAnalysis
from casino_web.odds.counting.plays import Plays
from casino_web.odds.counting.ramp import MOST_BETS, parse_count, parse_ramp
from casino_web.odds.counting.systems import CountSystem
from casino_web.odds.planning.counter import prospects, suggest
from casino_web.odds.simulation.results import Results, common_counts
from casino_web.odds.simulation.run import batch_size
from casino_web.training.betting import BettingPlan
from casino_web.web.heavy import heavy
from casino_web.web.parts.fields import (
    PACE_FIELD,
    Asked,
    Field,
    percent_from,
    read_bankroll,
    read_pace,
)

FIELDS = {
    "bankroll": Field("Bankroll", "all that you set aside", "10,000", is_money=True),
    "bet": Field("Base bet", "your smallest", "10", is_money=True),
    "ramp": Field("Ramp", "count:base bets, as in 1:2, 2:4", is_number=False),
    "sit_out": Field("Sit out below", "a count, if any", is_number=False),
    "pace": PACE_FIELD,
    "spread": Field("Spread", "top bet, in base bets", "8"),
    "risk": Field("Risk", "% of ruin you accept", "5"),
}
#: Counters write a spread of 8 as `1-8`, `1:8`, `1 to 8` or `8x`.
_SPREAD = r"^1 ?(?:-|:|to)|x$"


class Question(NamedTuple):
    bankroll: int
    plan: BettingPlan
    sit_out_below: int | None
    pace: int
    spread: int
    risk: float


class Run(NamedTuple):
    results: Results
    #: The rounds that are being dealt towards in the background, if any.
    aim: int
    is_long: bool


def read_question(asked: Asked, analysis: TableAnalysis, system: CountSystem) -> Question:
    bankroll = read_bankroll(asked)
    base = asked.read("bet", partial(parse_bet, bankroll=bankroll))
    ramp = asked.read_if_given("ramp", parse_ramp)
    below, pace = asked.read_if_given("sit_out", parse_count), read_pace(asked)
    spread = asked.read("spread", _parse_spread)
    risk = asked.read("risk", percent_from(0.01, 50, FIELDS["risk"].default))
    ramp = ramp or heavy().wait_for(analysis.plain_ramp, system)
    if (top := base * max((bets for _, bets in ramp.steps), default=1)) > MAX_BET:
        limit = f"and the table's limit is {dollars(MAX_BET)}"
        raise BadField("ramp", f"Its top bet is {dollars(top)}, {limit}.")
    plan = BettingPlan(system, base, ramp if below is None else ramp.sitting_out_below(below))
    return Question(bankroll, plan, below, pace, spread, risk)


def as_typed(plan: BettingPlan, currency: str = "$") -> dict[str, str]:
    bet = f"{currency.strip('$')}{plan.base // DOLLAR}"
    ramp, below = plan.ramp.without_sitting_out()
    return {"bet": bet, "ramp": str(ramp) or "0:1", "sit_out": "" if below is None else str(below)}


def answer_to(question: Question, analysis: TableAnalysis, plays: Plays) -> dict[str, Any]:
    bankroll, plan, sit_out_below, _, spread, risk = question
    run = _run(analysis, plan.system, plays)
    found = prospects(run.results, plan.ramp)
    suggestion = suggest(run.results, bankroll, spread, risk, sit_out_below)
    return question._asdict() | {
        "prospects": found,
        "ruin": found.ruin(bankroll / plan.base),
        "counts": common_counts(run.results),
        "run": run,
        "suggestion": suggestion,
        "suggested": suggestion and BettingPlan(plan.system, suggestion.base, suggestion.ramp),
    }


def _parse_spread(text: str) -> int:
    usual = FIELDS["spread"].default
    return within(parse_integer(text, usual, _SPREAD), 1, MOST_BETS, usual)


def _run(analysis: TableAnalysis, system: CountSystem, plays: Plays) -> Run:
    long_run = analyses.LONG_BATCHES * batch_size(analysis.rules)
    # Asked first, or a run that ends just now would be shown short and finished.
    is_dealing = heavy().repeating == (analysis.extend_run, system, plays)
    results = heavy().wait_for(analysis.run, system, plays)
    return Run(results, long_run if is_dealing else 0, results.total() >= long_run)
