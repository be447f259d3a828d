"""The forms. Each field hands its text to the engine, which reads it or says why not."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from flask import request
from flask_wtf import FlaskForm
from wtforms import Field, RadioField, SelectChoice
from wtforms.validators import ValidationError

from casino_web.engine.blackjack.casino import (
    BLACKJACK_PAYS,
    DOUBLE_ON,
    MAX_HANDS,
    CasinoRules,
    doubling_in_words,
)
from casino_web.engine.deck import MAX_PACKS
from casino_web.engine.errors import Refused
from casino_web.engine.parsing.numbers import parse_bet, parse_percent
from casino_web.engine.play.layout import Layout


class Form(FlaskForm):
    __init__: Callable[..., None]

    class Meta:
        csrf = False  # `CSRFProtect` has checked the token of every POST already

        def wrap_formdata(self, form: FlaskForm, formdata: Any) -> Any:
            """Text alone: left to itself, Flask-WTF would hand the fields uploaded files too."""
            return request.args if formdata is request.args else request.form or None


class BetField(Field):
    """Text, because the built-in number fields misread `1.000` and raise on `sNaN`."""

    text = ""
    data: int

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.text = valuelist[0] if valuelist else ""


class BetForm(Form):
    bet = BetField("Bet")

    def __init__(self, bankroll: int, layout: Layout) -> None:
        super().__init__()
        self.bankroll, self.layout = bankroll, layout

    def validate_bet(self, field: BetField) -> None:
        try:
            field.data = parse_bet(field.text, self.bankroll)
            self.layout.check_paid_for(field.data, self.bankroll)
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None


def _one_of(label: str, choices: Mapping[Any, str], how_to_spot: str) -> RadioField:
    """Radio buttons whose data is the chosen key itself, be it a number, a truth or a text."""
    by_text = {str(value): value for value in choices}
    options = [SelectChoice(str(value), text) for value, text in choices.items()]
    return RadioField(
        label, choices=options, coerce=lambda v: by_text.get(str(v)), description=how_to_spot
    )


def _depth(value: object) -> int | None:
    """Any depth can be sent, not just those on the buttons, and the rules judge it."""
    return None if str(value).strip() in ("", "None") else parse_percent(str(value))


_YES_OR_NO = {True: "Yes", False: "No"}
_DEPTHS = {None: "Usual", 0: "Shuffled every round"} | {
    depth: f"{depth}%" for depth in (25, 50, 60, 65, 70, 75, 80, 85)
}


class RulesForm(Form):
    """A real table's placard. Its fields are named after those of the rules."""

    blackjack_pays = _one_of(
        "Blackjack pays",
        {pays: pays for pays in BLACKJACK_PAYS},
        "Printed on the felt, or in small type on the sign with the limits.",
    )
    decks = _one_of(
        "Decks",
        {n: str(n) for n in range(1, MAX_PACKS + 1)},
        "One or two are dealt from the hand. A shoe usually holds six or eight: ask.",
    )
    hits_soft_17 = _one_of(
        "On soft 17 the dealer",
        {False: "Stands", True: "Hits"},
        "The felt reads “Dealer hits soft 17” or “stands on all 17s”.",
    )
    peek = _one_of(
        "Hole card and peek",
        _YES_OR_NO,
        "Watch a deal: does the dealer take a second card, face down? In Europe, mostly not. "
        "If her blackjack takes only your first bet, choose Yes.",
    )
    double = _one_of(
        "Double on",
        {key: doubling_in_words(key).capitalize() for key in DOUBLE_ON},
        "A limit is on the sign. If none is, any two cards may double.",
    )
    double_after_split = _one_of("Double after a split", _YES_OR_NO, "On the sign, or as “DAS”.")
    max_hands = _one_of(
        "Most hands after splits",
        {n: str(n) for n in range(1, MAX_HANDS + 1)},
        "Ask the dealer how often you may split. Three times makes four hands.",
    )
    resplit_aces = _one_of("Resplit aces", _YES_OR_NO, "Seldom posted. Ask, or look for “RSA”.")
    hit_split_aces = _one_of(
        "Hit split aces", _YES_OR_NO, "Rare. Most signs say that split aces get one card each."
    )
    surrender = _one_of("Surrender", _YES_OR_NO, "Often offered but not posted, so ask the dealer.")
    surrender_against_ace = _one_of(
        "Surrender against an ace", _YES_OR_NO, "Tables with no hole card mostly forbid it."
    )
    penetration = RadioField(
        "Cut card",
        choices=[SelectChoice(str(depth), text) for depth, text in _DEPTHS.items()],
        coerce=_depth,
        validate_choice=False,
        description="How deep the coloured card goes in. Usual is 75%, or 50% at one deck. "
        "A machine that takes the discards shuffles every round. It matters only to counters.",
    )

    def rules(self, required: Collection[str] = ()) -> CasinoRules:
        """A rule that was not sent takes its default, so older forms and addresses still work."""
        for text in self.penetration.raw_data or ():
            _depth(text)  # for its own message, which the field would replace
        self.validate()
        for field in self:
            if field.errors if field.raw_data else field.name in required:
                raise Refused(f"“{field.label.text}” needs one of the listed choices.")
        return CasinoRules(**{field.name: field.data for field in self if field.raw_data})

    @property
    def was_sent(self) -> bool:
        return any(field.raw_data for field in self)


#: Every release's placard has had these, so a form without one of them is broken, not old.
ON_EVERY_PLACARD = (
    *("decks", "hits_soft_17", "blackjack_pays", "double"),
    *("double_after_split", "max_hands", "surrender"),
)
