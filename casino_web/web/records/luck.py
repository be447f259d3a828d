"""A result told apart into the house edge, mistakes and luck, which add up to it."""

from statistics import NormalDist
from typing import NamedTuple

from casino_web.engine.money import DOLLAR, dollars
from casino_web.odds.edge import expected_return
from casino_web.web.store.totals import Stakes, Totals
from casino_web.web.workshop import work_out

_TOO_RARE_TO_SAY = 10_000


class Reckoning(NamedTuple):
    """In cents, with losses negative."""

    bet: int
    edge: int
    mistakes: int
    net: int
    #: The standard deviation of the luck, as the rounds' own results show it.
    swing: float

    @property
    def luck(self) -> int:
        return self.net - self.edge - self.mistakes

    @property
    def sentence(self) -> str:
        expected = self.edge + self.mistakes
        play = "Playing as you did" if self.mistakes else "With no mistakes"
        forecast = f"{'win' if expected > 0 else 'lose'} {dollars(abs(expected))}"
        fate = f"{'won' if self.net > 0 else 'lost'} {dollars(abs(self.net))}"
        luck = f"{dollars(abs(self.luck))} of {'good' if self.luck > 0 else 'bad'} luck"
        return (
            f"{play}, you could expect to {forecast if expected else 'break even'}. "
            f"You {fate if self.net else 'broke even'}, "
            f"{f'so you have had {luck}' if self.luck else 'just as expected'}."
        )

    @property
    def how_unusual(self) -> str:
        swing = dollars(round(self.swing / DOLLAR) * DOLLAR)
        if not self.swing:
            return "That is ordinary: no round has been won or lost yet."
        if abs(self.luck) <= self.swing * 1.05:
            return f"That is ordinary: on such bets, luck of about {swing} either way is typical."
        rarity = 1 / max(NormalDist().cdf(-abs(self.luck) / self.swing), 1 / _TOO_RARE_TO_SAY)
        often = "fewer than" if rarity >= _TOO_RARE_TO_SAY else "roughly"
        kind = "good or better" if self.luck > 0 else "bad or worse"
        return f"Luck this {kind} comes to {often} one player in {float(f'{rarity:.2g}'):,.0f}."


def reckon(tables: list[Totals], stakes: list[Stakes]) -> Reckoning:
    edge = sum(each.bet * work_out(expected_return, each.rules) for each in stakes)
    return Reckoning(
        bet=sum(each.bet for each in stakes),
        edge=round(edge),
        mistakes=-sum(table.cost for table in tables),
        net=sum(table.coached_net for table in tables),
        swing=sum(each.squares for each in stakes) ** 0.5,
    )
