"""The app is put together here."""

import re
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flask import Flask, Request, Response
from flask_wtf import CSRFProtect
from werkzeug.routing import BaseConverter

from casino_web.engine.tables import TABLES
from casino_web.web import errors
from casino_web.web.admission import admit
from casino_web.web.assets import serve_assets
from casino_web.web.heavy import HeavyWork
from casino_web.web.learn import (
    checkout,
    count_drills,
    course,
    daily,
    guide,
    maps,
    move_drills,
    practice,
)
from casino_web.web.lobby import cashier, menu
from casino_web.web.match import routes as match
from casino_web.web.match import wins
from casino_web.web.plan import compare, counter, trip
from casino_web.web.players import phone, saved_game
from casino_web.web.players import routes as players
from casino_web.web.records import history, shuffles, stats
from casino_web.web.settings import configure
from casino_web.web.state.cookie import LastingSessions
from casino_web.web.store.cache import Cache
from casino_web.web.store.database import Database, can_be_mended_while_serving, close_db, explain
from casino_web.web.store.folder import CannotStart, DataFolder
from casino_web.web.store.sealing import Sealer
from casino_web.web.table import layout, placard, play
from casino_web.web.templating import set_up_templates
from casino_web.web.tools import odds, own_card
from casino_web.web.war import routes as war

#: The modules of routes, by the room of the top bar that they belong to.
_ROOMS = {
    "Play": (menu, play, placard, layout, cashier, war, match),
    "Learn": (course, practice, daily, guide, maps, move_drills, count_drills, checkout, counter),
    "Tools": (odds, own_card, trip, compare),
    "Records": (history, stats, shuffles, wins),
    "Players": (players, saved_game, phone),
}
_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


class TableName(BaseConverter):
    regex = "|".join(map(re.escape, TABLES))
    part_isolating = False


class _Request(Request):
    def __init__(self, environ: dict[str, Any], *arguments: Any, **options: Any) -> None:
        # Host names have no case, but Werkzeug compares them with the trusted ones as they are.
        if "HTTP_HOST" in environ:
            environ["HTTP_HOST"] = environ["HTTP_HOST"].lower()
        super().__init__(environ, *arguments, **options)


def build_app(overrides: Mapping[str, Any]) -> Flask:
    # A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
    package = Path(__file__).parent.parent
    home = package if (package / "templates").is_dir() else package.parent
    app = Flask("casino_web", template_folder=home / "templates", static_folder=None)
    app.request_class = _Request
    open_casino(app, overrides)
    set_up_templates(app)
    serve_assets(app, home / "static")
    CSRFProtect(app)
    app.before_request(admit)
    app.teardown_appcontext(close_db)
    app.after_request(_add_headers)
    app.register_blueprint(errors.blueprint)
    app.url_map.strict_slashes = False
    app.url_map.converters["table"] = TableName
    rooms = {each.blueprint: room for room, modules in _ROOMS.items() for each in modules}
    for blueprint in rooms:
        app.register_blueprint(blueprint)
    app.jinja_env.globals["ROOM_OF"] = {blueprint.name: room for blueprint, room in rooms.items()}
    return app


def open_casino(app: Flask, overrides: Mapping[str, Any]) -> None:
    """Give the app its settings, and all that comes from its data folder."""
    configure(app.config, overrides)
    config, folder = app.config, DataFolder.at(app.config["DATA_DIR"])
    config["DATA_DIR"] = folder.path
    with folder.troubles_explained():
        was_used = folder.has_been_used
        folder.make_sure_of()
        folder.sweep()
        if not config["SECRET_KEY"]:
            config["SECRET_KEY"], *older = folder.read_secrets()
            config["SECRET_KEY_FALLBACKS"] += older
        secrets = folder.secrets_to_keep(config)
    database = Database(folder, config["DATABASE_TIMEOUT"], secrets, was_there=was_used)
    app.extensions["casino.database"] = database
    try:
        database.connect().close()
    except sqlite3.Error as error:
        if not can_be_mended_while_serving(error):
            raise CannotStart(explain(error, database.path)) from None
    every_secret = config["SECRET_KEY"], *config["SECRET_KEY_FALLBACKS"]
    app.extensions["casino.sealer"] = Sealer(every_secret)
    app.extensions["casino.heavy"] = HeavyWork(Cache(folder.cache))
    app.session_interface = LastingSessions(app)


def _add_headers(response: Response) -> Response:
    if response.status_code != 303:  # which has no document to protect
        response.headers.extend(_SECURITY_HEADERS)
    if not response.headers.getlist("Cache-Control"):  # static files have their own
        response.headers.add("Cache-Control", "no-store")
    return response
