"""Each player has one table in mind, on which the tools and the drills open.

An address names its own table, and looking at it changes nothing. The control on each of those
pages (`macros/choosers.html`) sends a table, its rules, as `shown` the table that it showed, and
`keep` if its choice is to be remembered. The browser is then sent on to the plain address.
"""

import json
from collections.abc import Mapping
from typing import NoReturn
from urllib.parse import urlencode

from flask import abort, g, redirect, request
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import BadRequest

from casino_web.engine.account.codecs import read_rules, write_rules
from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.tables import CUSTOM, STRIP, STRIP_RULES, TABLES, Table
from casino_web.web.pages import option
from casino_web.web.parts import choices
from casino_web.web.parts.choices import address_of, is_own, name_of, table_called, table_under
from casino_web.web.parts.rules_form import rules_in
from casino_web.web.state.player import change_settings, current_player

_SETTING = "table"
_RULES = tuple(write_rules(STRIP_RULES))


def chosen_table(among: Mapping[str, str]) -> Table:
    """Return the table that this page is about.

    A bare address leads on to the one that the player chose. Any other that names none means Strip.
    """
    named = TABLES.get(request.values.get("table", "").strip().lower())
    if among is choices.COUNTABLE and named and named.is_variant:
        raise BadRequest(named.why_not_counted)
    own = None if request.values else remembered()
    if own and own.name != STRIP and name_of(own) in among:
        _go_on_to(address_of(own))
    g.table_looked_at = table = table_named_by("table", among, TABLES[STRIP])
    return table


def table_named_by(key: str, among: Mapping[str, str], otherwise: Table) -> Table:
    """Return the table that an argument names, and remember it if the control asks to `keep` it.

    A GET from the control, or for Your Rules with none spelt out, is redirected instead, to an
    address that means the same to anyone.
    """
    prefix, sent = choices.prefix_of(key), request.values
    name, shown = option(key, among, "", "table"), sent.get(f"{prefix}shown")
    given = {rule: sent[prefix + rule] for rule in _RULES if prefix + rule in sent}
    # An address has no `shown`, and spells out rules for Your Rules alone. The control's rules are
    # those of the table that it showed, so they do not count for one that is chosen anew.
    has_rules = name == CUSTOM if shown is None else name == shown
    rules = rules_in(MultiDict(given)) if has_rules else None
    table = table_called(name) if name else otherwise
    if rules and rules != table.rules:
        table = table_under(CUSTOM, rules)
    if is_kept := f"{prefix}keep" in sent:
        _remember(table)
    is_plain = shown is None and not is_kept and (name != CUSTOM or rules)
    if request.method == "GET" and not is_plain:
        control = {key, *(prefix + each for each in ("shown", "keep", *_RULES))}
        rest = {each: texts for each, texts in request.args.lists() if each not in control}
        _go_on_to(address_of(table, key) | rest)
    return table


def in_mind(among: Mapping[str, str], otherwise: str = STRIP) -> Table:
    """Return the table to name in a link to a page that offers these.

    It is the one being looked at, or else the one last chosen, or the casino table last played.
    """
    tables = g.get("table_looked_at"), remembered(), _last_played()
    on_offer = (each for each in tables if each and name_of(each) in among)
    return next(on_offer, None) or table_called(otherwise)


def offered(among: Mapping[str, str], table: Table) -> tuple[dict[str, str], str]:
    """Return the control's choices, and the one for this table. Rules with no name have ""."""
    name = name_of(table) if name_of(table) != CUSTOM or is_own(table) else ""
    has_a_placard = current_player().account.rules_chosen
    listed = {each: title for each, title in among.items() if each != CUSTOM or has_a_placard}
    return listed | {name: table.title}, name


def _last_played() -> Table | None:
    account = current_player().account
    name = account.latest_table or (CUSTOM if account.rules_chosen else "")
    return table_called(name) if name and isinstance(account.rules_at(name), CasinoRules) else None


def remembered() -> Table | None:
    """Return the table that the player last chose, if they have."""
    if not (stored := current_player().profile.settings.get(_SETTING)):
        return None
    rules = json.loads(stored)
    name = rules.pop("table")
    return table_under(name, read_rules(name, rules)) if rules else table_called(name)


def _remember(table: Table) -> None:
    # Your Rules are kept by name alone, so that they follow the placard.
    address = {"table": name_of(table)} if is_own(table) else address_of(table)
    change_settings({_SETTING: json.dumps(address)})


def _go_on_to(query: Mapping[str, object]) -> NoReturn:
    address = f"{request.root_path}{request.path}?{urlencode(query, True, safe='/:,')}"
    abort(redirect(address, 303))
