"""Which tables a room can be about, and the one that its address asks for."""

from collections.abc import Collection
from typing import Any, NamedTuple

from flask import request

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.rules import Rules
from casino_web.engine.seat.codecs import write_rules
from casino_web.engine.tables import CUSTOM, STRIP, TABLES, Table, table_with
from casino_web.odds.counting.systems import HI_LO, SYSTEMS, CountSystem
from casino_web.web.pages import option
from casino_web.web.parts.rule_fields import rules_in
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import count_system

WITH_MOVES = [name for name, table in TABLES.items() if table.rules.all_moves()]
BLACKJACK_TABLES = [name for name, table in TABLES.items() if is_blackjack(table.rules)]
COUNTABLE = [name for name, table in TABLES.items() if table.rules.countable]


def chosen_table(among: list[str]) -> Table:
    """The table that the address names, under the player's own rules for it."""
    name = option("table", among, STRIP)
    return table_with(name, current_player().seat.rules_at(name))


def chosen_system(among: Collection[str] = SYSTEMS) -> CountSystem:
    """The player's own, unless the address names another."""
    own = count_system().key
    return SYSTEMS[option("count", among, own if own in among else HI_LO.key)]


class Shareable(NamedTuple):
    """A table that an address names. Your Rules differ by player, so it spells those out."""

    table: str
    rules: Rules
    #: Of all the tables that could be chosen.
    titles: dict[str, str]
    can_be_shared: bool

    @property
    def spelt_out(self) -> dict[str, Any]:
        return spell_out(self.table, self.rules)

    @property
    def address(self) -> dict[str, Any]:
        return {"table": self.table} | self.spelt_out


def spell_out(table: str, rules: Rules) -> dict[str, Any]:
    written = write_rules(rules) if table == CUSTOM else {}
    return {rule: value for rule, value in written.items() if value is not None}


def shareable_table(among: list[str]) -> Shareable:
    own, titles = chosen_table(among), {name: TABLES[name].title for name in among}
    if own.name != CUSTOM or not (rules := rules_in(request.args)):
        return Shareable(own.name, own.rules, titles, can_be_shared=own.name != CUSTOM)
    if rules != own.rules:
        titles[CUSTOM] = "Shared rules"
    return Shareable(CUSTOM, rules, titles, can_be_shared=True)
