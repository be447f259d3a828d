"""This module says who needs what in the last round, from the visible chips, bets and cards.

Say that Ann has 900 chips and has bet 200, and Bob has 1,000 and has bet 300. A win takes Ann to
1,100, which is enough if Bob ties at most. So her need is `Need(own=WIN, others={bob: TIE})`.
"""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from casino_web.engine.blackjack.rules import DEALER_STANDS_ON
from casino_web.engine.blackjack.score import DealerResult, score_of
from casino_web.engine.match.endings import (
    PossibleEnd,
    Result,
    dealers_results,
    endings,
    hands_to_play,
)
from casino_web.engine.match.match import RULES, SMALLEST_BET, Match, nearest_bet

#: Roughly how often a seat does this well or better, and this well or worse. These choose only
#: which of several true things is said.
_AT_LEAST = {Result.WHOLE_LOSS: 1, Result.TIE: 0.5, Result.WIN: 0.45, Result.DOUBLE_WIN: 0.3}
_AT_MOST = dict(zip(Result, (0.4, 0.45, 0.55, 0.9, 1), strict=True))
_FOR_A_LONGER_LINE = 0.8

#: This maps each of the dealer's results to the possible ends of each player.
Endings = dict[DealerResult, list[set[PossibleEnd]]]
#: A seat that has no sure way to first place is told the most chips by which it can end ahead.
BestLead = int


class Need(NamedTuple):
    """A need is what is enough to finish first alone, whatever else the others do."""

    #: The least that the seat must do. Only for a double win does it stake more.
    own: Result
    #: The most that each of these seats may do.
    others: dict[int, Result]
    #: The dealer's results that will do, unless any will.
    dealer: list[DealerResult]


class Target(NamedTuple):
    """A target is what a player who has not bet must win to pass whoever would end highest."""

    seat: int
    #: The chips to win, in tens. One who is ahead already has none, and may have some to spare.
    to_win: int
    to_spare: int
    #: Whether it has to allow for that seat's winning, and whether one bet can do it.
    if_they_win: bool
    within_a_bet: bool


class Outlook(NamedTuple):
    """An outlook is how a dealt round can end for everyone, with further stakes and without."""

    staking: Endings
    plain: Endings
    #: These are the results of `staking` that are worth naming.
    sensible: dict[DealerResult, list[set[Result]]]


def needs_in(match: Match) -> dict[int, Need | BestLead]:
    """Return each seat's likeliest way to first place, or else its best lead if it has no way."""
    staking = _endings(match, staking=True)
    sensible = {
        dealer: [_sensible(match, seat, dealer, its) for seat, its in enumerate(by_seat)]
        for dealer, by_seat in staking.items()
    }
    outlook = Outlook(staking, _endings(match, staking=False), sensible)
    return {seat: _need(match, outlook, seat) for seat in match.order}


def _need(match: Match, outlook: Outlook, seat: int) -> Need | BestLead:
    ways = list(_ways(match, outlook, seat))
    return max(ways, key=lambda way: way[0])[1] if ways else _best_lead(match, outlook, seat)


def _best_lead(match: Match, outlook: Outlook, seat: int) -> BestLead:
    """Return the most by which a seat can end ahead, if nobody else stakes more."""
    staking, plain, _ = outlook
    others = [other for other in range(len(match.chips)) if other != seat]
    return max(
        max(each.chips for each in staking[dealer][seat])
        - max(min(each.chips for each in plain[dealer][other]) for other in others)
        for dealer in staking
    )


def _endings(match: Match, *, staking: bool) -> Endings:
    seats = range(len(match.chips))
    return {
        dealer: [endings(match, seat, dealer, staking=staking) for seat in seats]
        for dealer in dealers_results(match)
    }


def _ways(match: Match, outlook: Outlook, seat: int) -> Iterator[tuple[float, Need]]:
    """Yield ways to first place that can come about, each with a rough chance."""
    staking, plain, sensible = outlook
    others = [other for other in range(len(match.chips)) if other != seat]

    def can_happen(dealer: DealerResult, own: Result, most: dict[int, int]) -> bool:
        results = sensible[dealer]
        return max(results[seat]) >= own and all(min(results[o]) <= most[o] for o in others)

    for own in _AT_LEAST if hands_to_play(match, seat) else [Result.WHOLE_LOSS]:
        # For each dealer result at which the seat can do so well: the most that the others may do.
        limits: dict[DealerResult, dict[int, int]] = {}
        for dealer, by_seat in (staking if own is Result.DOUBLE_WIN else plain).items():
            if enough := [each.chips for each in by_seat[seat] if each.result >= own]:
                limits[dealer] = {o: _most_below(min(enough), staking[dealer][o]) for o in others}
        for most in (limit for dealer, limit in limits.items() if can_happen(dealer, own, limit)):
            will_do = [
                dealer
                for dealer, limit in limits.items()
                if all(limit[other] >= most[other] for other in others)
            ]
            likely = [dealer for dealer in will_do if can_happen(dealer, own, most)]
            bound = {other: Result(its) for other, its in most.items() if its < Result.DOUBLE_WIN}
            chance = _AT_LEAST[own] * prod(_AT_MOST[each] for each in bound.values())
            chance *= sum(2 if dealer.bust else 1 for dealer in likely)
            if will_do == [*limits]:
                yield chance, Need(own, bound, [])
            else:
                yield chance * _FOR_A_LONGER_LINE, Need(own, bound, likely)


def _most_below(chips: int, its: set[PossibleEnd]) -> int:
    """Return the best result with which a seat surely stays below so many chips, or -1."""
    return min((each.result - 1 for each in its if each.chips >= chips), default=Result.DOUBLE_WIN)


def _sensible(match: Match, seat: int, dealer: DealerResult, its: set[PossibleEnd]) -> set[Result]:
    """Return the results that are worth naming: nobody counts on a hard 17 or more being hit."""
    hands = hands_to_play(match, seat)
    if hands and not match.spots[seat].was_split:
        score = score_of(hands[0].points)
        if score.hard >= DEALER_STANDS_ON:
            return {Result.of(float(RULES.outcome(score, dealer).pays))}
    return {each.result for each in its}


def target(match: Match, seat: int) -> Target:
    chips = match.chips[seat]
    others = (other for other in range(len(match.chips)) if other != seat)
    after_a_win = {other: match.chips[other] + match.bets.get(other, 0) for other in others}
    ahead = max(after_a_win, key=after_a_win.__getitem__)
    gap = after_a_win[ahead] - chips
    to_win = max(gap // SMALLEST_BET + 1, 0) * SMALLEST_BET
    to_spare = max((-gap - 1) // SMALLEST_BET, 0) * SMALLEST_BET
    within_a_bet = to_win <= nearest_bet(to_win, chips)
    return Target(ahead, to_win, to_spare, ahead in match.bets, within_a_bet)
