"""What a lesson, a checkout and a day's ten share: the real felt, without the player's money."""

from dataclasses import replace
from typing import Any

from casino_web.engine.seat.record import Record
from casino_web.engine.view.view import HandView, RoundView, SpotView
from casino_web.web.pages import page
from casino_web.web.state.player import current_player
from casino_web.web.table.announcing import cards_aloud
from casino_web.web.table.antonella import Speech
from casino_web.web.table.felt import Stock
from casino_web.web.table.show import cues_for


def practice_page(
    template: str,
    view: RoundView | None,
    to_act_out: Record | None,
    stock: Stock,
    speech: Speech,
    sentence: str,
    **context: Any,
) -> str:
    """The felt with this view on it. If its latest move is news, give that round's record."""
    cues, aloud = [], []
    if view and to_act_out:
        # The player's own bankroll stands still, and there is no shuffle to wait for.
        real = current_player().seat.bankroll
        unmoved = replace(view, bankroll=real, bankroll_before_result=real)
        cues = cues_for(unmoved, to_act_out, tray_only=stock.tray_only)
        aloud = list(cards_aloud(view))
    return page(
        template,
        view=view,
        stock=stock,
        speech=speech,
        sentence=sentence,
        cues=[cue for cue in cues if cue["do"] != "shuffle"],
        announcement=" ".join([*aloud, speech.line, sentence]),
        **context,
    )


def without_totals(view: RoundView, sign: str) -> RoundView:
    """With the sign in place of every total, in the show too."""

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
