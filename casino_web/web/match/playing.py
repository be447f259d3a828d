"""Replaying a stored match, playing it on, and the one way to change it."""

import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext

from werkzeug.exceptions import NotFound

from casino_web.engine.errors import Refused, reading
from casino_web.engine.match.match import NEXT, Choice, Match
from casino_web.engine.shuffle.fair import shuffler_from
from casino_web.odds.rivals import RIVALS
from casino_web.web.store import matches
from casino_web.web.store.database import db, transaction
from casino_web.web.store.matches import Input, StoredMatch

_ATTEMPTS = 20


class UnknownMatch(NotFound):
    """No match has this id."""


def load(match_id: str) -> StoredMatch:
    if stored := matches.get(db(), match_id):
        return stored
    raise UnknownMatch


def change_match(match_id: str, change: Callable[[StoredMatch], StoredMatch]) -> StoredMatch:
    """Make a change, and the rivals' choices that follow. If another came first, it is tried anew.

    So no lock is held while the rivals think.
    """
    for _ in range(_ATTEMPTS):
        was = load(match_id)
        if (now := with_rivals_choices(change(was))) == was:
            return was
        now = now._replace(
            revision=was.revision + 1, latest_from=len(was.inputs), changed_at=time.time()
        )
        with transaction(db()):
            if matches.revision(db(), match_id) == was.revision:
                matches.save(db(), now)
                return now
    raise Refused("The match is changing too fast, so nothing was done. Try again.")


def replay(stored: StoredMatch) -> Match:
    match = _at_the_start(stored)
    for choice, _ in stored.inputs:
        match.take(choice)
    return match


def steps(stored: StoredMatch) -> Iterator[tuple[Match, Input]]:
    """Each input, with the match as it stood before it. It is one match, which moves on."""
    match = _at_the_start(stored)
    for each in stored.inputs:
        yield match, each
        match.take(each.choice)


def _at_the_start(stored: StoredMatch) -> Match:
    return Match(len(stored.seats), stored.rounds, shuffler_from(stored.seed))


def is_played_by(stored: StoredMatch, seat: int | None, player: str) -> bool:
    return seat is not None and seat in stored.seats_of(player) and not stored.seats[seat].rival


def anyone_plays_on(stored: StoredMatch, match: Match) -> bool:
    """Whether a person is still in, and not away."""
    return any(not stored.seats[seat].rival for seat in match.still_in)


def with_choice(stored: StoredMatch, player: str, choice: Choice) -> StoredMatch:
    """A bet or a move is for the holder of the seat in turn. Anyone with a seat may go on."""
    match = replay(stored)
    if not stored.seats_of(player):
        raise Refused("You have no seat in this match, so you can only watch.")
    if choice != NEXT and match.turn is not None and not is_played_by(stored, match.turn, player):
        raise Refused(f"It is the turn of {stored.seats[match.turn].name}, so nothing was played.")
    with reading("bet") if isinstance(choice, int) else nullcontext():
        match.take(choice)
    stored = stored._replace(inputs=(*stored.inputs, Input(choice)))
    return with_rivals_choices(stored, to_the_end=True) if choice == NEXT else stored


def with_rivals_choices(stored: StoredMatch, *, to_the_end: bool = False) -> StoredMatch:
    """Up to a person's turn or the round's end; `to_the_end` goes on if no person is left."""
    if not stored.started:
        return stored
    match, inputs = replay(stored), list(stored.inputs)
    to_the_end = to_the_end and not anyone_plays_on(stored, match)
    while not match.over:
        if match.turn is None and to_the_end:
            choice: Choice = NEXT
        elif match.turn is not None and (rival := stored.seats[match.turn].rival):
            choice = RIVALS[rival].choose(match)
        else:
            break
        match.take(choice)
        inputs.append(Input(choice, by_rival=True))
    return stored._replace(inputs=tuple(inputs), chips=match.chips if match.over else ())
