"""Questions whose answer is a move: basic strategy, and the plays that the count changes."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations_with_replacement
from random import Random
from typing import Any, NamedTuple

from casino_web.engine.blackjack.round import position_of
from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.blackjack.score import POINTS
from casino_web.engine.cards import PACK, Card
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move, parse_move
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.rules import Rules
from casino_web.engine.seat.codecs import read_rules, write_rules
from casino_web.engine.tables import CUSTOM, STRIP_RULES
from casino_web.engine.view.decision import Decision
from casino_web.odds.advice import TIE
from casino_web.odds.calculator import pose
from casino_web.odds.chart import Row, Situation, column, row_of
from casino_web.odds.coach import advise
from casino_web.odds.counting.plays import CountPlay, play_named
from casino_web.odds.counting.systems import signed
from casino_web.odds.solver.dealer import up_cards
from casino_web.training.question import Grade

# For a situation that no round opens with, such as hard 21.
_RARE = 1e-4
_THREE_CARD_SHARE = 0.2


def strategy_topic(table: str, rules: Rules) -> str:
    """What mastery is filed under. At Your Rules, each placard has a chart of its own."""
    if table != CUSTOM:
        return table
    changed = sorted(write_rules(rules).items() - write_rules(STRIP_RULES).items())
    return " ".join([table, *(f"{rule}={value}" for rule, value in changed)])


def plays_topic(table: str, rules: Rules) -> str:
    return f"{strategy_topic(table, rules)} count plays"


class Drillable(NamedTuple):
    """A situation, and the hands that can stand for it."""

    kind: str
    up: int | None
    frequency: float
    two_cards: tuple[tuple[int, ...], ...]
    three_cards: tuple[tuple[int, ...], ...] = ()


@lru_cache(maxsize=16)
def strategy_situations(rules: Rules) -> dict[str, Drillable]:
    if not is_blackjack(rules):
        return {TIE: Drillable("pair", 8, 1, ((8,),))}
    three_cards: dict[Row, list[tuple[int, ...]]] = {}
    for hand in combinations_with_replacement(POINTS, 3):
        if rules.moves(position := position_of(hand)):
            three_cards.setdefault(row_of(position, False), []).append(hand)
    situations = {}
    for up in up_cards(rules):
        cells = column(rules, up)
        for row in cells | three_cards:
            cell = cells.get(row)
            situations[str(Situation(row, up))] = Drillable(
                row.kind,
                up,
                cell.frequency if cell and cell.printed else _RARE,
                cell.hands if cell else (),
                tuple(three_cards.get(row, ())),
            )
    return situations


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
    @property
    def decision(self) -> Decision:
        return replace(pose(self.table_rules, self.hand, self.up), legal_moves=self.moves)

    def grade(self, answer: str) -> Grade:
        move, advice = self._read(answer), advise(self.decision)
        why = advice.why
        if advice.overrules_chart:
            why = (
                f"The chart says {advice.chart}, though with these very cards {advice.best} "
                f"is slightly better. Either is right. {why}"
            )
        cost = advice.cost(move)
        right_move = advice.chart if cost else move
        skill = strategy_topic(self.table, self.table_rules), advice.situation
        return Grade(not cost, right_move.label, why, cost, skill)


def ask_strategy(table: str, rules: Rules, situation: str, rng: Random) -> StrategyQuestion:
    drillable = strategy_situations(rules)[situation]
    longer = not drillable.two_cards or rng.random() < _THREE_CARD_SHARE
    hands = drillable.three_cards if longer and drillable.three_cards else drillable.two_cards
    cards, up = _dress(rng.choice(hands), drillable.up, rng)
    moves = pose(rules, cards, up).legal_moves
    # A pair that stands for a plain total is asked as if it could not be split.
    choices = [move.value for move in moves if move is not Move.SPLIT or drillable.kind == "pair"]
    return StrategyQuestion(table, write_rules(rules), cards, up, choices)


@dataclass(frozen=True)
class PlayQuestion(MoveQuestion):
    play: str
    true_count: int

    @property
    def surrender_is_ruled_out(self) -> bool:
        """Whether the table would offer it, though the question does not."""
        left_out = not {Move.SURRENDER, Move.INSURE} & set(self.moves)
        return left_out and bool(self.rules["surrender"])

    def grade(self, answer: str) -> Grade:
        move, rules = self._read(answer), self.table_rules
        assert is_blackjack(rules)
        if not (play := play_named(rules, self.play)):
            raise Refused("The count does not change that hand's move, so it was not marked.")
        right_move = play.move_at(self.true_count)
        cost = 0 if move is right_move else abs(play.contest.gain(self.true_count))
        why = f"{play.rule} The true count was {signed(self.true_count)}."
        skill = plays_topic(self.table, rules), play.name
        return Grade(move is right_move, right_move.label, why, cost, skill)


def ask_play(table: str, play: CountPlay, rng: Random) -> PlayQuestion:
    contest = play.contest
    cards, up = _dress(contest.hand, contest.up, rng)
    choices = [move.value for move in Move if move in (play.high, play.low)]
    # As often below the threshold as at or above it, and mostly close to it.
    true_count = play.threshold + rng.choice([-3, -2, -1, -1, 0, 0, 1, 2])
    return PlayQuestion(
        table, write_rules(contest.rules), cards, up, choices, play.name, true_count
    )


def _dress(hand: tuple[int, ...], up: int | None, rng: Random) -> tuple[str, str]:
    """Give points faces and suits, out of one pack."""
    pack = rng.sample(PACK, len(PACK))

    def take(points: int) -> str:
        card = next(card for card in pack if card.points == points)
        pack.remove(card)
        return card.short

    return " ".join(map(take, rng.sample(hand, len(hand)))), take(up) if up else ""
