"""This module puts a trip into words, and compares a betting system with flat bets."""

from collections.abc import Callable, Sequence

from casino_web.engine.money import dollars
from casino_web.engine.words import counted, edge_in_words, listed
from casino_web.odds.planning.betting_systems import NetSign
from casino_web.odds.planning.forecast import Forecast
from casino_web.odds.planning.trip import Trip
from casino_web.odds.strategy.reasons import share


def cost_of_the_trip(found: Forecast) -> str:
    if not (cost := round(found.end.cost)):
        return "On average the whole trip costs nothing."
    does = "costs" if cost > 0 else "earns"
    return f"On average the whole trip {does} {dollars(abs(cost), padded=True)}."


def how_it_bets(trip: Trip) -> str:
    system, bets = trip.system, listed(map(dollars, trip.steps))
    on, back = system.moves_on_after, NetSign(-system.moves_on_after)
    words = f"The bet is always {bets}."
    if len(trip.steps) > 1:
        words = (
            f"The bets are {bets}. A {on.word} takes you one step up. A {back.word}, or finishing "
            "the last step, takes you back to the first."
        )
    if len(trip.steps) < len(system.steps):
        words += f" The table's maximum of {dollars(trip.table_max)} allows no further step."
    return f"{system.in_brief} {words}".strip()


def figures_compared(forecasts: Sequence[Forecast]) -> dict[str, list[str]]:
    sign, outcome = (1, "cost") if round(forecasts[0].end.cost) >= 0 else (-1, "win")
    figures: dict[str, Callable[[Forecast], str]] = {
        f"Expected {outcome}": lambda each: dollars(sign * each.end.cost, padded=True),
        "Reach the goal": lambda each: share(each.end.goal),
        "End ahead": lambda each: share(each.end.ahead),
        "Usual win, if ahead": lambda each: dollars(each.end.usual_win),
        "End behind": lambda each: share(each.end.behind),
        "Usual loss, if behind": lambda each: dollars(each.end.usual_loss),
        "Go broke": lambda each: share(each.end.ruin),
        "Staked in all": lambda each: dollars(round(each.end.staked, -2)),
    }
    if not forecasts[0].trip.goal:
        del figures["Reach the goal"]
    return {name: list(map(figure, forecasts)) for name, figure in figures.items()}


def what_it_costs(flat: Forecast, own: Forecast) -> str:
    words = (
        "A system changes the shape of the evening, but cannot improve the odds of a round: "
        f"this table {edge_in_words(flat.odds.mean)}."
    )
    if not round(flat.end.cost):
        return words
    times, does = own.end.staked / flat.end.staked, "costs" if flat.end.cost > 0 else "earns"
    much = "about as much as" if round(times, 1) == 1 else f"{times:.1f} times as much as"
    why = ", only because it ends the trip sooner" if round(times, 1) < 1 else ""
    words += f" The system stakes {much} flat bets do{why}."
    if round(own.end.cost / flat.end.cost, 1) == round(times, 1):
        return f"{words} So it {does} {much} they do."
    return f"{words} The rest of the gap in cost comes from being too short for a second bet."


def the_catch(own: Forecast) -> str:
    """Say what a run of losses does to a system that raises its bets after them, or return ""."""
    trip, paid = own.trip, own.trip.steps_paid_for
    if (
        trip.system.moves_on_after is not NetSign.LOSS
        or max(trip.steps) == trip.steps[0]
        or not paid
    ):
        return ""
    lost, run = sum(paid), len(paid)
    if run < len(trip.steps):
        left = dollars(trip.bankroll - lost)
        then = f"The system then asks for {dollars(trip.steps[run])}, and you have {left}."
    elif run < len(trip.system.steps):
        then = "The table allows no higher bet to win it back."
    else:
        then = "There is no further step to win it back."
    losses = "One loss" if run == 1 else f"A run of {run} losses"
    words = f"{losses} from the start takes {dollars(lost)}. {then}"
    if trip.goal:  # the trip may be over long before its rounds are
        return words
    return (
        f"{words} In {counted(trip.rounds, 'round')}, a run that long comes "
        f"{share(own.chance_of_a_run(run))} of the time, and only luck gets you past it."
    )


def why_it_tempts(own: Forecast) -> str:
    """Say when a system is most often ahead, or return "" if it is never mostly ahead."""
    rounds, best = max(own.standings.items(), key=lambda item: item[1].ahead)
    worst = own.trip.bankroll - best.bands[0]
    if best.ahead < 0.6 or worst <= best.usual_win:
        return ""
    return (
        f"It can feel as if it works: after {counted(rounds, 'round')} you are ahead "
        f"{share(best.ahead)} of the time, usually by about {dollars(best.usual_win)}. But 1 time "
        f"in 20 you have already lost {dollars(worst)}{' or more' if best.bands[0] else ''}."
    )
