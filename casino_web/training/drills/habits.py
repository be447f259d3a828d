"""Mistakes grouped as a teacher would name them, and the questions that mend each habit."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from random import Random
from typing import NamedTuple

from casino_web.engine.blackjack.rules import DEALER_STANDS_ON, HIT_OR_STAND
from casino_web.engine.moves import Move
from casino_web.odds.chart import INSURANCE, TIE, listed, pair_name
from casino_web.odds.coach import advise
from casino_web.training.drills.moves import StrategyQuestion, ask_posed
from casino_web.training.drills.situations import strategy_situations
from casino_web.training.topics import table_of

_UP_CARDS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "A")
_FIRST_THAT_CAN_BUST = 12


class Mistake(NamedTuple):
    """One wrong move in one situation, however often it was made."""

    topic: str
    situation: str
    move: Move
    better: Move
    times: int
    cost: int

    @property
    def hand(self) -> str:
        return self.situation.partition(" v ")[0]

    @property
    def fault(self) -> str:
        """Such as "You do not double" or "You stand on"."""
        if self.situation in (INSURANCE, TIE):
            return "You take insurance" if self.situation == INSURANCE else "You surrender ties"
        if self.move in HIT_OR_STAND and self.better not in HIT_OR_STAND:
            return f"You do not {self.better}"
        return f"You {self.move}{' on' * (self.move is Move.STAND)}"

    @property
    def family(self) -> str:
        """The hands that share a habit. Hitting and standing are learnt for many totals at once."""
        kind, _, total = self.hand.partition(" ")
        if not total.isdigit() or {self.move, self.better} != set(HIT_OR_STAND):
            return self.hand
        return f"{kind} {int(total) >= _FIRST_THAT_CAN_BUST} {int(total) >= DEALER_STANDS_ON}"


class Habit(NamedTuple):
    #: Names it in an address.
    key: str
    mistakes: tuple[Mistake, ...]

    @property
    def topic(self) -> str:
        return self.mistakes[0].topic

    @property
    def times(self) -> int:
        return sum(mistake.times for mistake in self.mistakes)

    @property
    def cost(self) -> int:
        return sum(mistake.cost for mistake in self.mistakes)

    @property
    def name(self) -> str:
        first = self.mistakes[0]
        if first.situation in (INSURANCE, TIE):
            return first.fault
        card, is_pair, _ = first.hand.partition(",")
        if is_pair:
            pair = pair_name(1 if card == "A" else int(card))
            return f"{first.fault} {'' if first.fault.endswith('split') else 'a pair of '}{pair}"
        totals = sorted({int(mistake.hand.split()[1]) for mistake in self.mistakes})
        soft = "soft " * first.hand.startswith("soft")
        return f"{first.fault} {soft}{listed(list(map(str, totals)))}"

    @property
    def against(self) -> str:
        ups = {mistake.situation.partition(" v ")[2] for mistake in self.mistakes}
        named = ["an ace" if up == "A" else up for up in _UP_CARDS if up in ups]
        return listed(named) if named else ""

    @property
    def advice(self) -> str:
        return listed(sorted({mistake.better.label.lower() for mistake in self.mistakes}), "or")


def habits_from(mistakes: Iterable[Mistake]) -> list[Habit]:
    """The costliest first."""
    groups = defaultdict(list)
    for mistake in mistakes:
        groups[f"{mistake.topic}/{mistake.fault}/{mistake.family}"].append(mistake)
    habits = (Habit(sha256(k.encode()).hexdigest()[:10], tuple(its)) for k, its in groups.items())
    return sorted(habits, key=lambda habit: -habit.cost)


def ask_habit(habit: Habit, rng: Random) -> StrategyQuestion | None:
    """A hand on which the habit is wrong and the move recommended instead is right.

    None if the habit was wrong only for the cards that were left at the time.
    """
    table, rules = table_of(habit.topic)
    situations = strategy_situations(rules)
    for mistake in rng.sample(habit.mistakes, len(habit.mistakes)):
        if not (drillable := situations.get(mistake.situation)):
            continue
        # Of the ways that it comes up, the plainest in which the recommended move is the chart's.
        for poses in (drillable.usual, drillable.longer, drillable.restricted):
            for posed in rng.sample(poses, len(poses)):
                if posed.move is mistake.better and mistake.move in posed.legal:
                    question = ask_posed(table, rules, posed, drillable.up, rng)
                    advice = advise(question.decision)
                    if advice.shortfall(mistake.move) > advice.shortfall(mistake.better):
                        return question
    return None
