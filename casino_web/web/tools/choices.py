"""Which tables a room can be about, and the one that its address asks for."""

from casino_web.engine.blackjack.rules import BlackjackRules, is_blackjack
from casino_web.engine.rules import Rules
from casino_web.engine.tables import STRIP, TABLES
from casino_web.web.pages import option
from casino_web.web.state.player import current_player

WITH_MOVES = [name for name, table in TABLES.items() if table.rules.all_moves()]
BLACKJACK = [name for name, table in TABLES.items() if is_blackjack(table.rules)]
COUNTABLE = [name for name, table in TABLES.items() if table.rules.countable]


def chosen_table(among: list[str]) -> tuple[str, Rules]:
    table = option("table", among, STRIP)
    return table, current_player().seat.rules_at(table)


def chosen_blackjack(among: list[str]) -> tuple[str, BlackjackRules]:
    table, rules = chosen_table(among)
    assert is_blackjack(rules)
    return table, rules
