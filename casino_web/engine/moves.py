"""A move is a choice that a player can make in a round."""

import re
from enum import StrEnum

from casino_web.engine.errors import Refused, quote


class Move(StrEnum):
    """A move is a choice in a round. Each is also its name as text, so `Move.HIT == "hit"`.

    `WAR` is going to war after a tie at Casino War, and `DECLINE` is refusing insurance.

    >>> Move("decline").label
    'No insurance'
    """

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    WAR = "war"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"

    @property
    def letter(self) -> str:
        return {"split": "P", "surrender": "R", "decline": "N"}.get(self, self[0].upper())

    @property
    def label(self) -> str:
        """Return the text of the move's button."""
        special = {"insure": "Insurance", "decline": "No insurance", "war": "Go to war"}
        return special.get(self, self.capitalize())


def label_of(move: Move, *, doubled: bool) -> str:
    """Return the text of a move's button. After a double, a surrender is called a rescue."""
    return "Rescue" if doubled and move is Move.SURRENDER else move.label


_BY_NAME = {name: move for move in Move for name in (move.value, move.label.lower())}
_BY_NAME["rescue"] = Move.SURRENDER


def parse_move(text: str) -> Move:
    """Return the move that has this name, or this text on its button."""
    if move := _BY_NAME.get(text.strip().lower()):
        return move
    raise Refused(f"{quote(text)} is not a move. The moves are {', '.join(Move)}.")


def parse_moves(text: str) -> list[Move]:
    return list(map(parse_move, re.findall(r"(?i)go to war|no insurance|[^\s,]+", text)))
