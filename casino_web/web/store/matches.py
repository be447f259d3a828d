"""A stored match is a stored game with seats, which several players share.

`advance` takes a person's choice, such as Stand. The match is replayed and given that choice, and
then the rivals choose. Their choices are stored too, so changing a rival changes no past match.
"""

from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import NamedTuple, Self

from casino_web.engine.match.match import NEXT, Choice, Match, leaders
from casino_web.engine.match.replay import Replay, replay, shared_replay
from casino_web.odds.rivals import RIVALS, STAND_IN
from casino_web.web.store import games
from casino_web.web.store.results import NAME_ERASED, Side

#: So many are kept of those that one player has hosted. A new one pushes the oldest out, unless
#: friends are still playing that.
MOST_KEPT = 50
#: This is the name of one who plays the rivals alone, and so is never asked for a name.
NAME_ALONE = "You"


class MatchSeat(NamedTuple):
    name: str
    #: This is the id of the player who holds it, if it is a person's. Their first seat is their
    #: own, and any others are those of friends at their screen.
    player: str = ""
    #: This is the key of the rival who plays it. A person's seat has one while they are away.
    rival: str = ""
    #: This is the id of another player, at whose screen its holder sat down. Either may play it.
    seated_by: str = ""
    picture: str = ""

    def is_held_by(self, player: str) -> bool:
        return player in (self.player, self.seated_by)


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
    is_rematch: bool = False
    #: These came once it had begun, and have seats in the rematch.
    latecomers: tuple[MatchSeat, ...] = ()
    #: These are the handles of the players whom the host has taken off it, so that they are told.
    removed: tuple[str, ...] = ()

    @property
    def without_seed(self) -> Self:
        """A template is given this, since the seed would tell the hidden cards."""
        return replace(self, seed="")

    @property
    def everyone(self) -> tuple[MatchSeat, ...]:
        return self.seats + self.latecomers

    @property
    def host_name(self) -> str:
        return next(seat.name for seat in self.seats if seat.player == self.player)

    @property
    def sides(self) -> list[Side]:
        """Return who played, and how they did, once the match is over.

        A person for whom a rival made every bet has not played.
        """
        made = zip(self.replay(only_to_read=True).made, self.inputs, strict=True)
        came = {each.seat for each, given in made if not given.by_rival}
        holders, first = [seat.player for seat in self.seats], leaders(self.chips)
        return [
            Side(seat.name, at in first, holder, bool(holder) and holders.index(holder) == at)
            for at, (seat, holder) in enumerate(zip(self.seats, holders, strict=True))
            if at in came or not holder
        ]

    def expects(self, player: str) -> bool:
        """Tell whether a player has a seat in this match, or is waiting for one in the rematch."""
        return any(seat.is_held_by(player) for seat in self.everyone)

    def seats_of(self, player: str) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.is_held_by(player)]

    def friends_of(self, player: str) -> list[str]:
        """Return the ids of the other players who have a seat."""
        return [seat.player for seat in self.seats if seat.player not in ("", player)]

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
    """Return the matches in which a player has or awaits a seat, the newest first."""
    condition = "instr(setup, ?) ORDER BY made_at DESC LIMIT ?"  # no name is as long as an id
    return games.select(db, StoredMatch, condition, player, most)


def last_name(db: Connection, player: str) -> str:
    """Return the name that a player last sat down under with friends, or "" if there is none."""
    for match in of_player(db, player):
        own = [seat.name for seat in match.everyone if seat.player == player]
        if own and own[0] != NAME_ALONE:
            return own[0]
    return ""


def to_go_back_to(db: Connection, player: str) -> StoredMatch | None:
    """Return the match that a player played last if it is not over, or else their invitation."""
    theirs = "instr(setup, ?) AND json_extract(setup, '$.rematch') = ''"
    for condition in (f"{theirs} AND json_extract(setup, '$.started')", theirs):
        latest = games.select(
            db, StoredMatch, f"{condition} ORDER BY changed_at DESC LIMIT 1", player
        )
        if latest and not latest[0].chips:
            return latest[0]
    return None


def add(db: Connection, match: StoredMatch) -> None:
    too_old = "player = ? ORDER BY made_at DESC LIMIT -1 OFFSET ?"
    for oldest in games.select(db, StoredMatch, too_old, match.player, MOST_KEPT - 1):
        is_under_way = oldest.started and not oldest.chips
        if not (is_under_way and oldest.friends_of(oldest.player)):
            games.delete(db, oldest)
    games.save(db, match)


def erase(db: Connection, player: str) -> list[StoredMatch]:
    """Delete a player's matches. Friends keep theirs, in which a rival plays on without a name.

    Return any that the rival has thereby played to the end.
    """
    ended = []
    for match in of_player(db, player, most=-1):
        if not (friends := match.friends_of(player)):
            games.delete(db, match)
            continue
        left = replace(
            match,
            player=friends[0] if match.player == player else match.player,
            seats=_without(player, match.seats, keeps_places=match.started),
            latecomers=_without(player, match.latecomers, keeps_places=False),
            revision=match.revision + 1,
            latest_from=len(match.inputs),
        )
        left = left.with_rivals_choices(left.replay().match) if left.started else left
        games.save(db, left)
        ended += [left] if left.chips != match.chips else []
    return ended


def _without(
    player: str, seats: tuple[MatchSeat, ...], *, keeps_places: bool
) -> tuple[MatchSeat, ...]:
    left = []
    for seat in seats:
        if seat.player != player:
            left.append(seat._replace(seated_by="") if seat.seated_by == player else seat)
        elif keeps_places:
            left.append(MatchSeat(NAME_ERASED, rival=STAND_IN))
    return tuple(left)
