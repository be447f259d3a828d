"""The strategy chart and the calculator."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.errors import Refused
from casino_web.engine.money import DOLLAR
from casino_web.engine.rules import Rules
from casino_web.engine.seat.codecs import write_rules
from casino_web.engine.tables import CUSTOM
from casino_web.odds.calculator import MAX_TEXT, insurance_on_offer, pose
from casino_web.odds.chart import chart
from casino_web.odds.coach import advise_exactly
from casino_web.odds.edge import expected_return
from casino_web.web.choices import BLACKJACK, WITH_MOVES, chosen_blackjack, chosen_table
from casino_web.web.forms import RulesForm
from casino_web.web.pages import go_to, page
from casino_web.web.table.coaching import Coaching

blueprint = Blueprint("odds", __name__)


@blueprint.get("/strategy")
def strategy() -> str:
    table, rules = chosen_blackjack(BLACKJACK)
    return page(
        "tools/strategy.html",
        table=table,
        tables=BLACKJACK,
        rules=rules,
        chart=chart(rules),
        expected=expected_return(rules),
        carried=_carried(table, rules),
    )


@blueprint.get("/odds")
def calculator() -> ResponseReturnValue:
    table, rules = chosen_table(WITH_MOVES)
    typed = {name: request.args.get(name, "") for name in ("hand", "up", "removed")}
    shared, coaching, error = _shared_rules(table), None, ""
    rules = shared or rules
    if any(typed.values()):
        try:
            coaching = Coaching(advise_exactly(pose(rules, **typed)), 100 * DOLLAR)
        except Refused as refusal:
            error = str(refusal)
    if coaching and table == CUSTOM and not shared:
        return go_to("odds.calculator", table=table, **typed, **write_rules(rules))
    return page(
        "tools/odds.html",
        table=table,
        tables=WITH_MOVES,
        rules=rules,
        carried=_carried(table, rules),
        typed=typed,
        max_text=MAX_TEXT,
        coaching=coaching,
        insurance=coaching and insurance_on_offer(coaching.advice.decision),
        error=error,
    )


def _shared_rules(table: str) -> CasinoRules | None:
    """Your Rules differ from player to player, so an address that is shared spells them out."""
    form = RulesForm(request.args)
    return form.rules() if table == CUSTOM and any(field.raw_data for field in form) else None


def _carried(table: str, rules: Rules) -> dict[str, object]:
    return write_rules(rules) if table == CUSTOM else {}
