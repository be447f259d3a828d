"""Setting the rules at Your Rules."""

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from casino_web.engine.tables import CUSTOM
from casino_web.odds.edge import expected_return
from casino_web.web.forms import ON_EVERY_PLACARD, RulesForm
from casino_web.web.pages import go_to, page
from casino_web.web.state.commit import commit
from casino_web.web.state.player import current_player

blueprint = Blueprint("placard", __name__)


@blueprint.route(f"/{CUSTOM}/rules", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    seat = current_player().seat
    saved = rules = seat.custom_rules
    form = RulesForm(obj=saved)
    if request.method == "POST":
        rules = form.rules(required=ON_EVERY_PLACARD)
        if "preview" not in request.form:
            if commit(lambda seat: seat.set_rules(rules)) and rules != saved:
                flash("Your rules are on the felt, and the next deal takes a new shoe.")
            return go_to("tables.show", table=CUSTOM)
    return page(
        "table/placard.html",
        form=form,
        rules=rules,
        unsaved=rules != saved,
        expected=expected_return(rules),
        open_table=seat.open_table,
    )
