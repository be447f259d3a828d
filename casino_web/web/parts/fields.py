"""A form's text fields, read from its address so that an answer can be shared."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from flask import request

from casino_web.engine.errors import BadField, reading
from casino_web.engine.parsing.numbers import parse_decimal, parse_integer, within

T = TypeVar("T")
_CURRENCIES = "£€"


class Field(NamedTuple):
    label: str
    hint: str
    default: str = ""
    is_number: bool = True


class Asked:
    def __init__(self, fields: Mapping[str, Field]) -> None:
        self.fields = fields
        self.typed = {name: request.args.get(name, each.default) for name, each in fields.items()}
        #: The sign that the amounts were typed with. The arithmetic is the same in any.
        self.currency = next((s for s in _CURRENCIES if s in "".join(self.typed.values())), "$")

    def read(self, name: str, parse: Callable[[str], T]) -> T:
        with reading(name):
            return parse(self.typed[name].replace(self.currency, "$"))

    def read_if_given(self, name: str, parse: Callable[[str], T]) -> T | None:
        return self.read(name, parse) if self.typed[name].strip() else None

    def labelled(self, error: BadField) -> BadField:
        """The error under its field's label, and in the currency that was typed."""
        message = f"{self.fields[error.field].label}: {error}"
        return BadField(error.field, message.replace("$", self.currency))


def whole_from(low: int, high: int) -> Callable[[str], int]:
    return lambda text: within(parse_integer(text), low, high)


def percent_from(low: float, high: float) -> Callable[[str], float]:
    return lambda text: float(within(parse_decimal(text), low, high, "%")) / 100


PACE_FIELD = Field("Pace", "rounds an hour", "70")


def read_pace(asked: Asked) -> int:
    return asked.read_if_given("pace", whole_from(1, 1_000)) or int(PACE_FIELD.default)
