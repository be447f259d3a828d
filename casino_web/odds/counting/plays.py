"""A counter plays by the chart, but for a few plays that change with the count."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from casino_web.engine.blackjack.rules import HIT_OR_STAND
from casino_web.engine.blackjack.score import Points, score_of
from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision
from casino_web.engine.words import listed, signed
from casino_web.odds.counting.books import PUBLISHED
from casino_web.odds.counting.systems import HI_LO, CountSystem
from casino_web.odds.strategy.chart import Chart
from casino_web.odds.strategy.policy import Advice, Policy
from casino_web.odds.strategy.situations import Situation, cards_name, points_name, row_of


class Plays(StrEnum):
    NONE = "none"
    INSURANCE = "insurance"
    ALL = "all"


@dataclass(frozen=True)
class CountPlay:
    system: CountSystem
    situation: Situation
    #: The move at the threshold or above it, and the move below.
    high: Move
    low: Move
    threshold: int
    #: The cards that it is taught with. Insurance has none.
    hand: Points = ()
    #: The two-card hands that it is true of, and whether those are all that make its total.
    hands: tuple[Points, ...] = ()
    any_two_cards: bool = False
    #: Whether it is true, on average, of that total in three cards or more.
    longer: bool = False
    #: Whether it is for hands of which their total's main play is not true.
    is_exception: bool = False
    #: The chance that a round brings it up.
    frequency: float = 0

    @property
    def up(self) -> int:
        return self.situation.up or ACE

    def move_at(self, count: int) -> Move:
        return self.high if count >= self.threshold else self.low

    def applies_to(self, decision: Decision) -> bool:
        legal = decision.legal_moves
        if decision.up_points != self.up or self.high not in legal or self.low not in legal:
            return False
        if len(decision.hand) > 2:
            return self.longer and row_of(score_of(decision.points)) == self.situation.row
        return not self.hand or tuple(sorted(decision.points, reverse=True)) in self.hands

    @property
    def cards(self) -> str:
        return f"{cards_name(self.hand)} v {points_name(self.up)}" if self.hand else "Insurance"

    @property
    def covers(self) -> str:
        """Name the other hands that follow this play."""
        row = self.situation.row
        if self.any_two_cards:
            only_two = not self.longer and {self.high, self.low} == set(HIT_OR_STAND)
            return f"any {row} of two cards" if only_two else f"any {row}"
        others = [cards_name(hand) for hand in self.hands if hand != self.hand]
        if self.longer:
            others.append(f"any {row} of three cards or more")
        return listed(others) if others else ""

    @property
    def rule(self) -> str:
        threshold, low = signed(self.threshold), self.low.label.lower()
        return f"{self.high.label} at {threshold} or higher; below that, {low}."

    @property
    def published(self) -> int | None:
        return PUBLISHED.get((self.situation, self.high)) if self.system == HI_LO else None

    @property
    def against_the_books(self) -> str:
        """Return a sentence if the books give another threshold, and otherwise ""."""
        if self.published is None or self.published == self.threshold:
            return ""
        return f"The books say {signed(self.published)}."


class PlayAtCount(NamedTuple):
    play: CountPlay
    count_now: int

    @property
    def sentence(self) -> str:
        return f"The {self.play.system.count_name} is {signed(self.count_now)}. {self.play.rule}"


@dataclass(frozen=True)
class CountPlays(Policy):
    chart: Chart
    system: CountSystem
    plays: tuple[CountPlay, ...]
    #: The count to go by. With None, it is that of the decision's unseen cards.
    count: int | None = None

    name = "the count"
    says = "the count says"

    def at(self, count: int) -> Policy:
        return replace(self, count=count)

    def advise(self, decision: Decision) -> Advice:
        """Decide on surrender first, since the other plays are for a hand that stays in."""
        count = self.system.count_at(decision.unseen) if self.count is None else self.count
        plays = [play for play in self.plays if play.applies_to(decision)]
        advice = Advice(self.chart.move(decision))  # so that a rationale is always a count play
        for play in plays:
            if Move.SURRENDER in (play.high, play.low):
                advice = Advice(play.move_at(count), PlayAtCount(play, count))
        if advice.move is Move.SURRENDER:
            return advice
        usual = advice.move
        for play in plays:
            if Move.SURRENDER not in (play.high, play.low) and advice.move is usual:
                advice = Advice(play.move_at(count), PlayAtCount(play, count))
        return advice
