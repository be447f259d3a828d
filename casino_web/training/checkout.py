"""A counter's examination: a whole shoe at a full table, marked only at the end.

It is kept as its setting and the answers so far, and is dealt again through a seat of its own.
"""

from typing import Any, NamedTuple

from casino_web.engine.errors import Refused, quote
from casino_web.engine.money import DOLLAR, MAX_BET, MIN_BET, dollars
from casino_web.engine.moves import Move, parse_move
from casino_web.engine.parsing.numbers import parse_decimal, parse_integer
from casino_web.engine.play.layout import Layout
from casino_web.engine.rules import Rules
from casino_web.engine.seat.codecs import read_rules, write_rules
from casino_web.engine.seat.seat import Seat
from casino_web.engine.shuffle.fair import new_seed
from casino_web.engine.shuffle.shoe import FairShoe
from casino_web.engine.view.decision import Decision, decisions_of
from casino_web.engine.words import signed
from casino_web.odds.analysis import analysis_of
from casino_web.odds.bots import others_choose
from casino_web.odds.counting.ramp import parse_ramp
from casino_web.odds.counting.systems import system_named
from casino_web.odds.strategy.comments import says
from casino_web.odds.strategy.judge import judge
from casino_web.odds.strategy.situations import situation_of
from casino_web.training.betting import BettingPlan
from casino_web.training.drills.question import Typed

#: A single deck lasts a full table two rounds. Shoes are dealt until there have been this many.
FEWEST_ROUNDS = 10
_ASK_EVERY = 3
_CHIPS_ENOUGH = 10_000 * MAX_BET


class Mark(NamedTuple):
    round: int
    right: bool
    #: What was answered, and what was right.
    words: str


def new_setting(table: str, rules: Rules, plan: BettingPlan) -> dict[str, Any]:
    betting = {"system": plan.system.key, "base": plan.base, "ramp": str(plan.ramp)}
    dealing = {"key": new_seed().hex(), "fewest_rounds": FEWEST_ROUNDS}
    return {"table": table, "rules": write_rules(rules)} | dealing | betting


class Checkout:
    def __init__(self, setting: dict[str, Any], answers: list[Typed]) -> None:
        self.table, self.rules = setting["table"], read_rules(setting["table"], setting["rules"])
        self.system = system_named(setting["system"])
        self.plan = BettingPlan(self.system, setting["base"], parse_ramp(setting["ramp"]))
        shoe = FairShoe(bytes.fromhex(setting["key"]))
        self.seat = Seat(shoe, _CHIPS_ENOUGH, custom_rules=self.rules, others_choose=others_choose)
        self.seat.set_layout(self.table, Layout(others=self.rules.most_spots - 1))

        #: What is wanted next: "bet", "move", "count", or nothing once it is over.
        self.asks = "bet"
        #: Whether the latest answer was a bet or a move, and so brought cards.
        self.has_new_cards = False
        self.rounds = self.shoes = 0
        self._fewest_rounds: int = setting.get("fewest_rounds", 0)  # release 1.1 dealt one shoe
        self._start_a_shoe()
        self._marks: dict[str, list[Mark]] = {"The count": [], "Deck estimates": [], "Bets": []}
        self._moves: list[tuple[int, Decision, Move]] = []
        for answer in answers:
            self.take(*answer)

    @property
    def bets(self) -> list[int]:
        """The bets to choose from: each level of the ramp, with the smallest for sitting out."""
        return sorted({max(bet, MIN_BET) for _, bet in self.plan.levels})

    @property
    def is_long_enough(self) -> bool:
        """Whether it proves anything."""
        return self.rounds >= FEWEST_ROUNDS

    @property
    def at_a_fresh_shoe(self) -> bool:
        return self.asks == "bet" and not self.dealt

    def take(self, answer: str, decks: str = "") -> None:
        """Take what is asked for: a bet in dollars, a move, or the count with the decks left."""
        self.has_new_cards = self.asks != "count"
        if self.asks == "count":
            self._count(answer, decks)
            return
        if self.asks == "bet":
            self._bet(answer)
        else:
            self._move(parse_move(answer))
        self.asks = "move"
        if not self.seat.open_table and (record := self.seat.record):
            self.dealt += len(record.cards)
            self.running += self.system.running(record.cards)
            self.asks = "count" if record.ends_the_deck or not self.rounds % _ASK_EVERY else "bet"

    def report(self) -> dict[str, list[Mark]]:
        moves: dict[str, list[Mark]] = {"Moves": [], "Count plays": []}
        policy = analysis_of(self.rules).counter(self.system)
        for round_, decision, move in self._moves:
            verdict = judge(decision, move, policy)
            part = "Moves"
            advice = says(policy, verdict.advice.move.label)
            words = f"{move.label} on {situation_of(decision)}. {advice}"
            if rationale := verdict.advice.rationale:
                words, part = f"{words} {rationale.sentence}", "Count plays"
            moves[part].append(Mark(round_, not verdict.mistake, words))
        return self._marks | moves

    def _bet(self, answer: str) -> None:
        if (bet := parse_integer(answer) * DOLLAR) not in self.bets:
            raise Refused(f"{quote(answer)} is not one of the bets on the ramp.")
        self.seat.deal(self.table, bet)
        self.rounds += 1
        assert self.seat.record
        check = self.plan.check(self.seat.record)
        words = f"You bet {dollars(bet)} at {signed(check.count_then)}. {check.in_words}"
        self._marks["Bets"].append(Mark(self.rounds, check.right, words))

    def _move(self, move: Move) -> None:
        record = self.seat.record
        self.seat.play(self.table, move)
        assert record
        self._moves.append((self.rounds, decisions_of(record)[-1], move))

    def _count(self, running: str, decks: str) -> None:
        said = parse_integer(running)
        if self.system.balanced:  # otherwise the decks left are of no use
            if not decks:
                raise Refused("Choose how many decks are left, too.")
            judged, left = float(parse_decimal(decks)), max(self.rules.size - self.dealt, 0) / 52
            words = f"You said {judged:g}, and {left:.1f} decks were left."
            self._marks["Deck estimates"].append(
                Mark(self.rounds, abs(judged - left) <= 0.5, words)
            )
        words = f"You said {signed(said)}, and it was {signed(self.running)}."
        self._marks["The count"].append(Mark(self.rounds, said == self.running, words))
        self.asks = "bet"
        if self.seat.record and self.seat.record.ends_the_deck:
            if self.rounds < self._fewest_rounds:
                self._start_a_shoe()
            else:
                self.asks = ""

    def _start_a_shoe(self) -> None:
        self.shoes += 1
        self.dealt, self.running = 0, self.system.start(self.rules.decks)
