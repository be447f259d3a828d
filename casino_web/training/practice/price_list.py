"""A price list has a table's wrong moves as arrays, and says how alike any two of its plays are."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from casino_web.engine.blackjack.rules import as_the_dealer
from casino_web.engine.blackjack.score import score_of
from casino_web.engine.moves import Move
from casino_web.engine.rules import Rules
from casino_web.odds.analysis import analysis_of
from casino_web.odds.solver.card_sets import Flags, Floats
from casino_web.odds.strategy.chart import Chart
from casino_web.odds.strategy.prices import ChartPlay
from casino_web.odds.strategy.situations import INSURANCE
from casino_web.training.drills.examples import plays_at
from casino_web.training.practice.blocks import place_of

COLUMNS: dict[str, int] = {move: column for column, move in enumerate(Move)}
#: A blunder loses more than this much of the bet, each time that it is made.
_BLUNDER = 0.3
#: Two plays are so alike for each row between them, for each column, and however far apart.
_PER_ROW, _PER_COLUMN, _AT_LEAST = 0.15, 0.6, 0.002
#: Hard, soft and paired hands are this alike. Plays with different moves are not alike at all.
_OTHER_KIND = 0.1


class PriceList(NamedTuple):
    rows: dict[ChartPlay, int]
    #: These have a row for each play and a column for each move. One that is not wrong has 0.
    prices: Floats
    is_blunder: Flags
    #: This has a row and a column for each play.
    nearness: Floats


@lru_cache(maxsize=8)
def price_list(rules: Rules) -> PriceList:
    chart, prices = analysis_of(rules).chart, analysis_of(rules).prices()
    plays = list(plays_at(chart))
    return PriceList(
        {play: row for row, play in enumerate(plays)},
        np.array([[prices.get(play, {}).get(move, 0) for move in Move] for play in plays]),
        np.array([[_is_blunder(chart, play, move) for move in Move] for play in plays]),
        _nearness(plays),
    )


def _is_blunder(chart: Chart, play: ChartPlay, move: Move) -> bool:
    """Tell whether a move loses much, and is not just what the dealer would do."""
    cell = None if play.situation == INSURANCE else chart.cell(play.situation)
    if not cell or move not in cell.values:
        return False
    dealers = as_the_dealer(score_of(cell.hands[0]).total)
    return move is not dealers and cell.values[play.move] - cell.values[move] > _BLUNDER


def _nearness(plays: list[ChartPlay]) -> Floats:
    def same(of_each: Sequence[str]) -> Flags:
        is_same: Flags = np.array(of_each)[:, None] == np.array(of_each)
        return is_same

    down, across = (abs(each[:, None] - each) for each in np.array([*map(place_of, plays)]).T)
    kinds = np.where(same([play.situation.row.kind for play in plays]), 1, _OTHER_KIND)
    near: Floats = np.maximum(_PER_ROW**down * _PER_COLUMN**across, _AT_LEAST) * kinds
    return near * same([play.move for play in plays])
