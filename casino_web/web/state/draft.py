"""A draft is rules that were chosen on the placard but not put to use. It waits in the cookie."""

from typing import Any

from flask import session

from casino_web.engine.account.codecs import write_rules
from casino_web.engine.rules import Rules
from casino_web.web.state.saved_game import Player

_KEY = "draft"


def keep_draft(player: Player, rules: Rules) -> None:
    """Rules that are in use already are no draft, and end the one before."""
    in_use = write_rules(player.account.custom_rules).items()
    if changes := dict(write_rules(rules).items() - in_use):
        session[_KEY] = [player.revision, changes]
    else:
        session.pop(_KEY, None)


def draft(player: Player) -> dict[str, Any] | None:
    """Return the draft's rules, as the query of the placard's address."""
    _, changes = session.get(_KEY, (None, None))
    return write_rules(player.account.custom_rules) | changes if changes else None


def fresh_draft(player: Player) -> dict[str, Any] | None:
    """Return the draft, unless the player has played on without it."""
    revision, _ = session.get(_KEY, (None, None))
    return draft(player) if revision == player.revision else None
