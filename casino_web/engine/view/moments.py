"""What a round comes to, as the table marks it: a blackjack, a bust, a war, or just a win."""

from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import Moment
from casino_web.engine.play.round import Round
from casino_web.engine.play.spot import Hand


def moment_of(round_: Round) -> Moment | None:
    """The moment of a finished round, or of a tie that leads to war. It agrees with the net."""
    if round_.net is None:
        return Moment.WAR if Move.WAR in round_.offered else None
    if round_.net == 0:
        return Moment.TIE
    if round_.net < 0:
        first, *others = (_moment(hand) if hand.net < 0 else None for hand in round_.hands)
        all_lost_alike = all(moment is first for moment in others)
        return first if first and all_lost_alike else Moment.LOSS
    won = [hand for hand in round_.hands if hand.net > 0]
    if Move.DOUBLE in round_.moves and any(hand.stake > round_.bet for hand in won):
        return Moment.DOUBLE_WON
    return next(filter(None, map(_moment, won)), Moment.WIN)


def _moment(hand: Hand) -> Moment | None:
    return hand.outcome.moment if hand.outcome else None
