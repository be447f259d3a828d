"""A player's standing at a table is what they know, what is due, and whether they are ready."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from casino_web.engine.money import DOLLAR
from casino_web.engine.rules import Rules
from casino_web.odds.strategy.prices import ChartPlay
from casino_web.training.memory import KEPT, Mark, Skill
from casino_web.training.practice.blocks import Block, Memory, blocks_at
from casino_web.training.practice.evidence import Evidence
from casino_web.training.practice.figure import Estimate, Figure

#: A player who is ready gives up less than so many cents of each $100.
READY_UNDER = 25
_MOST_PLOTTED = 14


def per_100(cost: float) -> int:
    """Return a share of the bet as cents for each $100."""
    return round(cost * 100 * DOLLAR)


class Worth(NamedTuple):
    """This is a block with what its misses cost, and the play on which they cost most."""

    block: Block
    cost: float
    worst: ChartPlay


@dataclass(frozen=True)
class Standing:
    rules: Rules
    memory: Memory
    today: date

    @cached_property
    def skills(self) -> dict[Block, Skill]:
        return {block: block.skill(self.memory) for block in blocks_at(self.rules)}

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence.of(self.rules, self.memory)

    @cached_property
    def estimate(self) -> Estimate:
        return Estimate(self.evidence, self.today)

    @cached_property
    def figure(self) -> Figure | None:
        return self.estimate.figure() if self.evidence.is_enough else None

    @property
    def short_rules(self) -> list[Block]:
        return [block for block in self.skills if block.number]

    @property
    def known(self) -> list[Block]:
        return [block for block in self.short_rules if self.skills[block].known]

    @property
    def is_cheap_enough(self) -> bool:
        return self.figure is not None and per_100(self.figure.cost) < READY_UNDER

    @property
    def is_ready(self) -> bool:
        return self.known == self.short_rules and self.is_cheap_enough

    @property
    def to_teach(self) -> list[Block]:
        """Return the short rules still to be taught or, once all are known, what they leave out.

        A block that has always been right needs only asking.
        """
        among = self.skills if self.known == self.short_rules else self.short_rules
        return [
            block
            for block in among
            if not ((skill := self.skills[block]).known or any(each.told for each in skill.trials))
            if skill.has(Mark.MISSED) or not skill.has(Mark.RIGHT)
        ]

    @property
    def due(self) -> list[Block]:
        return [
            block
            for block, skill in self.skills.items()
            if skill.is_due(self.today) or self.weak_in(block)
        ]

    def weak_in(self, block: Block) -> list[ChartPlay]:
        """Return a block's weak spots that are due."""
        met = {play: self.memory[play] for play in block.plays if play in self.memory}
        return [play for play, skill in met.items() if skill.weak and skill.is_due(self.today)]

    def most_worth_learning(self, count: int) -> list[Worth]:
        """Return the blocks that cost most, and after those the first that are not known yet."""
        costs = self.estimate.costs
        every = [
            Worth(
                block,
                sum(costs[each] for each in block.plays),
                max(block.plays, key=costs.__getitem__),
            )
            for block in self.skills
        ]
        left = [each for each in every if per_100(each.cost) or not self.skills[each.block].known]
        return sorted(left, key=lambda each: -per_100(each.cost))[:count]

    def over_the_days(self) -> dict[date, Figure]:
        """Return the figure as some of the days with answers left it, and as it is today.

        It goes back no further than every play's answers are remembered.
        """
        skills, today = self.memory.values(), self.today.toordinal()
        since = max((its.trials[0].number for its in skills if len(its.trials) == KEPT), default=0)
        trials = (each for each in Skill.of_all(skills).trials if each.number > since)
        ends = sorted({each.day: each.number for each in trials if each.day < today}.items())
        figures = {}
        for ordinal, number in ends[:: len(ends) // _MOST_PLOTTED + 1]:
            if (evidence := self.evidence.until(number)).is_enough:
                day = date.fromordinal(ordinal)
                figures[day] = Estimate(evidence, day).figure()
        return figures | ({self.today: self.figure} if self.figure else {})
