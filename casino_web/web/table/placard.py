"""Setting the rules at Your Rules."""

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import Refused
from casino_web.engine.rules import Rules
from casino_web.engine.tables import CUSTOM
from casino_web.odds.edge import expected_return
from casino_web.web.forms import ON_EVERY_PLACARD, RulesForm
from casino_web.web.pages import go_to, page
from casino_web.web.state.commit import commit_errand
from casino_web.web.state.player import current_player
from casino_web.web.workshop import WORKSHOP, work_out

blueprint = Blueprint("placard", __name__)


@blueprint.route(f"/{CUSTOM}/rules", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    seat = current_player().seat
    saved = rules = seat.custom_rules
    form, error = RulesForm(obj=saved), ""
    if request.method == "POST":
        rules = form.rules(required=ON_EVERY_PLACARD)
        if "preview" not in request.form:
            try:
                _use(rules, saved)
                return go_to("tables.show", table=CUSTOM)
            except Refused as refusal:  # answered here, so that the choices stay as they were made
                error = str(refusal)
    # A refusal is told at once, with or without the figure.
    expected = (
        WORKSHOP.if_ready(expected_return, rules) if error else work_out(expected_return, rules)
    )
    return page(
        "table/placard.html",
        form=form,
        rules=rules,
        unsaved=rules != saved,
        expected=expected,
        open_table=seat.open_table,
        error=error,
    )


def _use(rules: Rules, saved: Rules) -> None:
    if commit_errand(lambda seat: seat.set_rules(rules)):
        if rules == saved:
            flash("Those rules were on the felt already.")
        else:
            flash("Your rules are on the felt, and the next deal takes a new shoe.")
