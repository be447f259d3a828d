"""A result is told apart into the house edge, mistakes and luck, which add up to it.

The edge is that of best play from a fresh shuffle, and luck is all that is left over. So luck takes
in what a counter gains by raising bets, and the little that is lost by following advice where the
cards left overrule it. How unusual it is comes from the normal curve, with the root of the sum of
the rounds' squared results as its deviation. That is rough over a few rounds.
"""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from casino_web.engine.money import dollars

_TOO_RARE_TO_SAY = 10_000


class Reckoning(NamedTuple):
    """Its amounts are in cents, with losses negative."""

    rounds: int
    bet: int
    edge: int
    mistakes: int
    net: int
    #: The standard deviation of the luck, as the rounds' own results show it.
    swing: float

    @property
    def luck(self) -> int:
        return self.net - self.edge - self.mistakes

    def sentence(self, played: int, *, side_bets: bool) -> str:
        """Sum it up, and say what it leaves out of all the rounds played and their side bets."""
        some = f"in the coached rounds ({self.rounds:,} of your {played:,})"
        limits = [some] if self.rounds < played else []
        limits += ["side bets aside,"] if side_bets else []
        you = f"{', '.join(limits)} you".strip().capitalize()
        expected = self.edge + self.mistakes
        play = "Playing as you did" if self.mistakes else "With no mistakes"
        forecast = f"{'win' if expected > 0 else 'lose'} {dollars(abs(expected))}"
        fate = f"{'won' if self.net > 0 else 'lost'} {dollars(abs(self.net))}"
        luck = f"{dollars(abs(self.luck))} of {'good' if self.luck > 0 else 'bad'} luck"
        return (
            f"{play}, you could expect to {forecast if expected else 'break even'}. "
            f"{you} {fate if self.net else 'broke even'}, "
            f"{f'so you have had {luck}' if self.luck else 'just as expected'}."
        )

    @property
    def how_unusual(self) -> str:
        swing = dollars(round(self.swing, -2))
        if not self.swing:
            return "That is ordinary: no coached round has been won or lost yet."
        # Results come in steps of about two bets, a win for a loss. To fit them to the smooth
        # normal curve, half a step is taken off: that is the swing of one round.
        swings = abs(self.luck) / self.swing - 1 / sqrt(self.rounds)
        if swings <= 1:
            return f"That is ordinary: on such bets, luck of about {swing} either way is typical."
        rarity = 1 / max(NormalDist().cdf(-swings), 1 / _TOO_RARE_TO_SAY)
        often = "fewer than" if rarity >= _TOO_RARE_TO_SAY else "roughly"
        kind = "good or better" if self.luck > 0 else "bad or worse"
        return f"Luck this {kind} comes to {often} one player in {float(f'{rarity:.2g}'):,.0f}."
