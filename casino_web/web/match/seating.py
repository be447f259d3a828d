"""These functions change who is in a match. Each returns the changed match, or raises `Refused`.

Doing any of them twice is the same as doing it once, so a form that is sent again does no harm.
"""

import secrets
import time
from dataclasses import replace

from casino_web.engine.errors import Refused, reading
from casino_web.engine.match.match import SEATS
from casino_web.engine.parsing.names import parse_name
from casino_web.engine.shuffle.fair import new_seed
from casino_web.odds.rivals import RIVALS, STAND_IN, USUAL_RIVALS
from casino_web.web.state.household import handle_of
from casino_web.web.store.matches import NAME_ALONE, MatchSeat, StoredMatch

#: The seconds for which a seat may keep the table waiting, before anyone seated can step in.
_PATIENCE = 60


def new_match(host: str, rounds: int) -> StoredMatch:
    match_id, now = secrets.token_hex(10), time.time()
    return StoredMatch(match_id, host, new_seed().hex(), made_at=now, changed_at=now, rounds=rounds)


def against_rivals(host: str, picture: str, rounds: int) -> StoredMatch:
    match = _with_seat(new_match(host, rounds), MatchSeat(NAME_ALONE, host, picture=picture))
    for key in USUAL_RIVALS:
        match = add_rival(match, host, key)
    return start(match, host)


def rematch_of(match: StoredMatch, player: str) -> StoredMatch:
    """Return the same seats and the latecomers', for whom rivals make room, with a new shoe.

    If the host is away, whoever asked is the host.
    """
    seats = list(match.everyone)
    while len(seats) > SEATS[-1]:
        seats.remove([seat for seat in seats if not seat.player][-1])
    can_host = any(seat.player == player for seat in seats)
    again = new_match(player if can_host and _host_is_away(match) else match.player, match.rounds)
    again = take_back(replace(again, seats=tuple(seats), is_rematch=True), player)
    return start(again, again.player)


def sit_down(match: StoredMatch, seat: MatchSeat) -> StoredMatch:
    """Seat a person. One who comes too late for this match is seated in the rematch."""
    if held := [each.name for each in match.everyone if each.player == seat.player]:
        if seat.seated_by or seat.name in held:
            return match
        seat = seat._replace(picture="")  # this is a friend at their screen
    with reading("name"):
        parse_name(seat.name, [each.name for each in match.everyone])
    return _with_seat(match, seat)


def has_room(match: StoredMatch) -> bool:
    if not match.started:
        return len(match.seats) < SEATS[-1]
    people = [seat.name for seat in match.everyone if seat.player]
    return len(people) < SEATS[-1] and NAME_ALONE not in people


def seats_at_once(match: StoredMatch) -> bool:
    """Tell whether a newcomer plays in this very match, as in a rematch until its first cards."""
    is_before_the_cards = len(match.inputs) < len(match.seats) < SEATS[-1]
    return not match.started or (match.is_rematch and is_before_the_cards)


def add_rival(match: StoredMatch, player: str, key: str) -> StoredMatch:
    _check_is_host(match, player, "add a rival")
    if key not in RIVALS:
        raise Refused("There is no such rival.")
    seat = MatchSeat(RIVALS[key].name, rival=key)
    if seat in match.seats:
        return match
    _check_not_started(match)
    return _with_seat(match, seat)


def remove(match: StoredMatch, player: str, name: str) -> StoredMatch:
    """Clear a seat that has not played: a guest's own, or for the host any but their own."""
    seat = next((each for each in match.everyone if each.name == name), None)
    if not seat:
        return match
    if seat in match.seats:
        _check_not_started(match)
    if name == match.host_name:
        raise Refused("The host keeps a seat.")
    told = set(match.removed) - {handle_of(seat.player)}
    if not seat.is_held_by(player):
        _check_is_host(match, player, "clear another's seat")
        told.add(handle_of(seat.player))
    return replace(
        match,
        seats=tuple(each for each in match.seats if each != seat),
        latecomers=tuple(each for each in match.latecomers if each != seat),
        removed=tuple(sorted(told)),
    )


def check_can_cancel(match: StoredMatch, player: str) -> None:
    _check_is_host(match, player, "cancel the invitation")
    _check_not_started(match)


def start(match: StoredMatch, player: str) -> StoredMatch:
    _check_is_host(match, player, "start the match")
    if len(match.seats) not in SEATS:
        raise Refused("A match needs two. Wait for a friend, or add a rival.")
    return replace(match, started=True).with_rivals_choices(match.replay().match)


def hand_over(match: StoredMatch, player: str, name: str) -> StoredMatch:
    """Have a rival play a seat. It stays its holder's, who may take it back."""
    if not match.started or match.chips:
        raise Refused("A seat can be handed over only during a match.")
    is_anothers = any(seat.name == name and not seat.is_held_by(player) for seat in match.seats)
    replayed = match.replay().match
    is_awaited = replayed.turn is not None and name == match.seats[replayed.turn].name
    is_overdue = is_awaited and has_waited_long(match) and match.seats_of(player)
    if is_anothers and player != match.player and not is_overdue:
        raise Refused(
            "Only the host can do that before a seat has kept the table waiting a minute."
        )
    seats = (
        seat._replace(rival=seat.rival or STAND_IN) if seat.name == name else seat
        for seat in match.seats
    )
    return replace(match, seats=tuple(seats)).with_rivals_choices(replayed)


def has_waited_long(match: StoredMatch) -> bool:
    return time.time() - match.changed_at >= _PATIENCE


def take_back(match: StoredMatch, player: str, name: str = "") -> StoredMatch:
    """Take back the player's seat of this name or, with none, all of their seats."""
    seats = (
        seat._replace(rival="") if seat.is_held_by(player) and name in ("", seat.name) else seat
        for seat in match.seats
    )
    return replace(match, seats=tuple(seats))


def _host_is_away(match: StoredMatch) -> bool:
    return all(seat.rival for seat in match.seats if seat.player == match.player)


def _with_seat(match: StoredMatch, seat: MatchSeat) -> StoredMatch:
    if not has_room(match):
        raise Refused(f"This match is full: it has {SEATS[-1]} players.")
    if seats_at_once(match):
        return replace(match, seats=(*match.seats, seat))
    return replace(match, latecomers=(*match.latecomers, seat))


def _check_not_started(match: StoredMatch) -> None:
    if match.started:
        raise Refused(f"This match {'is over' if match.chips else 'has begun'}, so its seats stay.")


def _check_is_host(match: StoredMatch, player: str, action: str) -> None:
    if player != match.player:
        raise Refused(f"Only the host can {action}.")
