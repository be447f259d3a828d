"""A room can be about some of the tables and counting systems, and its address says which."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from flask import request

from casino_web.engine.account.codecs import write_rules
from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.rules import Rules
from casino_web.engine.tables import CUSTOM, PRESETS, TABLES, Table, table_with
from casino_web.odds.counting.systems import HI_LO, SYSTEMS, CountSystem
from casino_web.web.pages import option
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import SYSTEM, count_system

#: The presets that are no table of the house, by their names in an address: `vegas-6-5`.
_PRESETS = {
    re.sub(r"\W+", "-", title.lower()): replace(TABLES[CUSTOM], title=title, rules=rules)
    for title, rules in PRESETS.items()
    if all(rules != table.rules for table in TABLES.values())
}


def _titles(is_offered: Callable[[Table], object]) -> dict[str, str]:
    of_the_house = {name: table for name, table in TABLES.items() if name != CUSTOM}
    tables = of_the_house | _PRESETS | {CUSTOM: TABLES[CUSTOM]}
    return {name: table.title for name, table in tables.items() if is_offered(table)}


#: Tables and presets that a room can be about, each with its title.
EVERY_TABLE = _titles(lambda table: True)
WITH_MOVES = _titles(lambda table: table.rules.all_moves())
AT_BLACKJACK = _titles(lambda table: table.game == "blackjack")
COUNTABLE = _titles(lambda table: table.rules.countable)


def table_under(name: str, rules: Rules) -> Table:
    """Return a table under some rules, titled by them if they are not the player's own."""
    table = table_with(name, rules)
    if name == CUSTOM and isinstance(rules, CasinoRules) and not is_own(table):
        table = replace(table, title=f"{rules.decks}-deck {rules.blackjack_pays}")
    presets = (each for each in _PRESETS.values() if (each.name, each.rules) == (name, rules))
    return next(presets, table)


def table_called(name: str) -> Table:
    """Return the preset of this name, or the table under the player's rules for it."""
    return _PRESETS.get(name) or table_under(name, current_player().account.rules_at(name))


def name_of(table: Table) -> str:
    """Return the choice that leads to this table or preset."""
    return next((name for name, preset in _PRESETS.items() if preset == table), table.name)


def is_own(table: Table) -> bool:
    """Tell whether the player has these rules at that table, as a preset's may not be."""
    return table.rules == current_player().account.rules_at(table.name)


def spelt_out(table: Table) -> dict[str, Any]:
    """Return each of Your Rules for an address, since they differ from player to player."""
    written = write_rules(table.rules) if table.name == CUSTOM else {}
    return {rule: value for rule, value in written.items() if value is not None}


def prefix_of(key: str) -> str:
    """Return what starts the names of a table's rules in an address: `a_` for the table `a`."""
    return "" if key == "table" else f"{key}_"


def address_of(table: Table, key: str = "table") -> dict[str, Any]:
    """Return the query that means this table to anyone. A preset keeps its name there."""
    name = name_of(table)
    rules = {} if name in _PRESETS else spelt_out(table)
    return {key: name} | {prefix_of(key) + rule: value for rule, value in rules.items()}


def chosen_system(among: Collection[str] = SYSTEMS) -> CountSystem:
    """Return the player's own counting system, unless the address names another."""
    own = count_system().key
    return SYSTEMS[option("count", among, own if own in among else HI_LO.key)]


def adopt_system(among: Collection[str] = SYSTEMS) -> CountSystem:
    """Return the chosen system. One that the address names becomes the player's own."""
    system = chosen_system(among)
    if request.args.get("count") and system != count_system():
        SYSTEM.set(system.key)
    return system
