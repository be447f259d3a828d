"""What a lesson and a checkout share: the real felt, with chips that are not the player's."""

from dataclasses import replace

from casino_web.engine.seat.record import Record
from casino_web.engine.view.view import HandView, RoundView
from casino_web.web.state.player import current_player
from casino_web.web.table.show import Cue, cues_for


def practice_cues(view: RoundView, record: Record, *, blind: bool = False) -> list[Cue]:
    """The table's own, but that the bankroll stands still and there is no shuffle to wait for."""
    real = current_player().seat.bankroll
    unmoved = replace(view, bankroll=real, bankroll_before_result=real)
    return [cue for cue in cues_for(unmoved, record, blind=blind) if cue["do"] != "shuffle"]


def without_totals(view: RoundView, sign: str) -> RoundView:
    """With the sign in place of every total, in the show too."""

    def hidden(hand: HandView) -> HandView:
        return hand._replace(total=sign, total_before=hand.total_before and sign)

    return replace(
        view,
        dealer=hidden(view.dealer),
        hands=tuple(map(hidden, view.hands)),
        others=tuple(tuple(map(hidden, hands)) for hands in view.others),
        card_moves=tuple(step._replace(total=step.total and sign) for step in view.card_moves),
    )
