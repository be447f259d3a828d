"""Antonella's Cyber Casino plays War and Blackjack for play money."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(config: Mapping[str, Any] | None = None) -> Flask:
    """Build the Flask app. `config` overrides the defaults and any `CASINO_` variables."""
    # Imported here so that the engine can be used without loading Flask or NumPy.
    from casino_web.web.app import build_app

    return build_app(config or {})
