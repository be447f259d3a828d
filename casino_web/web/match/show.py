"""The latest change of a match, as cues for the show and as sentences for a screen reader.

A change is one person's choice and the rivals' that follow it, so it may hold several moves.
"""

from collections.abc import Iterator
from typing import NamedTuple

from casino_web.engine.match.match import NEXT, RULES, Choice, Match
from casino_web.engine.moves import Move
from casino_web.engine.view.view import RoundView
from casino_web.web.match.words import Voice
from casino_web.web.store.matches import StoredMatch
from casino_web.web.table import antonella
from casino_web.web.table.show import Cue, shuffle_cue


class Made(NamedTuple):
    """A choice, whose it was, and how many cards of the round were out before it."""

    seat: int | None
    choice: Choice
    by_rival: bool
    cards_out: int


def replay(stored: StoredMatch) -> tuple[Match, list[Made]]:
    match, made = stored.begin(), []
    for choice, by_rival in stored.steps(match):
        cards_out = len(match.round.cards) if match.round and choice != NEXT else 0
        made.append(Made(match.turn, choice, by_rival, cards_out))
    return match, made


def cues_for(match: Match, view: RoundView | None, made: list[Made], voice: Voice) -> list[Cue]:
    cues = list(_choices_and_cards(match, view, made, voice))
    if made and view and view.moment:
        cues += {"do": "result", "moment": view.moment}, {"do": "settle"}
    return cues


def aloud(match: Match, view: RoundView | None, cues: list[Cue], voice: Voice) -> Iterator[str]:
    """Each choice and each card in order, and then the others' results or who needs what."""
    holders = [(voice.does([seat], "get"), spot.hands) for seat, spot in match.spots.items()]
    gets = {at: who for who, hands in holders for hand in hands for at in hand.places}
    cards = {step.place: step.card for step in view.card_moves} if view else {}
    for cue in cues:
        if "seat" in cue:
            yield cue["line"]
        elif cue["do"] == "turn":
            yield f"Dealer turns {cards[cue['card']]}."
        elif cue["do"] == "deal":
            card = cards[cue["card"]] if cue["total"] else "a face-down card"
            yield f"{gets.get(cue['card'], 'Dealer gets')} {card}."
    for seat in match.order:
        if match.turn is None and (seat != voice.you or match.over):
            yield voice.result(match, seat)
        elif needs := voice.needs(match, seat):
            yield f"{voice.name(seat)}: {needs}"


def _choices_and_cards(
    match: Match, view: RoundView | None, made: list[Made], voice: Voice
) -> Iterator[Cue]:
    waiting, her_turn = made.copy(), False
    for step in view.card_moves if view and made else ():
        her_turn = her_turn or step.turned
        while waiting and (her_turn or waiting[0].cards_out <= step.place):
            yield from _choice(match, waiting.pop(0), voice)
        if step.turned or not step.place:
            lines = antonella.MY_TURN if step.turned else antonella.DEALING
            yield {"do": "choose", "line": lines[0]}
        left = {} if step.turned else {"left": max(match.cards_before - step.place - 1, 0)}
        cue = {"do": "turn" if step.turned else "deal", "card": step.place, "total": step.total}
        yield cue | left | {"slow": her_turn}
        if step.bust:
            yield {"do": "bust", "card": step.place}
    for each in waiting:
        yield from _choice(match, each, voice)


def _choice(match: Match, made: Made, voice: Voice) -> Iterator[Cue]:
    if made.seat is not None:
        line, is_own = voice.choice(made.seat, made.choice), made.seat == voice.you
        cue = {"do": "choose", "seat": made.seat, "line": line, "slow": not is_own}
        yield cue | {"doubles": made.choice == Move.DOUBLE}
        return
    yield {"do": "clear"}
    if match.cards_before == RULES.size:
        yield shuffle_cue(match.number, RULES.size)
