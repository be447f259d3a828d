"""These are the addresses of matches. Each page's forms are posted to that page."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from casino_web.engine.errors import Refused, reading
from casino_web.engine.match.match import LENGTHS, NEXT, RULES, SEATS
from casino_web.odds.analysis import analysis_of
from casino_web.odds.rivals import RIVALS, STAND_IN, USUAL_RIVALS
from casino_web.web.heavy import heavy
from casino_web.web.match import seating
from casino_web.web.match.form import MatchForm
from casino_web.web.match.loading import latest_after, load_match, viewer_of
from casino_web.web.match.page import ending_page, match_page, seats_page
from casino_web.web.match.words import voices_of
from casino_web.web.pages import go_to, option, page
from casino_web.web.state.commit import Stale
from casino_web.web.state.player import current_player
from casino_web.web.state.preferences import set_posted_preferences
from casino_web.web.state.stored_games import Changed, advance, change_game
from casino_web.web.store import games, matches, results
from casino_web.web.store.database import db, transaction
from casino_web.web.store.matches import Input, StoredMatch

#: What a button of each name does with its value.
_SEATING: dict[str, Callable[[StoredMatch, str, str], StoredMatch]] = {
    "rival": seating.add_rival,
    "remove": seating.remove,
    "start": lambda match, player, _: seating.start(match, player),
    "hand-over": seating.hand_over,
    "take-back": seating.take_back,
}
_LATEST_LISTED = 5

blueprint = Blueprint("match", __name__, url_prefix="/match")


@blueprint.context_processor
def vocabulary() -> dict[str, object]:
    usual, stand_in = USUAL_RIVALS, RIVALS[STAND_IN].name
    return {"RIVALS": RIVALS, "USUAL_RIVALS": usual, "STAND_IN": stand_in, "MOST": SEATS[-1]}


@blueprint.errorhandler(NotFound)
def unknown(error: NotFound) -> ResponseReturnValue:
    why = "The invitation was cancelled, the match was erased, or the address is not whole."
    return page("error.html", status=404, title="There is no such match", why=why), 404


@blueprint.get("")
def index() -> ResponseReturnValue:
    if not request.args and (latest := matches.to_go_back_to(db(), current_player().id)):
        return go_to("match.show", match_id=latest.id)
    return _start_page(MatchForm(rounds=option("rounds", LENGTHS, LENGTHS[0])))


@blueprint.post("")
def create() -> ResponseReturnValue:
    player, rounds = current_player(), option("rounds", LENGTHS, LENGTHS[0])
    with (form := MatchForm(rounds=rounds)).showing_refusals():
        if "alone" in request.form or "name" not in request.form:
            return _add(seating.against_rivals(player.id, player.profile.picture, rounds))
        return _add(seating.sit_down(seating.new_match(player.id, rounds), form.own_seat()))
    return _start_page(form)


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
    viewer = viewer_of(stored := load_match(match_id))
    if not stored.started:
        return seats_page(stored, viewer, MatchForm())
    if stored.chips and not stored.seats_of(viewer):
        return go_to("match.ending", match_id=match_id)
    return match_page(stored, viewer, MatchForm())


@blueprint.get("/<match_id>/seats")
def seats(match_id: str) -> ResponseReturnValue:
    """Show where a latecomer sits down, which is at the latest of a match's rematches."""
    stored = latest_after(match_id)
    if not stored.started:
        return go_to("match.show", match_id=stored.id)
    if stored.id != match_id:
        return go_to("match.seats", match_id=stored.id)
    return seats_page(stored, viewer_of(stored), MatchForm())


@blueprint.get("/<match_id>/revision")
def revision(match_id: str) -> ResponseReturnValue:
    """Answer the poll of a page that waits for the others."""
    return str(games.revision(db(), StoredMatch, match_id)), {"Content-Type": "text/plain"}


@blueprint.post("/<match_id>")
def act(match_id: str) -> ResponseReturnValue:
    sent, form, load = request.form, MatchForm(), partial(load_match, match_id)
    if "name" in sent:
        return _sit_down(latest_after(match_id), form)
    if "cancel" in sent:
        return _cancel(match_id)
    if sent.get("move") == NEXT and load().chips:
        return go_to("match.ending", match_id=match_id)
    with form.showing_refusals():
        if button := next((name for name in _SEATING if name in sent), None):
            change_game(load, partial(_reseat, button))
        elif not set_posted_preferences():
            advance(load, Input(form.choice()), _play)
        return go_to("match.show", match_id=match_id)
    return match_page(stored := load(), viewer_of(stored), form)


def _reseat(button: str, was: StoredMatch) -> Changed[StoredMatch]:
    """A form that names a turn, as the offer to stop waiting for someone does, is for that turn."""
    now = _SEATING[button](was, viewer_of(was), request.form[button])
    if now != was and request.form.get("turn") not in (None, str(was.turn)):
        raise Stale
    return _changed(was, now)


def _sit_down(stored: StoredMatch, form: MatchForm) -> ResponseReturnValue:
    viewer, load = viewer_of(stored), partial(load_match, stored.id)
    with form.showing_refusals():
        seat = form.seat(viewer)
        stored = change_game(load, lambda was: Changed(seating.sit_down(was, seat)))
        if any(each.name == seat.name for each in stored.latecomers):
            news = "is over" if stored.chips else "has begun"
            flash(f"This match {news}, so {seat.name} has a seat in the rematch.")
        return go_to("match.ending" if stored.chips else "match.show", match_id=stored.id)
    return seats_page(load(), viewer, form)


def _cancel(match_id: str) -> ResponseReturnValue:
    with transaction(db()):
        seating.check_can_cancel(stored := load_match(match_id), viewer_of(stored))
        games.delete(db(), stored)
    flash("The invitation is cancelled.")
    return go_to("match.index", new=1)


@blueprint.get("/<match_id>/ending")
def ending(match_id: str) -> ResponseReturnValue:
    if not (stored := load_match(match_id)).chips:
        return go_to("match.show", match_id=match_id)
    return ending_page(stored, viewer_of(stored))


@blueprint.post("/<match_id>/ending")
def rematch(match_id: str) -> ResponseReturnValue:
    """Start the rematch, or join the one that has begun. A newcomer is first asked to sit."""
    player = viewer_of(ended := load_match(match_id))
    if not ended.expects(player):
        return go_to("match.seats", match_id=match_id)

    def with_a_rematch(stored: StoredMatch) -> Changed[StoredMatch]:
        if not stored.chips or not stored.expects(player):
            raise Refused("A rematch is for the players of a finished match.")
        if games.revision(db(), StoredMatch, stored.rematch) is not None:
            return Changed(stored)
        again = seating.rematch_of(stored, player)
        return Changed(replace(stored, rematch=again.id), partial(matches.add, db(), again))

    again = change_game(partial(load_match, match_id), with_a_rematch).rematch
    change_game(
        partial(load_match, again), lambda stored: Changed(seating.take_back(stored, player))
    )
    return go_to("match.show", match_id=again)


def _changed(was: StoredMatch, now: StoredMatch) -> Changed[StoredMatch]:
    """Return the change, with the players' results if it is the one that ends the match."""
    ends_it = now.chips and not was.chips
    return Changed(now, partial(results.add, db(), now.kind, now.sides) if ends_it else None)


def _play(stored: StoredMatch, given: Input) -> Changed[StoredMatch]:
    """A bet or a move is for the holder of the seat in turn. Anyone with a seat may go on."""
    player, choice = viewer_of(stored), given.choice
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
    played = stored.with_input(given).with_rivals_choices(match, to_the_end=to_the_end)
    return _changed(stored, played)


def _start_page(form: MatchForm) -> str:
    player = current_player().id
    latest = matches.of_player(db(), player)
    after, past = latest[0].id if latest else "", voices_of(latest, player)[:_LATEST_LISTED]
    return page("match/start.html", bankroll=None, past=past, after=after, form=form)
