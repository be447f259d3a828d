"""These are the cues of a round's latest move. They hold nothing that its page does not show."""

from collections.abc import Iterator

from casino_web.engine.account.record import Record
from casino_web.engine.money import DOLLAR, dollars
from casino_web.engine.moves import Move
from casino_web.engine.view.view import CardMove, RoundView
from casino_web.web.felt import antonella
from casino_web.web.felt.scene import Cue

_COUNTING_STEPS = 10
_STAKING = (None, Move.DOUBLE, Move.SPLIT, Move.INSURE, Move.WAR)


def cues_for(
    view: RoundView, record: Record, *, new_best: bool = False, tray_only: bool = False
) -> list[Cue]:
    """With `tray_only`, the cues do not tell the cards left."""
    cues = [*_opening(view, record), *_cards(view, record), *_ending(view, record, new_best)]
    return [cue._replace(left=None) for cue in cues] if tray_only else cues


def practice_cues(view: RoundView, record: Record, *, tray_only: bool = False) -> list[Cue]:
    """Return the cues of a practice round, which moves no bankroll and shows no shuffle."""
    cues = cues_for(view, record, tray_only=tray_only)
    return [cue._replace(amounts=None) for cue in cues if cue.do not in ("shuffle", "count")]


def card_cues(step: CardMove, left: int, *, slow: bool) -> Iterator[Cue]:
    """Deal a card, after which the shoe has so many `left`, or turn one over."""
    cue = Cue("turn", card=step.place, total=step.total or None, slow=slow)
    yield cue if step.turned else cue._replace(do="deal", face_down=not step.card, left=left)
    if step.bust:
        yield Cue("bust", card=step.place)


def shuffle_cue(number: int, cards: int) -> Cue:
    return Cue("shuffle", antonella.SHUFFLING, number=number, left=cards)


def _opening(view: RoundView, record: Record) -> Iterator[Cue]:
    lines = antonella.AFTER_A_MOVE[view.move] if view.move else antonella.DEALING
    yield Cue("say", antonella.pick(lines, record))
    if not view.move:
        yield Cue("clear")
        if not record.dealt and record.rules.cut_at:
            yield shuffle_cue(record.shuffle, record.left)
    if view.move in _STAKING and view.staked:
        yield Cue("stake", amounts=[dollars(view.bankroll_before_result)])


def _cards(view: RoundView, record: Record) -> Iterator[Cue]:
    dealers = {card.place for card in view.dealer.cards}
    her_turn = False
    for step in view.card_moves:
        is_hers = step.place in dealers
        if view.dealer_played and is_hers and not her_turn and (view.move or step.turned):
            her_turn = True
            yield Cue("say", antonella.pick(antonella.MY_TURN, record))
        if step.place == record.left and not step.turned:
            yield shuffle_cue(record.shuffle + 1, record.rules.size - record.left)
        in_deck = record.left if step.place < record.left else record.rules.size
        # The cards that decide a round are waited for; the rest are dealt briskly.
        yield from card_cues(
            step, in_deck - step.place - 1, slow=is_hers and (her_turn or step.turned)
        )


def _ending(view: RoundView, record: Record, new_best: bool) -> Iterator[Cue]:
    if view.moment:
        yield Cue("result", moment=view.moment)
    if view.net is None:
        return
    yield Cue("settle")
    if view.bankroll > view.bankroll_before_result:
        yield Cue("count", amounts=_counting_up(view.bankroll_before_result, view.bankroll))
    if new_best:
        yield Cue("best")
    # A shuffle after every round is a machine's, and is not worth waiting for.
    if record.ends_the_deck and record.rules.has_cut_card and record.rules.cut_at:
        yield shuffle_cue(record.runs()[-1].shuffle + 1, record.rules.size)


def _counting_up(start: int, end: int) -> list[str]:
    """Return the bankroll in a few steps of whole dollars, and then in full."""
    gains = ((end - start) * step // _COUNTING_STEPS for step in range(1, _COUNTING_STEPS))
    return [*(dollars(start + gain - gain % DOLLAR) for gain in gains), dollars(end)]
