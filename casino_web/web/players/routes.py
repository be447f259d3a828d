"""A browser's players are listed, added, changed and removed here."""

from functools import partial

from flask import Blueprint, abort, flash, request
from flask.typing import ResponseReturnValue

from casino_web.web.forms import Form, ParsedField
from casino_web.web.pages import go_to, page
from casino_web.web.players.saved_game import play_as, private_address
from casino_web.web.state import household
from casino_web.web.state.commit import AskAgain, posted_turn
from casino_web.web.state.household import PICTURES, Member
from casino_web.web.state.keys import MOST_PLAYERS
from casino_web.web.state.player import current_player
from casino_web.web.state.saved_game import keep_in_database
from casino_web.web.state.traces import wipe_traces
from casino_web.web.store import players, profiles
from casino_web.web.store.database import db, transaction
from casino_web.web.store.erasing import erase_player

blueprint = Blueprint("players", __name__, url_prefix="/players")


class PlayerForm(Form):
    name = ParsedField("Name")
    picture = ParsedField("Picture", choices={each: each.title() for each in PICTURES})
    betting = ParsedField(
        "Games",
        choices={"yes": "Every game", "no": "No betting"},
        default="yes",
        hint="No betting is for a child, who then plays Full War.",
    )

    #: This is the player who is being changed, unless one is being added.
    member: Member | None = None

    def validate_name(self, field: ParsedField) -> None:
        if self.member and not (self.member.profile.name or field.text.strip()):
            field.data = ""  # a guest may stay one
            return
        taken = [each.profile.name for each in household.household() if each != self.member]
        field.data = household.parse_persons_name(field.text, taken)


@blueprint.route("", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    form = PlayerForm(request.form, picture=household.free_picture())
    if request.method == "POST":
        with form.showing_refusals("name"):
            name = form.check().name.data
            household.add(name, no_betting=form.betting.data == "no")
            flash(f"{name} is playing now.")
            return go_to("players.index")
    return page(
        "players/players.html",
        members=[(each, players.summary(db(), each.id)) for each in household.household()],
        playing=household.handle_of(current_player().id),
        most=MOST_PLAYERS,
        form=form,
    )


@blueprint.post("/<handle>/play")
def switch(handle: str) -> ResponseReturnValue:
    return play_as(_member(handle).id)


@blueprint.route("/<handle>", methods=["GET", "POST"])
def change(handle: str) -> ResponseReturnValue:
    member = _member(handle)
    form = PlayerForm(
        request.form,
        name=member.profile.name,
        picture=member.profile.picture or household.free_picture(),
        betting="no" if member.profile.no_betting else "yes",
    )
    form.member = member
    if request.method == "POST" and form.validate():
        name, picture, no_betting = form.name.data, form.picture.data, form.betting.data == "no"
        with transaction(db()):
            _keep(member)
            profiles.describe(db(), member.id, name, picture, no_betting=no_betting)
        return go_to("players.index")
    return page("players/change.html", member=member, form=form)


@blueprint.route("/<handle>/remove", methods=["GET", "POST"])
def remove(handle: str) -> ResponseReturnValue:
    if current_player().profile.no_betting:  # or a child could tap a parent's game away
        flash("A player with no betting cannot remove anyone. Play as someone else first.")
        return go_to("players.index")
    _keep(member := _member(handle))
    summary = players.summary(db(), member.id)
    assert summary
    if request.method != "POST":
        address = private_address(member.id).address
        return page("players/remove.html", member=member, summary=summary, address=address)
    if request.form.get("game") == "erase":
        if posted_turn() != str(summary.revision):
            raise AskAgain
        erase = partial(erase_player, player=member.id)
        with transaction(db()):
            erase(db())
        household.remove(member.id)
        flash("That player and their game are erased.")
        wipe_traces(erase)
    else:
        household.remove(member.id)
        flash(f"{member.name} is off this list. The game stays saved, at its private address.")
    return go_to("players.index")


def _member(handle: str) -> Member:
    members = {member.handle: member for member in household.household()}
    if handle not in members:
        flash("That player is not in this browser, so nothing was done.")
        abort(go_to("players.index"))
    return members[handle]


def _keep(member: Member) -> None:
    """Store the member's game. Only the one who is playing can be without a stored one."""
    if member.id == current_player().id:
        keep_in_database(current_player())
