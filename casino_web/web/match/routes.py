"""These are the addresses of matches. Each page's forms are posted to that page."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from casino_web.engine.errors import Refused, reading
from casino_web.engine.match.match import LENGTHS, NEXT, RULES, SEATS, Choice
from casino_web.engine.moves import parse_move
from casino_web.engine.parsing.numbers import parse_chips
from casino_web.odds.analysis import analysis_of
from casino_web.odds.rivals import RIVALS, STAND_IN, USUAL_RIVALS
from casino_web.web.forms import Form, ParsedField
from casino_web.web.heavy import heavy
from casino_web.web.match import seating
from casino_web.web.match.page import ending_page, match_page
from casino_web.web.match.words import Voice
from casino_web.web.pages import go_to, option, page
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import set_posted_preferences
from casino_web.web.state.stored_games import Changed, advance, change_game
from casino_web.web.store import games, matches
from casino_web.web.store.database import db, transaction
from casino_web.web.store.matches import Input, StoredMatch

#: What a button of each name does with its value.
_SEATING: dict[str, Callable[[StoredMatch, str, str], StoredMatch]] = {
    "name": seating.sit_down,
    "rival": seating.add_rival,
    "remove": seating.remove,
    "start": lambda match, player, _: seating.start(match, player),
    "hand-over": seating.hand_over,
    "take-back": lambda match, player, _: seating.take_back(match, player),
}

blueprint = Blueprint("match", __name__, url_prefix="/match")


class MatchForm(Form):
    """Each page of a match shows one of these fields."""

    name = ParsedField("Your name")
    bet = ParsedField("Bet")


@blueprint.context_processor
def vocabulary() -> dict[str, object]:
    usual, stand_in = USUAL_RIVALS, RIVALS[STAND_IN].name
    return {"RIVALS": RIVALS, "USUAL_RIVALS": usual, "STAND_IN": stand_in, "MOST": SEATS[-1]}


@blueprint.errorhandler(NotFound)
def unknown(error: NotFound) -> ResponseReturnValue:
    why = "Check that the address is whole. The match may also have been erased by its players."
    return page("error.html", status=404, title="There is no such match", why=why), 404


@blueprint.get("")
def index() -> ResponseReturnValue:
    latest = matches.of_player(db(), current_player().id, most=1)
    if latest and not latest[0].chips and not request.args:
        return go_to("match.show", match_id=latest[0].id)
    return _start_page(MatchForm(), option("rounds", LENGTHS, LENGTHS[0]))


@blueprint.post("")
def create() -> ResponseReturnValue:
    player, form = current_player().id, MatchForm(request.form)
    rounds = option("rounds", LENGTHS, LENGTHS[0])
    with form.showing_refusals():
        if "name" in request.form:
            return _add(seating.sit_down(seating.new_match(player, rounds), player, form.name.text))
        return _add(seating.against_rivals(player, rounds))
    return _start_page(form, rounds)


def _add(match: StoredMatch) -> ResponseReturnValue:
    with transaction(db()):
        # The form names the match that was the latest, so its twin finds another and starts none.
        latest = matches.of_player(db(), match.player, most=1)
        if latest and not latest[0].chips and latest[0].id != request.form.get("after"):
            return go_to("match.show", match_id=latest[0].id)
        matches.add(db(), match)
    return go_to("match.show", match_id=match.id)


@blueprint.get("/<match_id>")
def show(match_id: str) -> ResponseReturnValue:
    heavy().if_ready(analysis_of(RULES).expected_return)  # the chart, before a rival needs it
    stored = _load(match_id)
    if stored.chips and not stored.seats_of(current_player().id):
        return go_to("match.ending", match_id=match_id)
    return match_page(stored, current_player().id, MatchForm())


@blueprint.get("/<match_id>/revision")
def revision(match_id: str) -> ResponseReturnValue:
    """Answer the poll of a page that waits for the others."""
    return str(games.revision(db(), StoredMatch, match_id)), {"Content-Type": "text/plain"}


@blueprint.post("/<match_id>")
def act(match_id: str) -> ResponseReturnValue:
    player, sent, load = current_player().id, request.form, partial(_load, match_id)
    if sent.get("move") == NEXT and load().chips:
        return go_to("match.ending", match_id=match_id)
    with (form := MatchForm(sent)).showing_refusals():
        if button := next((name for name in _SEATING if name in sent), None):
            change_game(load, lambda was: Changed(_SEATING[button](was, player, sent[button])))
        elif not set_posted_preferences():
            advance(load, Input(_posted_choice(form)), _play)
        return go_to("match.show", match_id=match_id)
    return match_page(load(), player, form)


@blueprint.get("/<match_id>/ending")
def ending(match_id: str) -> ResponseReturnValue:
    if not (stored := _load(match_id)).chips:
        return go_to("match.show", match_id=match_id)
    return ending_page(stored, current_player().id)


@blueprint.post("/<match_id>/ending")
def rematch(match_id: str) -> ResponseReturnValue:
    """The first to ask starts it, and the others join that one."""
    player = current_player().id

    def with_a_rematch(stored: StoredMatch) -> Changed[StoredMatch]:
        if not stored.chips or not stored.seats_of(player):
            raise Refused("A rematch is for the players of a finished match.")
        if games.revision(db(), StoredMatch, stored.rematch) is not None:
            return Changed(stored)
        again = seating.rematch_of(stored, player)
        return Changed(replace(stored, rematch=again.id), partial(matches.add, db(), again))

    again = change_game(partial(_load, match_id), with_a_rematch).rematch
    change_game(partial(_load, again), lambda stored: Changed(seating.take_back(stored, player)))
    return go_to("match.show", match_id=again)


def _load(match_id: str) -> StoredMatch:
    return games.get(db(), StoredMatch, match_id) or abort(404)


def _play(stored: StoredMatch, given: Input) -> Changed[StoredMatch]:
    """A bet or a move is for the holder of the seat in turn. Anyone with a seat may go on."""
    player, choice = current_player().id, given.choice
    if not stored.started:
        raise Refused("The match has not started.")
    if not stored.seats_of(player):
        raise Refused("You have no seat in this match, so you can only watch.")
    match = stored.replay().match
    if choice != NEXT and match.turn is not None and not stored.is_played_by(match.turn, player):
        raise Refused(f"It is the turn of {stored.seats[match.turn].name}, so nothing was played.")
    with reading("bet") if isinstance(choice, int) else nullcontext():
        match.take(choice)
    to_the_end = choice == NEXT and not stored.anyone_plays_on(match)
    return Changed(stored.with_input(given).with_rivals_choices(match, to_the_end=to_the_end))


def _start_page(form: MatchForm, rounds: int) -> str:
    player = current_player().id
    past = [Voice(each.without_seed, player) for each in matches.of_player(db(), player)]
    return page("match/start.html", bankroll=None, past=past, rounds=rounds, form=form)


def _posted_choice(form: MatchForm) -> Choice:
    # A bet form can be sent without any button.
    if (move := request.form.get("move", "bet" if "bet" in request.form else "")) != "bet":
        return NEXT if move == NEXT else parse_move(move)
    with reading("bet"):
        return parse_chips(form.bet.text)
