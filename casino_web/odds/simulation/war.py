"""The states of a round of Casino War, in which the player always goes to war."""

from collections.abc import Hashable
from typing import NamedTuple

from casino_web.engine.war import BURNED_CARDS, CasinoWarRules
from casino_web.odds.simulation.automaton import End, Waits, packed


class Battle(NamedTuple):
    at_war: bool = False
    to_burn: int = 0
    #: The player's, once it is dealt.
    card: int = 0


class WarWalk:
    pack: tuple[int, ...] = (4,) * 13
    start: Hashable = Battle()
    counts = range(0)
    has_hole_card = False

    def __init__(self, rules: CasinoWarRules) -> None:
        self.rules = rules

    def waits_for(self, state: Battle) -> Waits:
        return Waits.CARD

    def after(self, state: Battle, given: int) -> tuple[Hashable, int]:
        card = given + 1
        if state.to_burn:
            return state._replace(to_burn=state.to_burn - 1), 0
        if not state.card:
            return state._replace(card=card), 0
        if state.at_war:
            return End(), packed([2 * self.rules.war(state.card, card).pays])
        if state.card == card:
            return Battle(at_war=True, to_burn=BURNED_CARDS), 0
        return End(), packed([self.rules.battle(state.card, card).pays])
