"""The checkout on the web: its start, its shoes and its report."""

from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import BadField, Refused
from casino_web.engine.money import DOLLAR
from casino_web.engine.moves import Move
from casino_web.engine.tables import TABLES
from casino_web.engine.view.view import RoundView, view_of
from casino_web.engine.words import signed
from casino_web.odds.analysis import analysis_of
from casino_web.training.betting import BettingPlan
from casino_web.training.checkout import FEWEST_ROUNDS, Checkout, Mark, new_setting
from casino_web.training.codecs import with_system
from casino_web.training.drills.question import Typed
from casino_web.web.heavy import heavy
from casino_web.web.learn.practice import practice_page, without_totals
from casino_web.web.learn.system import adopt_system
from casino_web.web.pages import go_to, page
from casino_web.web.parts.choices import COUNTABLE, chosen_table, is_own, name_of
from casino_web.web.state.player import current_player
from casino_web.web.store import betting, progress
from casino_web.web.store.database import db, transaction
from casino_web.web.table import antonella
from casino_web.web.table.felt import Stock, lay_out

DRILL = "checkout"
_PLAIN_BASE = 10 * DOLLAR
_NO_TOTAL = "\N{NO-BREAK SPACE}"

blueprint = Blueprint("checkout", __name__, url_prefix="/train/checkout")


@blueprint.route("", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    chosen, system, player = chosen_table(COUNTABLE), adopt_system(), current_player().id
    table, rules, analysis = chosen.name, chosen.rules, analysis_of(chosen.rules)
    heavy().if_ready(analysis.count_plays, system)  # which the report will need
    saved = betting.plan_at(db(), player, table, rules) if is_own(chosen) else None
    if not (plan := saved if saved and saved.system == system else None):
        plan = BettingPlan(system, _PLAIN_BASE, heavy().wait_for(analysis.plain_ramp, system))
    latest = _latest()
    if request.method == "POST":
        # The question names the rounds played, so it is asked again if there have been more.
        if latest and _is_under_way(latest) and request.form.get("erase") != str(latest.rounds):
            return go_to("checkout.start_over", table=name_of(chosen), count=system.key)
        betting.save_checkout(db(), player, new_setting(table, rules, plan), [])
        return go_to("checkout.shoe")
    return page(
        "learn/checkout_start.html",
        table=chosen,
        plan=plan,
        is_own=plan is saved,
        latest=latest,
        fewest_rounds=FEWEST_ROUNDS,
    )


@blueprint.get("/start-over")
def start_over() -> ResponseReturnValue:
    table, system = chosen_table(COUNTABLE), adopt_system()
    wanted: dict[str, Any] = {"table": name_of(table), "count": system.key}
    if not _is_under_way(latest := _latest()):
        return go_to("checkout.index", **wanted)
    return page("learn/checkout_erase.html", checkout=latest, wanted=wanted)


@blueprint.route("/shoe", methods=["GET", "POST"])
def shoe() -> ResponseReturnValue:
    if not (stored := betting.checkout(db(), current_player().id)):
        return go_to("checkout.index")
    (setting, answers), form = stored, request.form
    checkout = Checkout(setting, answers)
    if request.method != "POST":
        return _page(checkout, answers) if checkout.asks else _report(checkout)

    # A form that is sent twice, or from a page that was left behind, changes nothing.
    if checkout.asks and form.get("turn") == str(len(answers)):
        answer: Typed = (form.get("move") or form.get("bet", ""),)
        if checkout.asks == "count":
            answer = form.get("answer", ""), form.get("decks", "")
        try:
            checkout.take(*answer)
        except Refused as refusal:
            return _page(Checkout(setting, answers), answers, BadField("count", str(refusal)))
        _store(checkout, setting, [*answers, answer])
    return go_to("checkout.shoe")


def _latest() -> Checkout | None:
    stored = betting.checkout(db(), current_player().id)
    return Checkout(*stored) if stored else None


def _is_under_way(checkout: Checkout | None) -> bool:
    return bool(checkout and checkout.asks and checkout.rounds)


def _store(checkout: Checkout, setting: dict[str, Any], answers: list[Typed]) -> None:
    connection, player = db(), current_player().id
    passed = not checkout.asks and _passes(_marks(checkout))
    with transaction(connection):
        if betting.checkout(connection, player) != (setting, answers[:-1]):
            return
        betting.save_checkout(connection, player, setting, answers)
        if not checkout.asks:
            progress.add_to_tally(connection, player, with_system(DRILL, checkout.system), passed)


def _marks(checkout: Checkout) -> dict[str, list[Mark]]:
    heavy().wait_for(analysis_of(checkout.rules).count_plays, checkout.system)
    return checkout.report()


def _passes(report: dict[str, list[Mark]]) -> bool:
    return all(mark.right for marks in report.values() for mark in marks)


def _report(checkout: Checkout) -> str:
    report = _marks(checkout)
    return page(
        "learn/checkout_report.html", checkout=checkout, report=report, passed=_passes(report)
    )


def _page(checkout: Checkout, answers: list[Typed], error: BadField | None = None) -> str:
    seat, rules = checkout.seat, checkout.rules
    round_ = None if checkout.at_a_fresh_shoe else seat.round
    view = without_totals(view_of(round_), _NO_TOTAL) if round_ else None
    round_number = checkout.rounds + 1 if checkout.asks == "bet" else checkout.rounds
    return practice_page(
        "learn/checkout.html",
        view,
        seat.record if checkout.has_new_cards else None,
        Stock(rules.size, 0, min(checkout.dealt, rules.size), tray_only=True),
        antonella.Speech(f"Round {round_number}."),
        _question(checkout, view),
        revision=len(answers),
        checkout=checkout,
        error=error,
        table=TABLES[checkout.table],
        rules=rules,
        felt=lay_out(view, seat.layout_at(checkout.table)),
    )


def _question(checkout: Checkout, view: RoundView | None) -> str:
    if checkout.asks == "count":
        decks = ", and how many decks are left" if checkout.system.balanced else ""
        return f"What is the running count{decks}?"
    if not view:
        return f"A fresh shoe, and the count is {signed(checkout.running)}. Your bet?"
    if checkout.asks == "bet":
        return "Count what is on the felt. Then, your bet?"
    return "Insurance?" if Move.INSURE in view.legal_moves else "Your move."
