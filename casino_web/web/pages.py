"""Every view reads its query, and then renders a page or goes to another."""

from collections.abc import Collection
from typing import Any

from flask import Response, get_flashed_messages, render_template, request, url_for
from flask_wtf.csrf import generate_csrf
from werkzeug.exceptions import BadRequest
from werkzeug.wrappers import Response as AnyResponse

from casino_web.engine.errors import quote
from casino_web.engine.parsing.numbers import parse_integer
from casino_web.web.state.player import current_player


def page(template: str, **context: Any) -> str:
    """Render a page for the current player."""
    player = current_player()
    generate_csrf()  # on every page, so that no later one has to set the cookie for it
    frame = {
        "profile": player.profile,
        "bankroll": None if player.profile.no_betting else player.account.bankroll,
        "broke": player.account.broke,
        "open_table": player.account.open_table,
        "revision": player.revision,
    }
    return render_template(template, notices=get_flashed_messages(), **frame | context)


def go_to(endpoint: str, **values: Any) -> AnyResponse:
    return Response(status=303, headers={"Location": url_for(endpoint, **values)})


def option(name: str, choices: Collection[Any], default: Any, kind: str = "") -> Any:
    """Return the choice that the address or the form names, or answer 400 if it is none of them."""
    given = request.values.get(name)
    if not given:
        return default
    for choice in choices:
        if str(choice) == given.strip().lower():
            return choice
    raise BadRequest(f"{quote(given)} is not a {kind or name} that this page has.")


def position(name: str, default: int) -> int:
    """Read a query argument that counts from zero, such as where a list starts."""
    number = parse_integer(request.args.get(name) or str(default))
    if not 0 <= number < 2**63:
        raise BadRequest(f"“{name}” should be a whole number that counts from zero.")
    return number
