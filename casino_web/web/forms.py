"""The bet form. It hands its text to the engine, which reads it or says why not."""

from typing import Any

from flask import request
from flask_wtf import FlaskForm
from wtforms import Field
from wtforms.validators import ValidationError

from casino_web.engine.errors import Refused
from casino_web.engine.parsing.numbers import parse_bet
from casino_web.engine.play.layout import Layout


class BetField(Field):
    """Text, because the built-in number fields misread `1.000` and raise on `sNaN`."""

    text = ""
    data: int

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.text = valuelist[0] if valuelist else ""


class BetForm(FlaskForm):
    bet = BetField("Bet")

    def __init__(self, bankroll: int, layout: Layout) -> None:
        # Left to itself it would take uploaded files too, and check the token a second time.
        super().__init__(request.form, meta={"csrf": False})  # type: ignore[no-untyped-call]
        self.bankroll, self.layout = bankroll, layout

    def validate_bet(self, field: BetField) -> None:
        try:
            field.data = parse_bet(field.text, self.bankroll)
            self.layout.check_paid_for(field.data, self.bankroll)
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None
