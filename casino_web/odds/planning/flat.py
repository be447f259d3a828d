"""Flat bets are followed many rounds at a time, for how a trip goes and the bankroll it needs.

Money is in the units of a `BaseBet`. A bankroll that is far from both ends of the trip meets the
same odds in every round, so it leaps. Only those near an end are followed round by round.
"""

from collections.abc import Callable, Iterator
from functools import cache, reduce

import numpy as np

from casino_web.odds.planning.base_bet import BaseBet
from casino_web.odds.planning.spread import FAR, Spread, Stage
from casino_web.odds.progress import tracked
from casino_web.odds.solver.card_sets import Floats

_LEAP = 32
_REPORT_EVERY = 1024


def follow_flat(bet: BaseBet, stops: list[int], start: int, goal: int) -> Iterator[Stage]:
    """Yield how a trip stands after each of some rising numbers of rounds."""
    step, enough, short_rounds = bet.with_money_enough, bet.money_enough, _short_rounds(bet)

    def after_a_round(money: Spread) -> Spread:
        short, rich = money.split(enough)
        after = rich.plus(step)
        return after + Spread(0, short.below(enough) @ short_rounds) if short else after

    return _walk(Spread.of({start: 1}), step, after_a_round, enough, stops, bet.units, goal)


def bankroll_needed(bet: BaseBet, rounds: int) -> Spread:
    """Return a spread whose chance of being above a bankroll is that bankroll's risk of ruin.

        risk(money, rounds) = sum of chance(won) * risk(money + won, rounds - 1)

    With money enough, that sum moves the spread as a round moves a bankroll, but in the other
    direction. So `_walk`, which carries a bankroll, can carry this too if its step is mirrored.
    """
    step, enough, short_rounds = bet.with_money_enough, bet.money_enough, _short_rounds(bet)
    mirrored, reach = Spread(1 - step.end, step.chances[::-1]), short_rounds.shape[1]

    def with_one_more_round(needed: Spread) -> Spread:
        _, rich = needed.plus(mirrored).split(enough + 1)
        risks = needed.total - needed.below(reach).cumsum()
        risks = np.array([needed.total, *short_rounds[bet.units :] @ risks, rich.total])
        return Spread(bet.units, -np.diff(risks)) + rich

    stops = [*range(_REPORT_EVERY, rounds, _REPORT_EVERY), rounds]
    stages = _walk(Spread.of({bet.units: 1}), mirrored, with_one_more_round, reach, stops)
    *_, (_, last) = zip(tracked("Finding the bankroll needed", stops), stages, strict=True)
    return last.money


def _short_rounds(bet: BaseBet) -> Floats:
    """Return the chances of going in one round from each bankroll that is short to each other."""
    rounds = np.zeros((bet.money_enough, bet.money_enough + bet.results[-1]))
    for money in range(bet.units, bet.money_enough):
        rounds[money] = bet.staked_from(Spread.of({money: 1})).below(rounds.shape[1])
    return rounds


def _walk(
    moving: Spread,
    step: Spread,
    one_round: Callable[[Spread], Spread],
    plain_from: int,
    stops: list[int],
    floor: int = 0,
    ceiling: int = FAR,
) -> Iterator[Stage]:
    """Yield the spread at each stop. What lands below the floor or reaches the ceiling stays there.

    `one_round` moves any spread on. From `plain_from` up, all that it does is add the `step`.
    """
    ended, taken, staked = Spread(), 0, 0.0
    leap_of = cache(lambda steps: reduce(Spread.plus, [step] * steps).trimmed())
    for stop in stops:
        while steps := min(stop - taken, _LEAP):
            leap = leap_of(steps)
            near_floor, rest = moving.split(plain_from - min(leap.low, step.low))
            clear, near_ceiling = rest.split(ceiling - max(leap.end, step.end))
            moving, staked = clear.plus(leap), staked + steps * clear.total
            for near in (near_floor, near_ceiling) if clear else (near_floor + near_ceiling,):
                under = over = Spread()
                for _ in range(steps if near else 0):
                    staked += near.total
                    broke, near = one_round(near).split(floor)
                    near, at_the_goal = near.trimmed().split(ceiling)
                    under, over = under + broke, over + at_the_goal
                moving, ended = moving + near, ended + under + over
            moving, taken = moving.trimmed(), taken + steps
        yield Stage(ended + moving, staked)
