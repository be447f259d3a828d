"""This is the one way to change a stored game: Full War, a match, a set of hands or a checkout."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from casino_web.engine.errors import Refused
from casino_web.web.state.commit import Stale, posted_turn
from casino_web.web.store import games
from casino_web.web.store.database import db, transaction
from casino_web.web.store.games import G

T = TypeVar("T")
_ATTEMPTS = 20


class Changed(NamedTuple, Generic[G]):
    """This is a game as it is to be stored, and anything to write in the same transaction."""

    game: G
    also: Callable[[], object] | None = None


def advance(load: Callable[[], G], given: T, play: Callable[[G, T], Changed[G]]) -> None:
    """Play a form's input, if the game still stands where the form's page left it.

    `play` replays the game and returns it with that input, or raises `Refused` if it will not do.
    A form that was played and is sent again does nothing, and is no error.
    """
    turn = posted_turn()

    def if_its_turn(game: G) -> Changed[G]:
        if turn == str(game.turn):
            return play(game, given)
        played = enumerate(game.inputs, game.first_turn)
        if any((str(at), each) == (turn, given) for at, each in played):
            return Changed(game)
        raise Stale

    change_game(load, if_its_turn)


def change_game(load: Callable[[], G], change: Callable[[G], Changed[G]]) -> G:
    """Store a change. It is worked out under no lock, so it is tried anew if another came first."""
    for _ in range(_ATTEMPTS):
        game, also = change(was := load())
        if game == was:
            return was
        now = time.time()
        game = replace(game, revision=was.revision + 1, latest_from=len(was.inputs))
        with transaction(db()):
            if load() == was:
                games.save(db(), replace(game, made_at=game.made_at or now, changed_at=now))
                if also:
                    also()
                return game
    raise Refused("The game is changing too fast, so nothing was done. Try again.")
