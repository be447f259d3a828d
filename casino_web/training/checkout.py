"""The checkout is a counter's examination: a whole shoe at a full table, marked only at the end."""

from dataclasses import dataclass
from typing import NamedTuple

from casino_web.engine.account.account import Account
from casino_web.engine.cards import PACK
from casino_web.engine.errors import Refused, quote
from casino_web.engine.money import DOLLAR, MAX_BET, MIN_BET, dollars
from casino_web.engine.moves import parse_move
from casino_web.engine.parsing.numbers import parse_decimal, parse_integer
from casino_web.engine.play.layout import Layout
from casino_web.engine.shuffle.shoe import FairShoe
from casino_web.engine.tables import Table
from casino_web.engine.view.decision import Decision, decisions_of
from casino_web.engine.words import signed
from casino_web.odds.analysis import analysis_of
from casino_web.odds.bots import others_choose
from casino_web.odds.counting.systems import CountSystem
from casino_web.odds.strategy.comments import says
from casino_web.odds.strategy.judge import judge
from casino_web.odds.strategy.situations import situation_of
from casino_web.training.betting import BetCheck, BettingPlan
from casino_web.training.drills.counts import TableQuestion
from casino_web.training.question import Grade, Question

#: A single deck lasts a full table two rounds. Shoes are dealt until there have been this many.
FEWEST_ROUNDS = 10
COUNT, DECKS, BETS, MOVES, PLAYS = "The count", "Deck estimates", "Bets", "Moves", "Count plays"
_ASK_EVERY = 3
_CHIPS_ENOUGH = 10_000 * MAX_BET


@dataclass(frozen=True)
class DecksQuestion:
    left: float

    def grade(self, answer: str) -> Grade:
        is_right = abs(float(parse_decimal(answer)) - self.left) <= 0.5
        return Grade(is_right, f"{self.left:.1f}", f"{self.left:.1f} decks were left.")


@dataclass(frozen=True)
class BetQuestion:
    count: int
    wanted: int

    def grade(self, answer: str) -> Grade:
        check = BetCheck(self.count, self.wanted, parse_integer(answer) * DOLLAR)
        given = f"You bet {dollars(check.bet)} at {signed(self.count)}."
        return Grade(check.right, dollars(self.wanted), check.in_words, given)


@dataclass(frozen=True)
class CountersMoveQuestion:
    decision: Decision
    system: CountSystem

    def grade(self, answer: str) -> Grade:
        policy = analysis_of(self.decision.rules).counter(self.system)
        verdict = judge(self.decision, parse_move(answer), policy)
        advised, rationale = verdict.advice.move.label, verdict.advice.rationale
        why = f"{says(policy, advised)} {rationale.sentence if rationale else ''}".strip()
        given = f"{verdict.move.label} on {situation_of(self.decision)}."
        return Grade(not verdict.mistake, advised, why, given, verdict=verdict)


class Answered(NamedTuple):
    round: int
    #: This is the part of the report that it belongs to.
    part: str
    question: Question
    answer: str


class Checkout:
    def __init__(self, table: Table, plan: BettingPlan, seed: bytes, fewest_rounds: int) -> None:
        self.table, self.rules, self.plan, self.system = table, table.rules, plan, plan.system
        self.account = Account(FairShoe(seed), _CHIPS_ENOUGH, others_choose=others_choose)
        self.account.custom_rules = self.rules
        self.account.set_layout(table.name, Layout(others=self.rules.most_spots - 1))

        #: It asks for a "bet", a "move" or the "count", and for nothing once it is over.
        self.asks = "bet"
        #: This is true if the latest answer was a bet or a move, and so brought cards.
        self.has_new_cards = False
        self.rounds = self.shoes = 0
        self.answered: list[Answered] = []
        self._fewest_rounds = fewest_rounds
        self._start_a_shoe()

    @property
    def bets(self) -> list[int]:
        """Each level of the ramp is on offer, with the smallest bet for sitting out."""
        return sorted({max(bet, MIN_BET) for _, bet in self.plan.levels})

    @property
    def is_long_enough(self) -> bool:
        return self.rounds >= FEWEST_ROUNDS

    @property
    def is_flawless(self) -> bool:
        return all(each.question.grade(each.answer).right for each in self.answered)

    @property
    def at_a_fresh_shoe(self) -> bool:
        return self.asks == "bet" and not self.dealt

    def take(self, answer: str, decks: str = "") -> None:
        """Take what is asked for: a bet in dollars, a move, or the count with the decks left."""
        if not self.asks:
            raise Refused("The checkout is over.")
        self.has_new_cards = self.asks != "count"
        if self.asks == "count":
            self._count(answer, decks)
            return
        if self.asks == "bet":
            self._bet(answer)
        else:
            self._move(answer)
        self.asks = "move"
        if not self.account.open_table and (record := self.account.record):
            self.dealt += len(record.cards)
            self.running += self.system.running(record.cards)
            self.asks = "count" if record.ends_the_deck or not self.rounds % _ASK_EVERY else "bet"

    def report(self) -> dict[str, list[tuple[Answered, Grade]]]:
        parts = {
            part: list[tuple[Answered, Grade]]() for part in (COUNT, DECKS, BETS, MOVES, PLAYS)
        }
        for each in self.answered:
            grade = each.question.grade(each.answer)
            is_a_play = grade.verdict and grade.verdict.advice.rationale
            parts[PLAYS if is_a_play else each.part].append((each, grade))
        return parts

    def _note(self, part: str, question: Question, answer: str) -> None:
        self.answered.append(Answered(self.rounds, part, question, answer))

    def _bet(self, answer: str) -> None:
        if (bet := parse_integer(answer) * DOLLAR) not in self.bets:
            raise Refused(f"{quote(answer)} is not one of the bets on the ramp.")
        self.account.deal(self.table.name, bet)
        self.rounds += 1
        assert self.account.record
        count, wanted, _ = self.plan.check(self.account.record)
        self._note(BETS, BetQuestion(count, wanted), answer)

    def _move(self, answer: str) -> None:
        record = self.account.record
        self.account.play(self.table.name, parse_move(answer))
        assert record
        self._note(MOVES, CountersMoveQuestion(decisions_of(record)[-1], self.system), answer)

    def _count(self, running: str, decks: str) -> None:
        self._note(COUNT, TableQuestion(self.running), signed(parse_integer(running)))
        if self.system.balanced:  # otherwise the decks left are of no use
            if not decks:
                raise Refused("Choose how many decks are left, too.")
            left = max(self.rules.size - self.dealt, 0) / len(PACK)
            self._note(DECKS, DecksQuestion(left), decks)
        self.asks = "bet"
        if self.account.record and self.account.record.ends_the_deck:
            if self.rounds < self._fewest_rounds:
                self._start_a_shoe()
            else:
                self.asks = ""

    def _start_a_shoe(self) -> None:
        self.shoes += 1
        self.dealt, self.running = 0, self.system.start(self.rules.decks)
