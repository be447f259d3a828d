"""These are the pages of the checkout: its start, its shoes and its report."""

from functools import partial

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from casino_web.engine.account.codecs import read_rules, write_rules
from casino_web.engine.errors import Refused, reading
from casino_web.engine.money import DOLLAR
from casino_web.engine.moves import Move
from casino_web.engine.shuffle.fair import new_seed
from casino_web.engine.tables import Table
from casino_web.engine.view.view import RoundView, view_of, without_totals
from casino_web.engine.words import signed
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.ramp import parse_ramp
from casino_web.odds.counting.systems import system_named
from casino_web.training.betting import BettingPlan
from casino_web.training.checkout import FEWEST_ROUNDS, Checkout
from casino_web.training.codecs import read_typed, with_system, write_typed
from casino_web.training.question import Typed
from casino_web.web.felt.cues import practice_cues
from casino_web.web.felt.rounds import lay_out
from casino_web.web.felt.scene import Speech, Stock
from casino_web.web.forms import AnswerForm
from casino_web.web.heavy import heavy
from casino_web.web.pages import go_to, page
from casino_web.web.parts.choices import COUNTABLE, adopt_system, is_own, table_under
from casino_web.web.parts.table_in_mind import chosen_table
from casino_web.web.state.player import current_player
from casino_web.web.state.stored_games import Changed, advance, change_game
from casino_web.web.store import games
from casino_web.web.store.database import db
from casino_web.web.store.games import StoredCheckout
from casino_web.web.store.learning import answers, betting, progress
from casino_web.web.store.learning.answers import Answer

DRILL = "checkout"
_PLAIN_BASE = 10 * DOLLAR
_NO_TOTAL = "\N{NO-BREAK SPACE}"

blueprint = Blueprint("checkout", __name__, url_prefix="/train/checkout")


@blueprint.route("", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    chosen, system = chosen_table(COUNTABLE), adopt_system()
    analysis = analysis_of(chosen.rules)
    heavy().if_ready(analysis.count_plays, system)  # which the moves are marked by
    saved = betting.plan_at(db(), current_player().id, chosen) if is_own(chosen) else None
    if not (plan := saved if saved and saved.system == system else None):
        plan = BettingPlan(system, _PLAIN_BASE, heavy().wait_for(analysis.plain_ramp, system))
    latest = _replay(_load())
    if request.method == "POST":
        # The question names the rounds played, so it is asked again if there have been more.
        to_lose = latest.rounds if latest and latest.asks else 0
        if to_lose and request.form.get("erase") != str(to_lose):
            return page("learn/checkout/erase.html", checkout=latest)
        change_game(_load, lambda old: Changed(_new(old, chosen, plan)))
        return go_to("checkout.shoe")
    return page(
        "learn/checkout/start.html",
        table=chosen,
        plan=plan,
        is_saved=plan is saved,
        latest=latest,
        fewest_rounds=FEWEST_ROUNDS,
    )


@blueprint.route("/shoe", methods=["GET", "POST"])
def shoe() -> ResponseReturnValue:
    sent, form = request.form, AnswerForm(request.form)
    if request.method == "POST":
        button = sent.get("move") or sent.get("bet")
        typed = (button,) if button else (form.answer.text, form.decks.text)
        with form.showing_refusals():
            advance(_load, write_typed(typed), partial(_play, typed))
            return go_to("checkout.shoe")
    if not (checkout := _replay(stored := _load())):
        return go_to("checkout.index")
    _wait_for_the_plays(checkout)
    if checkout.asks:
        return _page(stored, checkout, form)
    return page("learn/checkout/report.html", checkout=checkout, report=checkout.report())


def _load() -> StoredCheckout:
    player = current_player().id
    return games.get(db(), StoredCheckout, player) or StoredCheckout(player, player)


def _new(old: StoredCheckout, table: Table, plan: BettingPlan) -> StoredCheckout:
    return StoredCheckout(
        old.id,
        old.player,
        new_seed().hex(),
        first_turn=old.turn + 1,
        table=table.name,
        rules=write_rules(table.rules),
        system=plan.system.key,
        base=plan.base,
        ramp=str(plan.ramp),
        fewest_rounds=FEWEST_ROUNDS,
    )


def _replay(stored: StoredCheckout) -> Checkout | None:
    if not stored.seed:
        return None
    table = table_under(stored.table, read_rules(stored.table, stored.rules))
    plan = BettingPlan(system_named(stored.system), stored.base, parse_ramp(stored.ramp))
    checkout = Checkout(table, plan, bytes.fromhex(stored.seed), stored.fewest_rounds)
    for typed in stored.inputs:
        checkout.take(*read_typed(typed))
    return checkout


def _play(typed: Typed, stored: StoredCheckout, given: str) -> Changed[StoredCheckout]:
    if not (checkout := _replay(stored)):
        raise Refused("That checkout has been erased.")
    _wait_for_the_plays(checkout)
    before = len(checkout.answered)
    with reading("answer"):
        checkout.take(*typed)
        graded = [(each, each.question.grade(each.answer)) for each in checkout.answered[before:]]
    has_passed = not checkout.asks and checkout.is_flawless

    def log() -> None:
        for each, grade in graded:
            answer = Answer(DRILL, f"{stored.turn + 1} {each.part}", (each.answer,))
            answers.add(db(), stored.player, answer, grade)
        if not checkout.asks:
            tally = with_system(DRILL, checkout.system)
            progress.add_to_tally(db(), stored.player, tally, has_passed)

    return Changed(stored.with_input(given), log)


def _wait_for_the_plays(checkout: Checkout) -> None:
    heavy().wait_for(analysis_of(checkout.rules).count_plays, checkout.system)


def _page(stored: StoredCheckout, checkout: Checkout, form: AnswerForm) -> str:
    account, rules = checkout.account, checkout.rules
    round_ = None if checkout.at_a_fresh_shoe else account.round
    view = without_totals(view_of(round_), _NO_TOTAL) if round_ else None
    record = account.record if checkout.has_new_cards else None
    scene = lay_out(checkout.table, view, account.layout_at(checkout.table.name))
    scene = scene._replace(
        stock=Stock(rules.decks, rules.size, 0, min(checkout.dealt, rules.size), tray_only=True),
        speech=Speech(f"Round {checkout.rounds + (checkout.asks == 'bet')}."),
        sentence=_question(checkout, view),
        cues=practice_cues(view, record, tray_only=True) if view and record else (),
    )
    return page(
        "learn/checkout/felt.html",
        scene=scene.announcing(),
        legal_moves=view.legal_moves if view else (),
        revision=stored.turn,
        checkout=checkout,
        form=form,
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
