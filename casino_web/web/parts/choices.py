"""A room can be about some of the tables and counting systems, and its address says which."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from flask import abort, redirect, request
from werkzeug.exceptions import BadRequest

from casino_web.engine.account.codecs import write_rules
from casino_web.engine.rules import Rules
from casino_web.engine.tables import CUSTOM, PRESETS, STRIP, TABLES, Table, table_with
from casino_web.odds.counting.systems import HI_LO, SYSTEMS, CountSystem
from casino_web.web.forms import Form, ParsedField
from casino_web.web.pages import option
from casino_web.web.parts.rules_form import rules_in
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


class TableForm(Form):
    """A form about one table offers the others beside it. The table itself is `shared_table`'s."""

    table = ParsedField("Table")

    def __init__(self, table: Table, among: Mapping[str, str]) -> None:
        super().__init__(request.values)
        self.table.text = name_of(table)
        self.table.choices = {**among, name_of(table): table.title}

    @property
    def typed(self) -> dict[str, str]:
        """This is the text of every field but the table, to put in an address."""
        fields = (each for each in self if isinstance(each, ParsedField))
        return {each.name: each.text for each in fields if each is not self.table}

    @property
    def given(self) -> dict[str, str]:
        """This is the part of `typed` that was sent, and is no default."""
        return {name: text for name, text in self.typed.items() if self[name].raw_data}


def table_under(name: str, rules: Rules) -> Table:
    """Your Rules take the title of the preset that they match, if there is one."""
    presets = (each for each in _PRESETS.values() if (each.name, each.rules) == (name, rules))
    return next(presets, table_with(name, rules))


def name_of(table: Table) -> str:
    """Return the choice that leads to this table or preset."""
    return next((name for name, preset in _PRESETS.items() if preset == table), table.name)


def chosen_table(among: Mapping[str, str]) -> Table:
    """Return the preset that the address names, or the table under the player's rules for it."""
    named = TABLES.get(request.values.get("table", "").strip().lower())
    if among is COUNTABLE and named and named.is_variant:
        raise BadRequest(named.why_not_counted)
    return table_called(option("table", among, STRIP))


def table_called(name: str) -> Table:
    return _PRESETS.get(name) or table_under(name, current_player().account.rules_at(name))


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


def shared_table(among: Mapping[str, str]) -> Table:
    """Return the chosen table, under the rules that the address spells out for Your Rules.

    If it spells out none, a page is sent on to one that does, and so means the same to anyone.
    """
    chosen = chosen_table(among)
    is_custom = option("table", among, STRIP) == CUSTOM
    rules = rules_in(request.values) if is_custom else None
    if is_custom and not rules and request.method == "GET":
        query = urlencode(request.args.to_dict(flat=False) | address_of(chosen), True, safe="/:,")
        abort(redirect(f"{request.root_path}{request.path}?{query}", 303))
    if not rules or rules == chosen.rules:
        return chosen
    shared = table_under(CUSTOM, rules)
    return shared if name_of(shared) in _PRESETS else replace(shared, title="Shared rules")


def is_own(table: Table) -> bool:
    """Tell whether the player has these rules at that table, as a preset's may not be."""
    return table.rules == current_player().account.rules_at(table.name)


def spelt_out(table: Table) -> dict[str, Any]:
    """Your Rules differ by player, so an address that is to be shared has each of them."""
    written = write_rules(table.rules) if table.name == CUSTOM else {}
    return {rule: value for rule, value in written.items() if value is not None}


def address_of(table: Table) -> dict[str, Any]:
    """Return the query that means this table to anyone. A preset keeps its name there."""
    name = name_of(table)
    return {"table": name} if name in _PRESETS else {"table": name} | spelt_out(table)
