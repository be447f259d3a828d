"""A list of matches says how each stands, to one of its players."""

from typing import NamedTuple

from casino_web.engine.match.match import leaders
from casino_web.engine.words import listed
from casino_web.web.store import matches
from casino_web.web.store.database import db
from casino_web.web.store.matches import StoredMatch


class PastMatch(NamedTuple):
    stored: StoredMatch
    standing: str


def past_matches(player: str) -> list[PastMatch]:
    """Return those in which a player has a seat, the newest first."""
    theirs = matches.of_player(db(), player)
    return [_as_it_stands(match, player) for match in theirs if match.seats_of(player)]


def _as_it_stands(match: StoredMatch, player: str) -> PastMatch:
    standing = "Still being played" if match.started else "Not started"
    if match.chips:
        first, own = leaders(match.chips), match.seats_of(player)
        names = [match.seats[seat].name for seat in first if [seat] != own]
        standing = f"{listed(['You'] * (len(names) < len(first)) + names)} won"
    return PastMatch(match.without_seed, standing)
