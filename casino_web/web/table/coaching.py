"""The coach's numbers, laid out for a page."""

from typing import NamedTuple

from casino_web.engine.blackjack.score import BLACKJACK
from casino_web.engine.money import dollars
from casino_web.engine.moves import Move
from casino_web.engine.seat.record import Record
from casino_web.engine.view.decision import decisions_of
from casino_web.odds.advice import INSURANCE, Advice
from casino_web.odds.coach import advise, verdicts_on


class Bar(NamedTuple):
    move: Move
    value: float
    cents: int
    #: In percent of the track; losses run left of zero and gains right.
    left: float
    width: float


class Coaching(NamedTuple):
    advice: Advice
    bet: int
    #: The move made, if this is a review.
    played: Move | None = None

    @property
    def mistake(self) -> bool:
        return bool(self.played and self.advice.cost(self.played))

    @property
    def cost(self) -> str:
        cents = round(self.advice.cost(self.played) * self.bet) if self.played else 0
        return dollars(cents) if cents else "less than 1¢"

    @property
    def headline(self) -> str:
        best = self.advice.best.label
        if not self.played:
            return f"Best move: {best}."
        played = self.played.label
        on = "" if self.advice.situation == INSURANCE else f" on {self.advice.situation}"
        if self.mistake:
            return f"A mistake: {played}{on} cost {self.cost} on average. {best} was best."
        if self.advice.odds.approximate:
            return f"{played}{on} is not judged. {best} looks best."
        verdict = "follows the chart" if self.advice.shortfall(self.played) else "was the best move"
        return f"{played}{on} {verdict}."

    @property
    def in_brief(self) -> str:
        """For the felt, where it has one line."""
        if self.advice.odds.approximate:
            return "figures are approximate here"
        if not self.played:
            return f"{self.advice.best.label} is best"
        if self.mistake:
            return f"your {self.played.label} cost {self.cost}. Why?"
        return f"✓ {self.played.label} was right"

    @property
    def finishes(self) -> list[tuple[str, float]]:
        """The chance of each way in which the dealer can end."""
        finishes = self.advice.odds.dealer_finishes
        return [("Bust" if total > BLACKJACK else str(total), chance) for total, chance in finishes]

    @property
    def bars(self) -> list[Bar]:
        values = sorted(self.advice.odds.values.items(), key=lambda item: -item[1])
        scale = 50 / max(1, *(abs(value) for _, value in values))
        return [
            Bar(
                move,
                value,
                round(value * self.bet),
                round(50 + min(value, 0) * scale, 1),
                round(max(abs(value) * scale, 0.8), 1),
            )
            for move, value in values
        ]


def coach_at_table(record: Record, mode: str) -> Coaching | None:
    """A hint for the open decision if hints are on; otherwise a review of the latest move."""
    if mode == "off" or not (decisions := decisions_of(record)):
        return None
    made = len(record.moves)
    if mode == "hints" and len(decisions) > made:
        return Coaching(advise(decisions[made]), record.bet)
    return Coaching(advise(decisions[made - 1]), record.bet, record.moves[-1]) if made else None


def coach_every_move(record: Record) -> list[Coaching]:
    return [Coaching(advice, record.bet, move) for advice, move in verdicts_on(record)]
