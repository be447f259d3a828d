"""These are the pages of today's ten: the felt, the score, the calendar and the misses."""

from calendar import Calendar, monthrange
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from random import Random
from typing import NamedTuple

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from casino_web.engine.errors import Refused
from casino_web.engine.tables import STRIP, STRIP_RULES, TABLES
from casino_web.odds.strategy.comments import QUOTED_BET
from casino_web.odds.strategy.prices import ChartPlay
from casino_web.training.attempt import Attempt
from casino_web.training.daily import HANDS, parse_day, ten_for
from casino_web.training.drills.asking import ask_example
from casino_web.training.drills.choosing import choose_next
from casino_web.training.drills.examples import plays_at
from casino_web.training.drills.moves import StrategyQuestion
from casino_web.web.heavy import whole_chart
from casino_web.web.learn.attempts import reason, scene_of, take_input
from casino_web.web.learn.move_drills import STRATEGY
from casino_web.web.pages import go_to, page
from casino_web.web.parts.today import Days
from casino_web.web.state.player import current_player
from casino_web.web.state.stored_games import Changed
from casino_web.web.store import games
from casino_web.web.store.database import db
from casino_web.web.store.games import StoredDaily
from casino_web.web.store.learning import answers, memory
from casino_web.web.store.learning.answers import Answer

MISSES = replace(STRATEGY, template="learn/drills/misses.html", has_sets=False)

blueprint = Blueprint("daily", __name__, url_prefix="/daily")
_rng = Random()


class Month(NamedTuple):
    first: date
    #: From Monday to Sunday, with None for the days of other months.
    weeks: list[list[date | None]]
    scores: dict[date, int | None]
    today: date
    #: These are the latest days on which a ten was finished.
    run: Days
    #: A day of the month before and of the month after, if there is one that can be played.
    earlier: date | None
    later: date | None


class NoSuchDay(Refused):
    pass


@blueprint.get("")
def show() -> str:
    day, attempt = _day(), _attempt(_load())
    if not attempt.over:
        return page(
            "learn/daily/felt.html",
            scene=scene_of(attempt, "Ten hands, the same for everyone, and no money."),
            revision=len(attempt.inputs),
            attempt=attempt,
            day=day,
            is_today=day == date.today(),
        )
    return page(
        "learn/daily/score.html",
        attempt=attempt,
        day=day,
        month=_month_of(day),
        reason=reason,
        bet=QUOTED_BET,
    )


@blueprint.post("")
def act() -> ResponseReturnValue:
    day = _day()
    take_input(_load, HANDS, _answered)
    return go_to("daily.show", date=day)


@blueprint.get("/calendar")
def calendar() -> str:
    return page("learn/daily/calendar.html", month=_month_of(_day()))


@blueprint.route("/misses", methods=["GET", "POST"])
def misses() -> ResponseReturnValue:
    chart, table = whole_chart(STRIP_RULES), TABLES[STRIP]
    missed = [ChartPlay.of(chart, each.decision) for each in _attempt(_load()).misses]
    skills = memory.skills(db(), current_player().id, table, missed)
    left = [play for play, skill in skills.items() if skill.just_missed]

    def ask() -> StrategyQuestion | None:
        if not left:
            return None
        play = choose_next(dict.fromkeys(left, 1), skills, date.today(), _rng, weak_only=True)
        return ask_example(table, _rng.choice(plays_at(chart)[play].usual), 0, _rng)

    return MISSES.run(ask, {"date": str(_day())}, missed=len(missed), left=len(left))


@blueprint.errorhandler(NoSuchDay)
def _no_such_day(refusal: NoSuchDay) -> ResponseReturnValue:
    return page("learn/daily/calendar.html", month=_month_of(date.today()), why=str(refusal)), 400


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
    return Attempt(ten_for(date.fromisoformat(stored.seed)), stored.inputs)


def _answered(stored: StoredDaily) -> Changed[StoredDaily]:
    attempt = _attempt(stored)
    answer = Answer("daily", f"{stored.seed} {attempt.at + 1}", (attempt.inputs[-1],))
    log = partial(answers.add, db(), stored.player, answer, attempt.grade)
    return Changed(replace(stored, score=attempt.score), log)


def _score_on(day: date) -> int | None:
    return games.daily_scores(db(), current_player().id, day, day).get(day)


def _month_of(day: date) -> Month:
    (year, month), today = (day.year, day.month), date.today()
    first, last = day.replace(day=1), day.replace(day=monthrange(year, month)[1])
    weeks = Calendar().monthdayscalendar(year, month)
    return Month(
        first,
        [[day.replace(day=each) if each else None for each in week] for week in weeks],
        games.daily_scores(db(), current_player().id, first, last),
        today,
        Days(today, lambda day: _score_on(day) is not None),
        first - timedelta(1) if first > date.min else None,
        last + timedelta(1) if last < today else None,
    )
