"""These pages say how each table is played, and put its chart in a few short rules."""

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue

from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.blackjack.rules import position_of
from casino_web.engine.tables import TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.short_rules import PRECEDENCE
from casino_web.web.heavy import heavy, usual_charts_cost, whole_chart
from casino_web.web.pages import go_to, page
from casino_web.web.parts.choices import AT_BLACKJACK
from casino_web.web.parts.table_in_mind import chosen_table
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import ADVICE, COACH

blueprint = Blueprint("guide", __name__)


@blueprint.get("/<table:table>/how-to-play")
def how_to_play(table: str) -> str:
    rules = current_player().account.rules_at(table)
    return page(
        "learn/how_to_play.html",
        table=TABLES[table],
        rules=rules,
        three_cards=position_of((2, 3, 4)),
        as_in_a_casino=isinstance(rules, CasinoRules),
        expected=heavy().if_ready(analysis_of(rules).expected_return),
        usual_charts_cost=usual_charts_cost(TABLES[table]),
    )


@blueprint.get("/learn/rules")
def short() -> str:
    table = chosen_table(AT_BLACKJACK)
    analysis = analysis_of(table.rules)
    first, *others = known = heavy().wait_for(analysis.short_rules)
    chart = whole_chart(table.rules)
    return page(
        "learn/short_rules.html",
        table=table,
        known=known,
        card=[*sorted(others, key=lambda rule: PRECEDENCE.index(rule.move)), first],
        has_exceptions=chart.rows() != chart.plain_rows(),
        whole_chart=heavy().wait_for(analysis.chart_return),
    )


@blueprint.post("/learn/rules")
def take_a_seat() -> ResponseReturnValue:
    table = chosen_table(AT_BLACKJACK)
    heavy().wait_for(analysis_of(table.rules).short_rules)
    ADVICE.set("short")
    COACH.set("hints")
    flash("A star marks the short rules' move. Coach has the reasons, your rules, and less help.")
    return go_to("tables.show", table=table.name)
