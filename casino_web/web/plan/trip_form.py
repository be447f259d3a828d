"""This form describes a trip: the money, the time and the way of betting."""

from functools import partial

from casino_web.engine.errors import BadField, reading
from casino_web.engine.money import DOLLAR, MAX_BET
from casino_web.engine.parsing.numbers import parse_money
from casino_web.engine.rules import Rules
from casino_web.odds.planning.betting_systems import (
    BETTING_SYSTEMS,
    betting_system_named,
    own_system,
    parse_result,
    parse_steps,
)
from casino_web.odds.planning.trip import Trip, parse_goal
from casino_web.training.card_codec import read_codes
from casino_web.web.forms import WORDS, ParsedField
from casino_web.web.plan.fields import MoneyField, TimedForm

_OWN = "own"


class TripForm(TimedForm):
    bet = MoneyField("Bet", hint="each round", default="15")
    goal = MoneyField("Goal", hint="stop at this total, if any", optional=True)
    table_max = MoneyField(
        "Table maximum",
        parse_money,
        hint="the most for a bet",
        default=f"{MAX_BET // DOLLAR:,}",
        optional=True,
    )
    steps = ParsedField("Your steps", hint="times your bet, such as 1,2,4", render_kw=WORDS)
    after = ParsedField(
        "Move on to the next step after",
        str,
        choices={"loss": "A loss", "win": "A win"},
        default="loss",
    )
    system = ParsedField(
        "Betting system",
        str,
        choices={name: its.title for name, its in BETTING_SYSTEMS.items()} | {_OWN: "My own steps"},
        hint=" ".join(each.in_brief for each in BETTING_SYSTEMS.values()).strip(),
    )
    card = ParsedField("Your card", read_codes, optional=True)

    def __init__(self) -> None:
        super().__init__()
        # An address that gives steps need not say that they are its system.
        implied = _OWN if self.steps.text.strip() else "flat"
        self.system.text = self.system.text.strip().lower() or implied

    def validate_goal(self, field: MoneyField) -> None:
        field.read(partial(parse_goal, bankroll=self.bankroll.data))

    def validate_system(self, field: ParsedField) -> None:
        if field.text != _OWN:
            field.read(betting_system_named)
            return
        with reading("steps"):
            steps = parse_steps(self.steps.text)
        with reading("after"):
            field.data = own_system(steps, parse_result(self.after.text))

    def trip(self, rules: Rules) -> Trip:
        bankroll, bet, most = self.check().bankroll.data, self.bet.data, self.table_max.data
        most = MAX_BET if most is None else most
        trip = Trip(bankroll, bet, self.rounds, self.goal.data, self.system.data, most)
        try:
            trip.check_work(rules, by_a_card=bool(self.card.text))
        except BadField as refusal:
            raise BadField("hours", str(refusal)) from None
        return trip
