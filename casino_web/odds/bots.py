"""The chart and the coach, for a program that plays a `Game`."""

from casino_web.engine.errors import Refused
from casino_web.engine.game import View, decision_of
from casino_web.engine.moves import Move
from casino_web.odds.coach import advise
from casino_web.odds.games import analyst_for


def move_values(view: View) -> dict[Move, float]:
    """What each of a view's `legal_moves` is worth: its average return for each unit first bet.

    The values are exact for the cards that the player has not seen, with best play afterwards, and
    given that any peek found no blackjack. After a split they are those of the hand in play. They
    are approximate only where a casino shoe could run out. A finished round has none.

    >>> view = Game(table_rules("blackjack/strip"), seed=1).deal(1000)
    >>> values = move_values(view)
    >>> max(values, key=values.get) in view.legal_moves
    True
    """
    return {} if view.over else dict(advise(decision_of(view)).odds.values)


def chart_move(view: View) -> Move:
    """Basic strategy: the legal move that is best on average for the view's total and up card.

    The chart is derived for the view's own rules. It never insures, and takes no notice of the
    cards that are gone. A finished round raises `Refused`.

    >>> game = Game(table_rules("blackjack/strip"), seed=1)
    >>> view = game.deal(1000)
    >>> while not view.over:
    ...     view = game.play(chart_move(view))
    """
    if view.over:
        raise Refused("There is no move to make: the round is over.")
    return analyst_for(view.rules).chart_move(decision_of(view))
