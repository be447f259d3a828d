"""Counters' books print these Hi-Lo thresholds. Ours are compared with them, and never copied.

They are Don Schlesinger's Illustrious 18 and Fab 4, as publicly quoted, for six decks and a dealer
who stands on soft 17.
"""

from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move
from casino_web.odds.strategy.situations import INSURANCE, Kind, Row, Situation

CREDIT = (
    "The books are Don Schlesinger's Illustrious 18 and Fab 4, "
    "for six decks and a dealer who stands on soft 17."
)


def _plays(
    move: Move, kind: Kind, thresholds: dict[tuple[int, int], int]
) -> dict[tuple[Situation, Move], int]:
    return {(Situation(Row(kind, row), up), move): at for (row, up), at in thresholds.items()}


#: The count from which each move is made. The pairs of numbers are a row and an up card.
PUBLISHED = {
    (INSURANCE, Move.INSURE): 3,
    **_plays(Move.STAND, Kind.HARD, {(16, 10): 0, (16, 9): 5, (15, 10): 4, (13, 2): -1}),
    **_plays(Move.STAND, Kind.HARD, {(13, 3): -2, (12, 2): 3, (12, 3): 2, (12, 4): 0}),
    **_plays(Move.STAND, Kind.HARD, {(12, 5): -2, (12, 6): -1}),
    **_plays(Move.DOUBLE, Kind.HARD, {(11, ACE): 1, (10, 10): 4, (10, ACE): 4}),
    **_plays(Move.DOUBLE, Kind.HARD, {(9, 2): 1, (9, 7): 3}),
    **_plays(Move.SPLIT, Kind.PAIR, {(10, 5): 5, (10, 6): 4}),
    **_plays(Move.SURRENDER, Kind.HARD, {(15, 10): 0, (15, 9): 2, (15, ACE): 1, (14, 10): 3}),
}
