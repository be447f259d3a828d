"""The odds at War, by counting pairs of cards."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import cast

from casino_web.engine.cards import Card
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import SURRENDERED, Outcome
from casino_web.engine.play.round import Round
from casino_web.engine.view.decision import Decision
from casino_web.engine.war import BURNED_CARDS, CasinoWarRules, WarRules
from casino_web.odds.advice import Advice
from casino_web.odds.chart import TIE
from casino_web.odds.solver.hand import Odds, TooFewCards

_VALUES = range(1, 14)


@dataclass(frozen=True)
class WarAnalyst:
    rules: WarRules

    def expected_return(self) -> float:
        expected = sum(won * chance for won, chance in self.results().items())
        return round(expected, 15) + 0.0  # so that a fair game comes to exactly zero

    def results(self) -> dict[float, float]:
        """The chance of each amount won, per bet, on the first round after a shuffle."""
        shoe, chances = self.rules.full_shoe.by_value, defaultdict[float, float](float)
        for player, dealer, chance in _deals(shoe):
            if player != dealer or not self.rules.all_moves():
                chances[float(self.rules.battle(player, dealer).pays)] += chance
                continue
            unseen = tuple(shoe[value - 1] - 2 * (value == player) for value in _VALUES)
            if self._tie_odds(unseen).best is Move.SURRENDER:
                chances[float(SURRENDERED.pays)] += chance
                continue
            for mine, hers, then in _deals(unseen):
                chances[2 * float(self._war(mine, hers).pays)] += chance * then
        return chances

    def chart_return(self) -> float:
        return self.expected_return()

    def chart_player(self) -> Callable[[Round], Move]:
        by_chart = cache(self._chart_move)
        return lambda round_: by_chart(round_.legal_moves)

    def chart_move(self, decision: Decision) -> Move:
        return self._chart_move(decision.legal_moves)

    def advise(self, decision: Decision) -> Advice:
        odds = self._tie_odds(decision.unseen.by_value)
        return Advice.of(decision, odds, TIE, self.chart_move(decision))

    def pose(self, hand: tuple[Card, ...], up: Card | None) -> Decision:
        if not self.rules.all_moves():
            raise Refused("This table has no moves to value: the cards alone decide each round.")
        cards = (*hand, up) if up else hand
        if len(cards) not in (1, 2) or cards[0].value != cards[-1].value:
            raise Refused(
                "At War there is a choice only after a tie, such as a hand of 8 against an 8."
            )
        return Decision(self.rules, cards[:1], cards[-1], self.rules.all_moves())

    def _war(self, player: int, dealer: int) -> Outcome:
        return cast(CasinoWarRules, self.rules).war(player, dealer)  # only there is a tie a choice

    def _chart_move(self, legal: tuple[Move, ...]) -> Move:
        return max(legal, key=self._tie_odds(self.rules.full_shoe.by_value).values.__getitem__)

    def _tie_odds(self, unseen: tuple[int, ...]) -> Odds:
        """The choice after a tie. Burned cards are unseen, so they change nothing."""
        if sum(unseen) < BURNED_CARDS + 2:
            raise TooFewCards
        values = {
            Move.WAR: 2 * _average(self._war, unseen),
            Move.SURRENDER: float(SURRENDERED.pays),
        }
        ties = sum(chance for player, dealer, chance in _deals(unseen) if player == dealer)
        return Odds(values, second_tie=ties)


def _average(compare: Callable[[int, int], Outcome], unseen: tuple[int, ...]) -> float:
    return sum(
        chance * float(compare(player, dealer).pays) for player, dealer, chance in _deals(unseen)
    )


def _deals(unseen: tuple[int, ...]) -> Iterator[tuple[int, int, float]]:
    pairs = sum(unseen) * (sum(unseen) - 1)
    for player in _VALUES:
        for dealer in _VALUES:
            ways = unseen[player - 1] * (unseen[dealer - 1] - (player == dealer))
            yield player, dealer, ways / pairs
