"""These functions give the odds and the chart to bots, and to the other players at a table."""

from casino_web.engine.blackjack.rules import as_the_dealer
from casino_web.engine.blackjack.score import hand_score
from casino_web.engine.errors import Refused
from casino_web.engine.game import View, decision_of
from casino_web.engine.moves import Move
from casino_web.engine.play.round import Round
from casino_web.engine.rules import Rules
from casino_web.engine.view.decision import hand_to_play
from casino_web.odds.analysis import analysis_of
from casino_web.odds.solver.assumptions import CannotPrice
from casino_web.odds.values import odds_of


def move_values(view: View) -> dict[Move, float]:
    """Return what each of a view's `legal_moves` wins on average, for each unit first bet.

    The values are exact for the cards that the player has not seen, given that any peek found no
    blackjack, and with the best play afterwards that the view's `bankroll` can pay for. After a
    split they are those of the hand in play. They are approximate where a casino shoe could run
    out. A finished round has none.

    >>> view = Game(table_rules("blackjack/strip"), seed=1).deal(1000)
    >>> values = move_values(view)
    >>> max(values, key=values.get) in view.legal_moves
    True
    """
    return {} if view.over else dict(odds_of(decision_of(view)).values)


def chart_move(view: View) -> Move:
    """Return the basic strategy move: the best on average for the view's total and up card.

    The chart is derived for the view's own rules. It never insures, and takes no notice of the
    cards that are gone. A finished round raises `Refused`.

    >>> game = Game(table_rules("blackjack/strip"), seed=1)
    >>> view = game.deal(1000)
    >>> while not view.over:
    ...     view = game.play(chart_move(view))
    """
    if view.over:
        raise Refused("There is no move to make: the round is over.")
    return analysis_of(view.rules).chart.move(decision_of(view))


def expected_return(rules: Rules) -> float:
    """Return what a table pays on average for each unit bet, given its `table_rules`.

    It is exact, for best play on the first round after a shuffle, with no insurance. The house
    edge is this with its sign turned.

    >>> round(expected_return(table_rules("blackjack/strip")), 6)
    -0.003303
    """
    return analysis_of(rules).expected_return()


def others_choose(round_: Round) -> Move:
    """Choose another player's move by the chart, or as a dealer would if the table has none."""
    decision = hand_to_play(round_)
    try:
        return analysis_of(round_.rules).chart.move(decision)
    except CannotPrice:
        move = as_the_dealer(hand_score(decision.hand).total)
        return move if move in decision.legal_moves else decision.legal_moves[0]
