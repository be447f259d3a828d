"""The forms. Each field hands its text to the engine, which reads it or says why not."""

from collections.abc import Callable
from typing import Any

from flask_wtf import FlaskForm
from wtforms import Field, RadioField
from wtforms.validators import ValidationError

from casino_web.engine.casino_rules import (
    BLACKJACK_PAYS,
    DOUBLE_ON,
    MAX_HANDS,
    CasinoRules,
    doubling_in_words,
)
from casino_web.engine.deck import MAX_PACKS
from casino_web.engine.errors import Refused
from casino_web.engine.typed import parse_bet


class Form(FlaskForm):
    __init__: Callable[..., None]

    class Meta:
        csrf = False  # `CSRFProtect` has checked the token of every POST already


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


def _either(label: str, yes: str = "Yes", no: str = "No") -> RadioField:
    return RadioField(label, choices=[(True, yes), (False, no)], coerce=_yes_or_no)


def _yes_or_no(value: object) -> bool:
    if str(value) not in ("True", "False"):
        raise ValueError(value)
    return str(value) == "True"


def _one_to(label: str, most: int) -> RadioField:
    return RadioField(label, choices=[(n, str(n)) for n in range(1, most + 1)], coerce=int)


class RulesForm(Form):
    """A real table's placard. Its fields are named after those of the rules."""

    decks = _one_to("Decks", MAX_PACKS)
    hits_soft_17 = _either("On soft 17 the dealer", "Hits", "Stands")
    blackjack_pays = RadioField("Blackjack pays", choices=[(key, key) for key in BLACKJACK_PAYS])
    double = RadioField(
        "Double on", choices=[(key, doubling_in_words(key).capitalize()) for key in DOUBLE_ON]
    )
    double_after_split = _either("Double after a split")
    max_hands = _one_to("Most hands after splits", MAX_HANDS)
    surrender = _either("Late surrender")

    def rules(self) -> CasinoRules:
        self.validate()
        for field in self:
            if field.errors or not field.raw_data:
                raise Refused(f"“{field.label.text}” needs one of the listed choices.")
        return CasinoRules(**self.data)
