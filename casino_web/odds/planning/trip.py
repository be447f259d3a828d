"""A trip says what is brought and bet, and for how long. Its amounts are in cents."""

from dataclasses import dataclass, replace
from itertools import accumulate
from math import gcd

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.errors import BadField, reading
from casino_web.engine.money import DOLLAR, MAX_BET, check_bet, dollars
from casino_web.engine.moves import Move
from casino_web.engine.parsing.numbers import parse_money
from casino_web.engine.rules import Rules
from casino_web.engine.words import counted
from casino_web.odds.planning.betting_systems import FLAT, BettingSystem
from casino_web.odds.planning.progression import RoundSize, most_rounds
from casino_web.odds.simulation.results import TENTHS, in_tenths
from casino_web.odds.solver.bonuses import bonuses_of

MOST_ROUNDS = 20_000
MOST_BETS = 10_000
HIGHEST_MAXIMUM = 1_000_000 * DOLLAR


def parse_goal(text: str, bankroll: int) -> int:
    return parse_money(text, such_as=dollars(2 * bankroll))


@dataclass(frozen=True)
class Trip:
    bankroll: int
    bet: int
    rounds: int
    goal: int | None = None
    system: BettingSystem = FLAT
    table_max: int = MAX_BET

    def __post_init__(self) -> None:
        with reading("bet"):
            check_bet(self.bet, self.bankroll)
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise BadField(
                "rounds", f"A trip has 1 to {MOST_ROUNDS:,} rounds, not {self.rounds:,}."
            )
        if self.bankroll > MOST_BETS * self.bet:
            most = f"{MOST_BETS:,} bets at most, which is {dollars(MOST_BETS * self.bet)}"
            raise BadField("bankroll", f"A trip's bankroll is {most}.")
        if self.goal is not None and self.goal <= self.bankroll:
            held, twice = dollars(self.bankroll), dollars(2 * self.bankroll)
            raise BadField(
                "goal", f"The goal is a total to reach, so more than {held}, such as {twice}."
            )
        if not self.steps or self.table_max > HIGHEST_MAXIMUM:
            first, highest = dollars(self.system.steps[0] * self.bet), dollars(HIGHEST_MAXIMUM)
            least = f"It has to allow the first bet, which is {first}"
            raise BadField("table_max", f"{least}, and can be {highest} at most.")

    @property
    def as_played(self) -> BettingSystem:
        """Return the system, as far as the table allows it."""
        return self.system.up_to(self.table_max // self.bet)

    @property
    def steps(self) -> list[int]:
        return [step * self.bet for step in self.as_played.steps]

    @property
    def steps_paid_for(self) -> list[int]:
        """Return the bets that the bankroll can lose one after another, from the start."""
        return self.steps[: sum(lost <= self.bankroll for lost in accumulate(self.steps))]

    @property
    def is_flat(self) -> bool:
        return self.system == FLAT

    def flat(self) -> "Trip":
        return replace(self, system=FLAT)

    def check_work(self, rules: Rules, *, by_a_card: bool = False) -> None:
        """Refuse a system that would take too long to follow at this table."""
        size, bets = _size_of_a_round(rules, by_a_card), self.bankroll // self.bet
        most = most_rounds(self.as_played, size, bets, MOST_ROUNDS)
        if self.rounds > most and not self.is_flat:
            shorten = f"The limit is {counted(most, 'round')}: shorten the trip, or lower"
            raise BadField(
                "rounds",
                f"With bets of up to {dollars(max(self.steps))}, {counted(self.rounds, 'round')} "
                f"would take too long to work out. {shorten if most else 'Lower'} the steps or "
                "the table's maximum.",
            )


def _size_of_a_round(rules: Rules, by_a_card: bool) -> RoundSize:
    if is_blackjack(rules) and Move.DOUBLE in rules.all_moves():
        units = TENTHS // gcd(TENTHS // 2, in_tenths(rules.blackjack().pays))
        results = 34 if bonuses_of(rules).exist() else 22
        return RoundSize(units, results, variance=4 if by_a_card else 1.4)  # it may double any hand
    if Move.WAR in rules.all_moves():
        return RoundSize(2, results=5, variance=1.2)
    return RoundSize(1, results=3, variance=1)
