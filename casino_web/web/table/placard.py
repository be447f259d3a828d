"""The placard sets the rules at Your Rules."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import Blueprint, flash, request, session, url_for
from flask.typing import ResponseReturnValue

from casino_web.engine.account.codecs import write_rules
from casino_web.engine.rules import Rules
from casino_web.engine.tables import CUSTOM, PRESETS
from casino_web.engine.words import counted, saving_in_words
from casino_web.odds.analysis import analysis_of, as_priced
from casino_web.web.heavy import heavy
from casino_web.web.pages import go_to, page
from casino_web.web.parts.rules_form import RulesForm, rules_in
from casino_web.web.state.commit import commit_change
from casino_web.web.state.player import current_player
from casino_web.web.state.saved_game import Player

#: One of the ways to ask for heavy work: `if_known`, `if_ready` or `wait_for`.
Fetch = Callable[[Callable[[], float]], float | None]
#: A draft is rules that were chosen but not put to use. It waits in the cookie, under this key.
_DRAFT = "draft"

blueprint = Blueprint("placard", __name__)


@blueprint.route(f"/{CUSTOM}/rules", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    """A query of rules, such as a preset's, fills the placard in without putting it to use."""
    player = current_player()
    saved, form = player.account.custom_rules, RulesForm(request.form)
    if request.method == "POST":
        rules: Rules = form.rules()
        if "preview" not in request.form:
            with form.showing_refusals(""):  # so that the choices stay as they were made
                _use(rules)
                return go_to("tables.show", table=CUSTOM)
    else:
        rules = rules_in(request.args) or saved

    # A script that polls for figures may still be asking about an earlier choice.
    chosen_now = request.method == "POST" or (rules != saved and "figures" not in request.args)
    if chosen_now:
        _keep_draft(player, rules)

    # A refusal is told at once, with or without the figure.
    work = heavy()
    expected = _edge(rules, work.if_ready if form.errors else work.wait_for)
    work.if_ready(analysis_of(rules).expected_return)  # the chart, for the table that follows
    # The many smaller figures are worked out only for a script that polls, or a link that waits.
    fetches: dict[str, Fetch] = {"soon": work.if_ready, "now": work.wait_for}
    for_effects = fetches.get(request.args.get("figures", ""), work.if_known)
    fetch = work.if_known if request.method == "POST" else work.wait_for
    return page(
        "table/placard.html",
        presets=[(name, its, _address(its), _edge(its, fetch)) for name, its in PRESETS.items()],
        form=form,
        choices=RulesForm.showing(rules),
        effect=lambda name, value: _effect(rules, {name: value}, for_effects),
        rules=rules,
        address=_address(rules),
        unsaved=rules != saved,
        draft=_draft(player) if rules == saved else None,
        expected=expected,
    )


def _address(rules: Rules) -> str:
    return url_for("placard.edit", **write_rules(rules))


def _edge(rules: Rules, fetch: Fetch) -> float | None:
    return fetch(analysis_of(as_priced(rules)).edge)


def _effect(rules: Rules, change: dict[str, Any], fetch: Fetch) -> str | None:
    """Say what a change would cost or save for each $100 bet, or None while that is not known."""
    if as_priced(changed := replace(rules, **change)) == as_priced(rules):
        return ""
    before, after = _edge(rules, fetch), _edge(changed, fetch)
    return None if before is None or after is None else saving_in_words(after - before)


def _use(rules: Rules) -> None:
    account = current_player().account
    saved, others = account.custom_rules, account.layout_at(CUSTOM).others
    if not commit_change(lambda account: account.set_rules(rules)):
        return
    _keep_draft(player := current_player(), rules)
    news = "Your rules are in use, and the next deal takes a new shoe."
    if gone := others - player.account.layout_at(CUSTOM).others:
        room = f"This table has just {rules.most_spots} spots"
        news += f" {room}, so {counted(gone, 'other player')} had to go."
    flash("Those rules were in use already." if rules == saved else news)


def _keep_draft(player: Player, rules: Rules) -> None:
    """Rules that are in use already are no draft, and end the one before."""
    in_use = write_rules(player.account.custom_rules).items()
    if changes := dict(write_rules(rules).items() - in_use):
        session[_DRAFT] = [player.revision, changes]
    else:
        session.pop(_DRAFT, None)


def _draft(player: Player) -> dict[str, Any] | None:
    """Return the draft's rules, as the query of the placard's address."""
    _, changes = session.get(_DRAFT, (None, None))
    return write_rules(player.account.custom_rules) | changes if changes else None


def fresh_draft(player: Player) -> dict[str, Any] | None:
    """Return the draft, unless the player has played on without it."""
    revision, _ = session.get(_DRAFT, (None, None))
    return _draft(player) if revision == player.revision else None
