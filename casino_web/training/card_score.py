"""A strategy card's score is worded here, for both the page and the command."""

from math import fsum
from typing import NamedTuple

from casino_web.engine.money import DOLLAR, dollars
from casino_web.engine.words import counted, listed
from casino_web.odds.strategy.card import Cost, StrategyCard
from casino_web.odds.strategy.comments import QUOTED_BET, Comment
from casino_web.odds.strategy.judge import judge
from casino_web.training.drills.examples import examples_of

#: The bet and the pace that a cost an hour is stated for.
HOURLY_BET, ROUNDS_AN_HOUR = 15 * DOLLAR, 70
#: How many of the costliest cells are given their reasons.
MOST_EXPLAINED = 10
_MOST_NAMED = 6


class CardScore(NamedTuple):
    card: StrategyCard
    chart_return: float
    costs: tuple[Cost, ...]

    @property
    def cost(self) -> float:
        return fsum(each.cost for each in self.costs)

    @property
    def expected_return(self) -> float:
        return self.chart_return - self.cost

    @property
    def verdict(self) -> str:
        if not self.costs:
            return "Your card plays just as the chart does."
        differs = f"Your card differs from the chart in {counted(len(self.costs), 'cell')}"
        per_100, per_hour = self.cost * QUOTED_BET, self.cost * HOURLY_BET * ROUNDS_AN_HOUR
        return (
            f"{differs}. That {'gains' if self.cost < 0 else 'costs'} you "
            f"{_amount(per_100)} for each $100 bet, or {_amount(per_hour)} an hour "
            f"at {dollars(HOURLY_BET)} a round and {ROUNDS_AN_HOUR} rounds an hour."
        )

    @property
    def notes(self) -> list[str]:
        return notes_on(self.card)

    def reason(self, cell: Cost) -> str:
        """Say why the chart plays otherwise, from the plainest hand on which that matters."""
        chart = self.card.chart
        if cell.cost < 0:
            return "Yours does a little better: the chart goes by a total's two-card hands alone."
        for example in (each for some in examples_of(chart, cell.situation) for each in some):
            decision = example.decision.from_a_full_shoe()
            if (verdict := judge(decision, self.card.move(decision), chart)).mistake:
                is_longer = len(decision.hand) > 2 and not (
                    decision.doubled or cell.situation.row.cards
                )
                longer = "With three cards or more: " if is_longer else ""
                return longer + Comment(verdict, QUOTED_BET).reason
        return "It is close, and turns on the very cards in the hand."


def notes_on(card: StrategyCard) -> list[str]:
    """Say what a card left unsaid, or said to no purpose."""
    notes = []
    if missing := card.missing:
        rows = {situation.row for situation in card.own}
        gaps = [*dict.fromkeys(str(each if each.row in rows else each.row) for each in missing)]
        named = "; ".join(gaps[:_MOST_NAMED]) + (" and others" if gaps[_MOST_NAMED:] else "")
        notes.append(
            f"Your card follows the chart in the {counted(len(missing), 'cell')} missing "
            f"from it: {named}."
        )
    barred = {
        code.move
        for situation, code in card.own.items()
        if (allowed := card.allowed(situation)) and code.move not in allowed
    }
    if barred:
        moves = listed(sorted(barred), "or")
        notes.append(f"Where this table does not let you {moves}, it makes its other move.")
    if unused := card.left_out:
        notes.append(f"This table has no use for these rows: {'; '.join(map(str, unused))}.")
    return notes


def cost_in_words(cost: float) -> str:
    return f"gains {_amount(cost * QUOTED_BET)}" if cost < 0 else _amount(cost * QUOTED_BET)


def _amount(cents: float) -> str:
    """Write an amount, with tenths of a cent where whole cents would hide it."""
    if abs(cents) >= 9.95:
        return dollars(abs(cents), small=True, padded=True)
    return f"{abs(cents):.1f}¢" if abs(cents) >= 0.05 else "under 0.1¢"
