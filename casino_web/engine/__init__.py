"""The card engine deals, referees and pays, and needs only the standard library.

The names listed here are the supported interface. The modules behind them may change.
"""

from casino_web.engine.cards import Card
from casino_web.engine.deck import Deck
from casino_web.engine.errors import Refused
from casino_web.engine.game import Game
from casino_web.engine.moves import Move
from casino_web.engine.tables import deal, table_rules

__all__ = ["Card", "Deck", "Game", "Move", "Refused", "deal", "table_rules"]
