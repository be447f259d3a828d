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
from casino_web.engine.parsing.numbers import parse_bet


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

    def __init__(self, bankroll: int) -> None:
        super().__init__()
        self.bankroll = bankroll

    def validate_bet(self, field: BetField) -> None:
        try:
            field.data = parse_bet(field.text, self.bankroll)
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None


def _one_of(label: str, choices: Mapping[Any, str]) -> RadioField:
    """Radio buttons whose data is the chosen key itself, be it a number, a truth or a text."""
    by_text = {str(value): value for value in choices}
    options = [SelectChoice(str(value), text) for value, text in choices.items()]
    return RadioField(label, choices=options, coerce=lambda value: by_text.get(str(value)))


_YES_OR_NO = {True: "Yes", False: "No"}


class RulesForm(Form):
    """A real table's placard. Its fields are named after those of the rules."""

    decks = _one_of("Decks", {n: str(n) for n in range(1, MAX_PACKS + 1)})
    hits_soft_17 = _one_of("On soft 17 the dealer", {False: "Stands", True: "Hits"})
    blackjack_pays = _one_of("Blackjack pays", {pays: pays for pays in BLACKJACK_PAYS})
    double = _one_of("Double on", {key: doubling_in_words(key).capitalize() for key in DOUBLE_ON})
    double_after_split = _one_of("Double after a split", _YES_OR_NO)
    max_hands = _one_of("Most hands after splits", {n: str(n) for n in range(1, MAX_HANDS + 1)})
    surrender = _one_of("Late surrender", _YES_OR_NO)

    def rules(self, required: Collection[str] = ()) -> CasinoRules:
        """A rule that was not sent takes its default, so older forms and addresses still work."""
        self.validate()
        for field in self:
            if field.errors if field.raw_data else field.name in required:
                raise Refused(f"“{field.label.text}” needs one of the listed choices.")
        return CasinoRules(**{field.name: field.data for field in self if field.raw_data})


#: Every release's placard has had these, so a form without one of them is broken, not old.
ON_EVERY_PLACARD = (
    *("decks", "hits_soft_17", "blackjack_pays", "double"),
    *("double_after_split", "max_hands", "surrender"),
)
