"""In a match all start with equal chips and play some rounds from one shoe. The most chips win.

A seat is its number, from 0. Amounts are whole chips: bets are in tens, so no payout has a part.
"""

from typing import NamedTuple

from casino_web.engine.blackjack.round import BlackjackRound
from casino_web.engine.deck import Shuffler, shuffle_securely
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move, parse_move
from casino_web.engine.play.spot import Purse, Spot
from casino_web.engine.shuffle.shoe import Shoe
from casino_web.engine.tables import STRIP_RULES
from casino_web.engine.view.decision import Decision, decision_in

RULES = STRIP_RULES
SEATS = range(2, 6)
LENGTHS = (10, 20)
STARTING_CHIPS = 1_000
#: Every bet is a multiple of the smallest.
SMALLEST_BET, LARGEST_BET = 10, 500

#: A bet, a move, or `NEXT`.
Choice = int | str
NEXT = "next"


class Standings(NamedTuple):
    """The standings are all that a player can see when it is their turn to bet."""

    seat: int
    #: Everyone's chips, before this round's bets.
    chips: tuple[int, ...]
    #: The bets that have been made in this round, by player.
    bets: dict[int, int]
    #: The rounds that are left, counting this one.
    rounds_left: int

    @property
    def own(self) -> int:
        return self.chips[self.seat]

    @property
    def others(self) -> list[int]:
        seats = range(len(self.chips))
        return [seat for seat in seats if seat != self.seat and self.chips[seat] >= SMALLEST_BET]


def nearest_bet(wanted: int, chips: int) -> int:
    """Return the largest bet up to `wanted` that the chips allow, or else the smallest bet."""
    return max(min(wanted, chips, LARGEST_BET) // SMALLEST_BET, 1) * SMALLEST_BET


def _check_bet(bet: int, chips: int) -> int:
    if not SMALLEST_BET <= bet <= LARGEST_BET:
        raise Refused(f"A bet is from {SMALLEST_BET} to {LARGEST_BET} chips.")
    if bet > chips:
        raise Refused(f"That is more than the {chips:,} chips you have.")
    if bet % SMALLEST_BET:
        raise Refused(f"Bets are in tens, such as {nearest_bet(bet, chips)}.")
    return bet


def leaders(chips: tuple[int, ...]) -> list[int]:
    return [seat for seat, held in enumerate(chips) if held == max(chips)]


class Match:
    """A match goes on by `take`, one choice at a time, and `turn` says whose choice is next."""

    def __init__(self, seats: int, rounds: int, shuffler: Shuffler = shuffle_securely) -> None:
        if seats not in SEATS:
            raise Refused(f"A match has {SEATS[0]} to {SEATS[-1]} players, not {seats}.")
        if rounds not in LENGTHS:
            raise Refused(f"A match is {LENGTHS[0]} or {LENGTHS[1]} rounds, not {rounds}.")
        self.rounds, self.number, self.shoe = rounds, 0, Shoe(shuffler)
        #: Everyone's chips at the start, and after each round.
        self.history: list[tuple[int, ...]] = [(STARTING_CHIPS,) * seats]
        #: The seats that are in this round, in the order of their turns.
        self.order: list[int] = []
        self.bets: dict[int, int] = {}
        #: The round in play, or None until all the bets are made.
        self.round: BlackjackRound | None = None
        self._begin_round(first=0)

    @property
    def chips(self) -> tuple[int, ...]:
        """Return everyone's chips after the latest finished round."""
        return self.history[-1]

    @property
    def still_in(self) -> list[int]:
        return [seat for seat, chips in enumerate(self.chips) if chips >= SMALLEST_BET]

    @property
    def over(self) -> bool:
        return len(self.history) > self.rounds or len(self.still_in) < 2

    @property
    def turn(self) -> int | None:
        """Return the player who is to bet or move, or None once the round is over."""
        if not self.round:
            return self.order[len(self.bets)]
        return None if self.round.over else self.order[self.round.spots.index(self.round.spot)]

    @property
    def spots(self) -> dict[int, Spot]:
        """Return each player's spot, or nothing before the cards are dealt."""
        return dict(zip(self.order, self.round.spots, strict=True)) if self.round else {}

    def standings(self) -> Standings:
        """Return what the player who is to bet can see."""
        assert self.turn is not None
        return Standings(self.turn, self.chips, self.bets.copy(), self.rounds - self.number + 1)

    def decision(self) -> Decision:
        """Return what the player who is to move can see."""
        assert self.round
        return decision_in(self.round, self._unseen, self.cards_before)

    def take(self, choice: Choice) -> None:
        """Make a bet or a move, or go on to the next round. One that is refused changes nothing."""
        if isinstance(choice, int):
            self._bet(choice)
        elif choice == NEXT:
            self._next_round()
        else:
            self._play(parse_move(choice))

    def too_dear(self, move: Move) -> str:
        assert self.round
        price, left = self.round.price(move), self.round.spot.purse.left
        return f"{move.label} takes another {price} chips, and you have {left}."

    def _bet(self, chips: int) -> None:
        if self.round:
            raise Refused("The bets for this round have been made.")
        seat = self.order[len(self.bets)]
        self.bets[seat] = _check_bet(chips, self.chips[seat])
        if len(self.bets) == len(self.order):
            spots = [Spot(bet, Purse(self.chips[seat])) for seat, bet in self.bets.items()]
            self.round = BlackjackRound(RULES, self.shoe.next_card, spots)
            self._follow(self.round)

    def _play(self, move: Move) -> None:
        if not self.round:
            raise Refused(f"{move.label} is not possible: the cards have not been dealt.")
        if move in self.round.offered and move not in self.round.legal_moves:
            raise Refused(self.too_dear(move))
        self.round.play(move)
        self._follow(self.round)

    def _next_round(self) -> None:
        if self.over:
            raise Refused("The match is over.")
        if self.turn is not None:
            raise Refused("This round is not finished.")
        self._begin_round(first=self.order[0] + 1)

    def _begin_round(self, first: int) -> None:
        self.number += 1
        self.order = sorted(self.still_in, key=lambda seat: (seat - first) % len(self.chips))
        self.bets, self.round = {}, None
        #: How many cards the shoe held before this round.
        self.cards_before = len(self.shoe.open(RULES))
        self._unseen = self.shoe.unseen(RULES)

    def _follow(self, round_: BlackjackRound) -> None:
        if round_.over:
            self.shoe.clear_away(round_, self.cards_before)
            paid = {seat: spot.purse.left for seat, spot in self.spots.items()}
            self.history.append(tuple(paid.get(*each) for each in enumerate(self.chips)))
