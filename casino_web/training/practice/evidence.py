"""The evidence for a figure is each play's first unaided answer of each day."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import inf
from typing import Any, NamedTuple, Self

import numpy as np

from casino_web.engine.rules import Rules
from casino_web.odds.solver.card_sets import Flags
from casino_web.training.drills.sets import SET_SIZE
from casino_web.training.memory import Mark, Skill
from casino_web.training.practice.blocks import Memory, blocks_at
from casino_web.training.practice.price_list import COLUMNS, price_list

#: There is no figure before a set's worth of answers, on as many plays as a set of misses has.
_FEWEST_ANSWERS, _FEWEST_PLAYS = SET_SIZE, SET_SIZE // 2
#: After so many answers to plays of one move, with no blunder, a player is no longer guessing it.
_SETTLED = 3
_FIELDS = [
    ("number", int),
    ("day", int),
    ("missed", bool),
    # These are the move that was made, the play and its own move, as a price list numbers them.
    ("column", int),
    ("row", int),
    ("wanted", int),
    # These are the numbers of a right answer just before or after it, and of its rule's teaching.
    ("right_at", float),
    ("taught_at", float),
]


def could_be_enough(skills: Iterable[Skill]) -> bool:
    """Tell whether some table may have a figure, without working out any table's chart."""
    return sum(bool(skill.firsts) for skill in skills) >= _FEWEST_PLAYS


class Evidence(NamedTuple):
    """Each of its flags has an entry for each of its answers."""

    rules: Rules
    #: These are records with the `_FIELDS`, in the order in which they were given.
    answers: np.recarray[Any, Any]
    #: It is as it stood after the answer of this number.
    latest: int

    @classmethod
    def of(cls, rules: Rules, memory: Memory) -> Self:
        answers = np.array(sorted(_answers(rules, memory)), _FIELDS).view(np.recarray)
        return cls(
            rules, answers, max((its.trials[-1].number for its in memory.values()), default=0)
        )

    def until(self, latest: int) -> Self:
        return self._replace(answers=self.answers[self.answers.number <= latest], latest=latest)

    @property
    def is_enough(self) -> bool:
        return self.latest >= _FEWEST_ANSWERS and len(np.unique(self.answers.row)) >= _FEWEST_PLAYS

    @property
    def otherwise_right(self) -> Flags:
        return np.array(self.answers.right_at <= self.latest)

    @property
    def before_teaching(self) -> Flags:
        taught_at = self.answers.taught_at
        return np.array((self.answers.number < taught_at) & (taught_at <= self.latest))

    @property
    def blunder(self) -> Flags:
        return np.array(price_list(self.rules).is_blunder[self.answers.row, self.answers.column])

    @property
    def settled(self) -> Flags:
        running, settled = Counter[int](), []
        for move, blunder in zip(self.answers.wanted.tolist(), self.blunder.tolist(), strict=True):
            settled.append(running[move] >= _SETTLED)
            running[move] = 0 if blunder else running[move] + 1
        return np.array(settled, bool)


def _answers(rules: Rules, memory: Memory) -> Iterator[tuple[float, ...]]:
    rows = price_list(rules).rows
    for block in blocks_at(rules):
        met = {play: memory[play] for play in block.plays if play in memory}
        told = (trial.number for skill in met.values() for trial in skill.trials if trial.told)
        taught_at = min(told, default=inf)
        for play, skill in met.items():
            right_at = _rights_beside(skill)
            for each in skill.firsts:
                answer = each.number, each.day, each.mark is Mark.MISSED, COLUMNS[each.move]
                yield *answer, rows[play], COLUMNS[play.move], right_at[each.number], taught_at


def _rights_beside(skill: Skill) -> dict[int, float]:
    """Return for each trial the first that was no miss, of the one before, itself and the next."""
    passed = [inf if each.mark is Mark.MISSED else each.number for each in skill.trials]
    return {
        each.number: min(passed[max(at - 1, 0) : at + 2]) for at, each in enumerate(skill.trials)
    }
