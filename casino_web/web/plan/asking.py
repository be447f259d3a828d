"""The fields of a planner's form, read from its address so that an answer can be shared."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeVar

from flask import request

from casino_web.engine.errors import BadField, Refused
from casino_web.engine.parsing.numbers import parse_decimal, parse_integer

T = TypeVar("T")

_FASTEST_PACE = 1_000
_CURRENCIES = "£€"


class Field(NamedTuple):
    label: str
    hint: str
    default: str = ""


class Asked:
    def __init__(self, fields: Mapping[str, Field]) -> None:
        self.fields = fields
        self.typed = {name: request.args.get(name, each.default) for name, each in fields.items()}
        #: That of the amounts. The arithmetic is the same in any.
        self.currency = next((s for s in _CURRENCIES if s in "".join(self.typed.values())), "$")

    def read(self, name: str, parse: Callable[[str], T]) -> T:
        try:
            return parse(self.typed[name].replace(self.currency, "$"))
        except Refused as refusal:
            message = f"{self.fields[name].label}: {refusal}".replace("$", self.currency)
            raise BadField(name, message) from None

    def read_if_given(self, name: str, parse: Callable[[str], T]) -> T | None:
        return self.read(name, parse) if self.typed[name].strip() else None


def whole_from(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not low <= (number := parse_integer(text)) <= high:
            raise Refused(f"That must be from {low:,} to {high:,}.")
        return number

    return parse


def percent_from(low: str, high: str) -> Callable[[str], float]:
    def parse(text: str) -> float:
        if not Fraction(low) <= (number := parse_decimal(text)) <= Fraction(high):
            raise Refused(f"That must be from {low}% to {high}%.")
        return float(number) / 100

    return parse


PACE = Field("Pace", "rounds an hour", "70")


def read_pace(asked: Asked) -> int:
    return asked.read_if_given("pace", whole_from(1, _FASTEST_PACE)) or int(PACE.default)
