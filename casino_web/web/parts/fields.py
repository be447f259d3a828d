"""A form's text fields, read from its address so that an answer can be shared."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from flask import request

from casino_web.engine.errors import BadField, Refused, reading
from casino_web.engine.money import MIN_BET, dollars
from casino_web.engine.parsing.numbers import parse_decimal, parse_integer, parse_money, within
from casino_web.engine.words import listed

T = TypeVar("T")
_CURRENCIES = {"£": "pounds", "€": "euros", "$": "dollars"}


class Field(NamedTuple):
    label: str
    hint: str
    default: str = ""
    is_number: bool = True
    is_money: bool = False


class Asked:
    def __init__(self, fields: Mapping[str, Field]) -> None:
        self.fields = fields
        #: What the address gave, and that with the defaults for the rest.
        self.given = {name: request.args[name] for name in fields if name in request.args}
        self.typed = {name: each.default for name, each in fields.items()} | self.given

    @property
    def currency(self) -> str:
        """The sign that the first amount was typed with. The arithmetic is the same in any."""
        money = (self.typed[name] for name, each in self.fields.items() if each.is_money)
        amounts = _with_signs(" ".join(money))
        return next((char for char in amounts if char in _CURRENCIES), "$")

    def read(self, name: str, parse: Callable[[str], T]) -> T:
        text, currency = self.typed[name], self.currency
        with reading(name):
            if not self.fields[name].is_money:
                return parse(text)
            text = _with_signs(text)
            if others := [sign for sign in _CURRENCIES if sign in text and sign != currency]:
                signs = listed([currency, *others])
                raise MixedCurrencies(name, f"The amounts are in {signs}. Give them all in one.")
            return parse(text.replace(currency, "$"))

    def read_if_given(self, name: str, parse: Callable[[str], T]) -> T | None:
        return self.read(name, parse) if self.typed[name].strip() else None

    def labelled(self, error: BadField) -> BadField:
        """The error under its field's label, and in the currency that was typed."""
        message = str(error)
        if not isinstance(error, MixedCurrencies):
            message = message.replace("$", self.currency)
            message = message.replace("dollars", _CURRENCIES[self.currency])
        return BadField(error.field, f"{self.fields[error.field].label}: {message}")


def _with_signs(amount: str) -> str:
    """`300 pounds` as `300 £`."""
    for sign, words in (("£", "pounds?|gbp"), ("€", "euros?|eur"), ("$", "dollars?")):
        amount = re.sub(words, sign, amount, flags=re.IGNORECASE)
    return amount


class MixedCurrencies(BadField):
    """The one refusal whose signs must stay as they are."""


def percent_from(low: float, high: float, such_as: str) -> Callable[[str], float]:
    return lambda text: float(within(parse_decimal(text, such_as), low, high, such_as, "%")) / 100


PACE_FIELD = Field("Pace", "rounds an hour", "70")
_AN_HOUR = r"(?:rounds|hands)? ?(?:(?:/|per|an) ?(?:h|hr|hour))?$"


def read_pace(asked: Asked) -> int:
    usual = PACE_FIELD.default

    def parse(text: str) -> int:
        return within(parse_integer(text, usual, _AN_HOUR), 1, 1_000, usual)

    return asked.read_if_given("pace", parse) or int(usual)


def read_bankroll(asked: Asked) -> int:
    usual = asked.fields["bankroll"].default

    def parse(text: str) -> int:
        if (cents := parse_money(text, usual)) < MIN_BET:
            raise Refused(f"That must be {dollars(MIN_BET)} or more, such as {usual}.")
        return cents

    return asked.read("bankroll", parse)
