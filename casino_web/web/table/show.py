"""The cues by which the script acts a move out. The page itself is always the final state.

The server decides what happens and in what order, so the script knows no rule. A cue holds
nothing that the finished page does not show.
"""

from collections.abc import Iterator
from typing import Any

from casino_web.engine.money import DOLLAR, dollars
from casino_web.engine.moves import Move
from casino_web.engine.seat.record import Record
from casino_web.engine.view.view import CardMove, RoundView
from casino_web.web.table import antonella

Cue = dict[str, Any]

_COUNTING_STEPS = 10
_STAKING = (None, Move.DOUBLE, Move.SPLIT, Move.INSURE, Move.WAR)


def cues_for(
    view: RoundView, record: Record, *, new_best: bool = False, tray_only: bool = False
) -> list[Cue]:
    """The cues of the latest move. With `tray_only`, they do not tell the cards left."""
    cues = [*_opening(view, record), *_cards(view, record), *_ending(view, record, new_best)]
    return [{k: v for k, v in cue.items() if k != "left"} for cue in cues] if tray_only else cues


def _opening(view: RoundView, record: Record) -> Iterator[Cue]:
    yield {"do": "say", "line": antonella.opening_line(view, record)}
    if not view.move:
        yield {"do": "clear"}
        if not record.dealt and record.rules.cut_at:
            yield shuffle_cue(record.shuffle, record.left)
    if view.move in _STAKING and view.staked:
        yield {"do": "stake", "bankroll": dollars(view.bankroll_before_result)}


def _cards(view: RoundView, record: Record) -> Iterator[Cue]:
    dealers = {card.place for card in view.dealer.cards}
    her_turn = False
    for step in view.card_moves:
        if (
            view.dealer_played
            and step.place in dealers
            and not her_turn
            and (view.move or step.turned)
        ):
            her_turn = True
            yield {"do": "say", "line": antonella.pick(antonella.MY_TURN, record)}
        if step.place == record.left and not step.turned:
            yield shuffle_cue(record.shuffle + 1, record.rules.size - record.left)
        # The cards that decide a round are waited for; the rest are dealt briskly.
        decides = step.place in dealers and (her_turn or step.turned)
        yield _card(step, record) | ({"slow": True} if decides else {})
        if step.bust:
            yield {"do": "bust", "card": step.place}


def _card(step: CardMove, record: Record) -> Cue:
    cue = {"do": "turn" if step.turned else "deal", "card": step.place, "total": step.total}
    if step.turned:
        return cue
    in_deck = record.left if step.place < record.left else record.rules.size
    return cue | {"left": in_deck - step.place - 1}


def _ending(view: RoundView, record: Record, new_best: bool) -> Iterator[Cue]:
    if view.moment:
        yield {"do": "result", "moment": view.moment}
    if view.net is None:
        return
    yield {"do": "settle"}
    if view.bankroll > view.bankroll_before_result:
        yield {"do": "count", "amounts": _counting_up(view.bankroll_before_result, view.bankroll)}
    if new_best:
        yield {"do": "best"}
    # A shuffle after every round is a machine's, and is not worth waiting for.
    if record.ends_the_deck and record.rules.has_cut_card and record.rules.cut_at:
        yield shuffle_cue(record.runs()[-1].shuffle + 1, record.rules.size)


def _counting_up(start: int, end: int) -> list[str]:
    """The bankroll in a few steps of whole dollars, and then in full."""
    gains = ((end - start) * step // _COUNTING_STEPS for step in range(1, _COUNTING_STEPS))
    return [*(dollars(start + gain - gain % DOLLAR) for gain in gains), dollars(end)]


def shuffle_cue(number: int, cards: int) -> Cue:
    return {"do": "shuffle", "number": number, "left": cards, "line": antonella.SHUFFLING}
