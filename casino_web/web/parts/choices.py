"""Which tables a room can be about, and the one that its address asks for."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from flask import request

from casino_web.engine.seat.codecs import write_rules
from casino_web.engine.tables import CUSTOM, PRESETS, STRIP, TABLES, Table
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

#: The presets that are no table of the house, by their names in an address: `vegas-6-5`.
_PRESETS = {
    re.sub(r"\W+", "-", title.lower()): replace(TABLES[CUSTOM], title=title, rules=rules)
    for title, rules in PRESETS.items()
    if all(rules != table.rules for table in TABLES.values())
}


def chosen_table(among: Collection[str]) -> Table:
    """The table that the address names, under the player's own rules for it."""
    return current_player().seat.table(option("table", among, STRIP))


def chosen_system(among: Collection[str] = SYSTEMS) -> CountSystem:
    """The player's own, unless the address names another."""
    own = count_system().key
    return SYSTEMS[option("count", among, own if own in among else HI_LO.key)]


def with_presets(among: Mapping[str, str]) -> dict[str, str]:
    """The tables that `shared_table` can be asked for: these, and the presets before Your Rules."""
    named = {name: title for name, title in among.items() if name != CUSTOM}
    return named | {name: table.title for name, table in _PRESETS.items()} | dict(among)


def shared_table(among: Mapping[str, str]) -> Table:
    """The chosen table or preset. Your Rules are those that the address spells out, if it does."""
    name = option("table", with_presets(among), STRIP)
    if name in _PRESETS:
        return _PRESETS[name]
    own = current_player().seat.table(name)
    if name != CUSTOM:
        return own
    rules = rules_in(request.args) or own.rules
    unnamed = own if rules == own.rules else replace(own, title="Shared rules", rules=rules)
    return next((preset for preset in _PRESETS.values() if preset.rules == rules), unnamed)


def is_own(table: Table) -> bool:
    """Whether the player has these rules at that table, as a preset's or a friend's may not be."""
    return table.rules == current_player().seat.rules_at(table.name)


def spelt_out(table: Table) -> dict[str, Any]:
    """Your Rules differ by player, so an address that is to be shared has each of them."""
    written = write_rules(table.rules) if table.name == CUSTOM else {}
    return {rule: value for rule, value in written.items() if value is not None}


def address_of(table: Table) -> dict[str, Any]:
    """The query that means this table to anyone. A preset keeps its name there."""
    preset = next((name for name, each in _PRESETS.items() if each == table), None)
    return {"table": preset} if preset else {"table": table.name} | spelt_out(table)


def can_be_shared() -> bool:
    """Whether the address names the same table for every player."""
    is_custom = request.args.get("table", "").strip().lower() == CUSTOM
    return not is_custom or rules_in(request.args) is not None
