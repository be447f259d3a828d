"""A voice tells of a match to one viewer, who is "you" unless several share their screen."""

from dataclasses import dataclass
from functools import cached_property

from casino_web.engine.blackjack.score import DealerResult
from casino_web.engine.match.endings import Result, hands_to_play
from casino_web.engine.match.match import RULES, SMALLEST_BET, Choice, Match, leaders
from casino_web.engine.match.needs import Need, target
from casino_web.engine.match.replay import Replay
from casino_web.engine.moves import Move
from casino_web.engine.view.narration import dealers_play
from casino_web.engine.words import listed
from casino_web.web.state.household import handle_of
from casino_web.web.store.matches import StoredMatch

_VERBS = {Move.INSURE: "take insurance", Move.DECLINE: "decline insurance"}
_THIRD_PERSON = {"are": "is", "have": "has"}
_WITH = {
    Result.WHOLE_LOSS: "",
    Result.TIE: " with a win or a tie",
    Result.WIN: " with a win",
    Result.DOUBLE_WIN: " with a double win",
}


@dataclass(frozen=True)
class Voice:
    stored: StoredMatch
    player: str

    @cached_property
    def own(self) -> list[int]:
        return self.stored.seats_of(self.player)

    @property
    def you(self) -> int | None:
        return self.own[0] if len(self.own) == 1 else None

    def name(self, seat: int, you: str = "You") -> str:
        return you if seat == self.you else self.stored.seats[seat].name

    def names(self, seats: list[int], you: str = "You") -> str:
        return listed(self.name(seat, "you" if at else you) for at, seat in enumerate(seats))

    def does(self, seats: list[int], verb: str, you: str = "You") -> str:
        """Return `You win 50`, `Ann wins 50` or `Ann and you win 50`."""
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

    def removal(self) -> str:
        """Return the notice for a viewer whom the host has removed, or "" for anyone else."""
        is_off = handle_of(self.player) in self.stored.removed
        if is_off and not self.stored.expects(self.player):
            return f"{self.stored.host_name} has removed you from this match."
        return ""

    def line(self, match: Match) -> str:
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
        if match.turn in self.own:
            return f"{last}{self.name(match.turn)}, your {asked}."
        return f"{last}Waiting for {self.name(match.turn)} to {asked}."

    def sentence(self, match: Match) -> str:
        """Return what the seat in turn has to go by, or else how things stand."""
        if not (round_ := match.round):
            return self._lead(match)
        if match.turn is None:
            out = [seat for seat in match.order if match.chips[seat] < SMALLEST_BET]
            gone = f"{self.does(out, 'are out')}." if out else ""
            return " ".join(filter(None, [dealers_play(round_), gone, self._lead(match)]))
        if Move.INSURE in round_.offered:
            return f"The dealer shows an ace. Insurance costs {round_.price(Move.INSURE)} chips."
        return f"{self.does([match.turn], f'have {round_.describe(round_.hand_in_play.cards)}')}."

    def footnote(self, match: Match) -> str:
        if not self.own:
            if self.stored.expects(self.player):
                return "You are watching, and have a seat in the rematch."
            return self.removal() or "This match has begun without you, so you are watching."
        if match.turn is None and not (match.over or self.stored.anyone_plays_on(match)):
            return "Only rivals are left, so Next plays the match to its end."
        if match.turn is not None and not set(self.own) & set(match.order):
            return "You are out, and can watch the rest."
        if self.stored.is_played_by(match.turn, self.player) and (round_ := match.round):
            too_dear = [move for move in round_.offered if move not in round_.legal_moves]
            return " ".join(map(match.too_dear, too_dear))
        return ""

    def result(self, match: Match, seat: int) -> str:
        net = match.spots[seat].net
        verb = f"{'win' if net > 0 else 'lose'} {abs(net):,}" if net else "break even"
        return f"{self.does([seat], verb)}."

    def needs(self, replay: Replay) -> dict[int, str]:
        """Say, in the last round, what would put each seat first."""
        match = replay.match
        if match.number < match.rounds or match.turn is None:
            return {}
        if not match.round:
            return {seat: self._target(match, seat) for seat in match.order[len(match.bets) :]}
        return {seat: self._need(match, seat, its) for seat, its in replay.needs.items()}

    def _need(self, match: Match, seat: int, found: Need | int) -> str:
        if isinstance(found, int):  # the most by which it can end ahead
            if found > 0:
                return "Has only an outside chance."
            return f"{'Too far behind' if found else 'Can share first at best'}, as the bets stand."
        if found == Need(Result.WHOLE_LOSS, {}, []):
            return "Safe, with no further bet." if hands_to_play(match, seat) else "Safe."
        return self._first(found)

    def _first(self, found: Need) -> str:
        def held_to(most: Result) -> list[int]:
            return [seat for seat, its in found.others.items() if its is most]

        ifs = [f"the dealer {_ends_on(found.dealer)}"] if found.dealer else []
        for most, verb in ((Result.LOSS, "lose"), (Result.WHOLE_LOSS, "lose in full")):
            ifs += [self.does(seats, verb, "you")] if (seats := held_to(most)) else []
        unless = []
        for most, how in ((Result.TIE, ""), (Result.WIN, " double")):
            if seats := held_to(most):
                either = listed((self.name(each, "you") for each in seats), "or")
                unless.append(f"{either} {'win' if seats[-1] == self.you else 'wins'}{how}")
        clauses = [f"First{_WITH[found.own]}"]
        clauses += [f"if {' and '.join(ifs)}"] if ifs else []
        clauses += [f"unless {' or '.join(unless)}"] if unless else []
        return f"{', '.join(clauses)}."

    def _target(self, match: Match, seat: int) -> str:
        ahead, to_win, to_spare, if_they_win, within_a_bet = target(match, seat)
        whose = "your" if ahead == self.you else f"{self.name(ahead)}'s"
        whom = f"a plain win by {self.name(ahead, 'you')}"
        if not if_they_win:
            whom = f"{whose} {match.chips[ahead]:,}"
        if to_spare:
            return f"Can lose {to_spare:,} and still top {whom}."
        if not to_win:
            return f"Tops {whom}, with nothing to spare."
        if within_a_bet:
            return f"A winning bet of {to_win} tops {whom}."
        if to_win - SMALLEST_BET >= match.chips[seat] * RULES.blackjack().pays:
            return f"No bet is enough to top {whom}."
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


def voices_of(matches: list[StoredMatch], player: str) -> list[Voice]:
    """Return a voice for each of these matches in which the player has a seat."""
    return [Voice(match.without_seed, player) for match in matches if match.seats_of(player)]


def _ends_on(results: list[DealerResult]) -> str:
    """Return words such as "makes 17 to 19 or busts"."""
    ways = []
    if totals := [each.total for each in results if not (each.bust or each.blackjack)]:
        is_a_run = len(totals) > 2 and totals[-1] - totals[0] < len(totals)
        ways.append(f"makes {f'{totals[0]} to {totals[-1]}' if is_a_run else listed(totals, 'or')}")
    ways += ["busts"] * any(each.bust for each in results)
    ways += ["has blackjack"] * any(each.blackjack for each in results)
    return " or ".join(ways)
