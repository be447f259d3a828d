"""A match has a page for its seats, one for its play, and one for its ending."""

from collections import defaultdict
from dataclasses import replace

from flask import url_for

from casino_web.engine.match.match import NEXT, RULES, Match, nearest_bet
from casino_web.engine.match.replay import Replay
from casino_web.engine.moves import Move
from casino_web.engine.view.view import view_of
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.exact import ExactCards
from casino_web.odds.strategy.judge import Ruling, judge
from casino_web.web.forms import Form
from casino_web.web.match.scene import match_scene
from casino_web.web.match.seating import has_room, has_waited_long, seats_at_once
from casino_web.web.match.words import Voice
from casino_web.web.pages import page
from casino_web.web.parts.phone import invitation
from casino_web.web.parts.plots import plots
from casino_web.web.state.household import others
from casino_web.web.state.player import current_player
from casino_web.web.store import results
from casino_web.web.store.database import db
from casino_web.web.store.matches import StoredMatch

_FIRST_BET = 50
_AMOUNTS = (10, 50, 100, 200)


def seats_page(stored: StoredMatch, player: str, form: Form) -> str:
    present = {seat.player for seat in stored.everyone}
    return _page(
        "match/seats.html",
        Voice(stored.without_seed, player),
        invitation=invitation(url_for("match.show", match_id=stored.id)),
        seats_at_once=seats_at_once(stored),
        absent=[each for each in others() if not (each.id in present or each.profile.no_betting)],
        form=form,
    )


def match_page(stored: StoredMatch, player: str, form: Form) -> str:
    voice = Voice(stored.without_seed, player)
    replay = stored.replay(only_to_read=True)
    match, latest = replay.match, replay.made[stored.latest_from :]
    if any(each.choice == NEXT for each in latest[1:]):
        latest = []  # the rivals have played whole rounds by themselves, which is too much to show
    view = None
    if round_ := match.round:
        view = view_of(round_, since=latest[0].cards_out if latest else len(round_.cards))
    my_turn = stored.is_played_by(match.turn, player)
    people = {seat.seated_by or seat.player for seat in stored.seats if not seat.rival}
    return _page(
        "match/match.html",
        voice,
        scene=match_scene(replay, view, latest, voice),
        match_number=match.number,
        in_turn=match.turn,
        over=match.over,
        chips=match.chips,
        still_in=match.still_in,
        chips_left=round_.spot.purse.left if round_ else None,
        away=[seat for seat in voice.own if stored.seats[seat].rival and seat in match.still_in],
        has_waited_long=has_waited_long(stored),
        has_company=bool(people - {player}),
        my_turn=my_turn,
        rules=RULES,
        view=view,
        usual_bet=_usual_bet(stored, replay),
        amounts=_amounts(match) if my_turn and not round_ else [],
        form=form,
    )


def ending_page(stored: StoredMatch, player: str) -> str:
    match = replace(stored, inputs=()).replay().match
    marks = _marks(stored, match)
    return _page(
        "match/ending.html",
        Voice(stored.without_seed, player),
        played=len(match.history) - 1,
        curves=plots([list(enumerate(chips)) for chips in zip(*match.history, strict=True)]),
        marks=marks,
        tallies=results.against(db(), current_player().id, stored.kind, stored.sides),
    )


def _page(template: str, voice: Voice, **context: object) -> str:
    return page(
        template,
        bankroll=None,
        revision=voice.stored.revision,
        stored=voice.stored,
        voice=voice,
        own=voice.own,
        expected=voice.stored.expects(voice.player),
        has_room=has_room(voice.stored),
        is_host=voice.player == voice.stored.player,
        **context,
    )


def _usual_bet(stored: StoredMatch, replay: Replay) -> int:
    """Return the last bet of the seat in turn, or as much of it as its chips allow."""
    if (seat := replay.match.turn) is None:
        return _FIRST_BET
    latest_first = zip(reversed(replay.made), reversed(stored.inputs), strict=True)
    own = (each.choice for each, given in latest_first if each.seat == seat and not given.by_rival)
    last = next((choice for choice in own if isinstance(choice, int)), _FIRST_BET)
    return nearest_bet(last, replay.match.chips[seat])


def _amounts(match: Match) -> list[int]:
    """Return a few bets to pick from, up to the largest that the seat in turn can make."""
    chips = match.standings().own
    return sorted({nearest_bet(bet, chips) for bet in (*_AMOUNTS, chips)})


def _marks(stored: StoredMatch, match: Match) -> dict[int, list[bool]]:
    """Replay the match, and return by seat whether the coach finds each person's moves right."""
    policy, marks = ExactCards(analysis_of(RULES).chart), defaultdict(list)
    for choice, by_rival in stored.inputs:
        if match.round and match.turn is not None and not by_rival:
            verdict = judge(match.decision(), Move(str(choice)), policy)
            if verdict.kind is not Ruling.NOT_JUDGED:
                marks[match.turn].append(not verdict.mistake)
        match.take(choice)
    return dict(marks)
