"""Putting the app together."""

import re
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flask import Flask
from flask_wtf import CSRFProtect
from werkzeug.routing import BaseConverter

from casino_web.engine.tables import TABLES
from casino_web.web.errors import handle_errors
from casino_web.web.headers import add_headers
from casino_web.web.learn import count_drills, move_drills
from casino_web.web.lobby import cashier, menu
from casino_web.web.records import history, shuffles, stats
from casino_web.web.settings import DATABASE_FILE, CannotStart, configure
from casino_web.web.state.cookie import LastingSessions
from casino_web.web.state.sealing import Sealer
from casino_web.web.store.database import Database, explain
from casino_web.web.table import placard, play
from casino_web.web.templating import set_up_templates
from casino_web.web.tools import odds

_ROOMS = menu, play, placard, cashier, history, shuffles, odds, move_drills, count_drills, stats


class TableName(BaseConverter):
    regex = "|".join(map(re.escape, TABLES))
    part_isolating = False


def build_app(overrides: Mapping[str, Any]) -> Flask:
    # A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
    package = Path(__file__).parent.parent
    home = package if (package / "templates").is_dir() else package.parent
    app = Flask("casino_web", template_folder=home / "templates", static_folder=home / "static")
    configure(app.config, overrides)

    path = app.config["DATA_DIR"] / DATABASE_FILE
    try:
        app.extensions["casino.database"] = Database(path, app.config["DATABASE_TIMEOUT"])
    except sqlite3.Error as error:
        raise CannotStart(explain(error, path)) from None
    secrets = [app.config["SECRET_KEY"], *app.config["SECRET_KEY_FALLBACKS"]]
    app.extensions["casino.sealer"] = Sealer(secrets)
    app.session_interface = LastingSessions(app)

    set_up_templates(app)
    CSRFProtect(app)
    app.after_request(add_headers)
    handle_errors(app)
    app.url_map.strict_slashes = False
    app.url_map.converters["table"] = TableName
    for room in _ROOMS:
        app.register_blueprint(room.blueprint)
    return app
