"""A report puts a player's figure into words."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from casino_web.engine.money import DOLLAR, dollars
from casino_web.engine.words import counted, listed
from casino_web.training.card_score import HOURLY_BET, ROUNDS_AN_HOUR
from casino_web.training.practice.figure import Figure
from casino_web.training.practice.standing import READY_UNDER, Standing

_BET_AN_HOUR = HOURLY_BET * ROUNDS_AN_HOUR
_MOST_NAMED = 4


def an_hour(cost: float) -> int:
    """Return a share of the bet as cents an hour, no more finely than it can be known."""
    cents = cost * _BET_AN_HOUR
    return round(round(cents, -2 if cents >= 2 * DOLLAR else -1))


@dataclass(frozen=True)
class Report:
    standing: Standing
    figure: Figure
    #: This is what the table returns to play by the chart, per bet.
    chart_return: float

    @cached_property
    def over_the_days(self) -> dict[date, Figure]:
        return self.standing.over_the_days()

    @property
    def sentence(self) -> str:
        first = next(iter(self.over_the_days.values()))
        now, was = an_hour(self.figure.cost), an_hour(first.cost)
        cost = f"about {roughly(now)} an hour" if now else "next to nothing"
        change = f", {'down' if now < was else 'up'} from {roughly(was)}" if now != was else ""
        table = dollars(abs(self.chart_return) * _BET_AN_HOUR, padded=True)
        known, rules = len(self.standing.known), len(self.standing.short_rules)
        knows = f"You know {known} of the {rules} rules"
        if rules == 1:
            knows = "You know its one rule" if known else "You do not know its one rule yet"
        return (
            f"Your mistakes would cost {cost} at {dollars(HOURLY_BET)} a hand{change}. "
            f"The table itself {'pays you' if self.chart_return > 0 else 'takes'} {table}"
            f"{'' if now else ' an hour'}. {knows}."
        )

    @property
    def range(self) -> str:
        low, high = (roughly(an_hour(end)) for end in (self.figure.low, self.figure.high))
        return f"The range is {low} to {high} an hour, and narrows as you answer."

    @property
    def still_wanted(self) -> str:
        """Say what stands between the player and being ready."""
        standing, wanted = self.standing, []
        if left := [block.number for block in standing.short_rules if block not in standing.known]:
            rules = f"rule{'s' * (len(left) > 1)} {listed(left)}"
            rules = counted(len(left), "more rule") if len(left) > _MOST_NAMED else rules
            wanted.append(f"Get {rules} right on two different days.")
        if not standing.is_cheap_enough:
            hourly = roughly(round(READY_UNDER * _BET_AN_HOUR // (100 * DOLLAR), -1))
            wanted.append(
                f"Bring your mistakes under {READY_UNDER}¢ for each $100, about {hourly} an hour."
            )
        return " ".join(wanted)


def roughly(cents: int) -> str:
    return dollars(cents, small=cents > 0, padded=bool(cents % DOLLAR))
