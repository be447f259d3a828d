"""The strategy chart and the calculator."""

from typing import Any, NamedTuple

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from casino_web.engine.cards import ACE
from casino_web.engine.errors import BadField, Refused
from casino_web.engine.money import DOLLAR
from casino_web.odds.calculator import MAX_TEXT, insurance_on_offer, read_question
from casino_web.odds.chart import Cell, chart, points_name
from casino_web.odds.coach import advise_exactly
from casino_web.odds.edge import expected_return
from casino_web.web.pages import go_to, page
from casino_web.web.table.coaching import Coaching
from casino_web.web.tools.choices import (
    BLACKJACK,
    WITH_MOVES,
    chosen_blackjack,
    shareable_table,
    spell_out,
)
from casino_web.web.tools.grids import Mark, grids
from casino_web.web.workshop import work_out

_BET = 100 * DOLLAR

blueprint = Blueprint("odds", __name__)


class Field(NamedTuple):
    label: str
    example: str


FIELDS = {
    "hand": Field("Your cards", "10 6, or soft 18"),
    "up": Field("Dealer's up card", "K"),
    "removed": Field("Cards already gone", "5 5 A"),
}
EXAMPLES: dict[str, dict[str, Any]] = {
    "16 against a king": {"hand": "10 6", "up": "K"},
    "eights against an ace": {"hand": "8 8", "up": "A"},
    "two tens when the low cards are gone": {
        "table": "blackjack/downtown",
        "hand": "K Q",
        "up": "6",
        "removed": "2 2 3 3 4 4 5 5",
    },
}


@blueprint.get("/strategy")
def strategy() -> str:
    table, rules = chosen_blackjack(BLACKJACK)
    cells, carried = work_out(chart, rules), spell_out(table, rules)

    def mark(cell: Cell) -> Mark:
        hand, up = " ".join(map(points_name, cell.hands[0])), cell.situation.up
        up_card = points_name(up) if up else None
        numbers = url_for("odds.calculator", table=table, hand=hand, up=up_card, **carried)
        return Mark(cell.code, cell.move, f"{cell.code}: {cell.move} on {cell.situation}", numbers)

    return page(
        "tools/strategy.html",
        table=table,
        tables=BLACKJACK,
        rules=rules,
        grids=grids({row: {c.situation.up: mark(c) for c in its} for row, its in cells.items()}),
        key=sorted({Mark(c.code, c.move, c.in_words) for row in cells.values() for c in row}),
        offers_insurance=rules.offers_insurance(ACE),
        expected=work_out(expected_return, rules),
    )


@blueprint.get("/odds")
def calculator() -> ResponseReturnValue:
    chosen = shareable_table(WITH_MOVES)
    typed = {name: request.args.get(name, "") for name in FIELDS}
    coaching, assumed, errors = None, "", {}
    if any(typed.values()):
        try:
            decision, assumed = read_question(chosen.rules, **typed)
            coaching = Coaching(work_out(advise_exactly, decision), _BET)
        except BadField as refusal:
            errors[refusal.field] = str(refusal)
        except Refused as refusal:  # the cards that are left cannot be valued
            errors["removed"] = str(refusal)
    if coaching and not chosen.can_be_shared:
        return go_to("odds.calculator", **typed, **chosen.address)
    insurance = insurance_on_offer(coaching.advice.decision) if coaching else None
    return page(
        "tools/odds.html",
        chosen=chosen,
        fields=FIELDS,
        examples={words: url_for("odds.calculator", **asked) for words, asked in EXAMPLES.items()},
        typed=typed,
        max_text=MAX_TEXT,
        coaching=coaching,
        insurance=None if insurance is None else round(insurance * _BET),
        assumed=assumed,
        errors=errors,
    )
