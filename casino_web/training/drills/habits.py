"""Mistakes are grouped into habits, as a teacher would name them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from casino_web.engine.blackjack.rules import DEALER_STANDS_ON, HIT_OR_STAND
from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move, label_of
from casino_web.engine.tables import Table
from casino_web.engine.words import listed
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.strategy.situations import INSURANCE, TIE, Kind, Situation, pair_name

_FIRST_THAT_CAN_BUST = 12


class Mistake(NamedTuple):
    table: Table
    situation: Situation
    move: Move
    better: Move
    times: int
    #: In cents, for all those times.
    cost: int

    @property
    def fault(self) -> str:
        """These are the words that begin a habit's name, such as "You do not double"."""
        if self.situation == TIE:
            return "You surrender ties"
        if self.situation == INSURANCE:
            return "You take insurance" if self.move is Move.INSURE else "You refuse insurance"
        if self.situation.row.kind is Kind.DOUBLED:
            return "You do not rescue" if self.move is Move.STAND else "You rescue"
        if self.move in HIT_OR_STAND and self.better not in HIT_OR_STAND:
            return f"You do not {self.better}"
        return "You stand on" if self.move is Move.STAND else f"You {self.move}"

    @property
    def family(self) -> tuple[object, ...]:
        """This is what the hands of one habit have in common: mostly their row of the chart.

        Hitting and standing are learnt for a range of totals at once: those that cannot bust,
        12 to 16, and 17 or more.
        """
        row = self.situation.row
        if (
            row != row.plain
            or row.kind is Kind.PAIR
            or {self.move, self.better} != set(HIT_OR_STAND)
        ):
            return (row,)
        can_bust, is_made = row.number >= _FIRST_THAT_CAN_BUST, row.number >= DEALER_STANDS_ON
        return row.kind, can_bust, is_made


class Habit(NamedTuple):
    mistakes: tuple[Mistake, ...]

    @property
    def table(self) -> Table:
        return self.mistakes[0].table

    @property
    def times(self) -> int:
        return sum(mistake.times for mistake in self.mistakes)

    @property
    def cost(self) -> int:
        return sum(mistake.cost for mistake in self.mistakes)

    @property
    def name(self) -> str:
        first = self.mistakes[0]
        fault, (kind, number, *_) = first.fault, first.situation.row
        if kind in (Kind.INSURANCE, Kind.TIE):
            return fault
        if kind is Kind.DOUBLED or first.situation.row != first.situation.row.plain:
            return f"{fault} {first.situation.row}"
        if kind is Kind.PAIR:
            if first.move is Move.SPLIT or (
                first.move in HIT_OR_STAND and first.better is Move.SPLIT
            ):
                return f"{fault} {pair_name(number)}"
            return f"{fault} a pair of {pair_name(number)}"
        totals = sorted({mistake.situation.row.number for mistake in self.mistakes})
        return f"{fault} {kind} {listed(totals)}"

    @property
    def against(self) -> str:
        ups = {mistake.situation.up for mistake in self.mistakes}
        in_order = [up for up in up_cards(self.table.rules) if up and up in ups]
        return listed("an ace" if up == ACE else up for up in in_order) if in_order else ""

    @property
    def advice(self) -> str:
        doubled = self.mistakes[0].situation.row.kind is Kind.DOUBLED
        moves = {label_of(mistake.better, doubled=doubled).lower() for mistake in self.mistakes}
        return listed(sorted(moves), "or")


def habits_from(mistakes: Iterable[Mistake]) -> list[Habit]:
    """Group mistakes into habits, the costliest first."""
    groups = defaultdict(list)
    for mistake in mistakes:
        groups[mistake.table, mistake.fault, mistake.family].append(mistake)
    return sorted((Habit(tuple(its)) for its in groups.values()), key=lambda habit: -habit.cost)
