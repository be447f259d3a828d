"""A layout says which spots of a table are played, and what is staked beside the bet."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR, MIN_BET, check_bet, dollars, largest_bet
from casino_web.engine.play.side_bets import MAX_SIDE_BET, SideGame, side_game_named
from casino_web.engine.rules import Rules

MOST_OWN_SPOTS = 3


@dataclass(frozen=True)
class Layout:
    #: How many spots the player has, each with the same bet and side bets.
    spots: int = 1
    #: How many other players there are. They play first.
    others: int = 0
    #: Each side bet's name, and its stake on a spot.
    side_bets: tuple[tuple[str, int], ...] = ()

    @cached_property
    def on_the_side(self) -> int:
        return sum(stake for _, stake in self.side_bets)

    def cost(self, bet: int) -> int:
        return self.spots * (bet + self.on_the_side)

    def largest_bet(self, bankroll: int) -> int:
        """Return the largest bet for each spot. It is $1 at least, so a deal can say why not."""
        return max(largest_bet(bankroll // self.spots - self.on_the_side), MIN_BET)

    def check_fits(self, rules: Rules) -> None:
        """Refuse a layout for which a table lacks the spots or the side games."""
        most_spots = rules.most_spots
        if most_spots == 1 and (self.spots, self.others) != (1, 0):
            raise Refused("This table has one spot. There are more at casino blackjack.")
        if not 1 <= self.spots <= MOST_OWN_SPOTS:
            raise Refused(f"You can play 1 to {MOST_OWN_SPOTS} spots, not {self.spots}.")
        if not 0 <= self.others <= most_spots - self.spots:
            raise Refused(
                f"This table has {most_spots} spots, so beside your {self.spots} there is room for "
                f"0 to {most_spots - self.spots} other players, not {self.others}."
            )
        games = [side_game_named(name, rules.side_games) for name, _ in self.side_bets]
        for game, (_, stake) in zip(games, self.side_bets, strict=True):
            check_side_stake(game, stake)
            if games.count(game) > 1:
                raise Refused(f"{game.title} is given twice. Give it one stake.")

    def check_deal(self, rules: Rules, bet: int, bankroll: int) -> None:
        if self is not ALONE:
            self.check_fits(rules)
        check_bet(bet, bankroll)
        if (cost := self.cost(bet)) > bankroll:
            side = f" with {dollars(self.on_the_side)} in side bets" if self.side_bets else ""
            spots = f", on each of {self.spots} spots," if self.spots > 1 else ""
            raise Refused(
                f"{dollars(bet)}{side}{spots} takes {dollars(cost)}, "
                f"and you have {dollars(bankroll)}."
            )


ALONE = Layout()


def check_side_stake(game: SideGame, stake: int | Fraction) -> int:
    if stake % DOLLAR or not MIN_BET <= stake <= MAX_SIDE_BET:
        limits = f"{dollars(MIN_BET)} to {dollars(MAX_SIDE_BET)}"
        raise Refused(f"A side bet on {game.title} is in whole dollars, from {limits}.")
    return int(stake)
