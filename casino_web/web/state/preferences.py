"""Preferences change what a page shows but not the game, and follow the player to any device."""

from dataclasses import dataclass

from flask import flash, request

from casino_web.engine.account.record import Record
from casino_web.engine.errors import Refused
from casino_web.odds.counting.systems import HI_LO, SYSTEMS, CountSystem
from casino_web.web.state.player import change_settings, current_player


@dataclass(frozen=True, eq=False)
class Preference:
    name: str
    title: str
    #: Each value, and what its button reads.
    choices: dict[str, str]
    default: str

    def get(self) -> str:
        return current_player().profile.settings.get(self.name, self.default)

    def set(self, value: str) -> None:
        if value not in self.choices:
            raise Refused(f"{self.title} is one of {', '.join(self.choices.values())}.")
        change_settings({self.name: value})


COACH = Preference("coach", "Coach", {"off": "Off", "review": "Review", "hints": "Hints"}, "review")
ADVICE = Preference(
    "advice",
    "Advice from",
    {"short": "Short rules", "chart": "Chart", "count": "Count", "exact": "Exact cards"},
    "exact",
)
COUNTING = Preference(
    "counting", "Counting", {"off": "Off", "show": "Show", "ask": "Ask me"}, "off"
)
SYSTEM = Preference("system", "System", {key: each.name for key, each in SYSTEMS.items()}, "hi-lo")
PACE = Preference(
    "pace", "Pace", {"relaxed": "Relaxed", "normal": "Normal", "instant": "Instant"}, "normal"
)
SOUND = Preference("sound", "Sound", {"off": "Off", "on": "On"}, "off")

PREFERENCES = COACH, ADVICE, COUNTING, SYSTEM, PACE, SOUND
#: This setting names the latest round in which hints were turned off.
_HINTED_ROUND = "hinted"


def set_posted_preferences() -> bool:
    """Set those that the form has, and return whether it had any."""
    posted = [each for each in PREFERENCES if each.name in request.form]
    account = current_player().account
    if COACH in posted and COACH.get() == "hints" and account.open_table:
        change_settings({_HINTED_ROUND: _name_of_the_round(account.record)})
    for preference in posted:
        preference.set(request.form[preference.name])
    if SOUND in posted and SOUND.get() == "on":
        flash("Sound is on. An iPhone's silent switch mutes it.")
    return bool(posted)


def was_hinted(record: Record | None) -> bool:
    """Tell whether hints are on, or were on earlier in this round."""
    hinted = current_player().profile.settings.get(_HINTED_ROUND)
    return COACH.get() == "hints" or hinted == _name_of_the_round(record)


def _name_of_the_round(record: Record | None) -> str:
    return f"{record.shuffle} {record.dealt}" if record else ""


def count_system() -> CountSystem:
    return SYSTEMS.get(SYSTEM.get(), HI_LO)
