"""A strategy card is a player's own chart. It is a policy, and each of its cells has a cost."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Self

from casino_web.engine.blackjack.rules import Position, is_blackjack
from casino_web.engine.blackjack.score import BLACKJACK, Score
from casino_web.engine.moves import Move
from casino_web.engine.war import WarRules
from casino_web.odds.progress import tracked
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.losses import losses_against
from casino_web.odds.strategy.chart import FIRST_MOVES_ONLY, Chart, Code
from casino_web.odds.strategy.situations import TIE, Kind, Row, Situation, widening
from casino_web.odds.war import war_return

Codes = Mapping[Situation, Code]
#: The cells in which a card differs from a chart, as a value that can name a job.
Changes = tuple[tuple[Situation, Code], ...]

_PLAIN = (Move.HIT, Move.STAND, Move.SPLIT)
#: Every code of a blackjack card, the commonest first.
CODES = (
    *(Code(move) for move in _PLAIN),
    *(Code(move, fallback) for move in FIRST_MOVES_ONLY for fallback in _PLAIN),
)


class Cost(NamedTuple):
    situation: Situation
    yours: Code
    chart: Code
    #: What it takes from the return of a round, per bet. It is below zero if it beats the chart.
    cost: float


@dataclass(frozen=True)
class StrategyCard(Chart):
    """A card follows the chart wherever it has no cell of its own."""

    own: Codes

    name = "your card"
    says = "your card says"

    @classmethod
    def of(cls, chart: Chart, own: Codes | Changes) -> Self:
        return cls(chart.rules, chart.column, dict(own))

    @classmethod
    def brought(cls, chart: Chart, own: Codes) -> Self:
        """Fit a card from elsewhere. A missing exception or free hand goes by its wider row."""

        def nearest(situation: Situation) -> Code | None:
            wider = (Situation(row, situation.up) for row in widening(situation.row))
            return next((own[each] for each in wider if each in own), None)

        found = {
            cell.situation: code for cell in chart.cells() if (code := nearest(cell.situation))
        }
        return cls.of(chart, {**own, **found})

    @property
    def chart(self) -> Chart:
        return Chart(self.rules, self.column)

    def code(self, situation: Situation) -> Code:
        """Return a cell's code as it is played here, without a first move that is never allowed."""
        if not (code := self.own.get(situation)):
            return super().code(situation)
        is_allowed = code.move in self.allowed(situation)
        return code if is_allowed or not code.fallback else Code(code.fallback)

    def ranking(self, situation: Situation) -> tuple[Move, ...]:
        own = self.own.get(situation)
        return own.moves if own else super().ranking(situation)

    def allowed(self, situation: Situation) -> tuple[Move, ...]:
        """Return the moves that this table can offer in a cell. With none, the cell is unused."""
        (kind, total, *_), up = situation
        if up not in up_cards(self.rules):
            return ()
        if cell := self.cell(situation):
            return tuple(cell.values)
        if total == BLACKJACK and situation.row == Row(kind, total) and is_blackjack(self.rules):
            return self.rules.moves(Position(Score(total, kind is Kind.SOFT, cards=3)))
        return ()

    def choices(self, situation: Situation) -> list[Code]:
        """Return the codes that play differently in a cell, with the chart's first."""
        allowed, found = set(self.allowed(situation)), dict[tuple[Move, ...], Code]()
        for code in (self.chart.code(situation), *CODES):
            if allowed >= set(code.moves):
                found.setdefault(_in_effect(code, situation), code)
        return list(found.values())

    def with_the_next_choice(self, situation: Situation) -> Self:
        choices, now = self.choices(situation), self.code(situation)
        at = choices.index(now) + 1 if now in choices else 0
        return replace(self, own={**self.own, situation: choices[at % len(choices)]})

    def differs(self, situation: Situation) -> bool:
        own, charts = self.code(situation), self.chart.code(situation)
        return _in_effect(own, situation) != _in_effect(charts, situation)

    @property
    def changes(self) -> Changes:
        placed = filter(self.allowed, self.own)
        return tuple((each, self.own[each]) for each in placed if self.differs(each))

    @property
    def missing(self) -> list[Situation]:
        return [cell.situation for cell in self.cells() if cell.situation not in self.own]

    @property
    def left_out(self) -> list[Row]:
        """Return the card's rows that this table cannot use, such as pairs where none may split."""
        rows = (each.row for each in self.own if not self.allowed(each))
        return [row for row in dict.fromkeys(rows) if row.number != BLACKJACK]


def _in_effect(code: Code, situation: Situation) -> tuple[Move, ...]:
    """Return the moves of a code that can come up. A pair never comes to the second one."""
    return code.moves[:1] if situation.row.kind is Kind.PAIR else code.moves


def costs_of(card: StrategyCard) -> tuple[Cost, ...]:
    """Return the cost of each cell that differs from the chart, largest first. They add up."""
    changes = dict(card.changes)
    losses = _losses(card, changes)
    costs = (Cost(at, code, card.chart.code(at), losses[at]) for at, code in changes.items())
    return tuple(sorted(costs, key=lambda each: -each.cost))


def _losses(card: StrategyCard, changed: Iterable[Situation]) -> dict[Situation, float]:
    rules, losses = card.rules, defaultdict[Situation, float](float)
    for up in tracked("Scoring your card", {each.up for each in changed}):
        if isinstance(rules, WarRules):
            losses[TIE] = war_return(rules) - war_return(rules, card.code(TIE).move)
        elif is_blackjack(rules):
            by, instead_of = (partial(each.ranking_against, up) for each in (card, card.chart))
            for position, loss in losses_against(rules, up, by, instead_of).items():
                losses[card.situation_at(up, position)] += loss
    return losses
