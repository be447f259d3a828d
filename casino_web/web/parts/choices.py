"""Which tables a room can be about, and the one that its address asks for."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from flask import request

from casino_web.engine.seat.codecs import write_rules
from casino_web.engine.tables import CUSTOM, STRIP, TABLES, Table
from casino_web.odds.counting.systems import HI_LO, SYSTEMS, CountSystem
from casino_web.web.pages import option
from casino_web.web.parts.rule_fields import rules_in
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import count_system

#: Tables that a room can be about, each with its title.
EVERY_TABLE = {name: table.title for name, table in TABLES.items()}
WITH_MOVES = {name: table.title for name, table in TABLES.items() if table.rules.all_moves()}
AT_BLACKJACK = {name: table.title for name, table in TABLES.items() if table.game == "blackjack"}
COUNTABLE = {name: table.title for name, table in TABLES.items() if table.rules.countable}


def chosen_table(among: Collection[str]) -> Table:
    """The table that the address names, under the player's own rules for it."""
    return current_player().seat.table(option("table", among, STRIP))


def chosen_system(among: Collection[str] = SYSTEMS) -> CountSystem:
    """The player's own, unless the address names another."""
    own = count_system().key
    return SYSTEMS[option("count", among, own if own in among else HI_LO.key)]


def shared_table(among: Collection[str]) -> Table:
    """The chosen table, under the rules that the address spells out for Your Rules, if it does."""
    own = chosen_table(among)
    rules = own.name == CUSTOM and rules_in(request.args)
    return replace(own, title="Shared rules", rules=rules) if rules and rules != own.rules else own


def spelt_out(table: Table) -> dict[str, Any]:
    """Your Rules differ by player, so an address that is to be shared has each of them."""
    written = write_rules(table.rules) if table.name == CUSTOM else {}
    return {rule: value for rule, value in written.items() if value is not None}


def can_be_shared(table: Table) -> bool:
    return table.name != CUSTOM or rules_in(request.args) is not None
