"""Planning for a counter: what each count is worth, and what a ramp earns and risks."""

from functools import partial
from typing import Any, NamedTuple

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import BadField, Refused
from casino_web.engine.money import DOLLAR, MAX_BET, dollars
from casino_web.engine.parsing.numbers import parse_bet, parse_integer, parse_money
from casino_web.engine.tables import Table
from casino_web.odds import analysis as analyses
from casino_web.odds.analysis import TableAnalysis, analysis_of
from casino_web.odds.counting.plays import Plays
from casino_web.odds.counting.ramp import MOST_BETS, check_count, parse_ramp
from casino_web.odds.counting.systems import CountSystem
from casino_web.odds.planning.counter import prospects, suggest
from casino_web.odds.simulation.results import Results, common_counts
from casino_web.odds.simulation.run import batch_size
from casino_web.training.betting import BettingPlan
from casino_web.web.heavy import heavy
from casino_web.web.pages import go_to, option, page
from casino_web.web.parts.choices import (
    COUNTABLE,
    can_be_shared,
    chosen_system,
    shared_table,
    spelt_out,
)
from casino_web.web.parts.fields import (
    PACE_FIELD,
    Asked,
    Field,
    percent_from,
    read_pace,
    whole_from,
)
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import SYSTEM
from casino_web.web.store import betting
from casino_web.web.store.database import db, transaction

FIELDS = {
    "bankroll": Field("Bankroll", "dollars set aside", "10,000"),
    "bet": Field("Base bet", "dollars", "10"),
    "ramp": Field("Ramp", "count:base bets, as in 1:2, 2:4", is_number=False),
    "sit_out": Field("Sit out below", "a count, if any", is_number=False),
    "pace": PACE_FIELD,
    "spread": Field("Spread", "top bet, in base bets", "8"),
    "risk": Field("Risk", "% of ruin you accept", "5"),
}

blueprint = Blueprint("counter", __name__)


class Run(NamedTuple):
    results: Results
    #: The rounds that are being dealt towards in the background, if any.
    aim: int
    is_long: bool
    #: Whether the results are those of insurance alone, while the other plays are worked out.
    stands_in: bool = False


@blueprint.route("/plan/counting", methods=["GET", "POST"])
def ramps() -> ResponseReturnValue:
    table, asked, system = shared_table(COUNTABLE), Asked(FIELDS), chosen_system()
    saved = betting.plan_at(db(), current_player().id, table.name, table.rules)
    if saved and saved.system == system and not request.args.keys() & FIELDS.keys():
        asked.typed |= _as_typed(saved)
    plays = option("plays", list(Plays), Plays.INSURANCE)
    address: dict[str, Any] = {"table": table.name} | spelt_out(table) | asked.typed
    address |= {"count": system.key, "plays": plays}
    if request.method == "POST":
        _press(request.form.get("do", ""), table, asked, system, plays)
    if request.method == "POST" or not can_be_shared(table):
        return go_to("counter.ramps", **address)

    answer, error = None, None
    try:
        answer = _answer(asked, analysis_of(table.rules), system, plays)
    except BadField as refusal:
        error = asked.labelled(refusal)
    return page(
        "plan/counter.html",
        table=table,
        asked=asked,
        error=error,
        system=system,
        plays=plays,
        address=address,
        answer=answer,
        saved=saved,
    )


def _press(button: str, table: Table, asked: Asked, system: CountSystem, plays: Plays) -> None:
    connection, player, analysis = db(), current_player(), analysis_of(table.rules)
    if button == "longer":  # a run that was cut short is taken up where it stopped
        if not heavy().repeat(analysis.extend_run, system, plays):
            raise Refused("Another long run is being dealt. Ask again once it has finished.")
    elif button == "save":
        if table != player.seat.table(table.name):
            raise Refused("That ramp is for other rules than yours. Set Your Rules to them first.")
        plan = _plan(asked, analysis, system)
        with transaction(connection):
            betting.save_plan(connection, player.id, table.name, table.rules, plan)
        SYSTEM.set(system.key)
        flash("Your ramp is saved. Your bets at this table are now checked against it.")
    elif button == "forget":
        with transaction(connection):
            betting.forget_plan(connection, player.id, table.name)
        flash("Your ramp is forgotten, and your bets are no longer checked.")
    else:
        raise Refused("No button was named, so nothing was done.")


def _as_typed(plan: BettingPlan) -> dict[str, str]:
    return {"bet": str(plan.base // DOLLAR), "ramp": str(plan.ramp) or "0:1", "sit_out": ""}


def _sit_out_below(asked: Asked) -> int | None:
    return asked.read_if_given("sit_out", lambda text: check_count(parse_integer(text)))


def _plan(asked: Asked, analysis: TableAnalysis, system: CountSystem) -> BettingPlan:
    base = asked.read("bet", partial(parse_bet, bankroll=asked.read("bankroll", parse_money)))
    below, ramp = _sit_out_below(asked), asked.read_if_given("ramp", parse_ramp)
    ramp = ramp or heavy().wait_for(analysis.plain_ramp, system)
    if (top := base * max((bets for _, bets in ramp.steps), default=1)) > MAX_BET:
        limit = f"and the table's limit is {dollars(MAX_BET)}"
        raise BadField("ramp", f"Its top bet is {dollars(top)}, {limit}.")
    return BettingPlan(system, base, ramp if below is None else ramp.sitting_out_below(below))


def _answer(
    asked: Asked, analysis: TableAnalysis, system: CountSystem, plays: Plays
) -> dict[str, Any]:
    bankroll, plan = asked.read("bankroll", parse_money), _plan(asked, analysis, system)
    pace = read_pace(asked)
    spread = asked.read("spread", whole_from(1, MOST_BETS))
    risk = asked.read("risk", percent_from(0.01, 50))
    run = _run(analysis, system, plays)
    found = prospects(run.results, plan.ramp)
    answer = {
        "plan": plan,
        "pace": pace,
        "prospects": found,
        "ruin": found.ruin(bankroll / plan.base),
        "counts": common_counts(run.results),
        "run": run,
        "spread": spread,
        "risk": risk,
    }
    if suggestion := suggest(run.results, bankroll, spread, risk, _sit_out_below(asked)):
        suggested = BettingPlan(system, suggestion.base, suggestion.ramp)
        answer |= {"suggestion": suggestion, "suggested": suggested, "typed": _as_typed(suggested)}
    return answer


def _run(analysis: TableAnalysis, system: CountSystem, plays: Plays) -> Run:
    """Deriving the count plays takes too long for a first answer, so that is not waited for."""
    batch = batch_size(analysis.rules)
    long_run = analyses.LONG_BATCHES * batch
    # Asked first, or a run that ends just now would be shown short and finished.
    is_dealing = heavy().repeating == (analysis.extend_run, system, plays)
    if plays is Plays.ALL and heavy().if_ready(analysis.run, system, plays) is None:
        meanwhile = heavy().wait_for(analysis.run, system, Plays.INSURANCE)
        return Run(meanwhile, analyses.FIRST_BATCHES * batch, is_long=False, stands_in=True)
    results = heavy().wait_for(analysis.run, system, plays)
    return Run(results, long_run if is_dealing else 0, results.total() >= long_run)
