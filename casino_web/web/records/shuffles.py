"""These pages show the shuffles' commitments, the player's phrase, and each deck's proof."""

from flask import Blueprint, Response, abort, flash, request
from flask.typing import ResponseReturnValue

from casino_web.engine.account.account import Account
from casino_web.engine.errors import Refused
from casino_web.engine.shuffle.fair import MAX_PHRASE
from casino_web.engine.shuffle.proof import Proof, write_proof
from casino_web.web.forms import Form, ParsedField
from casino_web.web.pages import go_to, page, position
from casino_web.web.state.commit import commit_change
from casino_web.web.state.player import current_player
from casino_web.web.store.database import db
from casino_web.web.store.history import rounds, shuffles

PAGE = 20
_PHRASE_SET = "Your phrase is set. It goes into every shuffle from the next one on."
_PHRASE_CLEARED = "Your phrase is cleared. From the next shuffle on, the seed alone decides."

blueprint = Blueprint("shuffles", __name__)


class PhraseForm(Form):
    phrase = ParsedField("Your phrase", hint=f"up to {MAX_PHRASE} characters")


@blueprint.get("/shuffles")
def index(refused: PhraseForm | None = None) -> str:
    player = current_player()
    account, shoe, made = player.account, player.account.shoe, player.account.shoe.shuffles_made
    retired = shuffles.before(db(), player.id, position("before", rounds.LAST), PAGE + 1)
    return page(
        "records/shuffles.html",
        made=made,
        in_use=shoe.shuffle and {"table": shoe.shuffle.table, "phrase": shoe.shuffle.phrase},
        commitments={number: shoe.commitment(number) for number in range(made, made + 3)},
        phrase=shoe.phrase,
        form=refused or PhraseForm(phrase=shoe.phrase),
        last_table=account.record and account.record.table,
        retired=retired[:PAGE],
        older=retired[PAGE - 1].number if len(retired) > PAGE else None,
    )


@blueprint.post("/shuffles")
def change() -> ResponseReturnValue:
    if "shuffle" in request.form:
        if commit_change(Account.new_shuffle):
            flash("The deck is retired and its seed revealed. Your next deal takes a new shuffle.")
        return go_to("shuffles.index")
    if "phrase" not in request.form:
        raise Refused("No phrase was sent, so nothing was changed.")
    with (form := PhraseForm(request.form)).showing_refusals("phrase"):
        if commit_change(lambda account: account.set_phrase(form.phrase.text)):
            flash(_PHRASE_SET if form.phrase.text else _PHRASE_CLEARED)
        return go_to("shuffles.index")
    return index(form)


@blueprint.get("/shuffles/<string(length=64):commitment>")
def show(commitment: str) -> str:
    proof, played = _proof(commitment)
    runs = list(zip(played, proof.dealt, strict=True))
    return page("records/shuffle.html", proof=proof, fault=proof.fault(), runs=runs)


@blueprint.get("/shuffles/<string(length=64):commitment>.json")
def download(commitment: str) -> Response:
    proof, _ = _proof(commitment)
    saved_as = f"attachment; filename=shuffle-{proof.shuffle.number}.json"
    return Response(write_proof(proof), 200, {"Content-Disposition": saved_as}, "application/json")


def _proof(commitment: str) -> tuple[Proof, list[rounds.StoredRound]]:
    """The dealt cards come from the history, not from the shuffle that they are checked against."""
    player = current_player().id
    shuffle = shuffles.get(db(), player, commitment) or abort(404)
    played = rounds.from_shuffle(db(), player, shuffle.number)
    runs = (run for each in played for run in each.record.runs())
    dealt = tuple(run for run in runs if run.shuffle == shuffle.number)
    return Proof(shuffle, commitment, tuple(shuffle.order()), dealt), played
