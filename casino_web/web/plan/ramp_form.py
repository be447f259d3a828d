"""A counter's form describes a ramp, and its answer is what the ramp would earn and risk."""

from typing import Any, NamedTuple

from casino_web.engine.errors import BadField
from casino_web.engine.money import DOLLAR, MAX_BET, dollars
from casino_web.engine.parsing.numbers import parse_integer, within
from casino_web.odds import analysis as analyses
from casino_web.odds.analysis import TableAnalysis
from casino_web.odds.counting.plays import Plays
from casino_web.odds.counting.ramp import MOST_BETS, parse_count, parse_ramp
from casino_web.odds.counting.systems import CountSystem
from casino_web.odds.planning.counter import prospects, suggest
from casino_web.odds.simulation.results import Results, common_counts
from casino_web.odds.simulation.run import batch_size
from casino_web.training.betting import BettingPlan
from casino_web.web.forms import WORDS, ParsedField
from casino_web.web.heavy import heavy
from casino_web.web.plan.fields import MoneyField, PlanForm, pace_field, percent_from
from casino_web.web.state.preferences import SYSTEM

_USUAL_SPREAD, _USUAL_RISK = "8", "5"
#: Counters write a spread of 8 as `1-8`, `1:8`, `1 to 8` or `8x`.
_SPREAD = r"^1 ?(?:-|:|to)|x$"


def _parse_spread(text: str) -> int:
    return within(parse_integer(text, _USUAL_SPREAD, _SPREAD), 1, MOST_BETS, _USUAL_SPREAD)


class RampForm(PlanForm):
    bankroll = MoneyField("Bankroll", hint="all that you set aside", default="10,000")
    bet = MoneyField("Base bet", hint="your smallest", default="10")
    ramp = ParsedField(
        "Ramp", parse_ramp, hint="count:base bets, as in 1:2, 2:4", optional=True, render_kw=WORDS
    )
    sit_out = ParsedField(
        "Sit out below", parse_count, hint="a count, if any", optional=True, render_kw=WORDS
    )
    pace = pace_field()
    spread = ParsedField(
        "Spread", _parse_spread, hint="top bet, in base bets", default=_USUAL_SPREAD
    )
    risk = ParsedField(
        "Risk",
        percent_from(0.01, 50, _USUAL_RISK),
        hint="% of ruin you accept",
        default=_USUAL_RISK,
    )
    count = ParsedField("System", choices=SYSTEM.choices)
    plays = ParsedField("Count plays", choices={each: each.capitalize() for each in Plays})

    def plan(self, analysis: TableAnalysis, system: CountSystem) -> BettingPlan:
        base, below = self.check().bet.data, self.sit_out.data
        ramp = self.ramp.data or heavy().wait_for(analysis.plain_ramp, system)
        if (top := base * max((bets for _, bets in ramp.steps), default=1)) > MAX_BET:
            limit = f"and the table's limit is {dollars(MAX_BET)}"
            raise BadField("ramp", f"Its top bet is {dollars(top)}, {limit}.")
        return BettingPlan(system, base, ramp if below is None else ramp.sitting_out_below(below))


class Simulation(NamedTuple):
    results: Results
    #: So many rounds are being dealt towards in the background, if any are.
    aim: int
    is_long: bool


def as_typed(plan: BettingPlan, currency: str = "$") -> dict[str, str]:
    bet = f"{currency.strip('$')}{plan.base // DOLLAR}"
    ramp, below = plan.ramp.without_sitting_out()
    return {"bet": bet, "ramp": str(ramp) or "0:1", "sit_out": "" if below is None else str(below)}


def answer_to(form: RampForm, analysis: TableAnalysis, system: CountSystem) -> dict[str, Any]:
    plan, bankroll = form.plan(analysis, system), form.bankroll.data
    run = _run(analysis, system, form.plays.data)
    found = prospects(run.results, plan.ramp)
    suggestion = suggest(run.results, bankroll, form.spread.data, form.risk.data, form.sit_out.data)
    return form.data | {
        "plan": plan,
        "prospects": found,
        "ruin": found.ruin(bankroll / plan.base),
        "counts": common_counts(run.results),
        "run": run,
        "suggestion": suggestion,
        "suggested": suggestion and BettingPlan(system, suggestion.base, suggestion.ramp),
    }


def _run(analysis: TableAnalysis, system: CountSystem, plays: Plays) -> Simulation:
    long_run = analyses.LONG_BATCHES * batch_size(analysis.rules)
    # Asked first, or a run that ends just now would be shown short and finished.
    is_dealing = heavy().repeating == (analysis.extend_run, system, plays)
    results = heavy().wait_for(analysis.run, system, plays)
    return Simulation(results, long_run if is_dealing else 0, results.total() >= long_run)
