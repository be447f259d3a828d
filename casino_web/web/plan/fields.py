"""Both planners ask for money and a pace. Their forms are read from an address, to be shared."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from casino_web.engine.errors import Refused
from casino_web.engine.money import MIN_BET, dollars
from casino_web.engine.parsing import numbers
from casino_web.engine.parsing.numbers import within
from casino_web.engine.tables import Table
from casino_web.engine.words import listed
from casino_web.web.forms import DIGITS, ParsedField
from casino_web.web.parts.choices import TableForm

_CURRENCIES = {"£": "pounds", "€": "euros", "$": "dollars"}
_USUAL_PACE = "70"
_AN_HOUR = r"(?:rounds|hands)? ?(?:(?:/|per|an) ?(?:h|hr|hour))?$"


class MixedCurrencies(Refused):
    """This is the one refusal whose signs must stay as they are."""


class MoneyField(ParsedField):
    """A money field takes its form's currency, since the arithmetic is the same in any."""

    currency = "$"

    def read(self, parse: Callable[[str], Any]) -> None:
        text = _with_signs(self.text)
        if others := [sign for sign in _CURRENCIES if sign in text and sign != self.currency]:
            signs = listed([self.currency, *others])
            raise MixedCurrencies(f"The amounts are in {signs}. Give them all in one.")
        super().read(lambda _: parse(text.replace(self.currency, "$")))


class PlanForm(TableForm):
    bankroll: MoneyField

    def __init__(self, table: Table, among: Mapping[str, str]) -> None:
        super().__init__(table, among)
        amounts = [field for field in self if isinstance(field, MoneyField)]
        typed = _with_signs(" ".join(field.text for field in amounts))
        #: This is the sign that the first amount was typed with.
        self.currency = next((char for char in typed if char in _CURRENCIES), "$")
        for amount in amounts:
            amount.currency = self.currency
        for field in self:
            field.id = f"asked-{field.name}"  # `bankroll` and `bet` are the ids of the table's own
            field.render_kw = field.render_kw or DIGITS

    def validate_bankroll(self, field: MoneyField) -> None:
        field.read(partial(numbers.parse_money, such_as=str(field.default)))
        if field.data < MIN_BET:
            raise Refused(f"That must be {dollars(MIN_BET)} or more, such as {field.default}.")

    def validate_bet(self, field: MoneyField) -> None:
        field.read(partial(numbers.parse_bet, bankroll=self.bankroll.data))

    def refuse(self, name: str, refusal: Refused) -> None:
        message = str(refusal)
        if not isinstance(refusal, MixedCurrencies):
            message = message.replace("$", self.currency)
            message = message.replace("dollars", _CURRENCIES[self.currency])
        super().refuse(name, Refused(f"{self[name].label.text}: {message}"))


def pace_field() -> ParsedField:
    def parse(text: str) -> int:
        pace = numbers.parse_integer(text.strip() or _USUAL_PACE, _USUAL_PACE, _AN_HOUR)
        return within(pace, 1, 1_000, _USUAL_PACE)

    return ParsedField("Pace", parse, hint="rounds an hour", default=_USUAL_PACE)


def percent_from(low: float, high: float, such_as: str) -> Callable[[str], float]:
    return lambda text: (
        float(within(numbers.parse_decimal(text, such_as), low, high, such_as, "%")) / 100
    )


def _with_signs(amount: str) -> str:
    """Return `300 pounds` as `300 £`."""
    for sign, words in (("£", "pounds?|gbp"), ("€", "euros?|eur"), ("$", "dollars?")):
        amount = re.sub(words, sign, amount, flags=re.IGNORECASE)
    return amount
