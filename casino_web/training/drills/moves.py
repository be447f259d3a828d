"""Questions whose answer is a move: basic strategy, and the plays that the count changes."""

from dataclasses import dataclass
from random import Random
from typing import Any

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.cards import Card
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move, parse_move
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.rules import Rules
from casino_web.engine.seat.codecs import read_rules, write_rules
from casino_web.engine.view.decision import Decision
from casino_web.odds.calculator import pose
from casino_web.odds.coach import advise
from casino_web.odds.counting.plays import CountPlay, play_named
from casino_web.odds.counting.systems import HI_LO, SYSTEMS, signed
from casino_web.training.drills.question import Grade
from casino_web.training.drills.situations import Pose, dress, strategy_situations
from casino_web.training.topics import plays_topic, strategy_topic

_LONGER_SHARE = 0.2
# The hand that insurance is asked with, which makes no difference to it.
_ANY_HAND = (10, 9)


@dataclass(frozen=True)
class MoveQuestion:
    table: str
    rules: dict[str, Any]
    #: In short form: "TH 6S".
    hand: str
    up: str
    choices: list[str]

    @property
    def cards(self) -> list[Card]:
        return parse_cards(self.hand)

    @property
    def up_cards(self) -> list[Card]:
        return parse_cards(self.up)

    @property
    def table_rules(self) -> Rules:
        return read_rules(self.table, self.rules)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(map(Move, self.choices))

    def _read(self, answer: str) -> Move:
        if (move := parse_move(answer)) not in self.moves:
            raise Refused(f"{move.label} is not one of the choices for this hand.")
        return move


@dataclass(frozen=True)
class StrategyQuestion(MoveQuestion):
    #: Why a move is missing that the cards alone would allow.
    note: str = ""

    @property
    def decision(self) -> Decision:
        return pose(self.table_rules, self.hand, self.up)._replace(legal_moves=self.moves)

    def grade(self, answer: str) -> Grade:
        move, advice, rules = self._read(answer), advise(self.decision), self.table_rules
        skill = strategy_topic(self.table, rules), advice.situation
        if cost := advice.cost(move):
            better = advice.chart if advice.shortfall(advice.chart) < cost else advice.best
            return Grade(False, better.label, advice.why_not(move, better), cost, skill)

        why = "" if advice.is_obvious(move) else advice.why
        if advice.overrules_chart:
            why = f"It is the chart's move. With these very cards, {advice.best} is right too."
            if move is advice.best:
                why = (
                    f"With these very cards it is a little better than the chart's {advice.chart}."
                )
        masters = move is strategy_situations(rules)[advice.situation].move
        return Grade(True, move.label, why, skill=skill if masters else None)


def ask_strategy(table: str, rules: Rules, situation: str, rng: Random) -> StrategyQuestion:
    drillable = strategy_situations(rules)[situation]
    longer = drillable.longer if rng.random() < _LONGER_SHARE else ()
    return ask_posed(table, rules, rng.choice(longer or drillable.usual), drillable.up, rng)


def ask_posed(
    table: str, rules: Rules, posed: Pose, up: int | None, rng: Random
) -> StrategyQuestion:
    choices = [move.value for move in posed.legal]
    cards = dress(posed.hand, up, rng)
    return StrategyQuestion(table, write_rules(rules), *cards, choices, posed.note)


@dataclass(frozen=True)
class PlayQuestion(MoveQuestion):
    play: str
    true_count: int
    system: str = HI_LO.key

    @property
    def surrender_is_ruled_out(self) -> bool:
        """Whether the table would offer it, though the question does not."""
        left_out = not {Move.SURRENDER, Move.INSURE} & set(self.moves) and len(self.cards) == 2
        return left_out and bool(self.rules["surrender"])

    def grade(self, answer: str) -> Grade:
        move, rules = self._read(answer), self.table_rules
        system = SYSTEMS[self.system]
        assert is_blackjack(rules)
        if not (play := play_named(rules, system, self.play)):
            raise Refused("The count does not change that hand's move, so it was not marked.")
        right_move = play.move_at(self.true_count)
        cost = 0 if move is right_move else abs(play.contest.gain(self.true_count))
        why = f"{play.rule} The {system.count_name} was {signed(self.true_count)}."
        skill = plays_topic(self.table, rules, system), play.name
        return Grade(move is right_move, right_move.label, why, cost, skill)


def ask_play(table: str, play: CountPlay, rng: Random) -> PlayQuestion:
    contest = play.contest
    cards, up = dress(contest.hand or _ANY_HAND, contest.up, rng)
    choices = [move.value for move in Move if move in (play.high, play.low)]
    # As often below the threshold as at or above it, and mostly close to it.
    true_count = play.threshold + rng.choice([-3, -2, -1, -1, 0, 0, 1, 2])
    return PlayQuestion(
        table,
        write_rules(contest.rules),
        cards,
        up,
        choices,
        play.name,
        true_count,
        contest.system.key,
    )
