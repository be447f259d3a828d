"""A counter tries a ramp on this page, and saves one to bet by."""

from typing import Any

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import BadField, Refused
from casino_web.engine.tables import TABLES, Table
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.plays import Plays
from casino_web.odds.counting.systems import HI_LO, CountSystem
from casino_web.training.betting import BettingPlan
from casino_web.web.heavy import heavy
from casino_web.web.pages import go_to, option, page
from casino_web.web.parts.choices import COUNTABLE, address_of, chosen_system, is_own
from casino_web.web.parts.table_in_mind import chosen_table
from casino_web.web.plan.ramp_form import RampForm, answer_to, as_typed
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import SYSTEM
from casino_web.web.store.database import db, transaction
from casino_web.web.store.learning import betting

blueprint = Blueprint("counter", __name__)


@blueprint.route("/plan/counting", methods=["GET", "POST"])
def ramps() -> ResponseReturnValue:
    table, system = chosen_table(COUNTABLE), chosen_system()
    plays, saved = option("plays", list(Plays), Plays.INSURANCE), _saved_at(table)
    form, answer = RampForm(), None
    form.count.text, form.plays.text = system.key, plays
    address = address_of(table) | form.typed
    if request.method == "POST":
        return go_to("counter.ramps", **address, **_press(table, form, system, plays))
    # The address has to hold whatever is the player's own, or it would mean less to anyone else.
    is_blank = not form.given.keys() - {"count", "plays"}
    if saved and is_blank and (saved.system == system or "count" not in request.args):
        return go_to("counter.ramps", **address | _reopened(table, saved))
    if system != HI_LO and "count" not in request.args:
        return go_to("counter.ramps", **address)

    with form.showing_refusals():
        answer = answer_to(form, analysis_of(table.rules), system)
    return page(
        "plan/counter.html",
        table=table,
        form=form,
        system=system,
        plays=plays,
        address=address,
        answer=answer,
        as_typed=as_typed,
        saved=saved,
        saved_elsewhere=[] if saved else _tables_with_a_ramp(),
        checked=_bets_checked(table),
        asks_first="replacing" in request.args,
    )


def _saved_at(table: Table) -> BettingPlan | None:
    return betting.plan_at(db(), current_player().id, table) if is_own(table) else None


def _tables_with_a_ramp() -> list[str]:
    return [name for name in TABLES if _saved_at(current_player().account.table(name))]


def _bets_checked(table: Table) -> int:
    levels = betting.checks(db(), current_player().id).get(table.name, [])
    return sum(level.rounds for level in levels)


def _reopened(table: Table, saved: BettingPlan) -> dict[str, str]:
    if not (question := betting.question_behind(db(), current_player().id, table.name)):
        flash("Your ramp was saved without its bankroll. Type yours below, and save it again.")
    chosen = {name: text for name, text in request.args.items() if name == "plays"}
    return as_typed(saved) | question | chosen | {"count": saved.system.key}


def _press(table: Table, form: RampForm, system: CountSystem, plays: Plays) -> dict[str, Any]:
    """Do what the button asks, and return what it adds to the question's address."""
    button = request.form.get("do")
    try:
        if button == "longer":  # a run that was cut short is taken up where it stopped
            if not heavy().repeat(analysis_of(table.rules).extend_run, system, plays):
                raise Refused("Another long run is being dealt. Ask again once it has finished.")
        elif button == "forget":
            with transaction(db()):
                betting.forget_plan(db(), current_player().id, table.name)
            flash("Your ramp is forgotten, and your bets are no longer checked.")
        elif button in ("save", "replace"):
            # The question names the bets on record, so it is asked again if there have been more.
            checked = str(_bets_checked(table))
            is_sure = button == "replace" and request.args.get("replacing") == checked
            return {} if _save(table, form, system, is_sure) else {"replacing": checked}
    except BadField:  # the page that follows marks the field, and says why
        flash("Your ramp was not saved.")
    except Refused as refusal:
        flash(str(refusal))
    return {}


def _save(table: Table, form: RampForm, system: CountSystem, may_erase: bool) -> bool:
    """Save the ramp, or return False if that would erase another's record without leave."""
    if not is_own(table):
        raise Refused("That ramp is for other rules than yours. Set Your Rules to them first.")
    plan = form.plan(analysis_of(table.rules), system)
    if plan != _saved_at(table) and _bets_checked(table) and not may_erase:
        return False
    # A blank ramp stands for the plain one, which a later release might work out differently.
    question = form.typed | {"ramp": form.ramp.text.strip() or as_typed(plan)["ramp"]}
    with transaction(db()):
        betting.save_plan(db(), current_player().id, table, plan, question)
    SYSTEM.set(system.key)
    flash(f"Your ramp is saved. Your bets at {table.title} are now checked against it.")
    return True
