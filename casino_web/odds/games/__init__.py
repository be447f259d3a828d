"""What the odds need to know of each game, behind one set of questions."""

from collections.abc import Callable
from typing import Any, Protocol

from casino_web.engine.cards import Card
from casino_web.engine.moves import Move
from casino_web.engine.rules import Rules
from casino_web.engine.view.decision import Decision
from casino_web.odds.advice import Advice
from casino_web.odds.games.blackjack import BlackjackAnalyst
from casino_web.odds.games.war import WarAnalyst


class Analyst(Protocol):
    def expected_return(self) -> float:
        """Per bet, with best play, on the first round after a shuffle."""

    def chart_return(self) -> float:
        """The same when playing by the chart, which sees totals and not the cards in them."""

    def chart_player(self) -> Callable[[Any], Move]:
        """A function that gives the chart's move in any open round of this game."""

    def chart_move(self, decision: Decision) -> Move: ...

    def advise(self, decision: Decision) -> Advice:
        """Exact, or else it raises `TooFewCards`."""

    def pose(self, hand: tuple[Card, ...], up: Card | None) -> Decision:
        """The decision that these cards make, with no unseen cards yet. Refuses the impossible."""


_ANALYSTS: dict[str, Callable[[Any], Analyst]] = {"war": WarAnalyst, "blackjack": BlackjackAnalyst}


def analyst_for(rules: Rules) -> Analyst:
    return _ANALYSTS[rules.game](rules)
