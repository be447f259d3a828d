"""The odds at War come from counting pairs of cards."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from casino_web.engine.cards import PACK
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import SURRENDERED
from casino_web.engine.war import BURNED_CARDS, CasinoWarRules, WarRules
from casino_web.odds.solver.hand import Odds, TooFewCards
from casino_web.odds.strategy.chart import Cell, Column
from casino_web.odds.strategy.situations import TIE

#: How many cards there are of each value, from aces to kings.
ByValue = tuple[int, ...]


def round_results(rules: WarRules, on_a_tie: Move | None) -> dict[float, float]:
    """Return the chance of each amount won, per bet, on the first round after a shuffle.

    A tie that brings a choice gets the best move, unless another is given.
    """
    shoe, chances = rules.full_shoe.by_value, defaultdict[float, float](float)
    for player, dealer, chance in _deals(shoe):
        if player != dealer or not isinstance(rules, CasinoWarRules):
            chances[float(rules.battle(player, dealer).pays)] += chance
            continue
        unseen = rules.full_shoe.without([PACK[player - 1]] * 2).by_value
        if (on_a_tie or tie_odds(rules, unseen).best) is Move.SURRENDER:
            chances[float(SURRENDERED.pays)] += chance
            continue
        for mine, hers, then in _deals(unseen):
            chances[2 * float(rules.war(mine, hers).pays)] += chance * then
    return chances


def war_return(rules: WarRules, on_a_tie: Move | None = None) -> float:
    expected = sum(won * chance for won, chance in round_results(rules, on_a_tie).items())
    return round(expected, 15) + 0.0  # so that a fair game comes to exactly zero


def war_column(rules: WarRules) -> Column:
    """Return War's whole chart: one cell for a tie, or none where a tie brings no choice."""
    cells = {}
    if isinstance(rules, CasinoWarRules):
        cells[TIE.row] = Cell(TIE, (), 1, tie_odds(rules, rules.full_shoe.by_value).ranked)
    return Column(cells, war_return(rules))


def tie_odds(rules: CasinoWarRules, unseen: ByValue) -> Odds:
    """Return the odds after a tie. Burned cards are unseen, so they change nothing."""
    if sum(unseen) < BURNED_CARDS + 2:
        raise TooFewCards
    deals = list(_deals(unseen))
    at_war = sum(chance * float(rules.war(player, dealer).pays) for player, dealer, chance in deals)
    ties = sum(chance for player, dealer, chance in deals if player == dealer)
    return Odds({Move.WAR: 2 * at_war, Move.SURRENDER: float(SURRENDERED.pays)}, second_tie=ties)


def _deals(unseen: ByValue) -> Iterator[tuple[int, int, float]]:
    """Yield each value for the player and for the dealer, and the chance of the two."""
    pairs = sum(unseen) * (sum(unseen) - 1)
    for player, dealer in product(range(1, 14), repeat=2):
        ways = unseen[player - 1] * (unseen[dealer - 1] - (player == dealer))
        yield player, dealer, ways / pairs
