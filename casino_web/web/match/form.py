"""One form serves every page of a match, and each page shows some of its fields."""

from flask import request

from casino_web.engine.errors import BadField, reading
from casino_web.engine.match.match import LENGTHS, NEXT, Choice
from casino_web.engine.moves import parse_move
from casino_web.engine.parsing.numbers import parse_chips
from casino_web.web.forms import Form, ParsedField
from casino_web.web.state import household
from casino_web.web.state.player import current_player
from casino_web.web.store.matches import MatchSeat


class MatchForm(Form):
    name = ParsedField("Your name")
    rounds = ParsedField("Length", choices={each: f"{each} rounds" for each in LENGTHS})
    bet = ParsedField("Bet")

    def __init__(self, **shown: object) -> None:
        super().__init__(request.form, name=current_player().profile.name, **shown)

    def own_seat(self) -> MatchSeat:
        player = current_player()
        with reading("name"):
            name = household.parse_persons_name(self.name.text)
        return MatchSeat(name, player.id, picture=player.profile.picture)

    def seat(self, viewer: str) -> MatchSeat:
        """Return the seat that the name asks for. One of this browser's players gets their own."""
        own = self.own_seat()
        if not (other := household.other_called(own.name)):
            return own._replace(player=viewer)
        if other.profile.no_betting:
            raise BadField("name", f"{other.name} is set to no betting, and a match has bets.")
        return MatchSeat(other.name, other.id, seated_by=viewer, picture=other.profile.picture)

    def choice(self) -> Choice:
        # A bet form can be sent without any button.
        if (move := request.form.get("move", "bet" if "bet" in request.form else "")) != "bet":
            return NEXT if move == NEXT else parse_move(move)
        with reading("bet"):
            return parse_chips(self.bet.text)
