"""The drills go by the player's counting system."""

from collections.abc import Collection

from flask import request

from casino_web.odds.counting.systems import SYSTEMS, CountSystem
from casino_web.web.parts.choices import chosen_system
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import SYSTEM, count_system


def adopt_system(among: Collection[str] = SYSTEMS) -> CountSystem:
    """Return the chosen system. One that the address names becomes the player's own."""
    current_player()  # first, since opening a game may write the cookie afresh
    system = chosen_system(among)
    if request.args.get("count") and system != count_system():
        SYSTEM.set(system.key)
    return system
