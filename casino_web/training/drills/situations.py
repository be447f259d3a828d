"""Every decision that can be drilled, and the hands that can stand for it."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from casino_web.engine.blackjack.round import position_of
from casino_web.engine.blackjack.rules import BlackjackRules, is_blackjack
from casino_web.engine.blackjack.score import BLACKJACK
from casino_web.engine.cards import ACE, PACK
from casino_web.engine.moves import Move
from casino_web.engine.rules import Rules
from casino_web.odds.chart import (
    INSURANCE,
    TIE,
    Row,
    Situation,
    charted_move,
    column,
    three_card_hands,
)
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.split import most_hands

# For a situation that no round opens with, such as hard 21.
_RARE = 1e-4
_INSURED_HANDS = ((10, 10), (10, 9), (10, 6), (9, 2), (7, 6), (10, ACE))


class Pose(NamedTuple):
    """One way in which a situation comes up."""

    hand: tuple[int, ...]
    legal: tuple[Move, ...]
    #: The chart's move.
    move: Move
    #: Why a move is missing that the cards alone would allow.
    note: str = ""


class Drillable(NamedTuple):
    #: None for the two decisions that are not about a hand's total.
    row: Row | None
    up: int | None
    frequency: float
    #: As it is printed on the chart, and then with more cards or fewer moves.
    usual: tuple[Pose, ...]
    longer: tuple[Pose, ...] = ()
    restricted: tuple[Pose, ...] = ()

    @property
    def move(self) -> Move:
        """The one that masters it."""
        return self.usual[0].move

    @property
    def poses(self) -> tuple[Pose, ...]:
        return self.usual + self.longer + self.restricted


@lru_cache(maxsize=16)
def strategy_situations(rules: Rules) -> dict[str, Drillable]:
    if not is_blackjack(rules):
        return {TIE: Drillable(None, 8, 1, (Pose((8,), rules.all_moves(), Move.WAR),))}
    totals = [Row(kind, total) for kind in ("hard", "soft") for total in range(BLACKJACK + 1)]
    situations = {
        str(Situation(row, up)): drillable
        for up in up_cards(rules)
        for row in dict.fromkeys([*column(rules, up), *totals])
        if (drillable := _drillable(rules, row, up))
    }
    if rules.offers_insurance(ACE):
        poses = (Pose(hand, (Move.INSURE, Move.DECLINE), Move.DECLINE) for hand in _INSURED_HANDS)
        situations[INSURANCE] = Drillable(None, ACE, 1 / 13, tuple(poses))
    return situations


def _drillable(rules: BlackjackRules, row: Row, up: int | None) -> Drillable | None:
    def pose(
        hand: tuple[int, ...], hands: int = 1, note: str = "", paid: bool = True
    ) -> list[Pose]:
        position = position_of(hand, hands, up)
        legal = tuple(
            m for m in rules.moves(position) if paid or m not in (Move.DOUBLE, Move.SPLIT)
        )
        is_it = len(legal) > 1 and (Move.SPLIT in legal) == (row.kind == "pair")
        return [Pose(hand, legal, charted_move(rules, up, position, legal), note)] if is_it else []

    cell = column(rules, up).get(row)
    two_cards = cell.hands if cell else ()
    usual = [each for hand in two_cards for each in pose(hand)]
    longer = [each for hand in three_card_hands(row) for each in pose(hand)]
    restricted = []
    for hand in two_cards if Move.SPLIT in rules.moves(position_of((2, 2))) else ():
        if row.kind == "pair":
            restricted += pose(hand, 2, "This hand comes from a split.")
        elif not usual:  # only a pair makes this total
            most = most_hands(rules, 2, 1)
            restricted += pose(hand, most, f"You have {most} hands, so you cannot split again.")
            restricted += pose(hand, 1, "You cannot pay for a split or a double.", paid=False)
    if not usual:
        usual = restricted[:1] or longer
    frequency = cell.frequency if cell and cell.printed else _RARE
    poses = tuple(usual), tuple(longer), tuple(restricted)
    return Drillable(row, up, frequency, *poses) if usual else None


def dress(hand: tuple[int, ...], up: int | None, rng: Random) -> tuple[str, str]:
    """Give points faces and suits, out of one pack."""
    pack = rng.sample(PACK, len(PACK))

    def take(points: int) -> str:
        card = next(card for card in pack if card.points == points)
        pack.remove(card)
        return card.short

    return " ".join(map(take, rng.sample(hand, len(hand)))), take(up) if up else ""
