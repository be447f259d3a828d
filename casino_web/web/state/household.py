"""A household is the players of one browser: those that it made, and those that it was given."""

import hashlib
from collections.abc import Iterable
from itertools import chain, count
from typing import NamedTuple

from flask import session

from casino_web.engine.errors import Refused, quote
from casino_web.engine.parsing.names import LONGEST_NAME, as_it_looks, parse_name
from casino_web.odds.rivals import RIVALS
from casino_web.web.state.keys import MOST_PLAYERS, forget_the_player, hold, keys_in
from casino_web.web.state.player import current_player, new_player, reload_player
from casino_web.web.state.saved_game import keep_if_played, keep_in_cookie, seal, unseal
from casino_web.web.store import players, profiles
from casino_web.web.store.database import db, transaction
from casino_web.web.store.matches import NAME_ALONE
from casino_web.web.store.players import SealedState
from casino_web.web.store.profiles import Profile
from casino_web.web.store.results import NAME_ERASED, HeadToHead

GUEST = "Guest"
#: Each has a file in static/art/players/.
PICTURES = "cat", "dog", "bear", "rabbit", "frog", "panda", "lion", "penguin"
_RESERVED = NAME_ALONE, NAME_ERASED, *(each.name for each in RIVALS.values())


class Member(NamedTuple):
    id: str
    #: This is their name, or "Guest", with a number after it if that is needed to tell them apart.
    name: str
    profile: Profile

    @property
    def handle(self) -> str:
        return handle_of(self.id)


def handle_of(player: str) -> str:
    """Return what stands for a player on a page, where their id would give their game away."""
    return hashlib.sha256(player.encode()).hexdigest()[:12]


def household() -> list[Member]:
    """Return the players whose games this browser can open, the oldest first."""
    own, members = current_player().id, list[Member]()
    for player in dict.fromkeys([*players.stored_among(db(), list(_keys_that_open())), own]):
        profile, taken = profiles.get(db(), player), {as_it_looks(each.name) for each in members}
        name = profile.name or GUEST
        numbered = (f"{name[: LONGEST_NAME - 2].rstrip()} {number}" for number in count(2))
        free = next(each for each in chain([name], numbered) if as_it_looks(each) not in taken)
        members.append(Member(player, free, profile))
    return members


def playing() -> Member:
    return next(member for member in household() if member.id == current_player().id)


def others() -> list[Member]:
    return [member for member in household() if member.id != current_player().id]


def has(player: str) -> bool:
    """Tell whether this browser can open a player's game."""
    return player in _keys_that_open()


def other_called(name: str) -> Member | None:
    """Return the other player of this browser who is meant by a name, if any is."""
    return next((each for each in others() if as_it_looks(each.name) == as_it_looks(name)), None)


def under_todays_names(tallies: list[HeadToHead]) -> list[HeadToHead]:
    """Return the tallies, with the present name of each opponent who plays in this browser."""
    names = {member.id: member.profile.name for member in others()}
    return [each._replace(name=names.get(each.opponent) or each.name) for each in tallies]


def parse_persons_name(text: str, taken: Iterable[str] = ()) -> str:
    """Read a name that can sit in a match, beside the rivals."""
    if as_it_looks(name := parse_name(text, taken)) in map(as_it_looks, _RESERVED):
        raise Refused(f"The casino uses the name {quote(name)} itself. Choose another.")
    return name


def free_picture() -> str:
    in_use = {member.profile.picture for member in household()}
    return next((each for each in PICTURES if each not in in_use), PICTURES[0])


def add(name: str, *, no_betting: bool) -> None:
    """Make a new player, who takes over from the one who is playing."""
    player, picture = new_player(), free_picture()
    keys = _keys_with_room_for(player.id)
    with transaction(db()):
        players.advance(db(), state := seal(player))
        profiles.describe(db(), player.id, name, picture, no_betting=no_betting)
    _switch_to(state, keys)


def take_up(player: str) -> str | None:
    """Let a stored player take over in this browser, and return any table where they can go on."""
    state = players.latest(db(), player)
    if not state or not (game := unseal(state)):
        raise Refused("That game was saved under a secret that the casino no longer has.")
    if player != current_player().id:
        _switch_to(state, _keys_with_room_for(player))
    return None if profiles.get(db(), player).no_betting else game.account.open_table


def remove(player: str) -> None:
    """Take a player off the list. If they were playing, the first of the others takes over."""
    keys = {each: key for each, key in keys_in(session).items() if each != player}
    if player != current_player().id:
        return hold(keys)
    states = (players.latest(db(), member.id) for member in others())
    opening = (state for state in states if state and unseal(state))
    return _switch_to(next(opening, None) or seal(new_player()), keys)


def _keys_that_open() -> dict[str, int]:
    held = keys_in(session).items()
    return {player: key for player, key in held if key >= profiles.get(db(), player).key}


def _keys_with_room_for(player: str) -> dict[str, int]:
    """Return the keys to hold once this player takes over. A guest who did nothing is let go."""
    keys = _keys_that_open()
    if not keep_if_played(current_player()):
        del keys[current_player().id]
    stored = players.stored_among(db(), list(keys))
    if player not in stored and len(stored) >= MOST_PLAYERS:
        raise Refused(
            f"This browser has room for {MOST_PLAYERS} players. Remove one, and then try again."
        )
    # Those whom the database lacks come last. They are held, since a restore may bring them back.
    keys = {each: keys[each] for each in stored} | keys
    return keys | {player: max(keys.get(player, 0), profiles.get(db(), player).key)}


def _switch_to(state: SealedState, keys: dict[str, int]) -> None:
    forget_the_player()
    keep_in_cookie(state)
    hold(keys)
    reload_player()
