"""What to read before playing: how each table is played, and its chart in a few short rules."""

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue

from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.cards import ACE
from casino_web.engine.tables import CUSTOM, PRESETS, TABLES
from casino_web.odds.edge import chart_return, expected_return
from casino_web.odds.short_rules import PRECEDENCE, short_rules
from casino_web.web.pages import go_to, page
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import ADVICE, COACH
from casino_web.web.tools.choices import BLACKJACK, chosen_blackjack
from casino_web.web.workshop import WORKSHOP, work_out

blueprint = Blueprint("guide", __name__)


@blueprint.get("/<table:table>/how-to-play")
def how_to_play(table: str) -> str:
    rules = current_player().seat.rules_at(table)
    return page(
        "learn/how_to_play.html",
        table=TABLES[table],
        rules=rules,
        as_in_a_casino=isinstance(rules, CasinoRules),
        expected=WORKSHOP.if_ready(expected_return, rules),
    )


@blueprint.get("/learn/rules")
def short() -> str:
    table, rules = chosen_blackjack(BLACKJACK)
    learnt = work_out(short_rules, rules)
    presets = (f"{name} rules" for name, its in PRESETS.items() if its == rules and table == CUSTOM)
    first, *others = enumerate((each.rule for each in learnt), 1)
    return page(
        "learn/short_rules.html",
        table=table,
        tables=BLACKJACK,
        rules=rules,
        card_title=next(presets, TABLES[table].title),
        learnt=learnt,
        offers_insurance=rules.offers_insurance(ACE),
        card=[*sorted(others, key=lambda each: PRECEDENCE.index(each[1].move)), first],
        whole_chart=work_out(chart_return, rules),
    )


@blueprint.post("/learn/rules")
def take_a_seat() -> ResponseReturnValue:
    table, _ = chosen_blackjack(BLACKJACK)
    ADVICE.set("chart")
    COACH.set("hints")
    flash("A star marks the chart's move. Coach has the reasons, your rules, and less help.")
    return go_to("tables.show", table=table)
