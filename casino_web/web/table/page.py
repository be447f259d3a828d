"""A table's page is its scene, its controls and its sheets."""

from flask import request

from casino_web.engine.account.account import Account, Scoreboard
from casino_web.engine.money import STARTING_BANKROLL
from casino_web.engine.tables import CUSTOM, TABLES
from casino_web.engine.view.view import view_of
from casino_web.odds.analysis import analysis_of
from casino_web.web.forms import AnswerForm
from casino_web.web.heavy import heavy, usual_charts_cost
from casino_web.web.pages import page
from casino_web.web.state.coach import advice_at, comment_at_table
from casino_web.web.state.player import current_player
from casino_web.web.store.database import db
from casino_web.web.store.history import evenings
from casino_web.web.table.betting import BetForm, Wager, bet_being_built, betting_at
from casino_web.web.table.counting import count_panel
from casino_web.web.table.layout import layout_title, priced_side_bets
from casino_web.web.table.placard import fresh_draft
from casino_web.web.table.scene import table_scene


def table_page(
    table: str, bet_form: BetForm | None = None, count_form: AnswerForm | None = None
) -> str:
    """A form is given if it was refused."""
    player = current_player()
    account = player.account
    rules, record = account.rules_at(table), account.record_at(table)
    layout, counting = account.layout_at(table), count_panel(player, table)
    view = view_of(account.round) if record and account.round else None
    comment = comment_at_table(record) if record else None
    is_over = view and view.net is not None
    evening = evenings.every(db(), player.id).get(account.start) if is_over else None
    built = Wager.read(bet_form.bet.text, request.form.get("earlier", "")) if bet_form else None
    betting = betting_at(account, table, built or bet_being_built(table))
    return page(
        "table/table.html",
        scene=table_scene(player, table, view, evening, comment, counting),
        table=TABLES[table],
        rules=rules,
        expected=heavy().if_ready(analysis_of(rules).expected_return),
        usual_charts_cost=usual_charts_cost(TABLES[table]),
        view=view,
        layout=layout,
        layout_title=layout_title(rules),
        side_bets=priced_side_bets(account, table, dict(layout.side_bets)),
        new_best=evening and evening.latest_best,
        gain=_gain(account),
        score=account.scores.get(table, Scoreboard()),
        betting=betting,
        bet_form=bet_form or BetForm(bet=betting.wager.text),
        count_form=count_form or (AnswerForm() if counting and counting.asking else None),
        form=bet_form or count_form,
        advice=advice_at(rules),
        comment=comment,
        counting=counting,
        draft=fresh_draft(player) if table == CUSTOM else None,
    )


def _gain(account: Account) -> int:
    """Return what the evening has won so far. What an open round has staked is not lost yet."""
    before_the_round = account.record if account.open_table else None
    return (before_the_round or account).bankroll - STARTING_BANKROLL
