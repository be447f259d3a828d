"""What is said of a match to one viewer, who is "you" if they hold just one seat."""

from dataclasses import dataclass

from casino_web.engine.match.match import SMALLEST_BET, Choice, Match, leaders
from casino_web.engine.match.needs import Result, can_share_first, need, target
from casino_web.engine.moves import Move
from casino_web.engine.view.narration import dealers_play
from casino_web.engine.words import listed
from casino_web.web.store.matches import StoredMatch

_VERBS = {Move.INSURE: "take insurance", Move.DECLINE: "decline insurance"}
_THIRD_PERSON = {"are": "is", "have": "has"}
_WITH = {
    Result.ANY: "",
    Result.TIE: " with a win or a tie",
    Result.WIN: " with a win",
    Result.DOUBLED_WIN: " with a doubled win",
}


@dataclass(frozen=True)
class Voice:
    stored: StoredMatch
    player: str

    @property
    def you(self) -> int | None:
        own = self.stored.seats_of(self.player)
        return own[0] if len(own) == 1 else None

    def name(self, seat: int, you: str = "You") -> str:
        return you if seat == self.you else self.stored.seats[seat].name

    def names(self, seats: list[int], you: str = "You") -> str:
        return listed(self.name(seat, "you" if at else you) for at, seat in enumerate(seats))

    def does(self, seats: list[int], verb: str, you: str = "You") -> str:
        """`You win 50`, `Ann wins 50` or `Ann and you win 50`."""
        names = self.names(seats, you)
        if len(seats) > 1 or seats == [self.you]:
            return f"{names} {verb}"
        first, space, rest = verb.partition(" ")
        return f"{names} {_THIRD_PERSON.get(first, first + 's')}{space}{rest}"

    def choice(self, seat: int, choice: Choice) -> str:
        verb = f"bet {choice}" if isinstance(choice, int) else _VERBS.get(Move(choice), choice)
        return f"{self.does([seat], verb)}."

    def winners(self) -> str:
        first = leaders(self.stored.chips)
        return self.does(first, "win the match" if len(first) == 1 else "share the win")

    def who_won(self) -> str:
        return f"{self.names(leaders(self.stored.chips))} won"

    def line(self, match: Match) -> str:
        """What Antonella says: whose turn it is, or how it ended."""
        if match.over:
            return f"{self.winners()}!"
        if match.turn is None:
            if self.you is not None and self.you in match.spots:
                return self.result(match, self.you)
            return f"That was round {match.number}."
        last = "Last round! " if match.number == match.rounds and not match.round else ""
        asked = "bet" if not match.round else "move"
        if match.turn == self.you:
            return f"{last}Your {asked}."
        if match.turn in self.stored.seats_of(self.player):
            return f"{last}{self.name(match.turn)}, your {asked}."
        return f"{last}Waiting for {self.name(match.turn)} to {asked}."

    def sentence(self, match: Match) -> str:
        """What the seat in turn has to go by, or else how things stand."""
        if not (round_ := match.round):
            return self._lead(match)
        if match.turn is None:
            out = [seat for seat in match.order if match.chips[seat] < SMALLEST_BET]
            gone = f"{self.does(out, 'are out')}." if out else ""
            return " ".join(filter(None, [dealers_play(round_), gone, self._lead(match)]))
        if Move.INSURE in round_.offered:
            return f"The dealer shows an ace. Insurance costs {round_.price(Move.INSURE)} chips."
        return f"{self.does([match.turn], f'have {round_.describe(round_.hand_in_play.cards)}')}."

    def result(self, match: Match, seat: int) -> str:
        net = match.spots[seat].net
        verb = f"{'win' if net > 0 else 'lose'} {abs(net):,}" if net else "break even"
        return f"{self.does([seat], verb)}."

    def needs(self, match: Match, seat: int) -> str:
        """In the last round, what would put a seat first."""
        if match.number < match.rounds or match.turn is None or seat not in match.order:
            return ""
        if not match.round:
            return "" if seat in match.bets else self._target(match, seat)
        if not (found := need(match, seat)):
            best = "Can share first at best" if can_share_first(match, seat) else "Too far behind"
            return f"{best}, as the bets stand."
        own, must_lose, must_not_win = found
        if own is Result.ANY and not (must_lose or must_not_win):
            return "Safe, as the bets stand."
        clauses = [f"First{_WITH[own]}"]
        if must_lose:
            clauses.append(f"if {self.does(must_lose, 'lose', 'you')}")
        if must_not_win:
            either = listed((self.name(each, "you") for each in must_not_win), "or")
            clauses.append(f"unless {either} {'win' if must_not_win[-1] == self.you else 'wins'}")
        return f"{', '.join(clauses)}."

    def _target(self, match: Match, seat: int) -> str:
        ahead, to_win, to_spare, if_they_win, within_a_bet = target(match, seat)
        whose = "your" if ahead == self.you else f"{self.name(ahead)}'s"
        whom = f"a win by {self.name(ahead, 'you')}"
        if not if_they_win:
            whom = f"{whose} {match.chips[ahead]:,}"
        if to_spare:
            return f"Can lose {to_spare:,} and still top {whom}."
        if not to_win:
            return f"Just tops {whom}."
        if within_a_bet:
            return f"A winning bet of {to_win} tops {whom}."
        return f"Needs {to_win:,} to top {whom}: more than a plain win."

    def _lead(self, match: Match) -> str:
        first, (most, second, *_) = leaders(match.chips), sorted(match.chips, reverse=True)
        if match.over:
            return ""
        if len(match.history) == 1:
            return f"The most chips after {match.rounds} rounds win."
        if len(first) > 1:
            return f"{self.does(first, 'share the lead')}."
        if self.you in first or self.you not in match.still_in:
            return f"{self.does(first, f'lead by {most - second:,}')}."
        assert self.you is not None
        return f"You are {most - match.chips[self.you]:,} behind {self.name(first[0])}."
