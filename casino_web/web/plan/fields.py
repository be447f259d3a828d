"""The planners ask for money and a pace. Their forms are read from an address, to be shared."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from flask import request

from casino_web.engine.errors import Refused
from casino_web.engine.money import MIN_BET, dollars
from casino_web.engine.parsing import numbers
from casino_web.engine.parsing.numbers import within
from casino_web.engine.rules import Rules
from casino_web.engine.words import listed
from casino_web.odds.planning.trip import MOST_ROUNDS
from casino_web.training.card_score import ROUNDS_AN_HOUR
from casino_web.web.forms import DIGITS, Form, ParsedField

MOST_MISTAKES = 40
_CURRENCIES = {"£": "pounds", "€": "euros", "$": "dollars"}
_USUAL_PACE, _USUAL_HOURS = str(ROUNDS_AN_HOUR), "4"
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


class PlanForm(Form):
    bankroll: MoneyField

    def __init__(self) -> None:
        super().__init__(request.values)
        amounts = [field for field in self if isinstance(field, MoneyField)]
        typed = _with_signs(" ".join(field.text for field in amounts))
        #: This is the sign that the first amount was typed with.
        self.currency = next((char for char in typed if char in _CURRENCIES), "$")
        for amount in amounts:
            amount.currency = self.currency
        for field in self:
            field.id = f"asked-{field.name}"  # `bankroll` and `bet` are the ids of the table's own
            field.render_kw = field.render_kw or DIGITS

    @property
    def typed(self) -> dict[str, str]:
        """This is the text of every field, to put in an address."""
        return {each.name: each.text for each in self if isinstance(each, ParsedField)}

    @property
    def given(self) -> dict[str, str]:
        """This is the part of `typed` that was sent, and is no default."""
        return {name: text for name, text in self.typed.items() if self[name].raw_data}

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


class TimedForm(PlanForm):
    """A timed form asks for a trip's money and its length, and for what mistakes cost on it."""

    bankroll = MoneyField("Bankroll", hint="what you bring", default="500")
    pace = pace_field()
    hours = ParsedField(
        "Hours",
        partial(numbers.parse_decimal, such_as=_USUAL_HOURS, unit="(?:h|hrs?|hours?)$"),
        hint="at the table",
        default=_USUAL_HOURS,
    )
    mistakes = ParsedField("Mistakes", percent_from(0, MOST_MISTAKES, "1.5"), optional=True)

    def mistakes_at(self, rules: Rules) -> float:
        return (self.mistakes.data or 0) if rules.game == "blackjack" else 0

    def validate_hours(self, field: ParsedField) -> None:
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise Refused(
                f"At {self.pace.data:,} an hour that is {self.rounds:,} rounds, and a trip has "
                f"1 to {MOST_ROUNDS:,} rounds. Type a time such as {_USUAL_HOURS}."
            )

    @property
    def rounds(self) -> int:
        rounds: int = round(self.hours.data * self.pace.data)
        return rounds


def _with_signs(amount: str) -> str:
    """Return `300 pounds` as `300 £`."""
    for sign, words in (("£", "pounds?|gbp"), ("€", "euros?|eur"), ("$", "dollars?")):
        amount = re.sub(words, sign, amount, flags=re.IGNORECASE)
    return amount
