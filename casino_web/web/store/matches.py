"""A stored match is a stored game with seats, which several players share."""

from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import NamedTuple, Self

from casino_web.engine.match.match import NEXT, Choice, Match
from casino_web.engine.match.replay import Replay, replay, shared_replay
from casino_web.odds.rivals import RIVALS, STAND_IN
from casino_web.web.store import games

#: So many are kept of those that one player has hosted. A new one pushes the oldest out.
MOST_KEPT = 50
NAME_ERASED = "Someone"


class MatchSeat(NamedTuple):
    name: str
    #: This is the id of the player who holds it, if it is a person's.
    player: str = ""
    #: This is the key of the rival who plays it. A person's seat has one while they are away.
    rival: str = ""


class Input(NamedTuple):
    choice: Choice
    by_rival: bool = False


@dataclass(frozen=True)
class StoredMatch(games.StoredGame):
    """A match's id is random, since whoever has it can join or watch. Its `player` is the host."""

    kind = "match"

    inputs: tuple[Input, ...] = ()
    rounds: int = 0
    seats: tuple[MatchSeat, ...] = ()
    started: bool = False
    #: These are everyone's chips at the end, and are empty until then.
    chips: tuple[int, ...] = ()
    #: This is the id of the match that follows it.
    rematch: str = ""

    @property
    def without_seed(self) -> Self:
        """A template is given this, since the seed would tell the hidden cards."""
        return replace(self, seed="")

    @property
    def host_name(self) -> str:
        return self.seats[self.seats_of(self.player)[0]].name

    def seats_of(self, player: str) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.player == player]

    def is_played_by(self, seat: int | None, player: str) -> bool:
        return seat is not None and seat in self.seats_of(player) and not self.seats[seat].rival

    def replay(self, *, only_to_read: bool = False) -> Replay:
        seed, choices = bytes.fromhex(self.seed), tuple([each.choice for each in self.inputs])
        play = shared_replay if only_to_read else replay
        return play(seed, len(self.seats), self.rounds, choices)

    def anyone_plays_on(self, match: Match) -> bool:
        return any(not self.seats[seat].rival for seat in match.still_in)

    def with_rivals_choices(self, match: Match, *, to_the_end: bool = False) -> Self:
        """Let the rivals play the replayed match on, up to a person's turn or the round's end."""
        inputs = list(self.inputs)
        while not match.over:
            if match.turn is None and to_the_end:
                choice: Choice = NEXT
            elif match.turn is not None and (rival := self.seats[match.turn].rival):
                choice = RIVALS[rival].choose(match)
            else:
                break
            match.take(choice)
            inputs.append(Input(choice, by_rival=True))
        return replace(self, inputs=tuple(inputs), chips=match.chips if match.over else ())


def of_player(db: Connection, player: str, most: int = MOST_KEPT) -> list[StoredMatch]:
    """Return those in which they have a seat, the newest first. No name is as long as an id."""
    condition = "instr(setup, ?) ORDER BY made_at DESC LIMIT ?"
    return games.select(db, StoredMatch, condition, player, most)


def add(db: Connection, match: StoredMatch) -> None:
    too_old = "player = ? ORDER BY made_at DESC LIMIT -1 OFFSET ?"
    for oldest in games.select(db, StoredMatch, too_old, match.player, MOST_KEPT - 1):
        games.delete(db, oldest)
    games.save(db, match)


def erase(db: Connection, player: str) -> None:
    """Delete a player's matches. Friends keep theirs, in which a rival plays on without a name."""
    nameless = MatchSeat(NAME_ERASED, rival=STAND_IN)
    for match in of_player(db, player, most=-1):
        friends = [seat.player for seat in match.seats if seat.player not in ("", player)]
        if not friends:
            games.delete(db, match)
            continue
        seats = tuple(nameless if seat.player == player else seat for seat in match.seats)
        left = replace(
            match,
            player=friends[0] if match.player == player else match.player,
            seats=seats if match.started else tuple(each for each in seats if each != nameless),
            revision=match.revision + 1,
            latest_from=len(match.inputs),
        )
        games.save(db, left.with_rivals_choices(left.replay().match) if left.started else left)
