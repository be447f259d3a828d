"""This module says how one state of a round of Casino War leads to the next."""

from collections.abc import Hashable
from typing import NamedTuple

from casino_web.engine.cards import PACK
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import SURRENDERED
from casino_web.engine.view.decision import Decision
from casino_web.engine.war import BURNED_CARDS, CasinoWarRules
from casino_web.odds.simulation.automaton import End, Step, Waits, packed
from casino_web.odds.strategy.policy import Policy


class WarState(NamedTuple):
    at_war: bool = False
    to_burn: int = 0
    #: The value of the player's card, once it is dealt.
    card: int = 0


class WarWalk:
    pack: tuple[int, ...] = (4,) * 13
    start: Hashable = WarState()
    counts = range(0)
    has_hole_card = False

    def __init__(self, rules: CasinoWarRules, policy: Policy) -> None:
        self.rules, self._policy = rules, policy

    def waits_for(self, state: WarState) -> Waits:
        return Waits.CARD

    def steps(self, state: WarState) -> list[Step]:
        return [self._after(state, card) for card in range(1, len(self.pack) + 1)]

    def _after(self, state: WarState, card: int) -> Step:
        if state.to_burn:
            return state._replace(to_burn=state.to_burn - 1), 0
        if not state.card:
            return state._replace(card=card), 0
        if state.at_war:
            return End(), packed([2 * self.rules.war(state.card, card).pays])
        if state.card != card:
            return End(), packed([self.rules.battle(state.card, card).pays])
        tie = Decision(self.rules, (PACK[card - 1],), PACK[card - 1], self.rules.all_moves())
        if self._policy.move(tie) is Move.SURRENDER:
            return End(), packed([SURRENDERED.pays])
        return WarState(at_war=True, to_burn=BURNED_CARDS), 0
