"""An attempt is a go at some questions on the felt: a move and then Next, for each of them."""

from typing import NamedTuple

from casino_web.odds.strategy.comments import QUOTED_BET
from casino_web.odds.strategy.judge import Verdict
from casino_web.training.drills.moves import StrategyQuestion
from casino_web.training.question import Grade

NEXT = "next"


class Attempt(NamedTuple):
    questions: tuple[StrategyQuestion, ...]
    inputs: tuple[str, ...] = ()

    @property
    def asks(self) -> bool:
        return len(self.inputs) % 2 == 0

    @property
    def over(self) -> bool:
        return len(self.inputs) == 2 * len(self.questions)

    @property
    def at(self) -> int:
        """Return the place of the question on the felt, which counts from 0."""
        return len(self.inputs) // 2

    @property
    def question(self) -> StrategyQuestion:
        return self.questions[self.at]

    @property
    def grade(self) -> Grade:
        """Return the grade of the question on the felt, which has just been answered."""
        return self.question.grade(self.inputs[-1])

    @property
    def verdicts(self) -> list[Verdict]:
        answered = zip(self.questions, self.inputs[::2], strict=False)
        return [verdict for question, move in answered if (verdict := question.grade(move).verdict)]

    @property
    def misses(self) -> list[Verdict]:
        return [each for each in self.verdicts if each.mistake]

    @property
    def score(self) -> int | None:
        is_whole = len(self.inputs[::2]) == len(self.questions)
        return len(self.questions) - len(self.misses) if is_whole else None

    @property
    def cost(self) -> int:
        return sum(each.cost_in_cents(QUOTED_BET) for each in self.misses)
