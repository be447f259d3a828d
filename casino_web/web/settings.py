"""Each setting has a default, which a variable or an override may change."""

import os
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from flask import Config

from casino_web.web.store.folder import CannotStart

_THIS_MACHINE = ["127.0.0.1", "localhost"]

DEFAULTS = {
    "DATA_DIR": None,
    "DATABASE_TIMEOUT": 5,
    "MAX_CONTENT_LENGTH": 16 * 1024,
    "PHONE_ADDRESS": None,
    "TRUSTED_HOSTS": _THIS_MACHINE,
    # Cookies are shared by every port of a host, so "session" would clash with other apps.
    "SESSION_COOKIE_NAME": "antonellas_casino",
    "SESSION_COOKIE_SAMESITE": "Lax",
    # The longest that browsers allow. Each move starts it afresh.
    "PERMANENT_SESSION_LIFETIME": timedelta(days=400),
    # Otherwise a slow page could answer late, with an older cookie.
    "SESSION_REFRESH_EACH_REQUEST": False,
    "WTF_CSRF_TIME_LIMIT": None,
}


def configure(config: Config, overrides: Mapping[str, Any]) -> None:
    config.update(DEFAULTS)
    config.from_prefixed_env("CASINO")
    # Flask reads variables as JSON, which would turn a secret such as 1e5 into a number.
    for name in ("SECRET_KEY", "DATA_DIR", "SESSION_COOKIE_NAME"):
        config[name] = os.environ.get(f"CASINO_{name}") or DEFAULTS.get(name)
    config.update(overrides)
    any_host = config["TRUSTED_HOSTS"] is None  # as in Flask
    for name in ("TRUSTED_HOSTS", "SECRET_KEY_FALLBACKS"):
        config[name] = _as_list(config[name])
    if not any_host:
        hosts = *config["TRUSTED_HOSTS"], *_THIS_MACHINE
        config["TRUSTED_HOSTS"] = [str(host).strip().lower() for host in hosts]
    for name in ("DATABASE_TIMEOUT", "MAX_CONTENT_LENGTH"):
        if type(config[name]) not in (int, float) or not 0 <= config[name] < 2**31:
            raise CannotStart(f"CASINO_{name} must be a number from 0 up, not {config[name]!r}.")


def _as_list(setting: object) -> list[Any]:
    if isinstance(setting, list | tuple):
        return [each if isinstance(each, bytes) else str(each) for each in setting]
    return [part.strip() for part in str(setting).split(",")] if setting else []
