"""What a round comes to, as the table marks it: a blackjack, a bust, a war, or just a win."""

from casino_web.engine.moves import Move
from casino_web.engine.play.round import Round
from casino_web.engine.play.spot import Moment


def moment_of(round_: Round) -> Moment | None:
    """None while there is nothing to mark. A moment never says other than the money does."""
    if round_.net is None:
        return Moment.WAR if Move.WAR in round_.offered else None
    if not round_.net:
        return Moment.TIE
    moments = {hand.outcome and hand.outcome.moment for hand in round_.hands}
    if round_.net < 0:
        every_hand_lost = all(hand.net < 0 for hand in round_.hands)
        return (every_hand_lost and len(moments) == 1 and moments.pop()) or Moment.LOSS
    won = [hand for hand in round_.hands if hand.net > 0]
    if Move.DOUBLE in round_.moves and any(hand.stake > round_.bet for hand in won):
        return Moment.DOUBLE_WON
    return next((h.outcome.moment for h in won if h.outcome and h.outcome.moment), Moment.WIN)
