"""The vocabulary of the templates."""

import hashlib
from collections.abc import Callable, MutableMapping
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from flask import Flask, request, url_for
from flask.templating import Environment

from casino_web.engine import money
from casino_web.engine.blackjack.score import score_of
from casino_web.engine.cards import parse_cards
from casino_web.engine.round import Move
from casino_web.engine.tables import CUSTOM, TABLES
from casino_web.engine.view.view import CardView, HandView
from casino_web.odds.chart import points_name
from casino_web.odds.counting.systems import signed
from casino_web.odds.edge import edge_in_figures, edge_in_words
from casino_web.web.table import chips

# Deal has D. Double has another key, so that pressing it twice cannot start a new round.
KEYS = {move: move.letter for move in Move} | {Move.DOUBLE: "X"}


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, which it copies slowly for every page and every import.
        return {**self.globals, **(d or {})}


def set_up_templates(app: Flask) -> None:
    assert app.static_folder is not None
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, Path(app.static_folder).rglob("*"))):
        digest.update(path.read_bytes())
    version = digest.hexdigest()[:8]

    # Most of a table's page is the same at every move. What is remembered must depend on its
    # arguments alone, and on where the app is mounted.
    @lru_cache(maxsize=2048, typed=True)
    def recall(root: str, make: Callable[..., str], /, *arguments: Any, **named: Any) -> str:
        return make(*arguments, **named)

    def remembered(make: Callable[..., str], /, *arguments: Any, **named: Any) -> str:
        return recall(request.script_root, make, *arguments, **named)

    app.jinja_environment = _Environment
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        remembered=remembered,
        static=lambda name: remembered(url_for, "static", filename=name, v=version),
        url_for=partial(remembered, url_for),
        Move=Move,
        TABLES=TABLES,
        CUSTOM=CUSTOM,
        CHIPS=chips.CHIPS,
        KEYS=KEYS,
        NO_HAND=HandView((), ""),
        STARTING_BANKROLL=money.STARTING_BANKROLL,
        MIN_BET=money.MIN_BET,
        MAX_BET=money.MAX_BET,
    )
    app.jinja_env.filters.update(
        dollars=money.dollars,
        signed_dollars=money.signed_dollars,
        signed=signed,
        percent=lambda chance, places=0: f"{chance:.{places}%}",
        thousands="{:,}".format,
        when=lambda at: datetime.fromtimestamp(at, UTC).astimezone().strftime("%d %b %Y, %H:%M"),
        to_the_cent=money.to_the_cent,
        cards=parse_cards,
        at_rest=lambda cards: list(map(CardView, cards)),
        score=lambda cards: score_of(card.points for card in cards),
        points_name=points_name,
        chips=chips.stack_for,
        edge_in_figures=edge_in_figures,
        edge_in_words=edge_in_words,
    )
