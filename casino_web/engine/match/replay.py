"""A match is replayed from its seed and its choices. Each finished round is played only once."""

from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from casino_web.engine.match.match import NEXT, Choice, Match
from casino_web.engine.match.needs import Need, needs_in
from casino_web.engine.shuffle.fair import SeededShuffler


class Made(NamedTuple):
    """This is a choice that was made, and how many cards of the round were out before it."""

    seat: int | None
    choice: Choice
    cards_out: int


@dataclass(frozen=True)
class Replay:
    match: Match
    made: list[Made]

    @cached_property
    def needs(self) -> dict[int, Need | int]:
        return needs_in(self.match)


def replay(seed: bytes, seats: int, rounds: int, choices: tuple[Choice, ...]) -> Replay:
    """Play the latest round, on a copy of the match as it stood when that round began."""
    start = max((at for at, choice in enumerate(choices[:-1], 1) if choice == NEXT), default=0)
    if start:
        earlier = shared_replay(seed, seats, rounds, choices[:start])
        match, made = deepcopy(earlier.match), earlier.made.copy()
    else:
        match, made = Match(seats, rounds, SeededShuffler(seed)), []
    for choice in choices[start:]:
        cards_out = len(match.round.cards) if match.round and choice != NEXT else 0
        made.append(Made(match.turn, choice, cards_out))
        match.take(choice)
    return Replay(match, made)


#: All who look at a match are given the same replay, so it must only be read.
shared_replay = lru_cache(maxsize=256)(replay)
