"""The coach's numbers and words, laid out for a page."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from casino_web.engine.blackjack.round import position_of
from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.blackjack.score import BLACKJACK
from casino_web.engine.money import dollars
from casino_web.engine.moves import Move
from casino_web.engine.seat.record import Record
from casino_web.engine.view.decision import decisions_of
from casino_web.odds.advice import Advice
from casino_web.odds.chart import INSURANCE
from casino_web.odds.coach import Verdict, advise, move_by_the_count, verdicts_on
from casino_web.odds.counting.advice import play_that_applies
from casino_web.odds.counting.systems import HI_LO, CountSystem, signed
from casino_web.odds.short_rules import ShortRule, rule_for, short_rules
from casino_web.web.state.preferences import ADVICE, COUNTING, count_system
from casino_web.web.workshop import WORKSHOP


class Bar(NamedTuple):
    move: Move
    value: float
    cents: int
    #: In percent of the track; losses run left of zero and gains right.
    left: float
    width: float


@dataclass(frozen=True)
class Coaching:
    advice: Advice
    bet: int
    #: The move made, if this is a review.
    played: Move | None = None
    #: Whose advice the player wants: "chart", "count" or "exact". The figures are always exact.
    source: str = "exact"
    #: The table's short rules, for a player who goes by them.
    known: tuple[ShortRule, ...] = ()
    system: CountSystem = HI_LO
    #: While the player is being asked for the count, the coach does not give it away.
    hides_count: bool = False

    @cached_property
    def recommended(self) -> Move:
        if self.source == "count":
            return move_by_the_count(self.advice, self.system)
        return self.advice.chart if self.source == "chart" else self.advice.best

    @cached_property
    def mistake(self) -> bool:
        return bool(self.played and Verdict(self.advice, self.played, self.system).cost)

    @property
    def obvious(self) -> bool:
        return self.played is self.recommended and self.advice.is_obvious(self.recommended)

    @property
    def headline(self) -> str:
        advice, played, best = self.advice, self.played, self.advice.best
        if not played:
            if self.recommended is best:
                return f"Best move: {best.label}."
            return f"The {self._teacher(self.recommended)} says {self.recommended.label}."
        made = played.label + ("" if advice.situation == INSURANCE else f" on {advice.situation}")
        if self.mistake:
            kind = "A finer point" if self._follows_the_short_rules else "A mistake"
            return f"{kind}: {made} cost {self._gap(played)} on average. {self._instead}"
        if advice.odds.approximate:
            return f"{made} is not judged. {best.label} looks best."
        if advice.shortfall(played):
            return f"{made} follows the {self._teacher(played)}."
        return f"✓ {made}." if self.obvious else f"{made} was the best move."

    @property
    def reason(self) -> str:
        """For the move that the headline stands by, or against the one that it faults."""
        advice, move = self.advice, self.played or self.recommended
        if self.mistake:
            return advice.why_not(move, self._better)
        return "" if self.obvious or advice.shortfall(move) else advice.why

    @property
    def notes(self) -> list[str]:
        """Where the chart, the count, the short rules and the exact cards come into it."""
        advice, move, notes = self.advice, self.played or self.recommended, []
        if self.source == "count" or (move is not advice.chart and advice.shortfall(move)):
            notes.append(self._count_note(move))
        if self.known and not self.obvious:
            notes.append(self._short_rule_note())
        if advice.shortfall(move) and not self.mistake:
            if self.source == "exact":
                gain = f"{advice.best.label} was worth {self._gap(move)} more"
                notes.append(f"The cards left overrule the {self._teacher(move)}: {gain}.")
            else:
                notes.append("The figures are for the very cards left, so they can differ.")
        elif advice.overrules_chart and not (self.mistake and self._better is not advice.best):
            charted, best = advice.chart.label, advice.best.label
            notes.append(f"The cards left overrule the chart: {charted} is sound, {best} better.")
        return list(filter(None, notes))

    @property
    def in_brief(self) -> str:
        """For the felt, where it has one line."""
        if self.advice.odds.approximate:
            return "figures are approximate here"
        if not self.played:
            if self.known and self.recommended is self._by_the_short_rules is not Move.DECLINE:
                return f"{self.recommended.label}, by rule {self._rule_number}"
            if self.recommended is self.advice.best:
                return f"{self.recommended.label} is best"
            return f"the {self._teacher(self.recommended)} says {self.recommended.label}"
        if self.mistake and self._follows_the_short_rules:
            return f"a finer point: {self.advice.best.label} gains {self._gap(self.played)}"
        if self.mistake:
            return f"your {self.played.label} cost {self._gap(self.played)}. Why?"
        if self.played is not self.advice.chart and self.advice.shortfall(self.played):
            return f"✓ {self.played.label} follows the count"
        if self.played is not self.advice.chart and self.played is not self.recommended:
            return f"✓ {self.played.label}, but only for the cards left"
        return "✓" if self.obvious else f"✓ {self.played.label} was right"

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
                self.advice.cents(move, self.bet),
                round(50 + min(value, 0) * scale, 1),
                round(max(abs(value) * scale, 0.8), 1),
            )
            for move, value in values
        ]

    @property
    def _better(self) -> Move:
        """What a mistake is set against: the chosen advice, if that was in fact worth more."""
        behind = self.advice.shortfall(self.played or self.recommended)
        return (
            self.recommended
            if self.advice.shortfall(self.recommended) < behind
            else self.advice.best
        )

    @property
    def _instead(self) -> str:
        if (better := self._better) is self.advice.best:
            return f"{better.label} was best."
        return f"The {self._teacher(better)} says {better.label}."

    def _gap(self, move: Move) -> str:
        cents = self.advice.cents_short(move, self.bet)
        return dollars(cents) if cents else "less than 1¢"

    def _teacher(self, move: Move) -> str:
        return "chart" if move is self.advice.chart else "count"

    def _count_note(self, move: Move) -> str:
        if self.hides_count or not (play := play_that_applies(self.advice.decision, self.system)):
            return ""
        count = self.system.count_at(self.advice.decision.unseen)
        wanted = self.source == "count" or move is play.move_at(count)
        return f"The {self.system.count_name} is {signed(count)}. {play.rule}" if wanted else ""

    @property
    def _short_rule(self) -> ShortRule | None:
        decision = self.advice.decision
        position = position_of(tuple(card.points for card in decision.hand), decision.hands)
        up = decision.up.points if decision.up else None
        return rule_for(self.known, up, position, decision.legal_moves)

    @property
    def _rule_number(self) -> int:
        return self.known.index(self._short_rule or self.known[0]) + 1

    @property
    def _by_the_short_rules(self) -> Move:
        if Move.DECLINE in self.advice.decision.legal_moves:
            return Move.DECLINE
        return rule.move if (rule := self._short_rule) else Move.HIT

    @property
    def _follows_the_short_rules(self) -> bool:
        return bool(self.known) and self.played is self._by_the_short_rules

    def _short_rule_note(self) -> str:
        if (move := self._by_the_short_rules) is Move.DECLINE:
            return "The short rules never take insurance."
        if move is not self.advice.chart:
            return f"The short rules say {move.label}. This is a finer point of the full chart."
        return f"Rule {self._rule_number}: {self.known[self._rule_number - 1].words}."


def coach_at_table(record: Record, mode: str) -> Coaching | None:
    """A hint for the open decision if hints are on; otherwise a review of the latest move."""
    if mode == "off" or not (decisions := decisions_of(record)):
        return None
    made = len(record.moves)
    if mode == "hints" and len(decisions) > made:
        return _as_preferred(record, advise(decisions[made]), None)
    return _as_preferred(record, advise(decisions[made - 1]), record.moves[-1]) if made else None


def coach_every_move(record: Record) -> list[Coaching]:
    return [_as_preferred(record, each.advice, each.move) for each in verdicts_on(record)]


def _as_preferred(record: Record, advice: Advice, played: Move | None) -> Coaching:
    source, rules = ADVICE.get(), record.rules
    ready = (
        WORKSHOP.if_ready(short_rules, rules) if source == "chart" and is_blackjack(rules) else ()
    )
    known = tuple(learnt.rule for learnt in ready or ())
    return Coaching(
        advice, record.bet, played, source, known, count_system(), COUNTING.get() == "ask"
    )
