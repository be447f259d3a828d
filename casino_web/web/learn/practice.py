"""A lesson and the checkout play real rounds on the felt, but not with the player's money."""

from dataclasses import replace

from casino_web.engine.account.record import Record
from casino_web.engine.view.view import HandView, RoundView, SpotView
from casino_web.web.felt.cues import cues_for
from casino_web.web.felt.scene import Cue


def practice_cues(view: RoundView, record: Record, *, tray_only: bool = False) -> list[Cue]:
    """The player's own bankroll stands still, and there is no shuffle to wait for."""
    cues = cues_for(view, record, tray_only=tray_only)
    return [cue._replace(amounts=None) for cue in cues if cue.do not in ("shuffle", "count")]


def without_totals(view: RoundView, sign: str) -> RoundView:
    """Return the view with the sign in place of every total, in the show too."""

    def hidden(hand: HandView) -> HandView:
        return hand._replace(total=sign, total_before=hand.total_before and sign)

    def on(spot: SpotView) -> SpotView:
        return spot._replace(hands=tuple(map(hidden, spot.hands)))

    return replace(
        view,
        dealer=hidden(view.dealer),
        spots=tuple(map(on, view.spots)),
        others=tuple(map(on, view.others)),
        card_moves=tuple(step._replace(total=step.total and sign) for step in view.card_moves),
    )
