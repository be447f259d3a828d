"""What every page shares: its frame, the templates' vocabulary, and the response headers."""

import hashlib
from collections.abc import Collection
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, Response, get_flashed_messages, render_template, request, url_for
from flask_wtf.csrf import generate_csrf
from werkzeug.exceptions import BadRequest
from werkzeug.wrappers import Response as AnyResponse

from casino_web.engine import money
from casino_web.engine.cards import parse_cards
from casino_web.engine.errors import quote
from casino_web.engine.round import Move
from casino_web.engine.score import score_of
from casino_web.engine.tables import TABLES
from casino_web.engine.view import CardView, HandView
from casino_web.odds.chart import points_name
from casino_web.odds.counting import signed
from casino_web.odds.edge import edge_in_figures, edge_in_words
from casino_web.web import chips
from casino_web.web.player import current_player

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
}

# Deal has D. Double has another key, so that pressing it twice cannot start a new round.
KEYS = {move: move.letter for move in Move} | {Move.DOUBLE: "X"}


def page(template: str, **context: Any) -> str:
    """Render a page for the current player. Templates are never given the seat itself."""
    player = current_player()
    return render_template(
        template,
        bankroll=player.seat.bankroll,
        turn=player.move,
        token=generate_csrf(),
        notices=get_flashed_messages(),
        **context,
    )


def go_to(endpoint: str, **values: Any) -> AnyResponse:
    return Response(status=303, headers={"Location": url_for(endpoint, **values)})


def option(name: str, choices: Collection[Any], default: Any) -> Any:
    """A query argument that has to be one of some choices."""
    given = request.args.get(name)
    if not given:
        return default
    for choice in choices:
        if str(choice) == given:
            return choice
    raise BadRequest(f"{quote(given)} is not a {name} that this page has.")


def position(name: str, default: int) -> int:
    """A query argument that counts from zero, such as where a list starts."""
    given = request.args.get(name)
    if not given:
        return default
    if not (given.isascii() and given.isdigit() and len(given) <= 18):
        raise BadRequest(f"“{name}” should be a whole number, not {quote(given)}.")
    return int(given)


def set_up_pages(app: Flask) -> None:
    assert app.static_folder is not None
    digest = hashlib.sha256()
    for path in sorted(Path(app.static_folder).iterdir()):
        digest.update(path.read_bytes())
    version = digest.hexdigest()[:8]

    # A page has dozens of links, and building them afresh took longer than the rest of it.
    @lru_cache(maxsize=512)
    def remembered_url(root: str, endpoint: str, **values: Any) -> str:
        return url_for(endpoint, **values)

    def link(endpoint: str, **values: Any) -> str:
        return remembered_url(request.script_root, endpoint, **values)

    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        url_for=link,
        static=lambda name: link("static", filename=name, v=version),
        Move=Move,
        TABLES=TABLES,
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
    app.after_request(_add_headers)


def _add_headers(response: Response) -> Response:
    response.headers.extend(SECURITY_HEADERS)
    if "Cache-Control" not in response.headers:  # static files have their own
        response.headers.add("Cache-Control", "no-store")
    return response
