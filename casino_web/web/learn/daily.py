"""These are the pages of today's ten: the felt, the score, the calendar and the misses."""

from calendar import Calendar, monthrange
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from random import Random
from typing import NamedTuple

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import Refused
from casino_web.engine.moves import parse_move
from casino_web.engine.tables import STRIP, STRIP_RULES, TABLES
from casino_web.odds.strategy.comments import QUOTED_BET
from casino_web.odds.strategy.situations import situation_of
from casino_web.training.daily import HANDS, Attempt, parse_day
from casino_web.training.drills.asking import ask_example
from casino_web.training.drills.examples import examples_of
from casino_web.training.drills.moves import StrategyQuestion
from casino_web.training.drills.schedule import MASTERED, choose_next
from casino_web.web.heavy import whole_chart
from casino_web.web.learn.daily_scene import daily_scene, reason
from casino_web.web.learn.move_drills import STRATEGY
from casino_web.web.pages import go_to, page
from casino_web.web.state.player import current_player
from casino_web.web.state.stored_games import Changed, advance
from casino_web.web.store import games
from casino_web.web.store.database import db
from casino_web.web.store.games import StoredDaily
from casino_web.web.store.learning import answers, progress
from casino_web.web.store.learning.answers import Answer

NEXT = "next"
MISSES = replace(STRATEGY, template="learn/drills/misses.html", has_sets=False)

blueprint = Blueprint("daily", __name__, url_prefix="/daily")
_rng = Random()


class Month(NamedTuple):
    first: date
    #: From Monday to Sunday, with None for the days of other months.
    weeks: list[list[date | None]]
    scores: dict[date, int | None]
    today: date
    #: A day of the month before and of the month after, if there is one that can be played.
    earlier: date | None
    later: date | None


class NoSuchDay(Refused):
    pass


@blueprint.get("")
def show() -> str:
    if not (attempt := _attempt(_load())).over:
        return page(
            "learn/daily.html",
            scene=daily_scene(attempt),
            revision=len(attempt.inputs),
            attempt=attempt,
            is_today=attempt.day == date.today(),
            hands=HANDS,
        )
    month = _month_of(attempt.day)
    return page(
        "learn/daily_score.html", attempt=attempt, month=month, reason=reason, bet=QUOTED_BET
    )


@blueprint.post("")
def act() -> ResponseReturnValue:
    day = _day()
    try:
        advance(_load, parse_move(request.form["move"]) if "move" in request.form else NEXT, _play)
    except Refused as refusal:
        flash(str(refusal))
    return go_to("daily.show", date=day)


@blueprint.get("/calendar")
def calendar() -> str:
    return page("learn/daily_calendar.html", month=_month_of(_day()))


@blueprint.route("/misses", methods=["GET", "POST"])
def misses() -> ResponseReturnValue:
    attempt, player, table = _attempt(_load()), current_player().id, TABLES[STRIP]
    missed = [situation_of(each.decision) for each in attempt.misses]
    weak = {s: its for s, its in progress.skills(db(), player, table, missed).items() if its.weak}

    def ask() -> StrategyQuestion | None:
        if not weak:
            return None
        asked = progress.tally(db(), player, MISSES.name).asked
        situation = choose_next(dict.fromkeys(weak, 1), weak, asked, _rng)
        # Always of two cards, since a longer hand may not have the move that was missed.
        usual = examples_of(whole_chart(STRIP_RULES), situation).usual
        return ask_example(table, _rng.choice(usual), 0, _rng)

    left = sum(MASTERED - each.rights for each in weak.values())
    return MISSES.run(ask, {"date": str(attempt.day)}, missed=len(missed), left=left)


@blueprint.errorhandler(NoSuchDay)
def _no_such_day(refusal: NoSuchDay) -> ResponseReturnValue:
    return page("learn/daily_calendar.html", month=_month_of(date.today()), why=str(refusal)), 400


def _day() -> date:
    """Return the day in the address, or else today by the clock of the computer that serves."""
    today, text = date.today(), request.args.get("date", "")
    try:
        return parse_day(text, today) if text.strip() else today
    except Refused as refusal:
        raise NoSuchDay(str(refusal)) from None


def _load() -> StoredDaily:
    player, day = current_player().id, str(_day())
    game_id = f"{player} {day}"
    return games.get(db(), StoredDaily, game_id) or StoredDaily(game_id, player, day)


def _attempt(stored: StoredDaily) -> Attempt:
    whole_chart(STRIP_RULES)
    return Attempt(date.fromisoformat(stored.seed), stored.inputs)


def _play(stored: StoredDaily, given: str) -> Changed[StoredDaily]:
    attempt = _attempt(stored := stored.with_input(given))
    if len(stored.inputs) > 2 * HANDS or attempt.asks != (given == NEXT):
        raise Refused("That is not what was asked for, so nothing was done.")
    if given == NEXT:
        return Changed(stored)
    answer = Answer("daily", f"{attempt.day} {len(stored.inputs) // 2 + 1}", (given,))
    log = partial(answers.add, db(), stored.player, answer, attempt.grades[-1])
    return Changed(replace(stored, score=attempt.score), log)


def _month_of(day: date) -> Month:
    (year, month), today = (day.year, day.month), date.today()
    first, last = day.replace(day=1), day.replace(day=monthrange(year, month)[1])
    weeks = Calendar().monthdayscalendar(year, month)
    return Month(
        first,
        [[day.replace(day=each) if each else None for each in week] for week in weeks],
        games.daily_scores(db(), current_player().id, first, last),
        today,
        first - timedelta(1) if first > date.min else None,
        last + timedelta(1) if last < today else None,
    )
