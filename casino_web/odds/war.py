"""The odds at War, by counting pairs of cards."""

from collections.abc import Callable, Iterator

from casino_web.engine.round import SURRENDERED, Move, Outcome
from casino_web.engine.war import BURNED_CARDS, CasinoWarRules, WarRules
from casino_web.odds.solver.hand import Odds, TooFewCards

_VALUES = range(1, 14)


def tie_odds(rules: CasinoWarRules, unseen: tuple[int, ...]) -> Odds:
    """The choice after a tie. Burned cards are unseen, so they change nothing."""
    if sum(unseen) < BURNED_CARDS + 2:
        raise TooFewCards
    values = {Move.WAR: 2 * _average(rules.war, unseen), Move.SURRENDER: float(SURRENDERED.pays)}
    ties = sum(chance for player, dealer, chance in _deals(unseen) if player == dealer)
    return Odds(values, side_chance=ties)


def war_return(rules: WarRules) -> float:
    shoe = rules.full_shoe
    expected = _average(rules.battle, shoe)
    if isinstance(rules, CasinoWarRules):
        for player, dealer, chance in _deals(shoe):
            if player == dealer:
                unseen = tuple(shoe[value - 1] - 2 * (value == player) for value in _VALUES)
                choice = max(tie_odds(rules, unseen).values.values())
                expected += chance * (choice - float(rules.battle(player, dealer).pays))
    return round(expected, 15) + 0.0  # so that a fair game comes to exactly zero


def _average(compare: Callable[[int, int], Outcome], unseen: tuple[int, ...]) -> float:
    return sum(
        chance * float(compare(player, dealer).pays) for player, dealer, chance in _deals(unseen)
    )


def _deals(unseen: tuple[int, ...]) -> Iterator[tuple[int, int, float]]:
    pairs = sum(unseen) * (sum(unseen) - 1)
    for player in _VALUES:
        for dealer in _VALUES:
            ways = unseen[player - 1] * (unseen[dealer - 1] - (player == dealer))
            yield player, dealer, ways / pairs
