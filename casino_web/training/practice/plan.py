"""A set of practice is planned when it starts: what is due, and then the new rules.

Between and after them come the hands from anywhere that are most worth asking: those that would
cost most to forget, and those that tell most about the figure.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from random import Random
from typing import NamedTuple

from casino_web.odds.strategy.prices import ChartPlay
from casino_web.training.drills.sets import SET_SIZE
from casino_web.training.memory import Mark
from casino_web.training.practice.blocks import Block
from casino_web.training.practice.pace import Pace
from casino_web.training.practice.standing import Standing

#: So many of the blocks that are due go before the new ones, which misses could else crowd out.
_DUE_FIRST = 4
#: Chance may put a play ahead of one that tells this much more, so that no two sets are alike.
_LUCK = 1.3


class Ask(NamedTuple):
    play: ChartPlay
    #: This is true if the play's rule is taught with it.
    teaches: bool = False
    comes_back: bool = False


class _Place(NamedTuple):
    """A place in a set is filled with one of some plays, or with any if it has none.

    It is passed over if they have all been asked.
    """

    among: Sequence[ChartPlay] = ()
    teaches: bool = False


def plan_set(standing: Standing, pace: Pace, rng: Random) -> list[Ask]:
    places = _first_set(standing, rng) if pace.first_set else _later_set(standing, pace, rng)
    plan = list[Ask]()
    for among, teaches in chain(places, repeat(_Place())):
        if len(plan) == SET_SIZE:
            break
        asked = [ask.play for ask in plan]
        if teaches or not among or set(among) - set(asked):
            worth = standing.estimate.worth_asking(asked)
            play = max(among or worth, key=lambda play: worth[play] * rng.uniform(1, _LUCK))
            plan.append(Ask(play, teaches))
    return plan


def _first_set(standing: Standing, rng: Random) -> list[_Place]:
    """Ask each short rule, among hands from anywhere."""
    places = [_Place(_weak(standing, block) or block.plays) for block in standing.short_rules]
    places += [_Place()] * (SET_SIZE - len(places))
    return rng.sample(places, SET_SIZE)


def _later_set(standing: Standing, pace: Pace, rng: Random) -> Iterator[_Place]:
    new, due = standing.to_teach[: pace.new], standing.due
    if pace.is_the_eve:
        due = [block for block in standing.skills if block.number or block in due]
    due = [block for block in due if block not in new]
    reviews = [_Place(_weak(standing, each) or rng.choice([each.plays, each.edge])) for each in due]
    for review in reviews[:_DUE_FIRST]:
        yield from (review, _Place())
    for block in new:
        yield from (_Place(block.plays, teaches=True), _Place(), _Place(block.edge))
        yield _Place(block.outside)
    yield from reviews[_DUE_FIRST:]
    yield from (_Place([play]) for block in standing.due for play in _weak(standing, block))


def _weak(standing: Standing, block: Block) -> list[ChartPlay]:
    """Return a block's weak spots of earlier days. One that is missed again gives way to others."""
    skills = {play: standing.memory[play] for play in standing.weak_in(block)}
    return [
        play
        for play, skill in skills.items()
        if skill.trials[-1].day != standing.today.toordinal()
        if sum(trial.mark is Mark.MISSED for trial in skill.firsts[-2:]) < 2
    ]
