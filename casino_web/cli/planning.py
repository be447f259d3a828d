"""`casino simulate` plays many rounds, and `casino trip` forecasts a bankroll."""

import secrets
from functools import partial
from typing import Any, BinaryIO

import click

from casino_web.cli.charts import card_in
from casino_web.cli.options import Report, count_option, read_option, table_command
from casino_web.engine.errors import Refused
from casino_web.engine.money import MAX_BET, dollars
from casino_web.engine.parsing.numbers import parse_bet, parse_integer, parse_money
from casino_web.engine.tables import Table
from casino_web.engine.words import counted, listed, signed
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.plays import Plays
from casino_web.odds.counting.ramp import parse_ramp
from casino_web.odds.counting.systems import system_named
from casino_web.odds.planning import comparison
from casino_web.odds.planning.betting_systems import (
    BETTING_SYSTEMS,
    FLAT,
    BettingSystem,
    betting_system_named,
    own_system,
    parse_result,
    parse_steps,
)
from casino_web.odds.planning.forecast import SHARES, Forecast, forecasts
from casino_web.odds.planning.round_odds import round_odds
from casino_web.odds.planning.trip import Trip, parse_goal
from casino_web.odds.simulation.results import by_count, common_counts, outcomes, summary_of
from casino_web.odds.simulation.run import Simulator, check_rounds
from casino_web.odds.strategy.card import StrategyCard

_PLAYS = click.Choice([plays.value for plays in Plays], case_sensitive=False)
#: A long trip rests on more batches, since an error in the mean adds up over its rounds.
_FEWEST_BATCHES, _MOST_BATCHES, _ROUNDS_A_BATCH = 10, 30, 100
_cores_option = click.option("--cores", type=click.IntRange(1, 256), help="All of them by default.")


@table_command
@click.option("--rounds", type=parse_integer, metavar="N", required=True, help="Up to a billion.")
@count_option
@click.option("--ramp", metavar="1:2,2:4", help="From each count up, so many base bets.")
@click.option("--plays", type=_PLAYS, default="none", help="Which count plays are made.")
@click.option("--seed", help="The same seed gives the same result on any number of cores.")
@_cores_option
def simulate(
    table: Table,
    rounds: int,
    count: str | None,
    ramp: str | None,
    plays: str,
    seed: str | None,
    cores: int | None,
) -> Report:
    """Play TABLE by its strategy chart, or by a count, and compare with the exact figure."""
    check_rounds(rounds)
    rules, counting = table.rules, count is not None or ramp is not None or plays != "none"
    system, bets = system_named(count or "hi-lo"), read_option("ramp", parse_ramp, ramp or "")
    if counting and not rules.countable:
        raise Refused(table.why_not_counted)
    seed = str(secrets.randbelow(10**9)) if seed is None else seed
    analysis = analysis_of(rules)
    policy = analysis.counter(system, Plays(plays))
    results = Simulator(rules, policy, system, seed).play(rounds, cores)

    summary = summary_of(outcomes(results, bets))
    charted, best = analysis.chart_return(), analysis.expected_return()
    how = f"by {system.name}, betting {str(bets) or 'flat'}, count plays: {plays}"
    how = how if counting else "by the chart"
    lines = [
        f"{table.title}: {counted(rounds, 'round')} {how}, with seed {seed}.",
        f"Simulated return  {summary.mean:+.4%} ± {summary.error:.4%} (standard error)",
        f"Exact, by chart   {charted:+.4%} from a fresh shuffle",
        f"Exact, best play  {best:+.4%} from a fresh shuffle",
    ]
    if counting:
        lines.append(f"The deviation is {summary.deviation:.3f} base bets a round. For each count:")
        lines += (
            f"  {signed(each.count):>4}{each.frequency:>9.2%} of rounds{each.summary.mean:>+9.2%}"
            for each in common_counts(results)
        )
    data = {
        "rounds": rounds,
        "mean_return": summary.mean,
        "standard_error": summary.error,
        "standard_deviation": summary.deviation,
        "by_count": [
            {"count": each.count, "frequency": each.frequency, "mean_return": each.summary.mean}
            for each in (by_count(results) if rules.countable else ())
        ],
    }
    return Report(lines, data | {"seed": seed, "chart_return": charted, "expected_return": best})


@table_command
@click.option("--bankroll", required=True, metavar="DOLLARS")
@click.option("--bet", required=True, metavar="DOLLARS")
@click.option("--rounds", type=parse_integer, metavar="N", required=True, help="Up to 20,000.")
@click.option("--goal", metavar="DOLLARS", help="Stop on reaching this much in all.")
@click.option("--system", metavar="NAME", help=f"{listed(BETTING_SYSTEMS, 'or')}.")
@click.option("--steps", metavar="1,2,4", help="Your own system, in base bets. It needs --after.")
@click.option("--after", metavar="win|loss", help="The result that moves on to the next step.")
@click.option("--table-max", metavar="DOLLARS", default=dollars(MAX_BET), show_default=True)
@click.option("--card", type=click.File("rb"), help="Play by this strategy card, not the chart.")
@_cores_option
def trip(
    table: Table,
    bankroll: str,
    bet: str,
    rounds: int,
    goal: str | None,
    table_max: str,
    card: BinaryIO | None,
    cores: int | None,
    **betting: str | None,
) -> Report:
    """The chances of going broke, ending ahead or reaching a goal at TABLE."""
    held = read_option("bankroll", parse_money, bankroll)
    stake = read_option("bet", partial(parse_bet, bankroll=held), bet)
    aim = None if goal is None else read_option("goal", partial(parse_goal, bankroll=held), goal)
    most = read_option("table_max", parse_money, table_max)
    plan = Trip(held, stake, rounds, aim, _betting_system(**betting), most)
    plan.check_work(table.rules, by_a_card=card is not None)
    own, notes = card_in(card, table) if card else (None, [])
    policy = StrategyCard.of(analysis_of(table.rules).whole_chart(), own.changes if own else ())
    batches = min(max(rounds // _ROUNDS_A_BATCH, _FEWEST_BATCHES), _MOST_BATCHES)
    found = forecasts(plan, round_odds(policy, batches if table.rules.has_cut_card else 2, cores))
    length = counted(rounds, "round")
    lines = [f"{table.title}: {dollars(held)}, at {dollars(stake)} a round for {length}.", *notes]
    if plan.is_flat:
        return Report(lines + _flat_lines(*found), _figures(*found))
    return Report(lines + _side_by_side(found), _figures(found[1]) | {"flat": _figures(found[0])})


def _betting_system(system: str | None, steps: str | None, after: str | None) -> BettingSystem:
    if steps is None and after is None:
        return FLAT if system is None else read_option("system", betting_system_named, system)
    if system is not None:
        raise Refused("Give either --system, or --steps with --after, but not both.")
    if steps is None or after is None:
        raise Refused("Your own system needs both options, such as --steps 1,2,4 --after loss.")
    return own_system(
        read_option("steps", parse_steps, steps), read_option("after", parse_result, after)
    )


def _flat_lines(found: Forecast) -> list[str]:
    end, (safe, safer) = found.end, found.needed
    return [
        comparison.cost_of_the_trip(found),
        f"Broke {end.ruin:.1%}, ahead {end.ahead:.1%}"
        + (f", goal reached {end.goal:.1%}." if found.trip.goal else "."),
        f"For a 5% risk of going broke, bring {dollars(safe)}; for 1%, {dollars(safer)}.",
    ]


def _side_by_side(found: list[Forecast]) -> list[str]:
    rows = {"": [each.trip.system.title for each in found]} | comparison.figures_compared(found)
    for share, *amounts in zip(SHARES, *(each.end.bands for each in found), strict=True):
        rows[f"{share:.0%} end at or below"] = list(map(dollars, amounts))
    return [
        comparison.how_it_bets(found[-1].trip),
        *(f"{name:<26}{flat:>12}{own:>14}" for name, (flat, own) in rows.items()),
        comparison.what_it_costs(*found),
    ]


def _figures(found: Forecast) -> dict[str, Any]:
    end = found.end
    return {
        "ruin": end.ruin,
        "ahead": end.ahead,
        "goal": end.goal,
        "steps": found.trip.as_played.steps,
        "staked_cents": end.staked,
        "cost_cents": end.cost,
        "percentiles_cents": {
            f"{100 * q:.0f}": at for q, at in zip(SHARES, end.bands, strict=True)
        },
    }
