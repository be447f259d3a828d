"""A player makes a strategy card of their own, and has it scored. It lives in the address."""

from io import BytesIO
from typing import Any, NamedTuple

from flask import Blueprint, flash, redirect, request, send_file
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField
from werkzeug.exceptions import RequestEntityTooLarge

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.errors import Refused
from casino_web.engine.tables import Table
from casino_web.engine.words import counted
from casino_web.odds.analysis import analysis_of
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.strategy.card import Codes, StrategyCard
from casino_web.odds.strategy.card_file import LARGEST_FILE, TOO_LARGE, read_card, write_card
from casino_web.odds.strategy.chart import Code
from casino_web.odds.strategy.situations import Situation
from casino_web.training import card_starts
from casino_web.training.card_codec import read_codes, write_codes
from casino_web.training.card_score import MOST_EXPLAINED, CardScore
from casino_web.web.forms import Form
from casino_web.web.heavy import heavy, whole_chart
from casino_web.web.pages import go_to, option, page
from casino_web.web.parts import choices
from casino_web.web.parts.grids import Mark, grids
from casino_web.web.parts.table_in_mind import chosen_table
from casino_web.web.state.player import current_player
from casino_web.web.store.database import db
from casino_web.web.store.history import rounds

_STARTS = {"dealer": "Like the dealer", "never-bust": "Never bust", "played": "How I really play"}
#: The rounds that "How I really play" looks back over.
_LATEST_ROUNDS = 2_000

blueprint = Blueprint("own_card", __name__, url_prefix="/strategy")


class CardFileForm(Form):
    file = FileField()


class Key(NamedTuple):
    """A key is a cell as a button. Each tap brings the next of its choices."""

    number: int
    situation: Situation
    code: Code
    choices: list[Code]
    differs: bool


@blueprint.get("/mine")
def edit() -> ResponseReturnValue:
    table = chosen_table(choices.AT_BLACKJACK)
    if start := option("start", [*_STARTS, *_tables_like(table)], ""):
        return _go_to("own_card.edit", table, _starting_from(start, table))
    card = _card(table)
    if taps := request.args.getlist("tap"):
        return _go_to("own_card.edit", table, card.own, _anchor=f"cell-{taps[-1]}")
    return _editor(table, card, CardFileForm())


@blueprint.post("/mine")
def upload() -> ResponseReturnValue:
    table = chosen_table(choices.AT_BLACKJACK)
    with (form := CardFileForm(request.files)).showing_refusals("file"):
        if not form.file.data:
            raise Refused("Choose a file first.")
        read = read_card(form.file.data.stream, table.rules)
    if form.errors:
        return _editor(table, _card(table), form)
    card = read.card(whole_chart(table.rules))
    for note in read.notes(card):
        flash(note)
    return _go_to("own_card.score", table, card.own)


@blueprint.url_value_preprocessor
def _make_room_for_a_file(endpoint: str | None, values: dict[str, Any] | None) -> None:
    """This comes before the form is first read, which is to check its token."""
    request.max_content_length = LARGEST_FILE + (request.max_content_length or 0)


@blueprint.errorhandler(RequestEntityTooLarge)
def _too_large(error: RequestEntityTooLarge) -> ResponseReturnValue:
    flash(TOO_LARGE)
    return redirect(request.full_path, 303)


@blueprint.get("/score")
def score() -> ResponseReturnValue:
    table = chosen_table(choices.AT_BLACKJACK)
    card, analysis = _card(table), analysis_of(table.rules)
    if "tap" in request.args:
        return _go_to("own_card.score", table, card.own)
    chart_return = heavy().wait_for(analysis.chart_return)
    return page(
        "tools/card_score.html",
        table=table,
        score=CardScore(card, chart_return, heavy().wait_for(analysis.card_costs, card.changes)),
        most_explained=MOST_EXPLAINED,
        address=choices.address_of(table) | {"card": write_codes(card.own)},
        others=_tables_like(table),
    )


@blueprint.get("/mine.csv")
def download() -> ResponseReturnValue:
    text = write_card(_card(chosen_table(choices.AT_BLACKJACK)).codes())
    return send_file(BytesIO(text.encode()), "text/csv", True, "my-strategy-card.csv")


def _card(table: Table) -> StrategyCard:
    """Return the card in the address, or else the chart, after the taps that the address lists."""
    chart = whole_chart(table.rules)
    own = read_codes(request.args.get("card", "")) or chart.codes()
    card = StrategyCard.of(chart, own)
    by_number = {str(number): situation for number, situation in enumerate(chart.codes())}
    for tap in request.args.getlist("tap"):
        if not (situation := by_number.get(tap)):
            raise Refused("That address names a cell which this table's chart does not have.")
        card = card.with_the_next_choice(situation)
    return card


def _editor(table: Table, card: StrategyCard, form: CardFileForm) -> str:
    keys = [
        Key(number, situation, code, card.choices(situation), card.differs(situation))
        for number, (situation, code) in enumerate(card.codes().items())
    ]
    codes = dict.fromkeys(code for key in keys for code in (key.code, *key.choices))
    return page(
        "tools/own_card.html",
        table=table,
        address=choices.address_of(table),
        card=write_codes(card.own),
        grids=grids({key.situation: key for key in keys}),
        key=sorted(Mark(str(code), code.move, code.in_words) for code in codes),
        changed=sum(key.differs for key in keys),
        starts=_STARTS,
        others={name: its for name, its in _tables_like(table).items() if its != table.title},
        form=form,
    )


def _starting_from(start: str, table: Table) -> Codes:
    chart, rules = whole_chart(table.rules), table.rules
    assert is_blackjack(rules)
    if start == "dealer":
        return card_starts.like_the_dealer(chart, rules)
    if start == "never-bust":
        return card_starts.never_bust(chart)
    if start != "played":
        return card_starts.like_another(chart, whole_chart(choices.table_called(start).rules))
    played = rounds.before(db(), current_player().id, table.name, rounds.LAST, _LATEST_ROUNDS)
    if not (codes := card_starts.as_played(chart, (each.record for each in played))):
        flash(f"You have made no move at {table.title} yet, so this is its chart.")
        return chart.codes()
    flash(
        f"This is what you did most often in your last {counted(len(played), 'round')} here. "
        f"You have met {counted(len(codes), 'cell')}, and the rest follow the chart."
    )
    return codes


def _tables_like(table: Table) -> dict[str, str]:
    ups = up_cards(table.rules)
    return {
        name: its
        for name, its in choices.AT_BLACKJACK.items()
        if up_cards(choices.table_called(name).rules) == ups
    }


def _go_to(endpoint: str, table: Table, codes: Codes, **more: Any) -> ResponseReturnValue:
    return go_to(endpoint, **choices.address_of(table), card=write_codes(codes), **more)
