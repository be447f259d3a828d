"""All that a table's page shows, gathered from the seat."""

from flask import request

from casino_web.engine.money import MIN_BET, dollars
from casino_web.engine.play.layout import ALONE, Layout
from casino_web.engine.seat.seat import Scoreboard, Seat
from casino_web.engine.tables import CUSTOM, TABLES
from casino_web.engine.view.view import RoundView, view_of
from casino_web.odds.analysis import analysis_of
from casino_web.training.terms import gloss_on
from casino_web.web.forms import AnswerForm
from casino_web.web.heavy import heavy, usual_charts_cost
from casino_web.web.pages import page
from casino_web.web.state.coach import advice_at
from casino_web.web.state.draft import fresh_draft
from casino_web.web.state.player import current_player
from casino_web.web.store import evenings
from casino_web.web.store.database import db
from casino_web.web.table import antonella
from casino_web.web.table.announcing import announcement
from casino_web.web.table.betting import BetForm, bet_being_built, betting_at
from casino_web.web.table.chips import Wager
from casino_web.web.table.coaching import comment_at_table
from casino_web.web.table.counting import count_panel
from casino_web.web.table.felt import lay_out, stock_at
from casino_web.web.table.layout import layout_title, priced_side_bets
from casino_web.web.table.show import cues_for

#: Moves, after which the felt stops explaining its words.
_NEWCOMER_FOR = 60


def table_page(
    table: str, bet_form: BetForm | None = None, count_form: AnswerForm | None = None
) -> str:
    """A form is given if it was refused."""
    player = current_player()
    seat, rules, record = player.seat, player.seat.rules_at(table), player.seat.record_at(table)
    layout = seat.layout_at(table)
    view = view_of(seat.round) if record and seat.round else None
    comment = comment_at_table(record) if record else None
    counting = count_panel(player, table)
    tray_only = bool(counting and counting.mode == "ask")
    plan = counting.plan if counting else None
    check = plan.check(record) if plan and record else None
    bet_check = check.in_words if check and not (check.right and record and record.moves) else ""
    finished = view is not None and view.net is not None
    evening = evenings.one(db(), player.id, seat.start) if finished else None
    new_best, run = (evening.latest_best, evening.winning_run) if evening else ("", 0)
    speech, cues = antonella.greeting(has_played=seat.shoe.shuffles_made > 0), []
    if view and record:
        speech = antonella.speech(view, record, run)
        cues = cues_for(view, record, new_best=bool(new_best), tray_only=tray_only)
    built = Wager.read(bet_form.bet.text, request.form.get("earlier", "")) if bet_form else None
    betting = betting_at(seat, table, built or bet_being_built(table))
    aloud = announcement(seat, view, comment, counting, new_best)
    return page(
        "table/table.html",
        table=TABLES[table],
        rules=rules,
        expected=heavy().if_ready(analysis_of(rules).expected_return),
        usual_charts_cost=usual_charts_cost(TABLES[table]),
        view=view,
        felt=lay_out(view, layout),
        layout=layout,
        layout_title=layout_title(rules),
        side_bets=priced_side_bets(seat, table, dict(layout.side_bets)),
        stock=stock_at(seat, table, tray_only=tray_only),
        speech=speech,
        sentence=view.sentence if view else _invitation(seat),
        footnote=_footnote(view, layout, is_newcomer=player.revision < _NEWCOMER_FOR),
        bet_check=bet_check,
        new_best=new_best,
        cues=cues,
        announcement=f"{aloud} {bet_check}".strip(),
        score=seat.scores.get(table, Scoreboard()),
        betting=betting,
        bet_form=bet_form or BetForm(bet=betting.wager.text),
        count_form=count_form or (AnswerForm() if counting and counting.asking else None),
        advice=advice_at(rules),
        comment=comment,
        counting=counting,
        refused=bet_form or count_form,
        draft=fresh_draft(player) if table == CUSTOM else None,
    )


def _invitation(seat: Seat) -> str:
    if not seat.broke:
        return "Place your bet, then deal."
    return f"You have {dollars(seat.bankroll)}, and the smallest bet is {dollars(MIN_BET)}."


def _footnote(view: RoundView | None, layout: Layout, *, is_newcomer: bool) -> str:
    if not view:
        return ""
    gloss = gloss_on(view.sentence) if is_newcomer and layout == ALONE else ""
    # While the round is open its remarks are about the moves, and stand beneath those.
    if view.net is None:
        return " ".join(view.side_news) or gloss
    return " ".join([gloss, *view.remarks]).strip()
