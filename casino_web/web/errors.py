"""Whatever goes wrong, the player gets a page or a line that says what to do."""

import sqlite3

from flask import Blueprint, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, SecurityError
from werkzeug.urls import iri_to_uri

from casino_web.engine.errors import Refused, SavedByNewerRelease
from casino_web.web.heavy import StillWorking
from casino_web.web.lanes import TooBusy
from casino_web.web.state.cookie import brought_a_cookie
from casino_web.web.state.player import current_player
from casino_web.web.store.database import database, explain

_WORDS = {
    404: ("Nothing here", "The casino has no such table or page."),
    405: ("Not from here", "That address does not take this kind of request."),
    413: ("Too much", "That form was too large to be one of ours, so nothing was done."),
    500: ("Something broke", "That is the casino's fault. Your money is as it was."),
}

blueprint = Blueprint("errors", __name__)


@blueprint.app_errorhandler(Refused)
def _refused(refusal: Refused) -> ResponseReturnValue:
    if request.method != "POST":
        return _error_page("That cannot be done", str(refusal), 400)
    return _back_with(str(refusal))


@blueprint.app_errorhandler(SavedByNewerRelease)
def _newer_release(refusal: SavedByNewerRelease) -> ResponseReturnValue:
    return _error_page("This casino is out of date", str(refusal), 409)


@blueprint.app_errorhandler(CSRFError)
def _stale_form(error: CSRFError) -> ResponseReturnValue:
    if not brought_a_cookie():
        # The browser may be withholding one, so this is answered without making a new player.
        message = (
            "That form came without the casino's cookie, so nothing was done and your game is as "
            "it was. It may be from a saved page or another site, or cookies may be blocked."
        )
        return _error_page("Nothing was done", message, 400, way_back=_page_of_the_form())
    try:
        current_player()  # first, so that a new player's cookie keeps the line below
    except (sqlite3.Error, SavedByNewerRelease) as trouble:
        # Flask does not look for a handler for what is raised inside one.
        return current_app.handle_user_exception(trouble)
    return _back_with("That page had gone stale, so nothing was done. Please try again.")


def _back_with(notice: str) -> ResponseReturnValue:
    flash(notice)
    return redirect(_page_of_the_form(), 303)


def _page_of_the_form() -> str:
    """Each form posts to its own page, or to an address under its table."""
    if table := (request.view_args or {}).get("table"):
        return url_for("tables.show", table=table)
    adapter = current_app.create_url_adapter(request)
    if request.endpoint and adapter and adapter.test(method="GET"):
        return url_for(request.endpoint, **request.view_args or {})
    return url_for("lobby.menu")


@blueprint.app_errorhandler(TooBusy)
def _too_busy(error: TooBusy) -> ResponseReturnValue:
    page, status = _error_page("One moment", str(error), 503, way_back=request.url)
    return page, status, {"Retry-After": "2"}


@blueprint.app_errorhandler(StillWorking)
def _still_working(work: StillWorking) -> ResponseReturnValue:
    # The browser asks again at once, and is then kept waiting for another second or the answer.
    # The address is spelled out, since Chromium would only scroll if its own had a #fragment.
    again = {"Refresh": f"0; url={iri_to_uri(request.url)}"}
    return render_template("working.html", progress=work.progress), 202, again


@blueprint.app_errorhandler(SecurityError)
def _unknown_host(error: SecurityError) -> ResponseReturnValue:
    # Plain text: without a trusted host, Flask cannot build the links of a page.
    advice = "The casino does not answer to this host name. Add it to CASINO_TRUSTED_HOSTS."
    return advice, 400, {"Content-Type": "text/plain; charset=utf-8"}


@blueprint.app_errorhandler(HTTPException)
def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    title, message = _WORDS.get(status, ("That did not work", error.description or ""))
    page, _ = _error_page(title, message, status)
    return page, status, [header for header in error.get_headers() if header[0] == "Allow"]


@blueprint.app_errorhandler(sqlite3.Error)
def _database_trouble(error: sqlite3.Error) -> ResponseReturnValue:
    message = explain(error, database().path)
    current_app.logger.warning(message)
    return _error_page("The house cannot keep its books", f"{message} Nothing was changed.", 503)


def _error_page(title: str, message: str, status: int, way_back: str = "") -> tuple[str, int]:
    # Without the player, whose game may be the very thing that cannot be read.
    page = render_template("error.html", status=status, title=title, why=message, way_back=way_back)
    return page, status
